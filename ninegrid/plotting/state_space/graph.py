"""The picture of a Graph, with as much detail as fits without overlap."""

from itertools import pairwise
from math import inf

import numpy as np

from ninegrid.plotting.state_space.base import (
    CaptionFormatter,
    Highlights,
    StateSpaceRenderer,
    format_label_number,
)
from ninegrid.plotting.state_space.edge_routing import EdgeRouter, Obstacles
from ninegrid.plotting.state_space.graph_geometry import GraphGeometry
from ninegrid.plotting.state_space.large_graph import LargeGraphRenderer
from ninegrid.plotting.state_space.placement import Placement
from ninegrid.plotting.state_space.positions import FloatArray
from ninegrid.problems.graph import Graph, Vertex
from ninegrid.rendering.scene import CENTER, Box, Lines, Mark, Point, Polygons, Scene, Text
from ninegrid.rendering.text import measure_text, wrap_text
from ninegrid.utils.i18n import _
from ninegrid.utils.palette import MUTED_TEXT, TEXT

MAX_LABELED_VERTEX_COUNT, MAX_LABELED_EDGE_COUNT = 64, 120
PREFERRED_FONT_SIZES = [22, 18, 15]
PREFERRED_COVERAGE, MAX_COVERAGE = 0.12, 0.4  # the fraction of the canvas that the labels occupy
ATTEMPT_COUNT = 3
EDGE_COLOR = "#858585"
GOAL_RING_GAP = 4  # pixels
# In em:
MAX_NAME_WIDTH, LINE_SPACING, CORNER_RADIUS, START_MARKER_WIDTH = 10, 1.1, 0.8, 0.8


def create_graph_renderer(
    graph: Graph, width: float, height: float, font_size: float, caption: CaptionFormatter | None
) -> StateSpaceRenderer:
    """Try large text, then `font_size`, then no captions. If the names still overlap, draw dots."""
    geometry = GraphGeometry(graph)
    if len(geometry.vertices) <= MAX_LABELED_VERTEX_COUNT and len(geometry.costs) <= MAX_LABELED_EDGE_COUNT:
        for size in (size for size in PREFERRED_FONT_SIZES if size > font_size):
            renderer = GraphRenderer(geometry, width, height, size, caption)
            if renderer.coverage <= PREFERRED_COVERAGE and renderer.compute_layout(seed=0) == 0:
                return renderer
        for formatter in dict.fromkeys([caption, None]):
            renderer = GraphRenderer(geometry, width, height, font_size, formatter)
            if renderer.coverage <= MAX_COVERAGE and renderer.find_layout():
                renderer.omissions += [_("h is omitted for lack of space")] * (formatter is not caption)
                return renderer
    return LargeGraphRenderer(geometry, width, height, font_size)


