"""The geometry of a node: its state box (a board or text), and its labels beside or below that box."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor
from typing import NamedTuple

from ninegrid.core.trace import Node
from ninegrid.plotting.tree.node_text import (
    format_short_number,
    format_state_text,
    format_values,
    get_edge_cost,
)
from ninegrid.rendering.scene import Box, Point
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text, wrap_text
from ninegrid.solver.run import Run

# Lengths are in pixels.
ROW_GAP = 15  # the minimum between levels, and the height of a tag or badge above a node
COLUMN_GAP = 8
PADDING = 5  # between a state box and its labels, and around a state's text
LABEL_OVERHANG = 5  # how far a duplicate's label may extend into COLUMN_GAP
MIN_LABEL_WIDTH = 36  # fits the name of a move
MIN_TEXT_WIDTH = 20
COST_HEIGHT = 18  # above a node, for the cost of its incoming edge
MAX_GROWTH = 14
DIGIT_HEIGHT_EM = 0.69
SAMPLE_SIZE = 60  # nodes

type StateLimit = tuple[int, int]  # the maximum rows and columns of a board, or lines and width of a text
TEXT_LIMITS = [(3, 116), (2, 116), (2, 84), (2, 60)]


class Size(NamedTuple):
    width: float
    height: float


@dataclass(frozen=True)
class NodeStyle:
    """The dimensions shared by all nodes of one drawing. Tiles and fonts both scale with `growth`."""

    labels_beside: bool
    value_names: str  # a subset of "ghf"
    is_compact: bool = False  # labels omit the prefixes "#" and "f="
    has_state_names: bool = False  # labels omit the node number
    has_edge_costs: bool = False
    label_width_em: float = 0
    reserved_line_count: int = 0  # for a badge below the labels, if `labels_beside`
    board_shape: tuple[int, int] | None = None  # the rows and columns drawn; None if states are text
    base_tile_size: int = 16
    text_line_count: int = 0
    text_width: float = 0
    growth: int = 0  # pixels added to `base_tile_size`

    @cached_property
    def font_size(self) -> int:
        return MIN_FONT_SIZE + self.growth // 3

    @property
    def tile_size(self) -> int:
        return self.base_tile_size + self.growth

    @property
    def line_height(self) -> int:
        return self.font_size + 2

    @property
    def cost_height(self) -> int:
        return COST_HEIGHT + self.growth // 3 if self.has_edge_costs else 0

    @cached_property
    def label_pitch(self) -> float:
        if not self.labels_beside:
            return self.font_size + 1
        height = self.cell_size.height - DIGIT_HEIGHT_EM * self.font_size
        return min(height / (len(self.value_names) + self.reserved_line_count), self.line_height)

    @cached_property
    def state_size(self) -> Size:
        if self.board_shape:
            row_count, column_count = self.board_shape
            return Size(column_count * self.tile_size, row_count * self.tile_size)
        width = self.text_width * self.font_size / MIN_FONT_SIZE
        return Size(width + 2 * PADDING, self.text_line_count * self.line_height + 2 * PADDING)

    @cached_property
    def cell_size(self) -> Size:
        """The size of the state box together with its labels."""
        (width, height), label_width = self.state_size, self.label_width_em * self.font_size
        if self.labels_beside:
            label_height_em = len(self.value_names) + self.reserved_line_count + DIGIT_HEIGHT_EM
            return Size(width + PADDING + label_width, max(height, label_height_em * self.font_size))
        if not self.board_shape:
            width += COLUMN_GAP / 2  # keeps the outlines of adjacent matched nodes apart
        line_count = 1 if len(self.value_names) < 2 else 2
        height += self.cost_height + PADDING - 1 + line_count * self.label_pitch
        return Size(max(width, label_width), height)

    @property
    def max_label_width(self) -> float:
        width = self.label_width_em * self.font_size if self.labels_beside else self.cell_size.width
        return width + LABEL_OVERHANG

    def format_labels(self, node: Node) -> list[str]:
        if self.is_compact:
            return [str(node.number), format_short_number(node.f)]
        number, values = f"#{node.number}", format_values(node, self.value_names, format_short_number)
        if self.labels_beside:
            return [number, *values]
        first_line = " ".join(values[-1:] if self.has_state_names else [number, *values[-1:]])
        return [first_line, " ".join(values[:-1])] if len(values) > 1 else [first_line]

    def count_columns(self, width: float) -> float:
        return width / (self.cell_size.width + COLUMN_GAP)

    def count_rows(self, height: float) -> int:
        return floor((height + ROW_GAP) / (self.cell_size.height + ROW_GAP))

    def scale_to_fit(self, column_count: float, row_count: int, width: float, height: float) -> NodeStyle:
        """Return the largest style at which the grid fits `width` and `height`, with 1.5 × ROW_GAP."""
        style, height = self, height - ROW_GAP / 2 * (row_count - 1)
        while style.growth < MAX_GROWTH:
            larger = replace(style, growth=style.growth + 1)
            if larger.count_columns(width) < column_count or larger.count_rows(height) < row_count:
                break
            style = larger
        return style

    def get_state_box(self, x: float, y: float) -> Box:
        """Return the state box of the cell whose top edge has its midpoint at (x, y)."""
        (width, height), cell = self.state_size, self.cell_size
        if self.labels_beside:
            return Box(round(x - cell.width / 2), round(y + (cell.height - height) / 2), width, height)
        return Box(round(x - width / 2), round(y + self.cost_height), width, height)

    def get_cell_box(self, state_box: Box) -> Box:
        width, height = self.cell_size
        if self.labels_beside:
            return Box(state_box.x, state_box.y + (state_box.height - height) / 2, width, height)
        return Box(state_box.x + (state_box.width - width) / 2, state_box.y - self.cost_height, width, height)

    def get_top_anchor(self, state_box: Box) -> Point:
        return state_box.x + state_box.width / 2, state_box.y - self.cost_height

    def get_bottom_anchor(self, state_box: Box) -> Point:
        height = state_box.height if self.labels_beside else self.cell_size.height - self.cost_height
        return state_box.x + state_box.width / 2, state_box.y + height


def sample_nodes(run: Run) -> list[Node]:
    """Return enough nodes of `run` to estimate the maximum label width."""
    nodes = run.timeline.nodes
    if len(nodes) <= 3 * SAMPLE_SIZE:
        return nodes
    return [*nodes[:SAMPLE_SIZE], *nodes[:: len(nodes) // SAMPLE_SIZE], *nodes[-SAMPLE_SIZE:]]


def has_edge_costs(run: Run) -> bool:
    """Return whether some move costs other than 1, judging by a sample of the nodes."""
    if run.problem.has_unit_costs and not run.settings.count_moves:
        return False
    nodes = sample_nodes(run)
    return any(get_edge_cost(run, node.parent, node.state, node.g) != 1 for node in nodes if node.parent)


def get_board_shape(run: Run) -> tuple[int, int] | None:
    """Return the rows and columns of a state, or None if the problem draws its states as text."""
    tiles = run.problem.get_tiles(run.problem.start)
    return (len(tiles), len(tiles[0])) if tiles else None


def list_state_limits(run: Run) -> list[StateLimit]:
    """List how much of a state a style may draw, in descending order."""
    if shape := get_board_shape(run):
        return [shape, *((min(shape[0], side), min(shape[1], side)) for side in (4, 3) if max(shape) > 4)]
    return TEXT_LIMITS


def create_style(run: Run, nodes: Sequence[Node], base: NodeStyle, limit: StateLimit) -> NodeStyle:
    """Return `base` with the smallest dimensions that fit the labels and the states of `nodes`."""
    if run.is_recorded and base.value_names:
        base = replace(base, value_names="g")  # h and f of a recorded function are unknown
    base = replace(base, has_state_names=run.problem.has_state_names, has_edge_costs=has_edge_costs(run))
    if base.has_state_names or base.has_edge_costs:  # edges would cross labels beside such small boxes
        base = replace(base, labels_beside=False)
    if base.has_state_names and not run.is_recorded and all(node.f == node.g for node in nodes):
        base = replace(base, value_names=base.value_names[-1:])
    widths = [measure_text(label, MIN_FONT_SIZE) for node in nodes for label in base.format_labels(node)]
    if not (base.is_compact or base.has_state_names):
        widths += [MIN_LABEL_WIDTH, measure_text(f"=#{nodes[-1].number}", MIN_FONT_SIZE) - LABEL_OVERHANG]
    style = replace(base, label_width_em=max(widths) / MIN_FONT_SIZE)
    if shape := get_board_shape(run):
        cell_count = shape[0] * shape[1]  # above 10, tiles have two digits; above 16, most do
        tile_size = base.base_tile_size if cell_count <= 10 else 18 if cell_count <= 16 else 21
        return replace(style, board_shape=limit, base_tile_size=tile_size)
    max_lines, max_width = limit
    texts = [
        wrap_text(format_state_text(run, node.state), max_width, MIN_FONT_SIZE, max_lines) for node in nodes
    ]
    width = max(MIN_TEXT_WIDTH, *(measure_text(line, MIN_FONT_SIZE) for lines in texts for line in lines))
    return replace(style, text_line_count=max(map(len, texts)), text_width=floor(width) + 1)
