"""generate_graph."""

from itertools import combinations

import numpy as np
import pytest

import ninegrid as ng
from ninegrid.plotting.state_space.positions import find_crossings


@pytest.mark.parametrize("vertex_count", [5, 6, 7, 8, 12, 26])
def test_graph_suits_hand_trace(vertex_count):
    for seed in range(8):
        graph = ng.generate_graph(vertex_count, seed)
        assert (len(graph.vertices), graph.start, graph.goal) == (vertex_count, "S", "G")
        assert {cost for *_ends, cost in graph.iter_edges()} <= set(range(1, 10)) and graph.has_integer_costs
        result = ng.audit(graph)
        assert result.consistent and np.isfinite(result.depths).all()
        runs = {name: ng.search(graph, name) for name in ["bfs", "dfs", "ucs", "greedy", "astar"]}
        assert len({tuple(node.state for node in run.trace.closed) for run in runs.values()}) == 5
        assert runs["greedy"].cost > runs["astar"].cost == runs["ucs"].cost
        segments = [(graph.positions[a], graph.positions[b]) for a, b, _cost in graph.iter_edges()]
        assert not find_crossings(*np.array(list(combinations(segments, 2))).swapaxes(0, 1)).any()


def test_seed_determines_graph():
    def describe_graph(seed):
        graph = ng.generate_graph(seed=seed)
        return str((graph.edges, graph.h_values))

    assert describe_graph(3) == describe_graph(3)
    assert len({describe_graph(seed) for seed in [*range(20), None, None]}) == 22


@pytest.mark.parametrize("arguments", [{"vertex_count": 4}, {"vertex_count": 27}, {"seed": "x"}])
def test_invalid_argument_is_named(arguments):
    with pytest.raises(ValueError, match=f"{next(iter(arguments))} must be an integer"):
        ng.generate_graph(**arguments)
