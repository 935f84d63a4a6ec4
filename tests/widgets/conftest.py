"""The notebook that the browser tests of the views share."""

import pytest
from lab import evaluate_in_kernel, set_viewport, take_errors

SETUP = """import gc, weakref, ninegrid as ng
detour = ng.search("123/506/478", "lab-local")
run = ng.search("283/164/705", "global", goal="123/804/765", h="misplaced", order="LURD")
long_run = ng.search("724/506/831", goal="012/345/678")
lab_runs = [ng.search("123/506/478", name) for name in ("lab-local", "lab-global")]
def draw_evaluation(ax, move): ng.plot_evaluation(run.path[move], run.goal, ax=ax)"""


@pytest.fixture(scope="module")
def notebook(jupyter):
    with jupyter.run_notebook(SETUP, "") as page:
        yield page


@pytest.fixture
def page(notebook):
    """The tests of a module share one notebook, because opening it takes longer than most tests."""
    yield notebook
    set_viewport(notebook, "projector")
    evaluate_in_kernel(notebook, "ng.set_language('en')")
    assert take_errors(notebook) == []
