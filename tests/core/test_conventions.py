"""Other courses' conventions, compared with independent implementations of their algorithms."""

import heapq
import random
from collections import deque

import oracle
import pytest

import ninegrid as ng

BOARDS = [ng.scramble(depth, seed) for depth, seed in [(0, 0), (1, 0), (5, 1), (8, 2), (9, 3)]]


def run_bfs_with_early_goal_test(start):
    """Return the expanded boards and the number of generated nodes."""
    queue, reached, expanded = deque([start]), {start}, []
    while oracle.GOAL not in reached:
        expanded.append(queue.popleft())
        for child in oracle.get_children(expanded[-1], 3).values():
            if child not in reached and oracle.GOAL not in reached:
                reached.add(child)
                queue.append(child)
    return expanded, len(reached) - 1


def run_astar_without_closed(start, tie_key):
    heap, expanded, count = [(0, 0, 0, start, None)], [], 0
    while oracle.GOAL not in expanded[-1:]:
        _f, _tie, g, board, parent = heapq.heappop(heap)
        expanded.append(board)
        for child in oracle.get_children(board, 3).values():
            if child != parent:
                count += 1
                f = g + 1 + oracle.compute_manhattan(child, oracle.GOAL)
                heapq.heappush(heap, (f, tie_key(count), g + 1, child, board))
    return expanded


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_goal_test_on_generation_matches_the_reference(board):
    expanded, generated = run_bfs_with_early_goal_test(board.tiles)
    run = ng.search(board, "bfs", goal_test="generated")
    assert list(map(ng.Board, run.closed_table()["board"])) == expanded
    assert (run.length, run.expanded, run.generated) == (ng.depth(board), len(expanded), generated)
    for trace in (expanded, [*expanded, oracle.GOAL]):
        assert ng.check_trace(board, trace, "bfs", goal_test="generated").ok
    assert ng.check_trace(board, expanded, "bfs").status == "unfinished"


def test_check_trace_rejects_steps_after_the_goal_is_generated():
    late_test_trace = ng.search(BOARDS[3], "bfs").closed_table()
    assert ng.check_trace(BOARDS[3], late_test_trace, "bfs", goal_test="generated").status == "wrong"


@pytest.mark.parametrize("seed", range(20))
def test_parent_duplicate_rule_matches_the_reference(seed):
    board, rng = ng.scramble(18, seed), random.Random(seed)
    run = ng.search(board, duplicates="parent", ties="oldest")
    assert list(map(ng.Board, run.closed_table()["board"])) == run_astar_without_closed(board.tiles, int)
    for tie_key in (lambda n: -n, lambda n: rng.random()):
        assert ng.check_trace(board, run_astar_without_closed(board.tiles, tie_key), duplicates="parent").ok


def test_check_trace_rejects_repeated_board_under_the_default_duplicate_rule():
    trace = run_astar_without_closed(ng.scramble(20, 1).tiles, int)
    assert len(set(trace)) < len(trace)
    assert "has been in CLOSED" in ng.check_trace(trace[0], trace).message


def test_check_trace_reports_the_step_with_a_wrong_f():
    trace = ng.search("023/145/786").closed_table()
    text = "\n".join(f"{row.board} f={row.f}" for row in trace.itertuples())
    assert ng.check_trace("023/145/786", text).ok
    assert ng.check_trace("023/145/786", text[:-1] + "99").step == 5
