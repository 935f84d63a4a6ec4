"""Recording a user's search function as a Run."""

import heapq
import itertools
import pickle

import pytest
from scenes import search_breadth_first

import ninegrid as ng

RING, REOPENING_BOARD = "123/804/765", "418/203/765"
BOARD = ng.scramble(9, seed=1)


def search_astar(problem):
    count = itertools.count()
    heap, closed = [(0, 0, 0, [problem.start])], set()
    while heap:
        _f, minus_g, _n, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for child in problem.children(path[-1]):
                g = problem.cost(path[-1], child) - minus_g
                heapq.heappush(heap, (g + problem.h(child), -g, next(count), [*path, child]))


def search_iterative_deepening(problem):
    def visit_path(path, remaining_depth):
        if problem.is_goal(path[-1]):
            return path
        for child in problem.children(path[-1]) if remaining_depth else []:
            if found := visit_path([*path, child], remaining_depth - 1):
                return found

    return next(filter(None, (visit_path([problem.start], bound) for bound in itertools.count())))


def test_recorded_bfs_has_the_builtin_tables_without_f():
    actual, expected = (
        ng.search(BOARD, search_breadth_first, order="LURD"),
        ng.search(BOARD, "bfs", order="LURD"),
    )
    assert actual.closed_table().equals(expected.closed_table().drop(columns=["h", "f"]))
    assert actual.open_table(7).equals(expected.open_table(7).drop(columns=["h", "f"]))
    for name in ["path", "cost", "steps", "expanded", "generated", "goal_node"]:
        assert getattr(actual, name) == getattr(expected, name)
    assert actual.strategy == "search_breadth_first"
    assert "f =" not in repr(actual) and "ties" not in repr(actual)
    assert actual.step_table().loc[1, "node"] == "#0"


def test_recorded_tree_follows_the_returned_path():
    actual, expected = (
        ng.search(REOPENING_BOARD, search_astar, RING),
        ng.search(REOPENING_BOARD, "astar", RING),
    )
    assert actual.closed_table()["board"].tolist() == expected.closed_table()["board"].tolist()
    assert (actual.length, actual.closed_table()["g"].iloc[-1]) == (12, 12)
    assert [actual.timeline.nodes[n].state for n in actual.timeline.get_path(actual.goal_node)] == list(
        actual.result.path
    )


def test_every_children_call_is_a_step():
    calls = []

    def search_with_call_log(problem):
        children = problem.children
        problem.children = lambda board: calls.append(str(board)) or children(board)
        return search_iterative_deepening(problem)

    run = ng.search(ng.scramble(4, seed=0), search_with_call_log)
    assert run.closed_table()["board"].tolist() == [*calls, "123/456/780"]
    assert (run.length, run.expanded) == (4, len(calls))
    timeline = run.timeline
    assert (timeline.entered_at[timeline.closed] < timeline.closed_at[timeline.closed]).all()


def test_function_receives_boards_and_the_selected_heuristic():
    def check_problem(problem):
        assert problem.start.rows[0] == (2, 8, 3) and problem.goal == ng.Board(RING)
        assert problem.h(problem.start) == problem.h(list(problem.start)) == 4

    assert ng.search("283/164/705", check_problem, RING, h="misplaced").outcome == "stuck"


def test_problem_remains_usable_after_the_search():
    problems = []
    run = ng.search("123/456/708", problems.append)
    (problem,) = problems
    assert problem.start in problem.children(problem.goal)
    assert (problem.h(problem.start), run.steps) == (1, 0)


def test_function_can_search_a_custom_problem():
    roads = {"S": {"A": 1, "G": 9}, "A": {"G": 2}, "G": {}}
    run = ng.search(ng.Problem("S", "G", roads.get, cost=lambda a, b: roads[a][b]), search_astar)
    assert (run.path, run.cost, run.closed_table()["g"].tolist()) == (["S", "A", "G"], 3, [0, 1, 3])


@pytest.mark.parametrize(
    ("corrupt_path", "message"),
    [
        (lambda path: path[::-1], "backwards"),
        (lambda path: path[1:], "omits the start"),
        (lambda path: path[:-1], "not the goal"),
        (lambda path: [path[0], path[-1]], "not one move"),
        (lambda path: "RRDD", "not a list of states"),
        (lambda path: True, "not a list of states"),
        (lambda path: (path, 9), "not a list of states"),
        (itertools.cycle, "not a list of states"),
    ],
)
def test_invalid_returned_path_is_reported(corrupt_path, message):
    run = ng.search(BOARD, lambda problem: corrupt_path(search_astar(problem)))
    assert (run.outcome, run.length, run.path) == ("invalid", None, [])
    assert message in repr(run) and run.steps > 0


def test_budget_stops_a_function_that_catches_exceptions():
    def search_ignoring_errors(problem):
        board = problem.start
        while True:
            try:
                board = problem.children(board)[0]
            except Exception:
                continue

    run = ng.search(BOARD, search_ignoring_errors, budget=500)
    assert (run.outcome, len(run.closed_table())) == ("limit", run.steps)
    assert 490 < run.steps <= 500


def test_ungenerated_state_and_unsupported_option_are_rejected():
    with pytest.raises(ValueError, match="Step 1 expands 123/456/780"):
        ng.search(BOARD, lambda problem: problem.children(problem.goal))
    with pytest.raises(ValueError, match="ties='newest' is not supported by strategy 'search_astar'"):
        ng.search(BOARD, search_astar, ties="newest")


@pytest.mark.parametrize(
    "strategies", [{"search_astar": {"strategy": search_astar}, "bfs": "bfs"}, [search_astar, "bfs"]]
)
def test_compare_accepts_a_search_function(strategies):
    results = ng.compare(strategies, depths=[6], boards=3)
    assert results["strategy"].tolist() == ["search_astar", "bfs"] * 3
    assert set(results["length"]) == {6}


def test_deep_run_can_be_pickled():
    run = ng.search("867/254/301", "dfs", max_closed=5000)
    table = run.closed_table()
    assert pickle.loads(pickle.dumps(run)).closed_table().equals(table)


def test_restart_of_iterative_deepening_is_a_new_root():
    run = ng.search("023/145/786", search_iterative_deepening)
    closed = run.closed_table()
    assert (run.length, closed["board"].iloc[-1], closed["g"].iloc[-1]) == (4, "123/456/780", 4)
    assert closed["g"].max() == 4
    assert closed.loc[closed["parent"] == -1, "board"].tolist() == ["023/145/786"] * 4


def test_recording_is_linear_in_the_child_count():
    class CountingState(int):
        operation_count = 0

        def __hash__(self):
            CountingState.operation_count += 1
            return int(self)

        def __eq__(self, other):
            CountingState.operation_count += 1
            return int(self) == int(other)

    child_count = 20_000
    states = list(map(CountingState, range(child_count + 1)))
    problem = ng.Problem(states[0], states[-1], lambda state: [] if state else states[1:])
    run = ng.search(problem, search_breadth_first)
    assert (run.length, run.generated, len(run.closed_table())) == (1, child_count, child_count + 1)
    assert CountingState.operation_count < 100 * child_count
