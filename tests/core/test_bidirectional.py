import random

import networkx as nx
import pytest
from reference_search import generate_edges

import ninegrid as ng


@pytest.mark.parametrize("strategy", ["bidirectional", "ucs", "astar", "idastar"])
@pytest.mark.parametrize("costs", [(0, 1, 2, 7), (0.1, 0.2, 0.3, 0.7), (1e-10, 2e-10, 5e-10)])
def test_cost_matches_networkx(strategy, costs):
    for seed in range(80):
        edges, _h = generate_edges(seed, costs)
        graph = nx.DiGraph((a, b, {"weight": cost}) for a, row in edges.items() for b, cost in row.items())
        goals = ["G", *random.Random(seed).sample(sorted(edges), seed % 2)]
        distances = nx.single_source_dijkstra_path_length(graph, "S")
        expected = min((distances[goal] for goal in goals if goal in distances), default=None)
        run = ng.search(ng.Graph(edges, "S", goals, directed=True), strategy)
        assert run.cost == (expected and pytest.approx(expected, rel=1e-9, abs=0)), seed
        assert not run.path or (run.path[0] == "S" and run.path[-1] in goals and nx.is_path(graph, run.path))


def test_search_continues_after_the_frontiers_first_meet():
    graph = ng.Graph("S M 5, M G 5, S A 3, A B 3, B G 3", "S", "G")
    run = ng.search(graph, "bidirectional")
    assert (run.path, run.cost) == (list("SABG"), 9)
    assert run.closed_table()["direction"].tolist()[:2] == ["forward", "backward"]
    states = [run.trace.nodes[number].state for number in run.solution_nodes]
    assert list(dict.fromkeys(states)) == run.path


@pytest.mark.parametrize("depth", [0, 1, 2, 9, 20])
def test_puzzle_solution_is_optimal(depth):
    board = ng.scramble(depth, seed=depth)
    run = ng.search(board, "bidirectional")
    assert (run.length, run.path[0], len(run.moves)) == (depth, board, depth)


def test_backward_search_pays_the_cost_of_the_forward_move():
    grid = ng.Grid(["S9.", ".1G"], goal=(0, 1))
    assert ng.search(grid, "bidirectional").cost == 9


def test_plain_problem_is_rejected():
    with pytest.raises(ValueError, match="Graph"):
        ng.search(ng.Problem(0, 3, lambda n: [n + 1]), "bidirectional")


def test_budget_stops_the_search_without_a_path():
    run = ng.search("867/254/301", "bidirectional", budget=100)
    assert (run.outcome, run.path) == ("limit", [])
