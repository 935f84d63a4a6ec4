"""The tree around the current step, in a pane of fixed size in which every node is legible."""

from itertools import product
from typing import NamedTuple

import numpy as np

from ninegrid.plotting.snapshot import EXPAND, START, SearchSnapshot
from ninegrid.plotting.tree.layout import Grid, GridSize, TreeLayout
from ninegrid.plotting.tree.node_style import (
    ROW_GAP,
    NodeStyle,
    StateLimit,
    create_style,
    list_state_limits,
    sample_nodes,
)
from ninegrid.plotting.tree.pane_layout import arrange_iteration, arrange_window
from ninegrid.plotting.tree.step_annotations import AnnotatedPainter
from ninegrid.rendering.scene import Box, Point, Scene
from ninegrid.solver.run import Run
from ninegrid.utils.palette import Role

BOTTOM_MARGIN, MAX_EDGE_LENGTH = 3, 56  # pixels
WIDE_COLUMN_PITCH = 90  # pixels; even the smallest nodes may stand this far apart
PREFIX_LENGTHS = (16, 60)  # the first nodes have shorter labels than the rest, so more of them fit
MIN_WINDOW = GridSize(3, 3)
MAX_WINDOW = GridSize(6, 5)  # a larger pane enlarges the nodes


class PaneDrawing(NamedTuple):
    scene: Scene
    legend_roles: list[Role]
    slide_offset: Point  # the current node's position at the previous step, relative to this one
    boxes: dict[int, Box]  # the state box of each node that is drawn


class TreePane:
    """Draws any step of `run`. With `state_limit`, each state has that shape and a fixed scale."""

    def __init__(self, run: Run, width: float, height: float, state_limit: StateLimit | None = None) -> None:
        self.run, self.width, self.height, self.fixed_scale = run, width, height, bool(state_limit)
        self.grid_height = height - ROW_GAP - BOTTOM_MARGIN
        parents, nodes = run.timeline.parent, sample_nodes(run)
        child_counts = np.bincount(parents + 1, minlength=len(parents) + 1)[1:]
        self.max_child_count = int(child_counts[parents >= 0].max(initial=0))  # roots excepted
        details = list(product(("ghf", "f"), [state_limit] if state_limit else list_state_limits(run)))
        if run.problem.get_tiles(run.problem.start):  # a board loses g and h before it loses tiles
            details.sort(key=lambda detail: detail[1], reverse=True)
        for names, self.limit in details:
            styles = [create_style(run, nodes, NodeStyle(side, names), self.limit) for side in (True, False)]
            if any(map(self.can_fit_children, styles)):
                break
        self.window_style = max(styles, key=self.score_style)
        column_count, row_count = self.get_capacity(self.window_style)
        if self.max_child_count <= MAX_WINDOW.column_count:
            column_count = min(column_count, MAX_WINDOW.column_count)
            row_count = min(row_count, MAX_WINDOW.row_count)
        self.window_size = GridSize(max(column_count, 1), max(row_count, 2))  # a node and its children
        self.whole_trees: dict[range, dict[int, tuple[TreeLayout, NodeStyle]]] = {}  # by iteration
        self.layouts: dict[object, tuple[TreeLayout, Grid]] = {}  # for the last two steps

    def get_capacity(self, style: NodeStyle) -> GridSize:
        return GridSize(style.count_columns(self.width), style.count_rows(self.grid_height))

    def can_fit_children(self, style: NodeStyle) -> bool:
        capacity = self.get_capacity(style)
        cell_count = int(capacity.column_count) * (capacity.row_count - 2)
        return MIN_WINDOW.is_within(capacity) and cell_count >= self.max_child_count

    def score_style(self, style: NodeStyle) -> tuple[bool, bool, float]:
        column_count, row_count = self.get_capacity(style)
        cell_count = min(int(column_count), MAX_WINDOW.column_count) * min(row_count, MAX_WINDOW.row_count)
        return self.can_fit_children(style), row_count >= MIN_WINDOW.row_count, cell_count

    def get_whole_tree(self, nodes: range) -> dict[int, tuple[TreeLayout, NodeStyle]]:
        """Lay out each step at which the whole iteration `nodes` fits, if necessary without g and h."""
        if nodes not in self.whole_trees:
            steps = self.whole_trees[nodes] = {}
            for names in dict.fromkeys(["f", self.window_style.value_names]):
                prefixes = (nodes[:length] for length in PREFIX_LENGTHS)
                styles = {
                    (
                        prefix,
                        create_style(
                            self.run,
                            self.run.timeline.nodes[prefix.start : prefix.stop],
                            NodeStyle(side, names),
                            self.limit,
                        ),
                    ): None
                    for prefix, side in product(prefixes, (True, False))
                }
                candidates = [
                    (arrange_iteration(self.run, prefix, self.get_capacity(style)), style)
                    for prefix, style in styles
                ]
                layouts, style = max(candidates, key=lambda candidate: len(candidate[0]))
                steps.update((step, (layout, style)) for step, layout in layouts.items())
        return self.whole_trees[nodes]

    def shows_whole_tree(self, step: int) -> bool:
        return step in self.get_whole_tree(SearchSnapshot(self.run, step).iteration_nodes)

    def get_layout(self, snapshot: SearchSnapshot) -> tuple[TreeLayout, Grid]:
        key = snapshot.step, snapshot.hide_next, snapshot.alternative_node
        if key not in self.layouts:
            self.layouts = dict(list(self.layouts.items())[-1:]) | {key: self.arrange_step(snapshot)}
        return self.layouts[key]

    def arrange_step(self, snapshot: SearchSnapshot) -> tuple[TreeLayout, Grid]:
        whole_tree = self.get_whole_tree(snapshot.iteration_nodes).get(snapshot.step)
        layout, style = whole_tree or (arrange_window(snapshot, self.window_size), self.window_style)
        column_count, row_count = layout.size
        if self.fixed_scale:
            capacity = self.get_capacity(style)
            column_pitch, row_count = self.width / capacity.column_count, max(capacity.row_count, row_count)
        else:
            style = style.scale_to_fit(column_count, row_count, self.width, self.grid_height)
            column_pitch = min(self.width / column_count, max(1.6 * style.cell_size.width, WIDE_COLUMN_PITCH))
        max_row_pitch = style.cell_size.height + MAX_EDGE_LENGTH
        row_pitch = min((self.grid_height - style.cell_size.height) / max(row_count - 1, 1), max_row_pitch)
        left = (self.width - column_count * column_pitch) / 2
        return layout, Grid(style, left, ROW_GAP, column_pitch, row_pitch)

    def draw(self, snapshot: SearchSnapshot) -> PaneDrawing:
        is_expanded = snapshot.phase in (START, EXPAND)  # earlier phases use the layout after the expansion
        expanded = snapshot if is_expanded else SearchSnapshot(self.run, snapshot.closed_count)
        painter = AnnotatedPainter(Scene(self.width, self.height), snapshot, *self.get_layout(expanded))
        painter.draw()
        node, slide_offset = snapshot.current_node, (0.0, 0.0)
        if node is not None and not self.shows_whole_tree(snapshot.step):
            previous_step = SearchSnapshot(self.run, snapshot.step - 1, hide_next=snapshot.hide_next)
            layout, grid = self.get_layout(previous_step)
            if node in layout.cells:
                previous, current = grid.get_state_box(layout.cells[node]), painter.boxes[node]
                slide_offset = previous.x - current.x, previous.y - current.y
        return PaneDrawing(painter.scene, painter.get_legend_roles(), slide_offset, painter.boxes)
