"""The adjacency of a graph, from the forms in which users give its edges."""

import os
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from math import inf
from reprlib import repr as abbreviate
from typing import Any

from ninegrid.core.rounding import is_same_cost
from ninegrid.problems.edge_tables import (
    classify_edge_column,
    list_dataframe_edges,
    read_edge_file,
    read_edge_text,
)
from ninegrid.problems.edge_text import Edge, iter_text_edges
from ninegrid.utils.files import prefix_errors
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.text import make_line_error
from ninegrid.utils.validation import collect_limited, is_finite, normalize_number, validate_path

type Adjacency = dict[Hashable, dict[Hashable, float]]  # [source][target] is the cost; every vertex is a key
type ErrorFactory = Callable[[int, object], ValueError]  # from the number of an edge and a cause

MAX_EDGE_COUNT = 2_000_000
FILE_NAME = re.compile(r"[^\n]+\.(?:txt|csv|tsv|xlsx)", re.I)
DECIMAL_COMMA = re.compile(r"-?(?:0,\d+|\d+,(?!\d{3}$)\d+(?:[eE][-+]?\d+)?)")  # 1,000 has two readings.


def parse_edges(edges: Any, directed: bool) -> tuple[Adjacency, bool]:
    """Return the adjacency in edge order, with both directions of an undirected edge, and `directed`."""
    if directed not in (True, False):
        raise ValueError(_("directed must be True or False; got {value!r}.", value=directed))
    if isinstance(edges, os.PathLike):
        with prefix_errors(path := validate_path(edges, "edges"), has_encoding_parameter=False):
            return build_adjacency(read_edge_file(path), directed, make_line_error)
    if isinstance(edges, str):
        if FILE_NAME.fullmatch(edges):
            raise ValueError(
                _("edges={name!r} is read as text. To read the file, pass Path({name!r}).", name=edges)
            )
        return build_adjacency(read_edge_text(edges), directed, make_line_error)
    if hasattr(edges, "columns"):
        return build_adjacency(list_dataframe_edges(edges), directed, make_item_error)
    if hasattr(edges, "is_multigraph"):
        adjacency, _directed = convert_mapping(convert_networkx(edges), True)  # It lists both directions.
        return adjacency, bool(directed or edges.is_directed())
    if isinstance(edges, Mapping):
        return convert_mapping(edges, directed)
    if not isinstance(edges, Iterable) or isinstance(edges, bytes):
        message = _("edges must be text or a collection of edges; got {kind}.", kind=type(edges).__name__)
        raise ValueError(message)
    return build_adjacency(list(iter_listed_edges(edges)), directed, make_item_error)


def make_item_error(number: int, cause: object) -> ValueError:
    return ValueError(_("Edge {number}: {cause}", number=number, cause=cause) if number else str(cause))


def iter_listed_edges(items: Iterable[object]) -> Iterator[Edge]:
    for number, item in enumerate(collect_limited(MAX_EDGE_COUNT, sort_if_set(items), _("edges")), 1):
        fields: Any = item.tolist() if hasattr(item, "tolist") else item
        if isinstance(fields, str):
            yield from iter_text_edges(fields, number)
        elif isinstance(fields, tuple | list) and len(fields) in (2, 3):
            yield Edge(number, *fields)
        else:
            raise make_item_error(number, _("{value} is not (source, target, cost).", value=abbreviate(item)))


def sort_if_set[T](items: Iterable[T]) -> Iterable[T]:
    """The iteration order of a set differs between processes."""
    return sorted(items, key=str) if isinstance(items, set | frozenset) else items


def convert_networkx(graph: Any) -> Mapping[Hashable, object]:
    """Of parallel edges, a search would take the cheapest."""
    if not graph.is_multigraph():
        return dict(graph.adjacency())
    return {
        source: {
            target: min(validate_cost(Edge(0, source, target, data)) for data in parallel_edges.values())
            for target, parallel_edges in row.items()
        }
        for source, row in graph.adjacency()
    }


def convert_mapping(rows: Mapping[Hashable, object], directed: bool) -> tuple[Adjacency, bool]:
    """Convert {source: {target: cost}}, {source: [target or (target, cost)]} or {(source, target): cost}."""
    if rows and all(isinstance(key, tuple) and len(key) == 2 and is_finite(rows[key]) for key in rows):
        return parse_edges([(*key, cost) for key, cost in rows.items() if isinstance(key, tuple)], directed)
    edges = collect_limited(MAX_EDGE_COUNT, iter_mapping_edges(rows), _("edges"))
    if not directed:  # Reverse edges come last, so that each vertex keeps the order of its own row.
        edges += [Edge(0, edge.target, edge.source, edge.cost) for edge in edges]
    adjacency, _directed = build_adjacency(edges, True, make_item_error, rows, is_mirrored=not directed)
    return adjacency, bool(directed)


