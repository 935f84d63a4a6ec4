"""audit(problem), against networkx and the definitions."""

from itertools import count
from math import inf

import networkx as nx
import oracle
import pytest
from state_spaces import generate_connected_graph

import ninegrid as ng
from ninegrid.analysis import state_graph


@pytest.mark.parametrize("seed", range(30))
def test_audit_agrees_with_networkx_and_definitions(seed):
    graph = generate_connected_graph(9, 16, seed, directed=bool(seed % 2))
    edges, h = [(a, b, cost) for a, row in graph.edges.items() for b, cost in row.items()], graph.h_values
    reverse = nx.DiGraph([(b, a, {"weight": cost}) for a, b, cost in edges])
    optimal = dict.fromkeys(h, inf) | nx.single_source_dijkstra_path_length(reverse, graph.goal)
    violations = {(a, b, h[a], cost, h[b]) for a, b, cost in edges if h[a] > cost + h[b]}
    overestimated = {vertex for vertex in h if h[vertex] > optimal[vertex]}

    result = ng.audit(graph)
    assert dict(result.table[["state", "optimal_cost"]].to_numpy()) == optimal
    assert set(result.table.query("overestimated")["state"]) == overestimated
    assert set(result.inconsistent_edges.itertuples(index=False, name=None)) == violations
    assert (result.admissible, result.consistent) == (not overestimated, not violations)
    assert all(f"h({v}) = {h[v]} > h*({v}) = {optimal[v]}" in repr(result) for v in overestimated)
    assert all(
        f"h({a}) = {x} > c({a}, {b}) + h({b}) = {c} + {y}" in repr(result) for a, b, x, c, y in violations
    )


def test_positive_h_at_goal_is_neither_admissible_nor_consistent():
    result = ng.audit(ng.Graph("S G 5", "S", "G", {"S": 2, "G": 1}))
    assert (result.admissible, result.consistent, result.counterexample) == (False, False, "G")


def test_vertices_that_start_does_not_reach_are_audited():
    result = ng.audit(ng.Graph("S A 1, X G 1", "S", "G", {"S": 9, "A": 9, "X": 2, "G": 0}))
    assert (result.overestimates, result.counterexample) == (1, "X")
    assert "No goal can be reached from the start." in repr(result) and "h*(S) = ∞" in repr(result)


def test_optimal_cost_is_to_nearest_goal():
    table = ng.audit(ng.Graph("S A 1, A G 7, S H 3", "S", ["G", "H"])).table
    assert dict(table[["state", "optimal_cost"]].to_numpy()) == {"S": 3, "A": 4, "G": 0, "H": 0}


@pytest.mark.parametrize("unit", [1e-10, 0.1, 1e9 / 7])
def test_tolerance_is_relative_to_costs(unit):
    def create_chain(factor):
        return ng.Graph([(n, n + 1, unit) for n in range(30)], 0, 30, lambda n: (30 - n) * unit * factor)

    assert ng.audit(create_chain(1)).consistent
    assert ng.audit(create_chain(1.001)).overestimates == 30


def test_large_integer_costs_are_compared_exactly():
    assert not ng.audit(ng.Graph([("S", "G", 10**14)], "S", "G", {"S": 10**14 + 1, "G": 0})).admissible


def test_octile_is_consistent_on_diagonal_grid_and_manhattan_is_not():
    rows = ["S" + "." * 19, *["." * 9 + "#" + "." * 10] * 18, "." * 19 + "G"]
    assert ng.audit(ng.Grid(rows, diagonal=True)).consistent
    result = ng.audit(ng.Grid(rows, diagonal=True, h="manhattan"))
    assert not result.admissible and f"… and {result.overestimates - 40} more" in repr(result)


def test_puzzle_as_plain_problem_has_same_audit():
    def list_children(board):
        return [ng.Board([tiles[:3], tiles[3:]]) for tiles in oracle.get_children(board.tiles, 3).values()]

    goal = ng.Board("123/450")
    problem = ng.Problem(goal, goal, list_children, lambda b: ng.score(b, "manhattan+blank"))
    actual, expected = ng.audit(problem), ng.audit("manhattan+blank", goal)
    assert (actual.overestimates, actual.counterexample) == (expected.overestimates, expected.counterexample)
    assert actual.tightness == pytest.approx(expected.tightness)


def test_infinite_space_is_refused():
    problem = ng.Problem(0, 5, lambda n: range(1000 * n + 1, 1000 * n + 1001))
    with pytest.raises(ValueError, match=r"infinite or too large.*The limit is 300,000 states"):
        ng.audit(problem)


def test_failing_and_endless_user_functions_are_reported(monkeypatch):
    with pytest.raises(ValueError, match=r"h\(2\) raised ZeroDivisionError"):
        ng.audit(ng.Problem(0, 3, lambda n: [min(n + 1, 3)], lambda n: abs(1 / (2 - n))))
    monkeypatch.setattr(state_graph, "STATE_TIMEOUT_SECONDS", 0.2)
    with pytest.raises(ValueError, match="timeout"):
        ng.audit(ng.Problem(0, 3, lambda n: [next(k for k in count() if k < 0)]))


def test_goal_argument_is_rejected_with_problem():
    with pytest.raises(ValueError, match="goal must be None"):
        ng.audit(ng.load_romania(), "Arad")


def test_html_escapes_state_names():
    assert "<i>" not in ng.audit(ng.Graph([("<i>", "G")], "<i>", "G"))._repr_html_()
