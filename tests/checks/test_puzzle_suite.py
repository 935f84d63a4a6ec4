"""The built-in boards expose searches that are right on short, unit-cost problems only."""

import pytest
from skeletons import ASTAR, GLOBAL, LOCAL, WEIGHTED_ASTAR, compile_search, edit_source
from students import make_closed_set_search, make_deque_search, make_heap_search

import ninegrid as ng

UCS = edit_source(WEIGHTED_ASTAR, (" + problem.h(child)", ""))
GREEDY = edit_source(GLOBAL, ("g[child] + problem.h", "problem.h"))
BFS = edit_source(GLOBAL, ("sorted(OPEN + new, key=f.get)", "OPEN + new"))
DROP_CHEAPER = (" or g[board] + problem.cost(board, child) < g[child]", "")
TEST_ON_GENERATION = (
    "new.append(child)",
    "new.append(child)\n                if problem.is_goal(child): return path_to(child, parents)",
)
SHALLOWEST_FIRST = ("key=f.get", "key=lambda board: (f[board], g[board])")
KEEP_PARENT = ("parents[child] = board", "parents.setdefault(child, board)")
STOP_AT_DEPTH = ("        new = []", "        if g[board] == 25: continue\n        new = []")


def limit_steps(step_count):
    return ("while OPEN:", f"for step in range({step_count}):\n        if not OPEN: break")


def expand_once_and_delegate(problem):
    problem.children(problem.start)
    return ng.search(problem.start, goal=problem.goal).path


WRONG_SEARCHES = {
    "bfs as ucs": (make_deque_search(), "ucs", {}, "g counts moves"),
    "ucs drops a cheaper path": (compile_search(UCS, DROP_CHEAPER), "ucs", {}, "shorter path is dropped"),
    "ucs as bfs": (compile_search(UCS), "bfs", {}, "this strategy counts moves"),
    "early goal test": (compile_search(WEIGHTED_ASTAR, TEST_ON_GENERATION), "astar", {}, "it is generated"),
    "never reopens": (make_closed_set_search(), "astar", {"h": "pattern"}, "must be reopened"),
    "500 steps": (compile_search(ASTAR, limit_steps(500)), "astar", {}, "after 500 steps"),
    "1,000 steps": (compile_search(ASTAR, limit_steps(1000)), "astar", {}, "after 1,000 steps"),
    "1,000 steps, local": (compile_search(LOCAL, limit_steps(1000)), "local", {}, "after 1,000 steps"),
    "1,000 steps, greedy": (compile_search(GREEDY, limit_steps(1000)), "greedy", {}, "after 1,000 steps"),
    "OPEN cut to 100": (compile_search(ASTAR, ("key=f.get)", "key=f.get)[:100]")), "astar", {}, "lower f"),
    "depth 25": (compile_search(ASTAR, STOP_AT_DEPTH), "astar", {}, "31 moves"),
    "depth 25, bfs": (compile_search(BFS, STOP_AT_DEPTH), "bfs", {}, "31 moves"),
    "g + 1.2h": (
        compile_search(ASTAR, ("+ problem.h(child)", "+ 1.2 * problem.h(child)")),
        "astar",
        {},
        "lower f",
    ),
    "shallowest, drops": (compile_search(GLOBAL, SHALLOWEST_FIRST), "astar", {}, "shorter path is dropped"),
    "shallowest, old parent": (
        compile_search(ASTAR, SHALLOWEST_FIRST, KEEP_PARENT),
        "astar",
        {},
        "Update g and the parent together",
    ),
    "delegates": (expand_once_and_delegate, "astar", {}, "ninegrid's own search"),
}


@pytest.mark.parametrize("name", WRONG_SEARCHES)
def test_search_that_is_right_on_easy_boards_only_is_rejected(name):
    search, strategy, options, phrase = WRONG_SEARCHES[name]
    verdict = ng.check_search(search, strategy, **options)
    assert verdict.status == "wrong" and phrase in verdict.message, verdict.message


def test_verdict_says_if_only_unit_costs_were_checked():
    unit, weighted = (
        ng.check_search(compile_search(each), goal="123/450") for each in (ASTAR, WEIGHTED_ASTAR)
    )
    assert unit.ok and "unit costs only" in unit.message
    assert weighted.ok and "unit costs" not in weighted.message


def test_own_manhattan_distance_stays_valid_on_weighted_boards():
    assert ng.check_search(make_heap_search(count_blank=False, uses_costs=True)).ok


def test_search_may_call_score_and_its_h_may_call_search():
    search = compile_search(ASTAR, ("problem.h(child)", "ng.score(child, 'manhattan', problem.goal)"))
    search.__globals__["ng"] = ng
    assert ng.check_search(search, goal="12/30").ok
    edges = "S A 1, A G 1"
    graph = ng.Graph(edges, "S", "G")
    options = {"problems": graph, "h": lambda vertex: ng.search(ng.Graph(edges, vertex, "G")).cost}
    assert ng.check_search(compile_search(ASTAR), **options).ok
