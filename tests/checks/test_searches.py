"""check_search accepts each correct implementation of a strategy, and diagnoses each common mistake."""

import heapq

import numpy as np
import pytest
from students import (
    compute_manhattan,
    make_closed_set_search,
    make_deque_search,
    make_heap_search,
    make_lab_search,
    make_list_search,
    make_node_search,
    make_recursive_search,
    reconstruct_path,
    search_like_princeton,
)

import ninegrid as ng

RING_GOAL = "123/804/765"


def evaluate_g(g, h):
    return g


def evaluate_h(g, h):
    return h


def evaluate_weighted(g, h):
    return g + 2 * h


CORRECT_SEARCHES = {
    "heap": (make_heap_search(), "astar", {}),
    "newest, reversed, own h": (
        make_heap_search(tie_order=-1, reverse=True, count_blank=False),
        "astar",
        {"goal": RING_GOAL},
    ),
    "aima": (make_heap_search(duplicates="expand"), "astar", {"h": "misplaced"}),
    "closed set": (make_closed_set_search(), "astar", {}),
    "replacing": (make_node_search(), "astar", {"goal": "012/345/678"}),
    "shallowest first": (make_node_search(lambda node: (node.g + node.h, node.g)), "astar", {}),
    "2×3": (make_node_search(), "astar", {"goal": "123/450"}),
    "2×2": (make_heap_search(), "astar", {"goal": "12/30"}),
    "weighted": (make_heap_search(evaluate_weighted), "astar", {"weight": 2}),
    "weighted, closed set": (make_closed_set_search(evaluate_weighted), "astar", {"f": evaluate_weighted}),
    "inconsistent h": (make_heap_search(), "astar", {"h": "pattern"}),
    "princeton": (search_like_princeton, "astar", {"duplicates": "parent"}),
    "global": (make_list_search(shuffle=True), "global", {}),
    "global, heap": (make_heap_search(duplicates="drop", tie_order=-1), "global", {}),
    "local": (make_list_search(local=True, shuffle=True), "local", {}),
    "local by h": (make_list_search(evaluate_h, local=True), "local", {"h": "misplaced", "goal": RING_GOAL}),
    "greedy": (make_heap_search(evaluate_h, "drop"), "greedy", {}),
    "greedy, closed set": (make_closed_set_search(evaluate_h), "greedy", {}),
    "greedy, aima": (make_heap_search(evaluate_h, "expand", tie_order=-1), "greedy", {}),
    "greedy, replacing": (make_node_search(lambda node: node.h), "greedy", {}),
    "ucs": (make_heap_search(evaluate_g, uses_costs=True), "ucs", {}),
    "bfs": (make_deque_search(), "bfs", {}),
    "bfs, marked on removal": (make_deque_search(mark="pop"), "bfs", {}),
    "bfs, early test": (make_deque_search(test_on_generation=True), "bfs", {"goal_test": "generated"}),
    "dfs": (make_deque_search(stack=True), "dfs", {}),
    "dfs, marked on removal": (make_deque_search(stack=True, mark="pop"), "dfs", {}),
    "dfs, recursive": (make_recursive_search(), "dfs", {}),
    "dfs, limited": (make_recursive_search(5), "dfs", {"max_depth": 5}),
    "lab-local": (make_lab_search(local=True, max_closed=99), "lab-local", {}),
    "lab-local, no limit": (make_lab_search(local=True), "lab-local", {}),
    "lab-global": (make_lab_search(local=False, max_closed=300), "lab-global", {}),
    "a limit": (make_lab_search(local=True, max_closed=20), "lab-local", {"max_closed": 20}),
}


@pytest.mark.parametrize("name", CORRECT_SEARCHES)
def test_correct_search_passes(name, monkeypatch):
    monkeypatch.setattr("ninegrid.checks.attempts.MAX_CPU_SECONDS", 0)  # ends the deep boards early
    search, strategy, options = CORRECT_SEARCHES[name]
    verdict = ng.check_search(search, strategy, **options)
    assert verdict.ok, verdict.message


def wrap_result(transform, search=None):
    def run_search(problem):
        path = (search or make_heap_search())(problem)
        return path and transform(path)

    return run_search


def use_heuristic(h):
    def run_search(problem):
        return make_heap_search()(
            ng.Problem(problem.start, problem.goal, problem.children, lambda b: h(b, problem.goal))
        )

    return run_search


def pop_empty_open(problem):
    return make_heap_search()(problem) or heapq.heappop([])


def make_local_search(select_node):
    """Local search, with a mistake in how a node is removed from OPEN."""

    def run_search(problem):
        parents, frontier = {problem.start: None}, [problem.start]
        while frontier:
            board = select_node(frontier)
            if problem.is_goal(board):
                return reconstruct_path(parents, board)
            new = [child for child in problem.children(board) if child not in parents]
            parents.update(dict.fromkeys(new, board))
            frontier[:0] = sorted(new, key=problem.h)

    return run_search


