"""A Graph as arrays indexed by vertex, which both of its renderers use."""

import numpy as np

from ninegrid.plotting.state_space.placement import fit_to_canvas
from ninegrid.plotting.state_space.positions import FloatArray, compute_positions
from ninegrid.problems.graph import Graph, sort_vertices


class GraphGeometry:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.vertices = sort_vertices(graph.vertices)  # so that the order of the edges does not matter
        self.indices = {vertex: index for index, vertex in enumerate(self.vertices)}
        self.costs = dict(sorted((self.get_edge(a, b), cost) for a, b, cost in graph.iter_edges()))
        self.links = tuple(sorted({(min(edge), max(edge)) for edge in self.costs if edge[0] != edge[1]}))
        self.start, self.goals = self.indices[graph.start], [self.indices[goal] for goal in graph.goals]
        if graph.positions:
            self.points = np.array([graph.positions[vertex] for vertex in self.vertices])
        else:
            self.points = compute_positions(len(self.vertices), self.links, self.start, self.goals[0])

    def get_edge(self, source: object, target: object) -> tuple[int, int]:
        """Return the key of an edge in `costs`."""
        first, second = self.indices[source], self.indices[target]
        return (first, second) if self.graph.directed or first < second else (second, first)

    def compute_centers(self, canvas: FloatArray, margin: FloatArray) -> FloatArray:
        return fit_to_canvas(self.points, canvas, margin, bool(self.graph.positions))
