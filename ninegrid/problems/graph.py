"""An explicit weighted graph as a problem type."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from contextlib import suppress
from functools import cached_property
from reprlib import repr as abbreviate
from typing import Any

from ninegrid.core.strategies import Strategy
from ninegrid.problems.custom import evaluate_cost
from ninegrid.problems.edge_list import Adjacency, parse_edges
from ninegrid.problems.finite import FiniteProblem
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import is_finite

type Vertex = Hashable
type Point = tuple[float, float]


class Graph(FiniteProblem):
    """A Problem whose states are the vertices of a weighted graph.

    Args:
        edges: Text with an edge on each line ("S A 3", "S-A: 3" or "S -> A 3"), (source, target, cost)
            tuples, a dict of dicts, a DataFrame, a networkx graph, or the Path of a text, CSV or xlsx
            file. A missing cost is 1.
        start: The start vertex.
        goal: The goal vertex, or a list or set of goal vertices.
        h: The heuristic, as a dict or a function. The default is 0.
        directed: Whether an edge leads only from its source. Arrows and a networkx DiGraph imply it.
        positions: The (x, y) of each vertex in a figure, with y upwards. The default is an automatic layout.
        sort_children: Whether children are generated in sorted order, or in the order of the edges.

    Raises:
        ValueError: If an edge, a cost, the start, a goal, `h` or `positions` is invalid.

    Examples:
        >>> graph = ng.Graph("S A 2, S G 9, A B 2, B G 2", "S", "G")
        >>> run = ng.search(graph, "ucs")
        >>> run.path, run.cost
        (['S', 'A', 'B', 'G'], 6)
    """

    def __init__(
        self,
        edges: object,
        start: Vertex,
        goal: Vertex | Iterable[Vertex],
        h: Mapping[Any, float] | Callable[[Any], float] | None = None,
        directed: bool = False,
        positions: Mapping[Any, Point] | None = None,
        sort_children: bool = True,
    ) -> None:
        self.edges, self.directed = parse_edges(edges, directed)
        if sort_children:
            self.edges = {v: {c: row[c] for c in sort_vertices(row)} for v, row in self.edges.items()}
        self.vertices = list(self.edges)
        is_collection = isinstance(goal, list | Set) and not self.has_vertex(goal)
        goals = sort_vertices(goal) if is_collection and isinstance(goal, Iterable) else [goal]
        self.goals = dict.fromkeys(self.parse_state(vertex, "goal") for vertex in goals)
        if not self.goals:
            raise ValueError(_("goal must contain at least one vertex."))
        self.h_values = self.tabulate_heuristic(h)
        self.positions = None if positions is None else self.validate_positions(positions)

        costs = [cost for row in self.edges.values() for cost in row.values()]
        self.edge_count = len(costs)
        self.has_integer_costs = all(type(value) is int for value in [*costs, *self.h_values.values()])
        # Equal tuples become one object, which a dict finds without comparing their items.
        canonical = {vertex: vertex for vertex in self.vertices}
        self.successors = {
            vertex: [(canonical[child], cost, self.h_values[child]) for child, cost in row.items()]
            for vertex, row in self.edges.items()
        }
        super().__init__(
            self.parse_state(start, "start"),
            list(self.goals) if is_collection else next(iter(self.goals)),
            self.list_children,
            None if h is None else self.h_values.__getitem__,
            None if all(cost == 1 for cost in costs) else self.get_true_cost,
        )

    def __repr__(self) -> str:
        edge_count = sum(1 for _edge in self.iter_edges())
        return (
            f"<Graph: {len(self.vertices):,} vertices, {edge_count:,} edges, {self.start!r} to {self.goal!r}>"
        )

    def iter_edges(self) -> Iterable[tuple[Vertex, Vertex, float]]:
        """Yield (source, target, cost), once for an undirected edge."""
        finished = set()
        for source, row in self.edges.items():
            yield from ((source, target, cost) for target, cost in row.items() if target not in finished)
            if not self.directed:
                finished.add(source)

    def is_goal(self, state: Vertex) -> bool:
        return state in self.goals

    def get_true_cost(self, state: Vertex, child: Vertex) -> float:
        cost = self.edges.get(state, {}).get(child)
        return super().get_true_cost(state, child) if cost is None else cost

    def list_known_states(self) -> list[Vertex]:
        return self.vertices

    def get_goal_states(self) -> list[Vertex]:
        return list(self.goals)

    def get_predecessors(self, state: Vertex) -> Iterable[Vertex]:
        return (self.reverse_edges if self.directed else self.edges)[state]

    @cached_property
    def reverse_edges(self) -> Adjacency:
        reverse: Adjacency = {vertex: {} for vertex in self.vertices}
        for source in sort_vertices(self.vertices):
            for target, cost in self.edges[source].items():
                reverse[target][source] = cost
        return reverse

    def resolve_settings(self, settings: Strategy, options: Mapping[str, object]) -> Strategy:
        if settings.ties == "alphabetical" and not is_sortable(self.vertices):
            raise ValueError(_('ties="alphabetical" needs vertices that can be compared with each other.'))
        return super().resolve_settings(settings, options)

    def has_vertex(self, value: object) -> bool:
        with suppress(TypeError):
            return value in self.edges
        return False

    @cached_property
    def vertices_by_name(self) -> dict[str, Vertex]:
        return {str(vertex): vertex for vertex in self.vertices}

    def parse_state(self, value: object, parameter: str = "") -> Vertex:
        """Accept a vertex or its name, so that 1 and "1" select the same vertex."""
        if self.has_vertex(value):
            return value
        if str(value).strip() in self.vertices_by_name:
            return self.vertices_by_name[str(value).strip()]
        message = _(
            "{value} is not a vertex of the graph. The vertices are {vertices}.",
            value=f"{parameter}={abbreviate(value)}" if parameter else abbreviate(value),
            vertices=", ".join([*map(str, self.vertices[:20]), *["…"] * (len(self.vertices) > 20)]),
        )
        raise ValueError(message)

    def index_by_vertex[T](self, parameter: str, table: Mapping[Vertex, T]) -> dict[Vertex, T]:
        """Look up every vertex in a user's table, by the vertex or by its name."""
        by_name = (
            {} if all(vertex in table for vertex in self.vertices) else {str(k): v for k, v in table.items()}
        )
        for vertex in self.vertices:
            if vertex not in table and str(vertex) not in by_name:
                raise ValueError(
                    _("{name} has no entry for vertex {vertex!r}.", name=parameter, vertex=vertex)
                )
        return {
            vertex: table[vertex] if vertex in table else by_name[str(vertex)] for vertex in self.vertices
        }

    def tabulate_heuristic(self, h: object) -> dict[Vertex, float]:
        if h is None:
            return dict.fromkeys(self.vertices, 0)
        if not callable(h):
            if not hasattr(h, "items"):
                raise ValueError(_("h must be a dict or a function; got {kind}.", kind=type(h).__name__))
            h = self.index_by_vertex("h", dict(h.items())).__getitem__
        return {vertex: evaluate_cost("h", h, vertex) for vertex in self.vertices}

    def validate_positions(self, positions: object) -> dict[Vertex, Point]:
        if not isinstance(positions, Mapping):
            raise ValueError(_("positions must be a dict; got {kind}.", kind=type(positions).__name__))
        points = {}
        for vertex, point in self.index_by_vertex("positions", positions).items():
            match list(point) if hasattr(point, "__len__") else None:
                case [x, y] if is_finite(x) and is_finite(y):
                    points[vertex] = float(x), float(y)
                case _:
                    message = _(
                        "positions[{vertex!r}] must be (x, y); got {value!r}.", vertex=vertex, value=point
                    )
                    raise ValueError(message)
        return points


def is_sortable(vertices: Iterable[Vertex]) -> bool:
    with suppress(TypeError):
        sorted(vertices)  # type: ignore[type-var]
        return True
    return False


def sort_vertices(vertices: Iterable[Vertex]) -> list[Vertex]:
    """Sort by value, or by name if the values cannot be compared."""
    try:
        return sorted(vertices)  # type: ignore[type-var]
    except TypeError:
        return sorted(vertices, key=str)
