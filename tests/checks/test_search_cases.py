"""check_search on the caller's own problems."""

from random import Random

import pytest
from skeletons import ASTAR, WEIGHTED_ASTAR, compile_search
from students import make_closed_set_search, make_deque_search, make_heap_search, make_list_search

import ninegrid as ng

ROADS = {"S": {"A": 1, "G": 10}, "A": {"S": 1, "B": 2}, "B": {"A": 2, "G": 3}, "G": {}}
TRIP = ng.Problem("S", "G", ROADS.get, cost=lambda town, other: ROADS[town][other])
GRID = ng.Grid(["S.9..", ".#9#.", "..2.G"])
INCONSISTENT = ng.Graph("S A 1, S B 4, A B 1, B G 4", "S", "G", {"S": 0, "A": 5, "B": 0, "G": 0}, True)
TIED = ng.Graph("S B 1, S C 3, B A 2, A G 5, C G 5", "S", "G")


def make_random_grid(seed):
    rng = Random(seed)
    rows = ["".join(rng.choices(".#259", [8, 2, 1, 1, 1], k=12)) for _row in range(12)]
    return ng.Grid(["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "G"], diagonal=seed % 2 == 1)


def test_astar_with_costs_passes_on_every_problem_type():
    several_goals = ng.Graph("S A 1, A G 5, S H 3", "S", ["G", "H"])
    problems = [TRIP, GRID, INCONSISTENT, several_goals, "123/046/758"]
    problems += map(make_random_grid, range(20))
    for search in (compile_search(WEIGHTED_ASTAR), make_heap_search(uses_costs=True, tie_order=-1)):
        verdict = ng.check_search(search, "astar", problems=problems)
        assert verdict.ok and "Problems checked: 25" in verdict.message, verdict.message


def test_astar_that_ignores_costs_fails_on_the_first_weighted_problem():
    verdict = ng.check_search(compile_search(ASTAR), problems=[ng.Grid(["S.G"]), GRID])
    assert "problems[1]" in verdict.message and "g counts moves" in verdict.message


def test_goal_test_at_generation_is_rejected_on_a_weighted_problem():
    test = "new.append(child)\n                if problem.is_goal(child): return path_to(child, parents)"
    search = compile_search(WEIGHTED_ASTAR, ("new.append(child)", test))
    assert ng.search(TRIP, search).cost == 10
    assert "tested when it is generated" in ng.check_search(search, problems=TRIP).message
    assert ng.check_search(search, problems=TRIP, goal_test="generated").ok


def test_reopening_is_required_unless_duplicates_is_closed():
    reopening = compile_search(WEIGHTED_ASTAR)
    closing = compile_search(WEIGHTED_ASTAR, (" or g[", " or child in OPEN and g["))
    verdict = ng.check_search(closing, problems=INCONSISTENT)
    assert verdict.step == 4 and "shorter path is dropped" in verdict.message
    assert ng.check_search(closing, problems=INCONSISTENT, duplicates="closed").ok
    assert not ng.check_search(reopening, problems=INCONSISTENT, duplicates="closed").ok


@pytest.mark.parametrize(("duplicates", "test"), [("path", "path"), ("parent", "parent"), ("none", None)])
def test_each_duplicate_rule_accepts_only_its_own_search(duplicates, test):
    graph = ng.Graph("S A, S B, A B, B C, C D, D E, E G", "S", "G")
    search = make_list_search(lambda g, h: g, duplicate_test=test)
    for name in ("all", "closed", "path", "parent", "none"):
        assert ng.check_search(search, "bfs", problems=graph, duplicates=name).ok == (name == duplicates)


def test_depth_first_search_on_a_graph_must_return_the_depth_first_path():
    graph = ng.Graph("S G 9, S A 2, A B 2, B G 2", "S", "G", sort_children=False)
    marks_on_push, marks_on_pop = make_deque_search(stack=True), make_deque_search(stack=True, mark="pop")
    assert ng.check_search(marks_on_pop, "dfs", problems=graph).ok
    assert "S → A → B → G" in ng.check_search(marks_on_push, "dfs", problems=graph).message
    assert ng.check_search(marks_on_push, "dfs", problems=graph, duplicates="all").ok


def test_alphabetical_ties_are_required_only_on_request():
    oldest = compile_search(WEIGHTED_ASTAR)
    alphabetical = compile_search(WEIGHTED_ASTAR, ("key=f.get", "key=lambda state: (f[state], state)"))
    assert ng.check_search(oldest, "ucs", problems=TIED).ok
    assert ng.check_search(alphabetical, "ucs", problems=TIED, ties="alphabetical").ok
    verdict = ng.check_search(oldest, "ucs", problems=TIED, ties="alphabetical")
    assert verdict.step == 3 and "not broken alphabetically" in verdict.message
    assert "lower f" not in verdict.message


def test_closed_rule_applies_to_the_built_in_boards():
    assert ng.check_search(make_closed_set_search(), goal="123/450", duplicates="closed").ok


def test_infinite_problem_is_followed_up_to_a_limit():
    problem = ng.Problem(0, -1, lambda number: [number + 1])
    verdict = ng.check_search(compile_search(ASTAR), "bfs", problems=problem, duplicates="none")
    assert verdict.ok and "Too long to follow to the end: 1" in verdict.message


def test_unwritten_search_is_unfinished():
    assert ng.check_search(lambda problem: None, problems=[GRID]).status == "unfinished"


@pytest.mark.parametrize("problems", [[], [GRID, "no board"], 5])
def test_invalid_problems_are_rejected(problems):
    with pytest.raises(ValueError):
        ng.check_search(print, problems=problems)
