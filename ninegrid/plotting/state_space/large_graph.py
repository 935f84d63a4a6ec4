"""The picture of a Graph whose labels do not fit: a dot for each vertex."""

from math import sqrt

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from ninegrid.plotting.state_space.base import Highlights, StateSpaceRenderer
from ninegrid.plotting.state_space.graph_geometry import GraphGeometry
from ninegrid.problems.graph import Vertex
from ninegrid.rendering.scene import CENTER, Box, Mark, Raster, Scene, Text
from ninegrid.rendering.text import measure_text, truncate_to_width
from ninegrid.utils.i18n import _
from ninegrid.utils.palette import PLAIN, TEXT

MAX_VECTOR_MARK_COUNT = 3000  # with more vertices and edges than this, they are drawn as an image
MAX_DOT_SIZE = 14  # pixels
EDGE_COLOR = "#D9D9D9"


class LargeGraphRenderer(StateSpaceRenderer):
    def __init__(self, geometry: GraphGeometry, width: float, height: float, font_size: float) -> None:
        super().__init__(width, height)
        self.geometry, self.state_count = geometry, len(geometry.vertices)
        self.dot_size = min(max(0.35 * sqrt(width * height / self.state_count), 2), MAX_DOT_SIZE)
        self.centers = geometry.compute_centers(np.array([width, height]), np.full(2, MAX_DOT_SIZE))
        self.ends = self.centers[np.reshape(geometry.links, (-1, 2)).astype(int)].tolist()
        is_image = self.state_count + len(self.ends) > MAX_VECTOR_MARK_COUNT
        self.edge_pixels = np.asarray(self.create_edge_image()) if is_image else None
        self.labels = self.create_labels(font_size)
        self.notes, self.omissions = [], [_("names, costs, h and arrows are omitted for lack of space")]

    def get_index(self, state: Vertex) -> int:
        return self.geometry.indices[state]

    def locate(self, state: Vertex) -> Box:
        x, y = self.centers[self.get_index(state)].tolist()
        return Box(x, y, 0, 0).add_margin(self.dot_size / 2)

    def create_edge_image(self) -> Image.Image:
        """Return 1 on the edges and 0 elsewhere."""
        image = Image.new("L", (round(self.width), round(self.height)))
        canvas = ImageDraw.Draw(image)
        for start, end in self.ends:
            canvas.line([*start, *end], 1)
        return image

    def create_labels(self, size: float) -> list[Mark]:
        """Ring the start and the goals. Label the start and the first goal on their outer sides."""
        graph, marks = self.geometry.graph, list[Mark]()
        for vertex in [graph.start, *graph.goals]:
            ring = self.locate(vertex).add_margin(4)
            marks.append(ring._replace(stroke_color=TEXT, frame=2, radius=ring.width / 2))
        ends = [(graph.start, _("start")), (next(iter(graph.goals)), _("goal"))]
        ends.sort(key=lambda end: self.locate(end[0]).y)
        for side, (vertex, label) in zip([-1, 1], ends):
            text = truncate_to_width(f"{label}: {graph.format_state(vertex)}", self.width / 2, size)
            (x, y), width = self.centers[self.get_index(vertex)].tolist(), measure_text(text, size) + 6
            x = min(max(x, width / 2), self.width - width / 2)
            offset = side * (self.dot_size / 2 + size + 2)
            y += offset if size < y + offset < self.height - size else -offset
            marks += [
                Box(x - width / 2, y - size * 0.6, width, size * 1.2, "white"),
                Text(x, y, text, size, CENTER),
            ]
        return marks

    def draw_highlights(self, highlights: Highlights) -> Scene:
        scene = Scene(self.width, self.height)
        if self.edge_pixels is None:
            scene.draw_lines(self.ends, EDGE_COLOR)
            for index, role in enumerate(highlights.roles):
                centers = self.centers[highlights.role_indices == index].tolist()
                scene.draw_dots(centers, self.dot_size, role.stroke_color)
                scene.draw_dots(centers, self.dot_size * (0.8 if role == PLAIN else 0.55), role.fill_color)
        else:
            scene.add(Raster(0, 0, self.width, self.height, self.create_image(highlights)))
        for role, edges in highlights.edges.items():
            indices = np.reshape([self.get_index(vertex) for edge in edges for vertex in edge], (-1, 2))
            scene.draw_lines(self.centers[indices.astype(int)].tolist(), role.stroke_color, 3)
        scene.add(*self.labels)
        return scene

    def create_image(self, highlights: Highlights) -> Image.Image:
        pixels, side = np.array(self.edge_pixels), round(self.dot_size)
        order = np.argsort(highlights.role_indices, kind="stable")
        xs, ys = (self.centers[order] - side / 2).round().astype(int).T
        values = (highlights.role_indices[order] + 2).astype(np.uint8)
        for dy, dx in np.ndindex(side, side):
            pixels[ys + dy, xs + dx] = np.maximum(pixels[ys + dy, xs + dx], values)
        image = Image.fromarray(pixels)
        colors = ["white", EDGE_COLOR, EDGE_COLOR, *(role.stroke_color for role in highlights.roles[1:])]
        image.putpalette([channel for color in colors for channel in ImageColor.getrgb(color)])
        return image
