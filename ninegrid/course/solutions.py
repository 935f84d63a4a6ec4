"""Prepare a notebook for the static site, whose readers cannot run or edit cells."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ninegrid.course.notebooks import PREDICT_TAG
from ninegrid.utils.i18n import _

LISTING_PATTERN = re.compile(r"```python\n(.*?)```", re.DOTALL)
CHECK_CALL_PATTERN = re.compile(r"ng\.check_(?:exercise|search)\(.*\)")


def find_exercises(cells: list[NotebookNode]) -> Iterator[tuple[NotebookNode, str]]:
    """Yield each exercise cell with the solution code from the <details> cell that follows it."""
    for cell, next_cell in pairwise(cells):
        is_exercise = cell.cell_type == "code" and CHECK_CALL_PATTERN.search(cell.source)
        listings = LISTING_PATTERN.findall(next_cell.source)
        if is_exercise and listings and next_cell.source.startswith("<details>"):
            yield cell, "\n".join(listings)


def insert_solutions(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """Yield the cells, with a hidden solution cell after each exercise.

    A cell whose output reveals an answer gets an `output_summary`, under which lesson.html collapses it.
    """
    solutions = {id(exercise): solution for exercise, solution in find_exercises(cells)}
    solution_names: set[str] = set()
    follows_question = False
    for cell in cells:
        yield cell
        if cell.cell_type != "code":
            follows_question = PREDICT_TAG in cell.metadata.get("tags", [])
        elif solution := solutions.get(id(cell)):
            cell.metadata["hide_outputs"] = True
            solution_names.update(re.findall(r"^def (\w+)", solution, re.MULTILINE))
            yield new_code_cell(solution, metadata={"hidden": True})
        elif solution_names.intersection(re.findall(r"(?<![.\w])\w+", cell.source)):
            cell.metadata["output_summary"] = _("Show the output of the solution")
        elif follows_question:
            cell.metadata["output_summary"] = _("Show the result")
