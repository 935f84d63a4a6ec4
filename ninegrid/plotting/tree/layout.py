"""The interface between the layout strategies and the painter: nodes in cells, and cells in pixels."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ninegrid.plotting.tree.node_style import NodeStyle
from ninegrid.rendering.scene import Box
from ninegrid.rendering.tree_layout import layout_tree, separate_positions
from ninegrid.solver.timeline import Timeline


class Cell(NamedTuple):
    column: float
    row: int
    rows_above: int = 0  # other rows of the same level, which this node's edges cross vertically
    rows_below: int = 0


class GridSize(NamedTuple):
    column_count: float
    row_count: int

    def is_within(self, limit: GridSize) -> bool:
        return self.column_count <= limit.column_count and self.row_count <= limit.row_count


class TreeLayout(NamedTuple):
    size: GridSize
    cells: dict[int, Cell]  # by node
    duplicate_cells: Sequence[Cell] = ()  # for a prefix of SearchSnapshot.duplicates
    detached_nodes: Sequence[int] = ()  # nodes from other branches, drawn without edges
    has_child_block: bool = False  # the new children fill several rows and share one edge


class Grid(NamedTuple):
    style: NodeStyle
    left: float
    top: float
    column_pitch: float
    row_pitch: float

    def get_state_box(self, cell: Cell) -> Box:
        x = self.left + (cell.column + 0.5) * self.column_pitch
        return self.style.get_state_box(x, self.top + cell.row * self.row_pitch)


class TidyTree:
    """Nodes grouped by depth from left to right, with their columns in a tidy tree of unlimited width."""

    def __init__(self, timeline: Timeline, nodes: Sequence[int]) -> None:
        self.columns = dict(zip(nodes, compute_columns(timeline, nodes)))
        self.levels: dict[int, list[int]] = {
            depth: [] for depth in sorted(set(timeline.depth[nodes].tolist()))
        }
        for node in sorted(nodes, key=self.columns.__getitem__):
            self.levels[int(timeline.depth[node])].append(node)
        self.width = max(self.columns.values()) + 1
        self.max_level_size = max(map(len, self.levels.values()))

    def count_rows(self, column_count: float) -> int:
        return sum(1 if len(level) <= column_count else 2 for level in self.levels.values())

    def arrange(self, column_count: float, max_scale: float = inf) -> TreeLayout:
        """Scale the tree to `column_count`. A level with more nodes than that alternates between two rows."""
        scale = min((column_count - 1) / max(self.width - 1, 1), max_scale)
        margin = (column_count - 1 - (self.width - 1) * scale) / 2
        cells, first_row = {}, 0
        for level in self.levels.values():
            row_count = 1 if len(level) <= column_count else 2
            targets = [margin + self.columns[node] * scale for node in level]
            for index, column in enumerate(separate_positions(targets, 0, column_count - 1, 1 / row_count)):
                offset = index % row_count
                cells[level[index]] = Cell(column, first_row + offset, offset, row_count - 1 - offset)
            first_row += row_count
        return TreeLayout(GridSize(column_count, first_row), dict(sorted(cells.items())))


def compute_columns(timeline: Timeline, nodes: Sequence[int], parents: Sequence[int] = ()) -> list[float]:
    """Return columns from 0 for the ascending `nodes`, then for one extra child of each of `parents`."""
    indices = {node: index for index, node in enumerate(nodes)}
    columns = layout_tree([indices.get(node, -1) for node in [*timeline.parent[nodes].tolist(), *parents]])
    min_column = min(columns)
    return [column - min_column for column in columns]