def expand_start_twice(problem):
    problem.children(problem.start)
    return make_heap_search()(problem)


FAULTY_SEARCHES = {
    "no g": (make_heap_search(evaluate_h), "astar", {}, "g is left out"),
    "no g, closed set": (make_closed_set_search(evaluate_h), "astar", {}, "g is left out"),
    "no g, global": (make_list_search(evaluate_h), "global", {}, "g is left out"),
    "no h": (make_heap_search(evaluate_g, tie_order=-1), "astar", {}, "h is left out"),
    "no h, local": (make_list_search(evaluate_g, local=True), "local", {}, "h is left out"),
    "bfs for astar": (make_deque_search(), "astar", {}, "h is left out"),
    "astar for greedy": (make_heap_search(), "greedy", {}, "f includes g"),
    "no weight": (make_heap_search(), "astar", {"weight": 2}, "the weight"),
    "largest": (make_heap_search(lambda g, h: -g - h), "astar", {}, "highest f"),
    "largest, global": (make_list_search(descending=True), "global", {}, "highest f"),
    "largest, local": (make_list_search(descending=True, local=True), "local", {}, "highest f"),
    "blank": (make_heap_search(count_blank=True), "astar", {}, "counts the blank"),
    "blank, local": (make_list_search(local=True, count_blank=True), "local", {}, "counts the blank"),
    "blank, greedy": (
        make_list_search(evaluate_h, count_blank=True),
        "greedy",
        {"goal": RING_GOAL},
        "counts the blank",
    ),
    "another h": (make_heap_search(count_blank=False), "astar", {"h": "misplaced"}, "match h = manhattan"),
    "usual goal": (
        use_heuristic(lambda b, goal: compute_manhattan(b, ng.Board("123/456/780"))),
        "astar",
        {"goal": RING_GOAL},
        "not to this goal",
    ),
    "local for global": (make_list_search(local=True), "global", {}, "which is local search"),
    "global for local": (make_list_search(), "local", {}, "which is global search"),
    "lab: local for global": (make_lab_search(local=True), "lab-global", {}, "which is local search"),
    "lab: g + h": (make_list_search(), "lab-global", {}, "running total"),
    "running total": (make_lab_search(local=False), "global", {}, "f is a running total"),
    "stack": (make_deque_search(stack=True), "bfs", {}, "stack where a queue"),
    "queue": (make_deque_search(), "dfs", {}, "queue where a stack"),
    "no test": (make_list_search(duplicate_test=None), "astar", {}, "no duplicate test"),
    "no test, local": (make_list_search(duplicate_test=None, local=True), "local", {}, "no duplicate test"),
    "no test, bfs": (make_list_search(evaluate_g, duplicate_test=None), "bfs", {}, "no duplicate test"),
    "no test, dfs": (
        make_list_search(evaluate_g, duplicate_test=None, local=True),
        "dfs",
        {},
        "no duplicate test",
    ),
    "closed only": (make_list_search(duplicate_test="closed"), "global", {}, "CLOSED but not OPEN"),
    "open only": (make_list_search(evaluate_g, duplicate_test="open"), "bfs", {}, "OPEN but not CLOSED"),
    "parent only": (search_like_princeton, "astar", {}, "only the move back to the parent"),
    "start unmarked": (make_deque_search(mark_start=False), "bfs", {}, "misses the start"),
    "dropped": (make_heap_search(duplicates="drop"), "astar", {}, "shorter path is dropped"),
    "dropped, newest": (
        make_heap_search(duplicates="drop", tie_order=-1),
        "astar",
        {"goal": RING_GOAL},
        "shorter path is dropped",
    ),
    "dropped, shuffled": (
        make_list_search(shuffle=True),
        "astar",
        {"goal": "102/345/678"},
        "shorter path is dropped",
    ),
    "dropped, misplaced": (
        make_node_search(replace=False),
        "astar",
        {"h": "misplaced"},
        "shorter path is dropped",
    ),
    "dropped, shallowest first": (
        make_node_search(lambda node: (node.g + node.h, node.g), replace=False),
        "astar",
        {},
        "shorter path is dropped",
    ),
    "old parent": (make_heap_search(update_parent=False), "astar", {}, "Update g and the parent together"),
    "astar for global": (make_heap_search(), "global", {}, "drops every duplicate"),
    "early test": (make_deque_search(test_on_generation=True), "bfs", {}, 'goal_test="generated"'),
    "late test": (make_deque_search(), "bfs", {"goal_test": "generated"}, "generates the goal"),
    "backwards": (wrap_result(lambda path: path[::-1]), "astar", {}, "backwards"),
    "no start": (wrap_result(lambda path: path[1:]), "astar", {}, "omits the start"),
    "no goal": (wrap_result(lambda path: path[:-1]), "astar", {}, "not the goal"),
    "a length": (wrap_result(len), "astar", {}, "Return a list of the states"),
    "no return": (wrap_result(lambda path: None), "astar", {}, "returned no path"),
    "no end": (pop_empty_open, "astar", {}, "does not terminate on an unsolvable problem"),
    "one bool": (
        use_heuristic(lambda b, goal: np.sum((b != goal) & (b != 0))),
        "astar",
        {},
        "np.array(board)",
    ),
    "rows": (use_heuristic(lambda b, goal: int(b[0][0] != goal[0][0])), "astar", {}, "board.rows"),
    "never removed": (
        make_local_search(lambda frontier: frontier[0]),
        "local",
        {},
        "never removed from OPEN",
    ),
    "the wrong end": (make_local_search(list.pop), "local", {}, "acts as a queue"),
    "twice": (expand_start_twice, "astar", {}, "called twice"),
    "limit ignored": (make_lab_search(local=True), "lab-local", {"max_closed": 20}, "node limit is reached"),
    "gives up": (make_lab_search(local=True, max_closed=20), "lab-local", {}, "OPEN should still hold"),
    "delegated": (
        lambda problem: ng.search(problem.start).path,
        "astar",
        {},
        "ninegrid's own search",
    ),
    "delegated with the problem": (
        lambda problem: ng.search(problem).path,
        "astar",
        {},
        "Write the loop yourself",
    ),
    "a node for a board": (lambda problem: problem.children((0, problem.start)), "bfs", {}, "takes a board"),
}


