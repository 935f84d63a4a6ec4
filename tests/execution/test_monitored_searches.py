"""search and compare stop user code that hangs or exhausts memory, whatever the node budget."""

import time

import nbformat
import pytest
from nbclient import NotebookClient
from skeletons import LOCAL, PATH_TO, compile_search, edit_source

import ninegrid as ng
from ninegrid.execution import monitor
from ninegrid.solver import searching

BOARD = "123/405/786"
NO_DUPLICATE_TEST = ("if child not in g:", "if True:")
NEVER_POPS = ("board = OPEN.pop(0)", "continue")
WRONG_METHOD = ("new.append", "new.add")


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(searching, "STEP_TIMEOUT_SECONDS", 0.3)
    monkeypatch.setattr(monitor, "MAX_MEMORY_BYTES", 20_000_000)


def test_cycle_in_parents_is_stopped_and_named(monkeypatch):
    monkeypatch.setattr(searching, "STEP_TIMEOUT_SECONDS", 30)
    run = ng.search(BOARD, compile_search(LOCAL, NO_DUPLICATE_TEST), budget=200)
    assert run.outcome == "limit" and run.steps == 2
    assert "parents has a cycle" in repr(run) and "path_to" not in repr(run)


def test_budget_stops_a_loop_that_expands_one_node_forever():
    search = compile_search(LOCAL, ("OPEN.pop(0)", "start"))
    assert "budget of 200" in repr(ng.search(BOARD, search, budget=200))


@pytest.mark.parametrize(
    "call",
    [
        lambda search: ng.search(BOARD, search, budget=200),
        lambda search: ng.search(BOARD, search, budget=None),
        lambda search: ng.compare([search], depths=[2], boards=1),
    ],
)
@pytest.mark.parametrize(("edit", "line"), [(NEVER_POPS, "while OPEN:"), (WRONG_METHOD, "new.add(child)")])
def test_failure_ends_in_a_short_traceback_with_the_users_line(call, edit, line):
    with pytest.raises(ValueError) as caught:
        call(compile_search(LOCAL, edit))
    (text,) = caught.value._render_traceback_()
    assert line in text and len(text.splitlines()) == 3


@pytest.mark.parametrize("strategy", ["astar", "idastar", compile_search(LOCAL)])
def test_growing_states_stop_at_the_memory_limit_with_a_short_summary(strategy):
    run = ng.search(ng.Problem("a", "b", lambda s: [s + s]), strategy)
    assert run.outcome == "limit" and "memory limit" in repr(run)
    assert len(repr(run)) < 1000 and len(run._repr_html_()) < 2000


def test_search_that_makes_progress_outlasts_the_timeout():
    def list_children_slowly(number):
        deadline = time.process_time() + 0.05
        while time.process_time() < deadline:
            pass
        return [number + 1]

    assert ng.search(ng.Problem(0, 15, list_children_slowly), compile_search(LOCAL)).length == 15


def test_no_budget_lifts_the_memory_limit():
    blocks = []

    def list_children(number):
        blocks.append(b"x" * 40_000_000)  # large enough to be returned to the system when freed
        time.sleep(0.1)
        return [number + 1]

    problem = ng.Problem(0, 3, list_children)
    assert ng.search(problem).outcome == "limit"
    assert ng.search(problem, budget=None).outcome == "solved"


def test_kernel_survives_each_hang_and_opens_no_input_box():
    def make_cell(edit):
        return f"{edit_source(LOCAL, edit)}\nng.search({BOARD!r}, my_search, budget=200)"

    cells = [
        "import ninegrid as ng\nfrom ninegrid.solver import searching\n"
        "from ninegrid.execution import monitor\nmonitor.MAX_MEMORY_BYTES = 20_000_000\n" + PATH_TO,
        make_cell(NO_DUPLICATE_TEST),
        'ng.search(ng.Problem("a", "b", lambda s: [s + s]))',
        "searching.STEP_TIMEOUT_SECONDS = 0.3\n" + make_cell(NEVER_POPS),
        make_cell(WRONG_METHOD),
        "prompts = []\nimport builtins\nbuiltins.input = prompts.append\n"
        "print(ng.check_search(lambda problem: input('move?')), prompts)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, allow_errors=True).execute()
    cycle, growth, loop, error, prompt = (cell.outputs[-1] for cell in notebook.cells[1:])
    assert "parents has a cycle" in cycle.data["text/plain"] and "memory limit" in growth.data["text/plain"]
    assert len(loop.traceback) == 1 and "while OPEN:" in loop.traceback[0]
    assert len(error.traceback) == 1 and "new.add(child)" in error.traceback[0]
    assert "blocking call" in prompt.text and prompt.text.endswith("[]\n")
