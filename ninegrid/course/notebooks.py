"""Locate, read and serialize the distributed notebooks."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ninegrid.course.datasets import locate_resource
from ninegrid.utils.i18n import _

SET_CHINESE_STATEMENT = 'ng.set_language("zh")'  # The last line of a Chinese notebook's first code cell.
PREDICT_TAG = "predict"  # Marks a Markdown cell whose question the following outputs answer.
NOTEBOOK_ONLY_TAG = "notebook-only"  # Marks a cell that the static site omits.
PAGE_SOURCE_KEY = "page_source"  # The cell metadata that replaces a cell's source on the static site.
WIDGET_MIME_TYPE = "application/vnd.jupyter.widget-view+json"


def get_notebook_directory(language: str) -> Path:
    return locate_resource("notebooks") / ("zh" if language == "zh" else "")


def list_notebooks(language: str) -> list[Path]:
    """Return the paths of the student notebooks, in course order."""
    directory = get_notebook_directory(language)
    paths = sorted(directory.glob("*.ipynb"))
    if not paths:
        raise ValueError(_("There are no notebooks in {directory}. Reinstall ninegrid.", directory=directory))
    return paths


def detect_language(cells: Iterable[NotebookNode]) -> str:
    sources = ["".join(cell.get("source", "")) for cell in cells if cell.get("cell_type") == "code"]
    return "zh" if SET_CHINESE_STATEMENT in "\n".join(sources).split("\n") else "en"


def get_code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def get_grade_id(cell: NotebookNode) -> str | None:
    """Return the id by which nbgrader identifies `cell`, or None for an ordinary cell."""
    grade_id: str | None = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id")
    return grade_id


def merge_streams(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join consecutive chunks of a stream, and drop the text that a carriage return overwrites."""
    merged: list[NotebookNode] = []
    for output in outputs:
        if "text" in output and merged and merged[-1].get("name") == output.name:
            merged[-1].text += output.text
        else:
            merged.append(output)
    for output in merged:
        if "text" in output:
            output.text = re.sub(r"(?m)^.*\r(?!\n)", "", output.text)
    return [output for output in merged if output.get("text") != ""]


def read_cells(path: Path) -> list[NotebookNode]:
    """Return the unvalidated cells of a notebook, or an empty list if the file is missing or corrupt."""
    try:
        return [NotebookNode(cell) for cell in json.loads(path.read_bytes())["cells"]]
    except OSError, ValueError, LookupError, TypeError:
        return []


def read_notebook(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def serialize_notebook(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()