class GraphRenderer(StateSpaceRenderer):
    """Draws each vertex as a labelled box. Call `compute_layout` or `find_layout` before drawing."""

    def __init__(
        self,
        geometry: GraphGeometry,
        width: float,
        height: float,
        em: float,
        caption: CaptionFormatter | None,
    ) -> None:
        super().__init__(width, height)
        self.geometry, self.em, self.canvas = geometry, em, np.array([width, height], float)
        self.state_count, graph = len(geometry.vertices), geometry.graph
        self.names = [wrap_text(graph.format_state(v), MAX_NAME_WIDTH * em, em, 2) for v in geometry.vertices]
        self.captions = [caption(vertex).splitlines() if caption else [] for vertex in geometry.vertices]
        self.box_radii = (
            np.array([self.measure_vertex(*lines) for lines in zip(self.names, self.captions)]) / 2
        )
        self.radii = self.box_radii.copy()  # including the ring of a goal
        self.radii[geometry.goals] += GOAL_RING_GAP

        has_costs = not graph.original.has_unit_costs
        self.cost_texts = [format_label_number(cost) for cost in geometry.costs.values() if has_costs]
        sizes = [(measure_text(text, em) + 4, em + 1) for text in self.cost_texts]
        self.label_radii = np.reshape(sizes, (-1, 2)) / 2
        self.coverage = (
            4 * (self.radii.prod(axis=1).sum() + self.label_radii.prod(axis=1).sum()) / width / height
        )
        self.notes = [_("triangle: start"), _("double border: goal")]
        self.notes.append(_("edge label: cost") if has_costs else _("every edge costs 1"))

    def measure_vertex(self, name: list[str], caption: list[str]) -> tuple[float, float]:
        widths = [measure_text(line, self.em, line in name) for line in name + caption]
        height = (len(widths) * LINE_SPACING + 0.35) * self.em
        return max(max(widths) + 0.6 * self.em, 1.7 * self.em), max(height, 1.7 * self.em)

    def get_index(self, state: Vertex) -> int:
        return self.geometry.indices[state]

    def locate(self, state: Vertex) -> Box:
        return self.boxes[self.get_index(state)]

    def find_layout(self) -> bool:
        """Keep the attempt that omits the fewest costs. Return False if the vertices always overlap."""
        omitted_counts = []
        for seed in range(ATTEMPT_COUNT):
            omitted_counts.append(self.compute_layout(seed))
            if not omitted_counts[-1]:
                return True
        if min(omitted_counts) == inf:
            return False
        omitted_count = self.compute_layout(omitted_counts.index(min(omitted_counts)))
        self.omissions.append(_("costs omitted for lack of space: {n}", n=omitted_count))
        return True

    def compute_layout(self, seed: int) -> float:
        """Return the number of costs that do not fit, or inf if the vertices overlap."""
        return self.route_edges_and_labels() if self.position_vertices(seed) else inf

    def position_vertices(self, seed: int) -> bool:
        """Return whether the vertices fit without overlap."""
        geometry, em = self.geometry, self.em
        radii = self.radii + 2  # for the border
        radii[geometry.start, 0] += START_MARKER_WIDTH * em
        has_loops = any(source == target for source, target in geometry.costs)
        centers = geometry.compute_centers(self.canvas, radii.max(axis=0) + (3 * em if has_loops else 0))
        edge_space = 2 * self.label_radii.max(axis=0, initial=0) + em * (
            1.6 if geometry.graph.directed else 0.6
        )
        placement = Placement(
            centers, radii, geometry.links, edge_space, self.canvas, bool(geometry.graph.positions)
        )
        placement.resolve_collisions(seed)
        self.centers = placement.centers.round()
        self.boxes = [create_box(*pair, CORNER_RADIUS * em) for pair in zip(self.centers, self.box_radii)]
        self.vertex_labels = [text for index in range(self.state_count) for text in self.label_vertex(index)]
        return not placement.has_overlap()

    def label_vertex(self, index: int) -> list[Text]:
        (x, y), lines = self.centers[index].tolist(), self.names[index] + self.captions[index]
        top = y - (len(lines) - 1) * LINE_SPACING * self.em / 2
        return [
            Text(
                x,
                top + row * LINE_SPACING * self.em,
                line,
                self.em,
                CENTER,
                bold=row < len(self.names[index]),
            )
            for row, line in enumerate(lines)
        ]

    def route_edges_and_labels(self) -> int:
        """Return the number of costs that are omitted because they do not fit."""
        edges, em = list(self.geometry.costs), self.em
        router = EdgeRouter(Obstacles(self.centers, self.radii), CORNER_RADIUS * em, self.canvas, em)
        curves = router.route_edges(edges)
        arrowheads = [router.create_arrowhead(curve) for curve in curves if self.geometry.graph.directed]
        self.arrowheads = {edge: corners.tolist() for edge, corners in zip(edges, arrowheads)}
        for curve, corners in zip(curves, arrowheads):  # a thick line would blunt the tip
            is_covered = np.linalg.norm(curve - corners[0], axis=1) < 0.6 * em
            curve[len(curve) // 2 :][is_covered[len(curve) // 2 :]] = corners.mean(axis=0)
        self.segments = {edge: list_segments(curve) for edge, curve in zip(edges, curves)}

        marker = self.create_start_marker()
        centers = router.compute_label_centers(
            curves, self.label_radii, [*arrowheads, np.array(marker.outlines[0])]
        )
        self.edge_labels: list[Mark] = [marker]
        for text, center, radius in zip(self.cost_texts, centers, self.label_radii):
            if center is not None:
                x, y = center.round().tolist()
                background = create_box(center.round(), radius, 4)._replace(fill="white")
                self.edge_labels += [background, Text(x, y, text, em, CENTER)]
        return sum(center is None for center in centers)

    def create_start_marker(self) -> Polygons:
        start, size = self.geometry.start, START_MARKER_WIDTH * self.em
        x, y = (self.centers[start] - [self.radii[start, 0] + 1, 0]).tolist()
        return Polygons([[(x, y), (x - size, y - size * 0.7), (x - size, y + size * 0.7)]], TEXT)

    def draw_highlights(self, highlights: Highlights) -> Scene:
        scene = Scene(self.width, self.height)
        self.draw_edges(scene, list(self.segments), EDGE_COLOR, 1.5)
        for role, edges in highlights.edges.items():
            self.draw_edges(scene, [self.geometry.get_edge(*edge) for edge in edges], role.stroke_color, 4)
        for goal in self.geometry.goals:
            ring = self.boxes[goal].add_margin(GOAL_RING_GAP)
            scene.add(ring._replace(fill="white", stroke_color=MUTED_TEXT, frame=1.5, radius=ring.radius + 3))
        for box, index in zip(self.boxes, highlights.role_indices.tolist()):
            role = highlights.roles[index]
            scene.add(
                box._replace(fill=role.fill_color, stroke_color=role.stroke_color, frame=2.5 if index else 1)
            )
        scene.add(*self.edge_labels, *self.vertex_labels)
        return scene

    def draw_edges(self, scene: Scene, edges: list[tuple[int, int]], color: str, width: float) -> None:
        scene.add(Lines([segment for edge in edges for segment in self.segments[edge]], color, width))
        scene.add(Polygons([self.arrowheads[edge] for edge in edges if self.arrowheads], color))


def create_box(center: FloatArray, radius: FloatArray, corner_radius: float) -> Box:
    (x, y), (width, height) = (center - radius).tolist(), (2 * radius).tolist()
    return Box(x, y, width, height, radius=corner_radius)


def list_segments(curve: FloatArray) -> list[tuple[Point, Point]]:
    """Return one segment for a straight edge, and 16 for a curved one."""
    length = np.linalg.norm(np.diff(curve, axis=0), axis=1).sum()
    is_straight = length < np.linalg.norm(curve[-1] - curve[0]) + 0.01
    return list(pairwise((curve[[0, -1]] if is_straight else curve[:: len(curve) // 16]).tolist()))
