"""Seeded graphs and grids, and readers for their pictures."""

from math import dist
from random import Random

import ninegrid as ng
from ninegrid.rendering.scene import Box, Lines, Raster, Text


def generate_connected_graph(vertex_count, edge_count, seed, directed=False, prefix="V"):
    """Return a Graph with random costs and h, whose start reaches every vertex."""
    rng = Random(seed)
    edges = {(rng.randrange(vertex), vertex) for vertex in range(1, vertex_count)}
    while len(edges) < edge_count:
        source, target = rng.sample(range(vertex_count), 2)
        if directed or (target, source) not in edges:
            edges.add((source, target))
    names = [f"{prefix}{index}" for index in range(vertex_count)]
    h = {name: rng.randint(0, 25) for name in names[:-1]} | {names[-1]: 0}
    weighted = [(names[source], names[target], rng.randint(1, 30)) for source, target in sorted(edges)]
    return ng.Graph(weighted, names[0], names[-1], h, directed)


def get_center(box):
    return box.x + box.width / 2, box.y + box.height / 2


def list_marks(scene, mark_type):
    return [mark for mark, _x, _y in scene.flatten() if isinstance(mark, mark_type)]


def list_texts(scene):
    return [mark.text for mark in list_marks(scene, Text)]


def find_vertex_boxes(scene, vertices):
    """Map each vertex to the topmost box around its name."""
    names = {mark.text: mark for mark in list_marks(scene, Text) if mark.bold}
    boxes = list_marks(scene, Box)[::-1]
    return {vertex: next(box for box in boxes if contains(box, names[str(vertex)])) for vertex in vertices}


def contains(box, point):
    return box.x <= point[0] <= box.x + box.width and box.y <= point[1] <= box.y + box.height


def get_fill_colors(scene, vertices):
    return {vertex: box.fill for vertex, box in find_vertex_boxes(scene, vertices).items()}


def find_edges(scene, vertices, stroke_color=None):
    """Map (source, target) to the points of each line that joins two vertices."""
    boxes, polylines = find_vertex_boxes(scene, vertices), []
    for mark in list_marks(scene, Lines):
        for start, end in mark.ends if stroke_color in (None, mark.stroke_color) else []:
            if not polylines or polylines[-1][-1] != start:
                polylines.append([start])
            polylines[-1].append(end)

    def find_vertex(point):
        return min(boxes, key=lambda vertex: measure_distance(boxes[vertex], point))

    return {(find_vertex(points[0]), find_vertex(points[-1])): points for points in polylines}


def measure_distance(box, point):
    x, y = point
    return dist(point, (min(max(x, box.x), box.x + box.width), min(max(y, box.y), box.y + box.height)))


def read_edge_costs(scene, vertices):
    """Map each straight edge to the number nearest its middle."""
    numbers = [mark for mark in list_marks(scene, Text) if mark.text.isdigit()]
    return {
        edge: int(min(numbers, key=lambda mark: dist(mark[:2], ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))).text)
        for edge, (a, b) in find_edges(scene, vertices).items()
    }


def get_cell_color(scene, cell):
    (raster,) = list_marks(scene, Raster)
    return "#" + bytes(raster.image.convert("RGB").getpixel(cell[::-1])).hex().upper()
