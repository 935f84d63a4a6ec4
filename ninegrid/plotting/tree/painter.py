"""Draws the nodes and edges of a TreeLayout, whichever strategy produced it."""

from collections.abc import Container, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from ninegrid.core.trace import Node
from ninegrid.plotting.snapshot import ROLES, SearchSnapshot
from ninegrid.plotting.tree.layout import Grid, TreeLayout
from ninegrid.plotting.tree.node_style import PADDING
from ninegrid.plotting.tree.node_text import format_short_number, format_state_text, get_edge_cost
from ninegrid.rendering.scene import CENTER, LEFT, Box, Point, Scene
from ninegrid.rendering.text import wrap_text
from ninegrid.utils.palette import CURRENT, EDGE, MEETING, MUTED_TEXT, PATH, TEXT, Role

FRAME_WIDTHS = {CURRENT: 3, MEETING: 3, PATH: 2}  # pixels; other roles have 1
EDGE_WIDTH = 1.5


class TreePainter:
    def __init__(self, scene: Scene, snapshot: SearchSnapshot, layout: TreeLayout, grid: Grid) -> None:
        self.scene, self.snapshot, self.layout, self.grid = scene, snapshot, layout, grid
        self.run, self.timeline, self.style = snapshot.run, snapshot.timeline, grid.style
        # Before the EXPAND phase, `layout` also has cells for nodes that appear only after the expansion.
        hidden = [node for node in layout.detached_nodes if node not in snapshot.highlighted_nodes]
        self.boxes = {
            node: grid.get_state_box(cell)
            for node, cell in layout.cells.items()
            if node in snapshot.tree_nodes and node not in hidden
        }
        self.attached_nodes = {node: None for node in self.boxes if node not in layout.detached_nodes}
        self.role_indices = snapshot.get_role_indices(np.array(list(self.boxes)))
        self.last_closed_node = self.timeline.get_current(snapshot.closed_count)

    def draw_edges(self) -> None:
        """Highlight the solution path or, until there is one, the current node's path and children."""
        snapshot, parents = self.snapshot, self.timeline.parent
        highlighted = set(snapshot.solution_path or snapshot.new_nodes)
        node, first_node = snapshot.current_node, min(self.attached_nodes)
        while not snapshot.solution_path and node is not None and node > first_node:
            highlighted.add(node)
            node = int(parents[node])
        segments: dict[bool, list[tuple[Point, Point]]] = {False: [], True: []}
        for node in self.attached_nodes:
            is_in_block = self.layout.has_child_block and node in snapshot.new_nodes
            if (parent := int(parents[node])) in self.attached_nodes and not is_in_block:
                segments[node in highlighted] += pairwise(self.iter_edge_points(parent, node))
        role, width = (PATH, 3) if snapshot.solution_path else (CURRENT, 2)
        self.scene.draw_lines(segments[False], EDGE, EDGE_WIDTH)
        self.scene.draw_lines(segments[True], role.stroke_color, width)

    def iter_edge_points(self, parent: int, child: int) -> Iterator[Point]:
        x, y = self.style.get_bottom_anchor(self.boxes[parent])
        yield x, y
        if row_count := self.layout.cells[parent].rows_below:
            yield x, y + row_count * self.grid.row_pitch
        x, y = self.style.get_top_anchor(self.boxes[child])
        if row_count := self.layout.cells[child].rows_above:
            yield x, y - row_count * self.grid.row_pitch
        yield x, y

    def draw_nodes(self, emphasized_node: int | None = None, bold_nodes: Container[int | None] = ()) -> None:
        """States precede labels, because the SVG backend groups consecutive marks of one style."""
        nodes = self.timeline.nodes
        for (number, box), index in zip(self.boxes.items(), self.role_indices):
            frame_width = FRAME_WIDTHS.get(CURRENT if number == emphasized_node else ROLES[index], 1)
            self.draw_state(box, nodes[number].state, ROLES[index], frame_width)
        for number, box in self.boxes.items():
            self.draw_labels(box, self.style.format_labels(nodes[number]), bold=number in bold_nodes)
            if parent := nodes[number].parent:
                self.draw_edge_cost(box, parent, nodes[number].state, nodes[number].g)

    def draw_edge_cost(self, box: Box, parent: Node, state: Hashable, g: float) -> None:
        """Write the cost at the end of the edge, directly above the child, where no other edge passes."""
        if self.style.has_edge_costs:
            (x, y), size = self.style.get_top_anchor(box), self.style.font_size
            cost = format_short_number(get_edge_cost(self.run, parent, state, g))
            self.scene.draw_text(x, y + size / 2 + 1, cost, size, CENTER, TEXT, bold=True)

    def draw_state(self, box: Box, state: Hashable, role: Role, frame_width: float = 1) -> None:
        if tiles := self.run.problem.get_tiles(state):
            rows, columns = self.board_slices
            tiles = [row[columns] for row in tiles[rows]]
            self.scene.draw_board(box.x, box.y, tiles, self.style.tile_size, role, frame_width)
            return
        font_size, text = self.style.font_size, format_state_text(self.run, state)
        self.scene.add(Box(*box[:4], role.fill_color, role.stroke_color, frame_width, radius=4))
        lines = wrap_text(text, box.width - 2 * PADDING, font_size, self.style.text_line_count)
        for index, line in enumerate(lines):
            y = box.y + box.height / 2 + (index - (len(lines) - 1) / 2) * self.style.line_height
            self.scene.draw_text(box.x + box.width / 2, y, line, font_size, CENTER)

    @cached_property
    def board_slices(self) -> list[slice]:
        """The rows and the columns to draw, centred on the blank of the last closed node."""
        tiles = np.array(self.run.problem.get_tiles(self.timeline.nodes[self.last_closed_node].state))
        shape = np.array(self.style.board_shape)
        starts = np.clip(np.argwhere(tiles == 0)[0] - shape // 2, 0, tiles.shape - shape)
        return list(map(slice, starts.tolist(), (starts + shape).tolist()))

    def draw_labels(self, box: Box, lines: Sequence[str], color: str = TEXT, bold: bool = False) -> None:
        style = self.style
        if style.labels_beside:
            x, align = box.x + box.width + PADDING, LEFT
            top = box.y + (box.height - (len(lines) + style.reserved_line_count) * style.label_pitch) / 2
        else:
            x, align = box.x + box.width / 2, CENTER
            top = box.y + box.height + PADDING - 1
        for index, line in enumerate(lines):
            line_color = MUTED_TEXT if color == TEXT and line.startswith(("g=", "h=")) else color
            is_bold = bold and style.labels_beside and index == 0
            y = top + (index + 0.5) * style.label_pitch
            self.scene.draw_text(x, y, line, style.font_size, align, line_color, is_bold)
