"""Copy the notebooks into a user's directory. Existing files are never modified."""

from collections.abc import Iterable
from pathlib import Path

from ninegrid.course import notebooks
from ninegrid.utils.atomic_write import FileConflictError, write_files
from ninegrid.utils.i18n import _

NBGRADER_SOURCE_DIRECTORY = Path("source", "lab")  # The nbgrader assignment is named "lab".
NBGRADER_CONFIG_PATH = Path(__file__).parent / "templates" / "nbgrader_config.py"


def serialize_without_outputs(path: Path) -> bytes:
    notebook = notebooks.read_notebook(path)
    for cell in notebooks.get_code_cells(notebook):
        cell.outputs, cell.execution_count = [], None
    return notebooks.serialize_notebook(notebook)


def read_cell_sources(path: Path) -> list[str]:
    return ["".join(cell.get("source", "")) for cell in notebooks.read_cells(path)]


def detect_languages(directory: Path) -> set[str]:
    """Return the languages of the lessons that `directory` already contains."""
    lessons = [notebooks.read_cells(directory / path.name) for path in notebooks.list_notebooks("en")]
    return {notebooks.detect_language(cells) for cells in lessons if cells}


def list_assignment_sources(language: str) -> list[Path]:
    """Return the notebooks with solutions, which exist in a checkout and not in an installed package."""
    current_checkout = Path("notebooks", "zh" if language == "zh" else "")
    for directory in notebooks.get_notebook_directory(language), current_checkout:
        if paths := sorted(directory.glob("source/*.ipynb")):
            return paths
    message = _(
        "--grading needs the assignment's solutions, which are not in the installed package. "
        "Clone the ninegrid repository and run this command from its top directory."
    )
    raise ValueError(message)


def copy_notebooks(directory: Path, language: str, include_solutions: bool) -> None:
    """Add the notebooks that `directory` lacks, and report the copies that differ from their originals."""
    if (languages := detect_languages(directory)) and language not in languages:
        message = _(
            "{directory} contains notebooks in another language. Use another directory or --lang {language}.",
            directory=directory,
            language=languages.pop(),
        )
        raise ValueError(message)
    originals = {directory / path.name: path for path in notebooks.list_notebooks(language)}
    if include_solutions:
        sources = list_assignment_sources(language)
        originals |= {directory / NBGRADER_SOURCE_DIRECTORY / path.name: path for path in sources}
    missing = {copy: serialize_without_outputs(path) for copy, path in originals.items() if not copy.exists()}
    write_files(missing)
    print(_("Notebooks copied into {directory}: {count}.", directory=directory, count=len(missing)))
    for copy, original in originals.items():
        if read_cell_sources(copy) != read_cell_sources(original):
            report_modified_copy(copy)
    report_saved_outputs(originals)
    if include_solutions:
        copy_nbgrader_config(directory / NBGRADER_CONFIG_PATH.name)


def copy_nbgrader_config(path: Path) -> None:
    try:
        write_files({path: NBGRADER_CONFIG_PATH.read_bytes()})
    except FileConflictError:
        report_modified_copy(path)


def report_modified_copy(path: Path) -> None:
    print(_("Kept your version of {name}. For a new copy, rename it and run again.", name=path.name))


def report_saved_outputs(paths: Iterable[Path]) -> None:
    names = [path.name for path in paths if any(cell.get("outputs") for cell in notebooks.read_cells(path))]
    if names:
        message = _(
            "These notebooks open with their saved outputs: {names}. To hide the answers before a class, "
            "choose Edit > Clear Outputs of All Cells in each, and save it.",
            names=", ".join(names),
        )
        print(message)
