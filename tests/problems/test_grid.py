import random
from math import sqrt

import networkx as nx
import pytest

import ninegrid as ng


def build_reference_graph(rows, diagonal):
    costs = {
        (r, c): int(symbol) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol != "#"
    }
    graph = nx.DiGraph()
    graph.add_nodes_from(costs)
    for r, c in costs:
        for (row, column), cost in costs.items():
            if abs(row - r) + abs(column - c) == 1:
                graph.add_edge((r, c), (row, column), weight=cost)
            elif diagonal and abs(row - r) == abs(column - c) == 1 and {(r, column), (row, c)} <= set(costs):
                graph.add_edge((r, c), (row, column), weight=cost * sqrt(2))
    return graph


@pytest.mark.parametrize("diagonal", [False, True])
def test_cost_matches_networkx(diagonal):
    for seed in range(40):
        rng = random.Random(seed)
        rows = ["".join(rng.choices("#111129", k=7)) for _row in range(5)]
        graph = build_reference_graph(rows, diagonal)
        start, goal = rng.sample(sorted(graph), 2)
        expected = nx.single_source_dijkstra_path_length(graph, start).get(goal)
        grid = ng.Grid(rows, start, goal, diagonal)
        for strategy in ("astar", "ucs", "bidirectional"):
            assert ng.search(grid, strategy).cost == pytest.approx(expected), (seed, strategy)


def test_indented_text_equals_a_list_of_rows():
    grid = ng.Grid("""
        S . #
        . 5 g
    """)
    assert (str(grid), grid.start, grid.goal) == ("S.#\n.5G", (0, 0), (1, 2))
    assert (grid.children((1, 1)), grid.cost((1, 0), (1, 1)), grid.h((0, 0))) == (
        [(0, 1), (1, 0), (1, 2)],
        5,
        3,
    )


@pytest.mark.parametrize(
    ("rows", "arguments", "expected"),
    [
        (["S.", "..G"], {}, "Row 1 has 3"),
        (["S0G"], {}, "'0'"),
        (["S.."], {}, "exactly one G"),
        (["SSG"], {}, "it has 2"),
        (["S#G"], {"goal": (0, 1)}, "wall"),
        (["S.G"], {"start": (-1, 0)}, "outside"),
        (["S.G"], {"start": "A"}, "'A'"),
        (["S.G"], {"h": lambda cell: -1}, "-1"),
        (["." * 2000], {}, "1,024"),
        ("", {}, "empty"),
    ],
)
def test_grid_rejects_invalid_arguments(rows, arguments, expected):
    with pytest.raises(ValueError, match=expected):
        ng.Grid(rows, **arguments)
