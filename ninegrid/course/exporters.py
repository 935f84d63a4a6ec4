"""Export a notebook with its saved outputs as one self-contained HTML page."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any, override

from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from ninegrid.course.notebooks import detect_language, get_code_cells, merge_streams
from ninegrid.utils.i18n import _, use_language

TEMPLATE_DIRECTORY = Path(__file__).parent / "templates"


def create_template_context(language: str) -> dict[str, object]:
    return {"_": _, "language": language, "highlight_css": HtmlFormatter().get_style_defs(".highlight")}


def parse_heading(cells: list[NotebookNode]) -> dict[str, str]:
    """Return the first level-1 heading and the bold question below it as plain text, each "" if absent."""
    text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    match = re.search(r"^# (.+)(?:\n\n\*\*(.+)\*\*$)?", re.sub(r"[\\`]", "", text), re.MULTILINE)
    return dict(zip(["title", "question"], match.groups("") if match else ["", ""]))


def render_page(notebook: NotebookNode, template_name: str, language: str) -> str:
    exporter = HTMLExporter(template_file=template_name, extra_template_paths=[str(TEMPLATE_DIRECTORY)])
    exporter.exclude_anchor_links = True
    exporter.environment.globals.update(create_template_context(language) | parse_heading(notebook.cells))
    with use_language(language):
        return exporter.from_notebook_node(notebook)[0]


class ReportExporter(HTMLExporter):
    """The Report entry of JupyterLab's export menu, and `jupyter nbconvert --to report`.

    JupyterLab's HTML entry escapes the outputs by default, and its page clips long lines in print.
    """

    @override
    def from_notebook_node(  # type: ignore[override]
        self, nb: NotebookNode, resources: dict[str, Any] | None = None, **_options: object
    ) -> tuple[str, dict[str, Any]]:
        notebook = deepcopy(nb)
        for cell in get_code_cells(notebook):
            cell.outputs = merge_streams(cell.outputs)
        return render_page(notebook, "report.html", detect_language(nb.cells)), self._init_resources(
            resources
        )
