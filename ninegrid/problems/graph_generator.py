"""Random graphs for tracing a search by hand."""

from itertools import accumulate, pairwise
from math import ceil, sqrt
from random import Random
from string import ascii_uppercase

from ninegrid.core.best_first import Search, best_first
from ninegrid.core.duplicates import apply_duplicate_rule
from ninegrid.core.strategies import STRATEGIES
from ninegrid.core.trace import Trace
from ninegrid.problems.graph import Graph, Point, Vertex
from ninegrid.utils.validation import create_rng, validate_integer

type Costs = dict[tuple[str, str], int]

INNER_NAMES = [letter for letter in ascii_uppercase if letter not in "SG"]
MIN_VERTEX_COUNT, MAX_VERTEX_COUNT = 5, len(INNER_NAMES) + 2
MAX_COST = 9
VERTICAL_EDGE_PROBABILITY = 0.55
JITTER = 0.07  # as a fraction of the distance between columns
COMPARED_STRATEGIES = ["greedy", "astar", "ucs", "bfs", "dfs"]


def generate_graph(vertex_count: int = 7, seed: int | None = None) -> Graph:
    """Generate an undirected planar graph from S to G that suits a hand trace.

    Costs are integers from 1 to 9, and h is an admissible and consistent integer. With their default
    options, bfs, dfs, ucs, greedy and astar close the vertices in five different orders, and greedy
    returns a path that is not optimal.

    Args:
        vertex_count: The number of vertices, from 5 to 26. Each is named by one letter.
        seed: The same seed gives the same graph. By default, each call gives a new one.

    Returns:
        A Graph with positions and h.

    Raises:
        ValueError: If `vertex_count` or `seed` is invalid.

    Examples:
        >>> graph = ng.generate_graph(seed=1)
        >>> sorted(graph.vertices)
        ['A', 'B', 'C', 'D', 'E', 'G', 'S']
        >>> ng.search(graph, "greedy").cost > ng.search(graph, "astar").cost
        True
    """
    vertex_count = validate_integer("vertex_count", vertex_count, MIN_VERTEX_COUNT, MAX_VERTEX_COUNT)
    rng = create_rng(seed)
    while True:
        columns = assign_columns(vertex_count, rng)
        costs = {edge: rng.randint(1, MAX_COST) for edge in select_edges(columns, rng)}
        edges = [(*edge, cost) for edge, cost in costs.items()]
        graph = Graph(edges, "S", "G", generate_heuristic(costs, rng))
        if has_distinct_orders(graph):
            graph.positions = generate_positions(columns, rng)
            return graph


def assign_columns(vertex_count: int, rng: Random) -> list[list[str]]:
    """Return the vertices of each column from left to right. S and G have a column each."""
    inner_count = vertex_count - 2
    column_count = max(min(round(sqrt(inner_count * rng.uniform(0.9, 1.7))), inner_count // 2), 2)
    sizes = [ceil((inner_count - index) / column_count) for index in range(column_count)]
    rng.shuffle(sizes)
    columns = [INNER_NAMES[start:stop] for start, stop in pairwise(accumulate(sizes, initial=0))]
    return [["S"], *(rng.sample(column, len(column)) for column in columns), ["G"]]


def select_edges(columns: list[list[str]], rng: Random) -> list[tuple[str, str]]:
    """Join adjacent columns by a monotone matching, so that no edges cross, and some vertical neighbours."""
    edges = []
    for left, right in pairwise(columns):
        i = j = 0
        edges.append((left[0], right[0]))
        while moves := [
            (a, b) for a, b in [(i + 1, j), (i, j + 1), (i + 1, j + 1)] if a < len(left) and b < len(right)
        ]:
            is_level = [abs((a + 0.5) / len(left) - (b + 0.5) / len(right)) < 0.45 for a, b in moves]
            [(i, j)] = rng.choices(moves, [1 if level else 0.001 for level in is_level])
            edges.append((left[i], right[j]))
        edges += [edge for edge in pairwise(right) if rng.random() < VERTICAL_EDGE_PROBABILITY]
    return edges


def generate_heuristic(costs: Costs, rng: Random) -> dict[Vertex, float]:
    """Return the distances to G when each cost is reduced. Distances in such a relaxation are consistent."""
    relaxed = [(*edge, rng.randint(ceil(cost / 3), cost)) for edge, cost in costs.items()]
    h: dict[Vertex, float] = {
        vertex: 0 if vertex == "G" else MAX_COST * len(costs) for edge in costs for vertex in edge
    }
    previous: dict[Vertex, float] = {}
    while h != previous:  # Bellman-Ford
        previous = dict(h)
        for first, second, cost in reversed(relaxed):
            h[first], h[second] = min(h[first], h[second] + cost), min(h[second], h[first] + cost)
    return h


def has_distinct_orders(graph: Graph) -> bool:
    orders, path_costs = set(), {}
    for name in COMPARED_STRATEGIES:
        settings, trace = graph.resolve_settings(STRATEGIES[name], {}), Trace()
        problem, frontier = apply_duplicate_rule(graph.configure(settings), settings, trace)
        goal = best_first(Search(problem, settings, trace), frontier, lambda: False)
        orders.add(tuple(node.state for node in trace.closed))
        path_costs[name] = goal and goal.g
        if name == "astar" and path_costs["greedy"] == path_costs["astar"]:
            return False
    return len(orders) == len(COMPARED_STRATEGIES)


def generate_positions(columns: list[list[str]], rng: Random) -> dict[Vertex, Point]:
    return {
        vertex: (x + rng.uniform(-JITTER, JITTER), (len(column) - 1) / 2 - y + rng.uniform(-JITTER, JITTER))
        for x, column in enumerate(columns)
        for y, vertex in enumerate(column)
    }
