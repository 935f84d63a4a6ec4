import oracle
import pytest
from hypothesis import given

import ninegrid as ng
from ninegrid.problems.puzzle.heuristics import HEURISTICS


@given(oracle.puzzles([(2, 2), (3, 2), (3, 3), (2, 5), (4, 4), (10, 10)], walk=60))
def test_cost_tables_match_the_reference_sums(puzzle):
    start, goal, width = puzzle
    names = ["zero", "misplaced", "manhattan", "manhattan+blank"]
    assert [ng.score(oracle.split_rows(start, width), h, oracle.split_rows(goal, width)) for h in names] == [
        0,
        oracle.count_misplaced(start, goal),
        oracle.compute_manhattan(start, goal, width),
        oracle.compute_manhattan(start, goal, width, blank=True),
    ]


@pytest.mark.parametrize("h", HEURISTICS)
def test_incremental_h_equals_full_evaluation(h):
    run = ng.search(ng.scramble(20, seed=0, goal=oracle.RING), goal=oracle.RING, h=h, max_closed=100)
    assert [node.h for node in run.timeline.nodes] == [
        ng.score(list(node.state), h, oracle.RING) for node in run.timeline.nodes
    ]


@pytest.mark.parametrize(
    ("board", "extra"),
    [("123/456/780", 0), ("213/456/780", 2), ("321/456/780", 4), ("231/456/780", 2), ("723/456/180", 4)],
)
def test_linear_conflict_adds_two_moves_per_removed_tile(board, extra):
    assert ng.score(board, "linear_conflict") == ng.score(board) + extra


@pytest.mark.parametrize("goal", ["123/456/780", "123/804/765", "7016/2534", "51/03/42"])
def test_linear_conflict_is_consistent_and_dominates_manhattan(goal):
    audit = ng.audit("linear_conflict", goal)
    assert audit.consistent
    assert (audit.values >= ng.audit("manhattan", goal).values).all()


def test_perfect_heuristic_expands_only_the_optimal_path():
    run = ng.search("867/254/301", h="perfect")
    assert (run.length, run.expanded) == (31, 31)


@pytest.mark.parametrize(
    ("h", "board", "hint"), [("perfect", range(16), "idastar"), ("pattern", "12/30", "linear")]
)
def test_heuristic_rejects_unsupported_shape(h, board, hint):
    with pytest.raises(ValueError, match=hint):
        ng.search(board, h=h)