def iter_mapping_edges(rows: Mapping[Hashable, object]) -> Iterator[Edge]:
    for source, row in rows.items():
        if isinstance(row, Mapping):
            yield from (Edge(0, source, target, cost) for target, cost in row.items())
        elif isinstance(row, Iterable) and not isinstance(row, str):
            for item in sort_if_set(row):
                has_cost = isinstance(item, tuple | list) and len(item) == 2
                if has_cost and isinstance(source, tuple):  # A pair may be a vertex, such as (0, 1).
                    has_cost = isinstance(item[0], tuple) and is_finite(item[1])
                yield Edge(0, source, *item) if has_cost else Edge(0, source, item)
        elif row is not None:
            message = N_("edges[{source!r}] must be a dict or a list of its children; got {value}.")
            raise ValueError(_(message, source=source, value=abbreviate(row)))


def build_adjacency(
    edges: Sequence[Edge],
    directed: bool,
    make_error: ErrorFactory,
    vertices: Iterable[Hashable] = (),
    is_mirrored: bool = False,
) -> tuple[Adjacency, bool]:
    """Among arrows, an edge written with a dash leads both ways, unless `directed` is set."""
    adjacency: Adjacency = {vertex: {} for vertex in vertices}
    has_arrows = any(edge.link == "forward" for edge in edges)
    two_way_links = {"both"} if directed else {"both", "dash"} if has_arrows else {"both", "dash", ""}
    for edge in edges:
        number, source, target, _cost, link = edge
        try:
            cost = validate_cost(edge)
            row, reverse_row = get_row(adjacency, source), get_row(adjacency, target)
            is_two_way = link in two_way_links
            for other in (
                row.setdefault(target, cost),
                reverse_row.setdefault(source, cost) if is_two_way else cost,
            ):
                if other != cost and not is_same_cost(other, cost):
                    raise ValueError(describe_conflict(edge, other, cost, is_two_way or is_mirrored))
        except ValueError as error:
            raise make_error(number, error) from None
    if not adjacency:
        raise ValueError(_("edges is empty. Write an edge on each line, such as S A 3."))
    return adjacency, bool(directed or has_arrows)


def get_row(adjacency: Adjacency, vertex: Hashable) -> dict[Hashable, float]:
    """Return the edges from a vertex, after validating and adding a new vertex."""
    with suppress(TypeError):
        if vertex in adjacency or (vertex is not None and vertex == vertex and vertex != ""):  # NaN != NaN
            return adjacency.setdefault(vertex, {})
    message = N_("{value} cannot be a vertex. Use a name, a number or another hashable value.")
    raise ValueError(_(message, value=abbreviate(vertex)))


def describe_conflict(edge: Edge, first_cost: float, second_cost: float, is_two_way: bool) -> str:
    if is_two_way:
        message = N_(
            "The edge between {a} and {b} has two costs, {first} and {second}. "
            "If each direction has its own cost, pass directed=True."
        )
    else:
        message = N_("The edge from {a} to {b} has two costs, {first} and {second}.")
    return _(message, a=edge.source, b=edge.target, first=first_cost, second=second_cost)


def validate_cost(edge: Edge) -> float:
    """Return the cost of an edge, from a number, text, or a dict of attributes."""
    value = edge.cost
    if isinstance(value, Mapping):
        keys = [key for key in value if key == "weight"] or [
            k for k in value if classify_edge_column(k) == "cost"
        ]
        value = value[keys[0]] if keys else None
    cost = 1 if value is None else value
    if isinstance(value, str | Decimal):
        text = str(value).strip().replace("−", "-")
        with suppress(ValueError):
            cost = (
                int(text)
                if text.isdecimal()
                else float(text.replace(",", ".") if DECIMAL_COMMA.fullmatch(text) else text)
            )
    if type(cost) is int and 0 <= cost < inf:
        return cost
    if not is_finite(cost) or isinstance(cost, bool):
        message = N_("The edge from {a} to {b} has the cost {cost}. Write a finite number, such as 3 or 2.5.")
        raise ValueError(_(message, a=edge.source, b=edge.target, cost=abbreviate(value)))
    if cost < 0:
        message = N_("The edge from {a} to {b} has the negative cost {cost}. A cost must be 0 or more.")
        raise ValueError(_(message, a=edge.source, b=edge.target, cost=value))
    return normalize_number(cost)
