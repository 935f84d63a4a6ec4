"""Searching a user-defined Problem."""

import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES

ROADS = {"S": {"A": 1, "G": 10}, "A": {"S": 1, "B": 2}, "B": {"A": 2, "G": 3}, "G": {}}
ESTIMATES = {"S": 5, "A": 4, "B": 3, "G": 0}


def make_road_problem(roads=ROADS, start="S", goal="G", h=None):
    return ng.Problem(start, goal, roads.__getitem__, h, lambda a, b: roads[a][b])


def compute_path_costs(roads, start, cost):
    """Return the least cost from `start` to each vertex, by the Bellman-Ford algorithm."""
    best = dict.fromkeys(roads, math.inf) | {start: 0}
    for _round, a in itertools.product(roads, roads):
        for b in roads[a]:
            best[b] = min(best[b], best[a] + cost(a, b))
    return best


TOWNS = st.integers(0, 6)
MAPS = st.fixed_dictionaries({n: st.dictionaries(TOWNS, st.integers(0, 9), max_size=4) for n in range(7)})


@given(MAPS, st.lists(st.sampled_from([0, 0.5, 1]), min_size=7, max_size=7))
def test_cost_is_optimal_on_any_graph_with_an_inconsistent_h(roads, h_factors):
    def compute_cost_to_goal(town):
        return compute_path_costs(roads, town, lambda a, b: roads[a][b])[6]

    problem = make_road_problem(
        roads, 0, 6, h=lambda town: h_factors[town] * min(compute_cost_to_goal(town), 99)
    )
    expected = None if compute_cost_to_goal(0) == math.inf else compute_cost_to_goal(0)
    for strategy in ["ucs", "astar", "idastar"]:
        run = ng.search(problem, strategy)
        assert (run.cost, run.outcome) == (expected, "stuck" if expected is None else "solved")
    min_length = compute_path_costs(roads, 0, lambda a, b: 1)[6]
    assert ng.search(problem, "bfs").length == (None if expected is None else min_length)


def test_problem_has_the_documented_members_and_defaults():
    problem = ng.Problem(1, lambda n: n > 2, lambda n: [n + 1])
    assert (problem.start, problem.children(1), problem.h(1), problem.cost(1, 2)) == (1, [2], 0, 1)
    assert [problem.is_goal(2), problem.is_goal(3)] == [False, True]


def test_bfs_counts_moves_and_reports_the_path_cost():
    run = ng.search(make_road_problem(), "bfs")
    assert (run.path, run.length, run.cost, run.moves) == (["S", "G"], 1, 10, "")
    assert run.closed_table()["g"].tolist() == [0, 1, 1]
    assert "at a cost of 10" in repr(run)


def test_tables_and_summary_show_states():
    run = ng.search(make_road_problem(h=ESTIMATES.get))
    assert run.closed_table().to_dict("list") == {
        "state": list("SABG"),
        "parent": [-1, 0, 1, 3],
        "g": [0, 1, 3, 6],
        "h": [5, 4, 3, 0],
        "f": [5, 5, 6, 6],
    }
    assert run.step_table()["OPEN"].tolist() == ["#0(5)", "#1(5) #2(10)", "#3(6) #2(10)", "#4(6)", ""]
    assert "S → A → B → G" in repr(run)


def test_states_are_escaped_in_html_and_unchanged_in_tables():
    run = ng.search(ng.Problem(("<b>", 0), ("<b>", 2), lambda s: [(s[0], s[1] + 1)]))
    assert run.closed_table()["state"].tolist() == [("<b>", 0), ("<b>", 1), ("<b>", 2)]
    assert "&lt;b&gt;" in run._repr_html_() and "&lt;b&gt;" in run.step_table()._repr_html_()


def test_bidirectional_rejects_a_problem_without_predecessors():
    with pytest.raises(ValueError, match="Use a board, a Graph or a Grid"):
        ng.search(make_road_problem(), "bidirectional")


@pytest.mark.parametrize("strategy", [name for name in STRATEGIES if name != "bidirectional"])
def test_every_forward_strategy_accepts_a_problem(strategy):
    run = ng.search(make_road_problem(h=ESTIMATES.get), strategy)
    assert (run.path[0], run.path[-1]) == ("S", "G")
    assert run.cost == sum(ROADS[a][b] for a, b in itertools.pairwise(run.path))


def test_missionaries_and_cannibals_take_eleven_crossings():
    def generate_crossings(state):
        m, c, boat = state
        for dm, dc in [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]:
            m2, c2 = (m - dm, c - dc) if boat else (m + dm, c + dc)
            if 0 <= m2 <= 3 and 0 <= c2 <= 3 and (m2 in (0, 3) or m2 == c2):
                yield m2, c2, 1 - boat

    assert ng.search(ng.Problem((3, 3, 1), (0, 0, 0), generate_crossings), "bfs").length == 11


def test_run_is_unaffected_by_later_changes_to_the_graph():
    roads = {town: dict(edges) for town, edges in ROADS.items()}
    run = ng.search(make_road_problem(roads), "ucs")
    roads["A"].clear()
    assert [(child.state, child.g) for child in run.timeline.iter_children(2)] == [("S", 2), ("B", 3)]


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (make_road_problem({"S": {"G": -1}}), {}, r"cost\('S', 'G'\) returned -1"),
        (make_road_problem({"S": {"G": -1}}), {"strategy": "idastar"}, "not negative"),
        (make_road_problem(h=lambda town: None), {}, r"h\('S'\) returned None"),
        (make_road_problem({"S": {"X": 1}}), {}, r"children\('X'\) raised KeyError"),
        (ng.Problem([0], 1, list), {}, "not hashable"),
        (ng.Problem(0, 1, lambda n: [[n]]), {}, "not hashable"),
        (ng.Problem(0, 1, lambda n: None), {}, "must return a list"),
        (ng.Problem(0, -1, itertools.count), {}, "at most 100,000"),
        (ng.Problem("S", "G", ROADS), {}, "must be a function"),
        (make_road_problem(), {"goal": "B"}, "its own goal"),
        (make_road_problem(), {"h": "manhattan"}, "only to the puzzle"),
        (make_road_problem(), {"max_depth": 2}, "only bfs and dfs"),
    ],
)
def test_invalid_problem_raises_value_error(problem, options, message):
    with pytest.raises(ValueError, match=message):
        ng.search(problem, **options)
