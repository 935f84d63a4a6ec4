"""The nbgrader extensions that templates/nbgrader_config.py enables."""

import shutil
from pathlib import Path
from typing import Any
from uuid import uuid4

from nbformat import NotebookNode, from_dict
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import OverwriteCells
from nbgrader.utils import compute_checksum
from traitlets.config import get_config
from traitlets.log import get_logger

from ninegrid.course.notebooks import get_grade_id, read_cells


class RestoreGradedCells(OverwriteCells):
    """Give a submission each graded cell exactly once, then restore the cells' original contents.

    nbgrader's DeduplicateIds leaves metadata that aborts the whole run, and its `add_missing_cells`
    option fails if the preceding solution cell is missing too.
    """

    def preprocess(self, notebook: NotebookNode, resources: dict[str, Any]) -> Any:
        submission = resources["nbgrader"]
        with Gradebook(submission["db_url"]) as gradebook:
            source = gradebook.find_notebook(submission["notebook"], submission["assignment"])
            missing_cells = {cell.name: cell for cell in source.source_cells}
            # Among copies, the last edited cell keeps the id. The others become ordinary cells.
            for cell in sorted(notebook.cells, key=is_edited_answer)[::-1]:
                if missing_cells.pop(get_grade_id(cell), None) is None:
                    cell.metadata.pop("nbgrader", None)
            solution_ids = {cell.name for cell in source.solution_cells}
            for graded_cell in source.grade_cells:
                if original := missing_cells.get(graded_cell.name):
                    self.log.warning("Cell %s is missing, so it is appended to the notebook.", original.name)
                    is_solution = original.name in solution_ids
                    cell = self.missing_cell_transform(original, graded_cell.max_score, is_solution)
                    notebook.cells.append(from_dict(cell | {"id": uuid4().hex}))
        return super().preprocess(notebook, resources)

    def report_change(self, name: str, attribute: str, old: object, new: object) -> None:
        """Omit the checksum warning, which hidden tests trigger for every check of every student."""
        if attribute != "checksum":
            super().report_change(name, attribute, old, new)


def is_edited_answer(cell: NotebookNode) -> bool:
    metadata = cell.metadata.get("nbgrader", {})
    return bool(metadata.get("solution")) and metadata.get("checksum") != compute_checksum(cell)


def read_grade_ids(path: Path) -> set[str]:
    return set(filter(None, map(get_grade_id, read_cells(path))))


def restore_file_names(notebooks: list[str], **_context: object) -> None:
    """Copy a renamed submission to the name of its source notebook, and add the copy to `notebooks`."""
    directory = Path(notebooks[0]).parent
    course = CourseDirectory(config=get_config())
    sources = sorted(Path(course.source_directory, directory.name).glob("*.ipynb"))
    unknown_paths = [Path(path) for path in notebooks if Path(path).name not in {s.name for s in sources}]
    for source in sources:
        expected_path = directory / source.name
        candidates = [path for path in unknown_paths if read_grade_ids(path) & read_grade_ids(source)]
        if len(candidates) == 1 and not expected_path.exists():
            get_logger().warning("Grading %s as %s.", candidates[0], source.name)
            shutil.copyfile(candidates[0], expected_path)
            notebooks[notebooks.index(str(candidates[0]))] = str(expected_path)
        elif candidates:
            get_logger().error(
                "%s has several versions of %s. Not graded: %s. Keep one, then grade with --force.",
                directory,
                source.name,
                ", ".join(path.name for path in candidates),
            )