@pytest.mark.parametrize("name", FAULTY_SEARCHES)
def test_mistake_is_reported_with_board_step_and_cause(name):
    search, strategy, options, cause = FAULTY_SEARCHES[name]
    verdict = ng.check_search(search, strategy, **options)
    assert verdict.status == "wrong" and cause in verdict.message, verdict.message
    assert str(verdict.boards[0][1]) in verdict.message and f"step {verdict.step}" in verdict.message


def test_placeholder_search_is_unfinished():
    assert ng.check_search(lambda problem: None).status == "unfinished"
    assert ng.check_search(lambda problem: ..., "local").status == "unfinished"


def test_search_returning_none_on_some_boards_is_wrong():
    verdict = ng.check_search(
        lambda problem: make_heap_search()(problem) if problem.start.blank == 4 else None
    )
    assert verdict.status == "wrong" and "returned no path" in verdict.message


def test_dropped_path_is_reported_on_board_with_suboptimal_solution():
    search = make_list_search()
    verdict = ng.check_search(search, "astar")
    start, selected, expected = (board for _caption, board in verdict.boards)
    assert ng.search(start, search).length > ng.depth(start) == 11
    assert (
        f"Step {verdict.step} is wrong: it selects {selected}" in verdict.message
        and str(expected) in verdict.message
    )
    closed = list(ng.search(start, search).closed_table().board)
    assert ng.check_trace(start, closed, "astar").step == verdict.step


def test_state_kept_between_calls_is_reported():
    seen = set()

    def run_search(problem):
        def children(board):
            new = [child for child in problem.children(board) if child not in seen]
            seen.update(new)
            return new

        return make_deque_search()(ng.Problem(problem.start, problem.goal, children))

    assert "from one call to the next" in ng.check_search(run_search, "bfs").message


def test_no_cause_is_reported_if_none_matches():
    verdict = ng.check_search(make_heap_search(lambda g, h: g + (h * 7) % 5), "astar")
    assert verdict.status == "wrong" and "Likely cause" not in verdict.message


def test_infinite_loop_on_unsolvable_board_is_reported(monkeypatch):
    def search_without_termination(problem):
        path = make_heap_search()(problem)
        while path is None:
            pass
        return path

    monkeypatch.setattr("ninegrid.execution.monitor.DEFAULT_TIMEOUT_SECONDS", 0.5)
    verdict = ng.check_search(search_without_termination)
    assert "does not terminate on an unsolvable problem" in verdict.message and not ng.solvable(
        verdict.boards[0][1]
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: ng.check_search("astar"),
        lambda: ng.check_search(print, "beam"),
        lambda: ng.check_search(print, goal=range(16)),
        lambda: ng.check_search(print, weigth=2),
    ],
)
def test_check_search_rejects_invalid_arguments(call):
    with pytest.raises(ValueError):
        call()


def test_reported_board_is_the_shallowest_that_fails():
    search = make_heap_search(evaluate_h)
    failing = ng.check_search(search).boards[0][1]
    boards = ng.all_boards()
    for board in boards[boards.depth < ng.depth(failing)].board:
        assert ng.check_trace(board, ng.search(board, search).closed_table().board.tolist()).ok
