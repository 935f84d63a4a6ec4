"""The layout strategy that fits every node in a figure.

A tree that is too deep is split into strips that stand side by side. Each later strip starts with the
parents of its first new level.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.layout import TidyTree
from ninegrid.plotting.tree.node_style import ROW_GAP, TEXT_LIMITS, NodeStyle, create_style, get_board_shape

# Lengths are in pixels.
AXIS_WIDTH = 28  # for the depths at the left of each strip
TOP_MARGIN, BOTTOM_MARGIN = 17, 4
MIN_EDGE_LENGTH, DEFAULT_EDGE_LENGTH, MAX_EDGE_LENGTH = 8, 20, 44
MIN_TILE_SIZE = 14  # fits one digit at MIN_FONT_SIZE
SPLIT_OFFSETS = (0, -1, 1, -2, 2, -3, -4, -5, -6)  # in levels; mostly upwards, where levels are narrower


class FigureLayout(NamedTuple):
    style: NodeStyle
    strips: list[tuple[TidyTree, float]]  # each with its column count
    edge_length: float

    @property
    def quality(self) -> tuple[float, ...]:
        """A sort key: full labels, then untruncated states, then large nodes, then low compression."""
        style, width_ratio = self.style, min(1, *(count / strip.width for strip, count in self.strips))
        return not style.is_compact, len(style.value_names), style.text_width, style.growth, width_ratio


class FigureFitter:
    def __init__(self, snapshot: SearchSnapshot) -> None:
        run, self.timeline = snapshot.run, snapshot.timeline
        self.tree = TidyTree(self.timeline, snapshot.tree_nodes)
        nodes, shape = [self.timeline.nodes[node] for node in snapshot.tree_nodes], get_board_shape(run)
        base = NodeStyle(False, "f", reserved_line_count=1, base_tile_size=MIN_TILE_SIZE)
        bases = [replace(base, labels_beside=True), base]
        if all(node.f in (None, self.timeline.depth[node.number]) for node in nodes):
            bases.append(replace(base, value_names=""))  # the depth axis already gives f
        if shape and not run.is_recorded:
            bases.append(replace(base, labels_beside=True, is_compact=True))
        limits = [shape] if shape else TEXT_LIMITS[:-1]
        self.styles = [create_style(run, nodes, base, limit) for limit in limits for base in bases]
        self.strips: dict[tuple[int, int], TidyTree] = {}

    def get_strip(self, *depths: *tuple[int, int]) -> TidyTree:
        if depths not in self.strips:
            self.strips[depths] = self.create_strip(*depths)
        return self.strips[depths]

    def create_strip(self, first_depth: int, last_depth: int) -> TidyTree:
        start = first_depth + 1 if first_depth else 0
        nodes = [node for depth in range(start, last_depth + 1) for node in self.tree.levels[depth]]
        return TidyTree(self.timeline, sorted({*nodes, *self.timeline.parent[nodes].tolist()} - {-1}))

    def iter_splits(self, strip_count: int) -> Iterator[list[TidyTree]]:
        """Yield ways to split the tree into `strip_count` strips, the most even first."""
        if strip_count == 1:
            yield [self.tree]
            return
        max_depth = len(self.tree.levels) - 1
        for offset in SPLIT_OFFSETS:
            first = ceil(max_depth / strip_count) + offset
            depths = [0, *np.ceil(np.linspace(first, max_depth, strip_count)).astype(int).tolist()]
            if all(start < end for start, end in pairwise(depths)):
                yield [self.get_strip(start, end) for start, end in pairwise(depths)]

    def fit_box(self, width: float, height: float, strip_count: int, compact: bool) -> FigureLayout | None:
        """Return the best layout with `strip_count` strips, or None. `compact` allows compact labels."""
        width, height = width - strip_count * AXIS_WIDTH, height - TOP_MARGIN - BOTTOM_MARGIN
        styles = [style for style in self.styles if compact or not style.is_compact]
        for strips in self.iter_splits(strip_count):
            candidates = (fit_strips(strips, style, width, height) for style in styles)
            if layouts := list(filter(None, candidates)):
                return max(layouts, key=lambda layout: layout.quality)
        return None

    def fit_width(self, width: float) -> FigureLayout:
        """Return a layout of unlimited height that exceeds `width` only if the widest level requires it."""
        width, level_size = width - AXIS_WIDTH, self.tree.max_level_size
        styles = [style for style in self.styles if not style.is_compact]
        style = next((style for style in styles if style.count_columns(width) >= level_size), styles[-1])
        strips = [(self.tree, max(style.count_columns(width), level_size))]
        return FigureLayout(style, strips, DEFAULT_EDGE_LENGTH if style.labels_beside else MAX_EDGE_LENGTH)


def fit_strips(strips: list[TidyTree], style: NodeStyle, width: float, height: float) -> FigureLayout | None:
    level_count = max(len(strip.levels) for strip in strips)
    style = style.scale_to_fit(sum(strip.width for strip in strips), level_count, width, height)
    share = style.count_columns(width) / sum(strip.max_level_size for strip in strips)
    sized_strips = [(strip, share * strip.max_level_size) for strip in strips]
    fits_two_rows = len(strips) == 1 and strips[0].max_level_size <= 2 * style.count_columns(width) - 1
    if share < 1 and (style.labels_beside or not fits_two_rows):
        return None
    row_count = max(strip.count_rows(column_count) for strip, column_count in sized_strips)
    edge_length = (height - row_count * style.cell_size.height) / max(row_count - 1, 1)
    if edge_length < (MIN_EDGE_LENGTH if style.labels_beside else ROW_GAP):
        return None
    return FigureLayout(style, sized_strips, min(edge_length, MAX_EDGE_LENGTH))
