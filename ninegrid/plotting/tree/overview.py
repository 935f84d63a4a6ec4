"""The whole tree with one dot per node.

The scale changes in stages as the tree grows, and no dot moves within a stage. A small tree has a tidy
layout. In a large one the leaves are adjacent and each parent is centred above its leaves, which needs
only a cumulative sum.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ninegrid.plotting.snapshot import ROLES, SearchSnapshot
from ninegrid.plotting.tree.layout import compute_columns
from ninegrid.plotting.tree.node_text import format_node_tooltip
from ninegrid.rendering.scene import Box, Scene
from ninegrid.solver.run import Run
from ninegrid.solver.timeline import IntArray
from ninegrid.utils.palette import CURRENT, DUPLICATE, EDGE, FAILURE, MEETING, NEXT, PATH

FIRST_STAGE_SIZE, STAGE_FACTOR = 12, 1.4  # stage k holds 12 × 1.4^k nodes
MARGIN, MARKER_RADIUS, MIN_DOT_SIZE, MAX_DOT_SIZE = 7, 5, 3.5, 9  # pixels
MAX_UNMERGED_NODES = 300
MAX_TIDY_NODES = 2000
MAX_PATH_POINTS = 60


class TreeExtent(NamedTuple):
    column_count: float
    level_count: int


class DotLayout(NamedTuple):
    positions: NDArray[np.float64]  # x and y of each node of the stage
    nodes: IntArray  # those drawn: of the nodes that share a position, the oldest
    dot_size: float


class Overview:
    """Draws any step of `run`. Dots within `resolution` pixels of each other may merge.

    `node_count` restricts it to the first nodes, for a static figure, which marks only the current node.
    """

    def __init__(self, run: Run, node_count: int | None = None, resolution: float = 7) -> None:
        self.timeline, self.resolution, self.is_static = run.timeline, resolution, node_count is not None
        parents = self.timeline.parent[:node_count].tolist()
        sizes = [1] * (len(parents) + 1)  # index -1 is a virtual parent of the roots
        for node in reversed(range(len(parents))):
            sizes[parents[node]] += sizes[node]
        starts, next_starts = [0] * len(parents), [0] * len(sizes)
        for node, parent in enumerate(parents):
            starts[node] = next_starts[parent]
            next_starts[parent] += sizes[node]
            next_starts[node] = starts[node] + 1
        self.starts = np.array(starts)  # a subtree occupies the preorder indices from start to stop
        self.stops = self.starts + sizes[:-1]
        self.columns: dict[range, tuple[NDArray[np.float64], TreeExtent]] = {}  # by stage
        self.dots: dict[object, DotLayout] = {}  # the most recent layout, by its arguments
        nodes = run.timeline.nodes
        self.get_tooltip = lru_cache(maxsize=4096)(lambda node: format_node_tooltip(run, nodes[node]))

    def get_stage(self, snapshot: SearchSnapshot) -> range:
        """Return the nodes to reserve space for."""
        count = len(snapshot.tree_nodes)
        stage_index = max(ceil(log(count / FIRST_STAGE_SIZE, STAGE_FACTOR)), 0)
        nodes = snapshot.iteration_nodes[: max(ceil(FIRST_STAGE_SIZE * STAGE_FACTOR**stage_index), count)]
        return range(nodes.start, min(nodes.stop, len(self.starts)))

    def get_columns(self, stage: range) -> tuple[NDArray[np.float64], TreeExtent]:
        if stage not in self.columns:
            self.columns[stage] = self.compute_stage_columns(stage)
        return self.columns[stage]

    def compute_stage_columns(self, stage: range) -> tuple[NDArray[np.float64], TreeExtent]:
        nodes = slice(stage.start, stage.stop)
        level_count = int(self.timeline.depth[nodes].max()) + 1
        if len(stage) <= MAX_TIDY_NODES:
            columns = np.array(compute_columns(self.timeline, stage))
            return columns + 0.5, TreeExtent(columns.max() + 1, level_count)
        parents, is_leaf = self.timeline.parent[nodes], np.zeros(len(self.starts) + 1, np.int64)
        is_leaf[self.starts[nodes] + 1] = 1
        is_leaf[self.starts[parents[parents >= 0]] + 1] = 0
        leaves_before = np.cumsum(is_leaf)
        columns = (leaves_before[self.starts[nodes]] + leaves_before[self.stops[nodes]]) / 2
        return columns, TreeExtent(int(leaves_before[-1]), level_count)

    def get_extent(self, snapshot: SearchSnapshot) -> TreeExtent:
        return self.get_columns(self.get_stage(snapshot))[1]

    def arrange_dots(self, stage: range, width: float, height: float, extent: TreeExtent) -> DotLayout:
        columns, own_extent = self.get_columns(stage)
        row_pitch = (height - 2 * MARGIN) / max(extent.level_count - 1, 1)
        column_pitch = min((width - 2 * MARGIN) / extent.column_count, 4 * row_pitch + 20)
        xs = width / 2 + (columns - own_extent.column_count / 2) * column_pitch
        positions = np.column_stack([xs, MARGIN + self.timeline.depth[stage.start : stage.stop] * row_pitch])
        nodes = np.arange(stage.start, stage.stop)
        if len(stage) <= MAX_UNMERGED_NODES:
            dot_size = np.clip(0.8 * min(column_pitch, row_pitch), MIN_DOT_SIZE, MAX_DOT_SIZE)
            return DotLayout(positions, nodes, float(dot_size))
        bins = (positions // self.resolution).astype(np.int64) @ [1, ceil(width / self.resolution)]
        oldest = np.full(bins.max() + 1, stage.stop)
        np.minimum.at(oldest, bins, nodes)
        return DotLayout(positions, np.sort(oldest[oldest < stage.stop]), 0.8 * self.resolution)

    def draw(
        self, snapshot: SearchSnapshot, width: float, height: float, extent: TreeExtent | None = None
    ) -> Scene:
        """Draw at the scale at which `extent`, by default that of the tree, fills the scene."""
        scene, stage, path = Scene(width, height), self.get_stage(snapshot), snapshot.solution_path
        key = stage, width, height, extent or self.get_extent(snapshot)
        if key not in self.dots:
            self.dots = {key: self.arrange_dots(*key)}
        positions, nodes, dot_size = self.dots[key]
        nodes = nodes[nodes < snapshot.node_count]

        def get_points(nodes: IntArray | Sequence[int]) -> list[list[float]]:
            points: list[list[float]] = positions[np.subtract(nodes, stage.start)].round().tolist()
            return points

        children = nodes[self.timeline.parent[nodes] >= 0]
        scene.draw_lines(zip(get_points(self.timeline.parent[children]), get_points(children)), EDGE, 0.7)
        role_indices = snapshot.get_role_indices(nodes)
        for index, role in enumerate(ROLES):
            scene.draw_dots(get_points(nodes[role_indices == index]), dot_size, role.stroke_color)
        last_nodes = snapshot.meeting_nodes or path[-1:] or [self.timeline.get_current(snapshot.closed_count)]
        for start in self.starts[last_nodes]:
            is_ancestor = (self.starts[: stage.stop] <= start) & (start < self.stops[: stage.stop])
            ancestors = np.flatnonzero(is_ancestor)
            indices = np.linspace(0, len(ancestors) - 1, min(len(ancestors), MAX_PATH_POINTS)).astype(int)
            segments = pairwise(get_points(ancestors[indices]))
            scene.draw_lines(segments, (PATH if path else CURRENT).stroke_color, 2)

        stroke_colors = {snapshot.next_node: NEXT, snapshot.alternative_node: FAILURE}
        highlighted = [] if self.is_static else snapshot.highlighted_nodes[::-1]
        markers = {node: ("white", stroke_colors.get(node, DUPLICATE.stroke_color)) for node in highlighted}
        last_role = MEETING if snapshot.meeting_nodes else CURRENT
        markers |= dict.fromkeys(last_nodes, (last_role.fill_color, last_role.stroke_color))
        for colors, (x, y) in zip(markers.values(), get_points(list(markers))):
            scene.add(Box(x, y, 0, 0, *colors, 2, MARKER_RADIUS).add_margin(MARKER_RADIUS))
        tooltip_nodes = [*nodes.tolist(), *markers]
        for node, (x, y) in zip(tooltip_nodes, get_points(tooltip_nodes)):
            radius = MARKER_RADIUS if node in markers else ceil(dot_size / 2)
            scene.draw_tooltip(x - radius, y - radius, 2 * radius, 2 * radius, self.get_tooltip(node))
        return scene
