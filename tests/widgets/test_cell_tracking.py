"""Closing views when their cells are re-run."""

import gc
import weakref
from types import SimpleNamespace

import ipywidgets as w
import pytest

import ninegrid as ng
from ninegrid.widgets import cell_tracking


@pytest.fixture
def run_cell(monkeypatch):
    """Return a function that fires IPython's pre_run_cell hooks for a cell id."""
    hooks = []
    shell = type("Shell", (), {"events": SimpleNamespace(register=lambda _event, hook: hooks.append(hook))})()
    monkeypatch.setattr(cell_tracking, "get_ipython", lambda: shell)

    def start_cell(cell_id):
        shell.parent_header = {"metadata": {"cellId": cell_id}}
        for hook in hooks:
            hook()

    return start_cell


def count_open_widgets():
    return sum(isinstance(each, w.Widget) and each.comm is not None for each in gc.get_objects())


def test_rerunning_cell_closes_view_and_frees_run(run_cell):
    before = count_open_widgets()
    run_cell("a")
    view = ng.explorer(depth=12, step=None)
    view.stepper.mode.value = "quiz"
    first = weakref.ref(view.stepper.run)
    view.depth.value = 14
    second = weakref.ref(view.stepper.run)
    run_cell("b")
    view._repr_mimebundle_()
    run_cell("a")
    assert first() is None and second() is not None  # the other cell still shows it
    run_cell("b")
    assert second() is None and count_open_widgets() == before
