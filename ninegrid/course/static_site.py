"""Build the course as a static site. Each notebook is executed, and its live views are prerendered."""

import re
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ninegrid.course.exporters import TEMPLATE_DIRECTORY, create_template_context, parse_heading, render_page
from ninegrid.course.notebook_runner import execute_notebook
from ninegrid.course.notebooks import (
    NOTEBOOK_ONLY_TAG,
    PAGE_SOURCE_KEY,
    get_grade_id,
    list_notebooks,
    read_cells,
    read_notebook,
)
from ninegrid.course.solutions import insert_solutions
from ninegrid.utils.atomic_write import FileConflictError, write_files
from ninegrid.utils.checksums import CHECKSUM_PLACEHOLDER, embed_checksum, has_valid_checksum
from ninegrid.utils.i18n import _

NOTEBOOK_LINK_PATTERN = re.compile(r"(\]\([\w-]+)\.ipynb")
# Runs before the first cell, so that each live view is displayed as its self-contained HTML page.
SETUP_CODE = """
from ninegrid.widgets.base import View

get_ipython().display_formatter.ipython_display_formatter.for_type(
    View, lambda view: display({"text/html": view.page()}, raw=True)
)
"""


def find_added_lessons(directory: Path, shipped_names: set[str]) -> Iterator[Path]:
    """Yield the user's own lessons in `directory`. Report the other notebooks that are not shipped."""
    for path in sorted(directory.glob("[!.]*.ipynb")):
        if path.name in shipped_names:
            continue
        cells = read_cells(path)
        if any(map(get_grade_id, cells)):
            print(_("Skipped {name}: it may contain an assignment's solutions.", name=path.name))
        elif path.stem == "index":
            print(_("Skipped {name}: its page would replace the index. Rename it.", name=path.name))
        elif cells and parse_heading(read_notebook(path).cells)["title"]:
            yield path
        else:
            print(_("Skipped {name}: it is not a notebook with a '# Title' heading.", name=path.name))


def build_site(directory: Path, language: str) -> None:
    """Write index.html and one page per notebook. Only unmodified generated pages are replaced."""
    shipped_paths = list_notebooks(language)
    added_paths = list(find_added_lessons(directory, {path.name for path in shipped_paths}))
    paths = {
        f"{path.stem}.html": path for path in sorted(shipped_paths + added_paths, key=attrgetter("name"))
    }
    for path in (directory / name for name in ["index.html", *paths]):
        if path.exists() and not has_valid_checksum(path.read_bytes()):
            raise FileConflictError(path)  # Fail before the notebooks are executed.

    pages, contents = {}, {}
    for name, path in paths.items():
        print(_("Building {name}", name=name), flush=True)
        notebook = read_notebook(path)
        contents[name] = parse_heading(notebook.cells)
        notebook.cells = prepare_cells(notebook.cells)
        try:
            execute_notebook(notebook, directory if path in added_paths else None)
        except CellExecutionError as error:
            cause = f"{error.ename}: {error.evalue}"
            message = _("No page was written, because {name} failed with {cause}", name=name, cause=cause)
            raise ValueError(message) from error
        pages[name] = render_page(notebook, "lesson.html", language)
    environment = Environment(loader=FileSystemLoader(TEMPLATE_DIRECTORY), autoescape=True)
    index_template = environment.get_template("index.html")
    pages["index.html"] = index_template.render(create_template_context(language), contents=contents)
    files = {
        directory / name: embed_checksum(f"{page}\n<!-- {CHECKSUM_PLACEHOLDER} -->\n".encode())
        for name, page in pages.items()
    }
    write_files(files, replace=has_valid_checksum)
    print(_("The index page is {path}.", path=directory / "index.html"))


def prepare_cells(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return the cells to execute for a page, with the page's wording and links, and with the solutions."""
    cells = [cell for cell in cells if NOTEBOOK_ONLY_TAG not in cell.metadata.get("tags", [])]
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = NOTEBOOK_LINK_PATTERN.sub(
                r"\1.html", cell.metadata.get(PAGE_SOURCE_KEY, cell.source)
            )
    cells = [cell for cell in cells if cell.source]
    return [new_code_cell(SETUP_CODE, metadata={"hidden": True}), *insert_solutions(cells)]
