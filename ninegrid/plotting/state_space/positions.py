"""Deterministic vertex positions for a graph that has none, in arbitrary units."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
lazy import networkx as nx

type FloatArray = NDArray[np.float64]
type EdgeList = tuple[tuple[int, int], ...]  # of vertex indices, without self-loops or reversed repeats

MAX_SPRING_VERTEX_COUNT = 300
MAX_RESTART_EDGE_COUNT = 200
RESTART_COUNT = 8
PIVOT_COUNT = 12


@lru_cache(maxsize=16)
def compute_positions(vertex_count: int, edges: EdgeList, start: int, goal: int) -> FloatArray:
    """Return a row (x, y) for each vertex. The longer axis is horizontal, with `start` left of `goal`."""
    if vertex_count <= 2:
        points = np.array([[0.0, 0], [1, 0]])[:vertex_count]
    else:
        graph = nx.empty_graph(vertex_count)
        graph.add_edges_from(edges)
        graph.add_edges_from(list(pairwise(map(min, nx.connected_components(graph)))))  # keeps them close
        points = compute_pivot_mds(graph)
        if vertex_count <= MAX_SPRING_VERTEX_COUNT:
            points = apply_spring_layout(graph, points, np.reshape(edges, (-1, 2)).astype(int))
        points = project_principal_axes(points)
    return points * [-1, 1] if points[start, 0] > points[goal, 0] else points


def compute_pivot_mds(graph: nx.Graph[int]) -> FloatArray:
    """Pivot MDS (Brandes and Pich): scale the path lengths from a few distant vertices to two dimensions."""
    columns: list[list[int]] = []
    for _pivot in range(min(PIVOT_COUNT, len(graph))):
        pivot = int(np.min(columns, axis=0).argmax()) if columns else 0
        lengths = nx.single_source_shortest_path_length(graph, pivot)
        columns.append([lengths[vertex] for vertex in graph])
    squares = np.square(np.transpose(columns), dtype=float)
    return project_principal_axes(squares - squares.mean(axis=1, keepdims=True))


def project_principal_axes(points: FloatArray) -> FloatArray:
    centered = points - points.mean(axis=0)
    projected: FloatArray = centered @ np.linalg.svd(centered, full_matrices=False).Vh[:2].T
    projected = np.round(projected / np.abs(projected).max(), 9)
    return projected * np.where(projected[np.abs(projected).argmax(axis=0), [0, 1]] < 0, -1, 1)


def apply_spring_layout(graph: nx.Graph[int], initial: FloatArray, edges: NDArray[np.int_]) -> FloatArray:
    """Return the layout with the fewest crossings, among several perturbations of `initial`."""
    layouts = []
    for seed in range(RESTART_COUNT if len(edges) <= MAX_RESTART_EDGE_COUNT else 1):
        points = initial + np.random.default_rng(seed).normal(0, 0.02 + 0.1 * seed, initial.shape)
        positions = nx.spring_layout(graph, pos=dict(enumerate(points)), seed=seed, method="force")
        layouts.append(np.array([positions[vertex] for vertex in graph]))
    if len(layouts) == 1:
        return layouts[0]
    return min(layouts, key=lambda layout: find_crossings(layout[edges][:, None], layout[edges]).sum())


def find_crossings(first: FloatArray, second: FloatArray) -> NDArray[np.bool_]:
    """Test segments, of shape (..., 2, 2), for a proper crossing. A shared end point is not one."""

    def is_separated_by(line: FloatArray, segment: FloatArray) -> NDArray[np.bool_]:
        direction, offsets = line[..., 1:, :] - line[..., :1, :], segment - line[..., :1, :]
        sides = direction[..., 0] * offsets[..., 1] - direction[..., 1] * offsets[..., 0]
        return np.asarray(sides[..., 0] * sides[..., 1] < 0)

    return is_separated_by(first, second) & is_separated_by(second, first)
