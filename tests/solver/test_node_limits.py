"""The default limits bound the time and memory of every search."""

import gc
import itertools
import re

import pytest

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES
from ninegrid.core.trace import Node
from ninegrid.execution import monitor, watchdog
from ninegrid.solver import node_limits


def test_default_budget_stops_a_reopening_search_and_names_the_option():
    run = ng.search("123/456/708", "dfs", max_depth=100)
    assert run.outcome == "limit"
    assert 500_000 <= run.generated < 500_004
    assert "budget=None" in repr(run)
    assert ng.search("123/456/708", budget=None).settings.budget is None


def test_every_default_budget_exceeds_the_state_space():
    whole_space = ng.search("123/456/870", "bfs", check_parity=False)
    assert whole_space.outcome == "stuck"
    assert all(row.budget > whole_space.generated for row in STRATEGIES.values())


@pytest.mark.parametrize("strategy", ["bfs", "dfs", "idastar"])
def test_infinite_state_space_ends_at_the_budget(strategy):
    assert ng.search(ng.Problem(0, -1, lambda n: [n + 1]), strategy, budget=5000).outcome == "limit"


def test_growing_states_end_at_the_memory_limit(monkeypatch):
    monkeypatch.setattr(monitor, "MAX_MEMORY_BYTES", 20_000_000)
    run = ng.search(ng.Problem("", None, lambda text: [text + "a" * 10]), "dfs")
    assert run.generated < 20_000
    assert "memory" in repr(run)


@pytest.mark.parametrize("strategy", ["bfs", "idastar"])
def test_long_search_shows_progress(strategy, monkeypatch, capsys):
    create_bar = node_limits.create_progress_bar

    def create_immediate_bar(*arguments, **style):
        bar = create_bar(*arguments, **style)
        bar.delay = bar.mininterval = 0
        return bar

    monkeypatch.setattr(node_limits, "create_progress_bar", create_immediate_bar)
    ng.search("867/254/301", strategy, h="zero", budget=30_000)
    output = capsys.readouterr().out
    assert re.search(r"Searching: 2\d\.\dk nodes", output)


def make_interrupting_heuristic(call_count):
    count = itertools.count()

    def h(board):
        if next(count) == call_count:
            raise KeyboardInterrupt
        return 0

    return h


def test_interrupted_search_frees_its_nodes_while_the_traceback_is_held():
    def count_nodes():
        return sum(type(instance) is Node for instance in gc.get_objects())

    before = count_nodes()
    with pytest.raises(KeyboardInterrupt) as exception_info:
        ng.search("867/254/301", h=make_interrupting_heuristic(5000))
    if thread := watchdog.watchdog_thread:
        thread.join(5)  # It references the task until its next poll.
    assert exception_info.value.__traceback__ and count_nodes() <= before


BOARD = "023/145/786"
INFINITE_ITERABLE_CALLS = {
    "Board": lambda: ng.Board(itertools.count()),
    "order": lambda: ng.search(BOARD, order=itertools.cycle("ULRD")),
    "strategies": lambda: ng.compare(itertools.repeat("astar")),
    "depths": lambda: ng.compare("astar", itertools.repeat(2)),
    "compared boards": lambda: ng.compare("astar", boards=itertools.repeat(BOARD)),
    "drawn boards": lambda: ng.plot_boards(itertools.repeat(BOARD)),
    "captions": lambda: ng.plot_boards([BOARD], itertools.count()),
    "charted boards": lambda: ng.plot_depths(itertools.repeat(BOARD)),
    "moves": lambda: ng.check_moves(BOARD, itertools.cycle("RL")),
    "trace": lambda: ng.check_trace(BOARD, itertools.repeat(BOARD)),
    "printout": lambda: ng.replay(BOARD, itertools.repeat(BOARD)),
    "names": lambda: ng.worksheets(map(str, itertools.count()), "sheets"),
    "exam boards": lambda: ng.worksheets(["A"], "sheets", boards=itertools.repeat(BOARD)),
    "slides": lambda: ng.save_pdf(ng.search(BOARD), "run.pdf", itertools.repeat(1)),
    "slider": lambda: ng.slider(print, n=itertools.count()),
    "dashboard": lambda: ng.dashboard(itertools.repeat("astar")),
}


@pytest.mark.parametrize("name", INFINITE_ITERABLE_CALLS)
def test_infinite_iterable_is_rejected(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError):
        INFINITE_ITERABLE_CALLS[name]()
    assert not list(tmp_path.iterdir())


def test_garbage_collector_is_enabled_for_user_code_and_restored():
    def h(board):
        assert gc.isenabled()
        return 0

    assert ng.search(BOARD, h=h).length == ng.search(BOARD).length == 4
    with pytest.raises(ValueError, match="gredy"):
        ng.search(BOARD, "gredy")
    assert gc.isenabled()
