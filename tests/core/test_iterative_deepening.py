import random

import oracle
import pytest

import ninegrid as ng
from ninegrid.solver.options import format_strategy_label, get_strategy_title

HARDEST = ng.Board("867/254/301")


@pytest.mark.parametrize("h", ["manhattan", "linear_conflict", "pattern", "perfect"])
def test_idastar_is_optimal_on_a_sample_of_the_state_space(h):
    for start, depth in random.Random(1).sample(list(oracle.compute_depths().items()), 100):
        assert ng.search(start, "idastar", h=h).length == depth


def test_iterations_report_increasing_bounds_and_node_counts():
    run = ng.search(HARDEST, "idastar")
    assert run.iterations["bound"].tolist() == [21, 23, 25, 27, 29, 31]
    assert run.iterations[["expanded", "generated"]].sum().tolist() == [run.expanded, run.generated]


def test_zero_heuristic_increases_the_bound_by_one():
    run = ng.search("023/145/786", "idastar", h="zero")
    assert [tuple(iteration) for iteration in run.result.iterations[:3]] == [(0, 1, 2), (1, 3, 6), (2, 7, 14)]
    assert (run.length, len(run.result.iterations)) == (4, 5)


def test_idastar_accepts_fractional_heuristic():
    run = ng.search(
        ng.scramble(14, seed=0), "idastar", h=lambda b, goal: 0.9 * oracle.compute_manhattan(b, goal)
    )
    assert run.length == 14


def test_idastar_stops_at_the_budget():
    run = ng.search(HARDEST, "idastar", h="zero", budget=1000)
    assert (run.outcome, run.length) == ("limit", None)
    assert 1000 <= run.generated < 1050


def test_constant_f_ends_at_a_limit_without_recursion_error():
    assert ng.search(HARDEST, "idastar", f=lambda g, h: 0).outcome == "limit"


@pytest.mark.parametrize("option", [{"f": "h"}, {"ties": "newest"}, {"max_open": 9}, {"check_parity": False}])
def test_idastar_rejects_unsupported_option(option):
    with pytest.raises(ValueError, match="idastar"):
        ng.search(HARDEST, "idastar", **option)


@pytest.mark.parametrize("h", ["manhattan", "manhattan+blank", "pattern"])
def test_incremental_h_gives_the_same_iterations(h):
    board = ng.scramble(22, seed=3)
    unoptimized = ng.search(board, "idastar", h=lambda board: ng.score(board, h))
    assert ng.search(board, "idastar", h=h).result.iterations == unoptimized.result.iterations


def test_only_idastar_run_has_iterations():
    assert hasattr(ng.search(HARDEST, "idastar"), "iterations")
    assert not hasattr(ng.search(HARDEST), "iterations")


def test_idastar_is_not_labelled_iterative_deepening():
    assert get_strategy_title("idastar") == "IDA* search"
    ng.set_language("zh")
    assert "IDA*" in format_strategy_label("idastar")
