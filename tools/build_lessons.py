"""Build notebooks/ from lessons/. docs/authoring.md describes the source format.

python tools/build_lessons.py [NAME ...]
"""

import sys
from argparse import ArgumentParser
from copy import deepcopy
from pathlib import Path

from lesson_source import LESSON_PATHS, Lesson
from nbformat import NotebookNode
lazy from nbgrader.preprocessors import (
    ClearHiddenTests,
    ClearMarkScheme,
    ClearSolutions,
    ComputeChecksums,
    LockCells,
)

from ninegrid.course.notebook_runner import execute_notebook
from ninegrid.course.notebooks import (
    get_code_cells,
    get_notebook_directory,
    read_notebook,
    serialize_notebook,
)
from ninegrid.utils.atomic_write import write_files

STUBS = {"en": ("...  # your code", "*Your answer.*"), "zh": ("...  # 在这里写代码", "*在这里作答。*")}


def strip_solutions(source: NotebookNode, language: str) -> NotebookNode:
    """Return a copy of `source` with locked checks and no solutions, hidden tests or mark scheme."""
    code, text = STUBS[language]
    notebook = deepcopy(source)
    for preprocessor in (
        LockCells(),
        ClearSolutions(code_stub={"python": code}, text_stub=text),
        ClearHiddenTests(),
        ClearMarkScheme(),
        ComputeChecksums(),
    ):
        notebook, _ = preprocessor.preprocess(notebook, {})
    return notebook


def build_notebooks(lesson: Lesson, language: str) -> dict[Path, NotebookNode]:
    """Return the unexecuted notebooks of `lesson` by output path, with the student version first."""
    notebook, directory, name = (
        lesson.build_notebook(language),
        get_notebook_directory(language),
        f"{lesson.path.stem}.ipynb",
    )
    if any("nbgrader" in cell.metadata for cell in notebook.cells):
        return {directory / name: strip_solutions(notebook, language), directory / "source" / name: notebook}
    return {directory / name: notebook}


def copy_outputs(notebook: NotebookNode, saved_path: Path) -> bool:
    """Copy the outputs from `saved_path` if its code is identical. Return whether they were copied."""
    saved_cells = get_code_cells(read_notebook(saved_path)) if saved_path.exists() else []
    cells = get_code_cells(notebook)
    if [cell.source for cell in saved_cells] != [cell.source for cell in cells]:
        return False
    for cell, saved_cell in zip(cells, saved_cells):
        cell.outputs, cell.execution_count = saved_cell.outputs, saved_cell.execution_count
    return True


def build_lesson(lesson: Lesson, language: str, rerun: bool) -> None:
    notebooks = build_notebooks(lesson, language)
    path, notebook = next(iter(notebooks.items()))
    reused_outputs = not rerun and copy_outputs(notebook, path)
    if not reused_outputs:
        execute_notebook(notebook)
    write_files({path: serialize_notebook(notebook) for path, notebook in notebooks.items()}, replace=True)
    status = "outputs kept" if reused_outputs else "executed"
    print(f"{language} {path.name}: {status}, {path.stat().st_size // 1000} kB")


def main(argv: list[str] | None = None) -> None:
    parser = ArgumentParser(description="Build notebooks/ from lessons/.")
    parser.add_argument(
        "names", nargs="*", default=[""], metavar="NAME", help="a file name prefix, such as 04"
    )
    parser.add_argument("--lang", choices=list(STUBS), help="build one language only")
    parser.add_argument("--run", action="store_true", help="run the cells even if the code has not changed")
    parser.add_argument("--check", action="store_true", help="list what needs translating, and build nothing")
    parser.add_argument(
        "--approve", nargs="*", type=int, metavar="LINE", help="approve the translations at these lines"
    )
    options = parser.parse_args(argv)
    paths = [path for path in LESSON_PATHS if path.name.startswith(tuple(options.names))]
    if not paths:
        parser.error(f"no lesson name starts with {' or '.join(options.names)}")

    if options.approve is not None:
        if len(paths) > 1:
            parser.error("approve one lesson at a time")
        lesson = Lesson(paths[0])
        lines = options.approve or list(lesson.find_passages())
        if invalid_lines := set(lines) - set(lesson.find_passages()):
            parser.error(f"there is no <!-- zh --> on line {min(invalid_lines)}")
        write_files({lesson.path: lesson.update_fingerprints(lines).encode()}, replace=True)

    lessons = [Lesson(path) for path in paths]
    if errors := [error for lesson in lessons for error in lesson.find_errors()]:
        sys.exit("\n".join(errors))
    if not options.check:
        for lesson in lessons:
            for language in lesson.languages:
                if options.lang in (None, language):
                    build_lesson(lesson, language, options.run)


if __name__ == "__main__":
    main()
