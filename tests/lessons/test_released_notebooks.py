"""The released notebooks keep working, because teachers keep edited copies.

released_code.json has their code cells by release. It omits a cell that binds no name and is unchanged
since the previous release.
"""

import json
import re

import pytest
from catalogs import read_translations
from extractors import find_titles
from locations import SUPPORT
from nbclient import execute
from nbformat.v4 import new_code_cell, new_notebook

RELEASES = json.loads((SUPPORT / "released_code.json").read_bytes())
# Only the amount of work is reduced. Each cell still calls the same functions with the same options.
WORKLOAD_REDUCTIONS = {
    r"boards=\d\d+": "boards=2",
    r"(range\(6, 23, 2\)), 20": r"\1, 2",
    r"\.sample\(60,": ".sample(2,",
    r"range\(2000\)": "range(20)",
    r"range\(1, 31\)": "range(1, 9)",
    r"min\(run.steps, 50\)": "min(run.steps, 2)",
    r"budget=\d[\d_]*_000\b": "budget=5_000",
    r'search\(fifteen, "astar"\)': 'search(fifteen, "astar", budget=5_000)',
}
DRAW_FIGURES_ONCE = "%config InlineBackend.print_figure_kwargs = {'bbox_inches': None, 'dpi': 30}"


def reduce_workload(source):
    for pattern, replacement in WORKLOAD_REDUCTIONS.items():
        source = re.sub(pattern, replacement, source)
    return source


@pytest.mark.parametrize("release", RELEASES)
def test_released_notebooks_run(release, tmp_path, monkeypatch):
    """For speed, all notebooks share one kernel, whose namespace is reset between them."""
    sources = [source for cells in RELEASES[release].values() for source in ["%reset -f", *cells]]
    cells = [new_code_cell(reduce_workload(source)) for source in [DRAW_FIGURES_ONCE, *sources]]
    monkeypatch.delenv("MPLBACKEND")
    notebook = execute(new_notebook(cells=cells), cwd=str(tmp_path), timeout=600)
    assert not [
        output for cell in notebook.cells for output in cell.outputs if output.get("name") == "stderr"
    ]


@pytest.mark.parametrize("release", RELEASES)
def test_released_titles_are_translated(release):
    titles = set(find_titles(source for cells in RELEASES[release].values() for source in cells))
    assert titles and titles <= set(read_translations("lessons.zh.po"))
