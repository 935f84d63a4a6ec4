"""What a tree pane adds to the nodes and edges: duplicates, tags, continuation marks and tooltips."""

from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.layout import Grid, TreeLayout
from ninegrid.plotting.tree.legend import CROPPED, DETACHED, MATCHED, create_note
from ninegrid.plotting.tree.node_style import COLUMN_GAP, ROW_GAP, get_board_shape
from ninegrid.plotting.tree.node_text import (
    MOVE_LABELS,
    format_node_tooltip,
    format_short_number,
    format_tooltip,
)
from ninegrid.plotting.tree.painter import EDGE_WIDTH, TreePainter
from ninegrid.rendering.scene import CENTER, Box, Scene
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text, truncate_to_width
from ninegrid.solver.timeline import ChildRecord
from ninegrid.utils.i18n import _
from ninegrid.utils.palette import CURRENT, DUPLICATE, EDGE, FAILURE, NEXT, SUCCESS, Role

OUTLINE_OFFSET, BACKGROUND_PADDING, STUB_LENGTH = 3, 4, 9  # pixels


class AnnotatedPainter(TreePainter):
    def __init__(self, scene: Scene, snapshot: SearchSnapshot, layout: TreeLayout, grid: Grid) -> None:
        super().__init__(scene, snapshot, layout, grid)
        self.duplicates = list(zip(snapshot.duplicates, map(grid.get_state_box, layout.duplicate_cells)))
        self.child_boxes = [self.boxes[node] for node in snapshot.new_nodes if node in self.boxes]
        self.child_boxes += [box for _child, box in self.duplicates]

    def draw(self) -> None:
        for node, box in self.boxes.items():
            if node not in self.attached_nodes:
                self.scene.add(self.get_background(box, DETACHED))
        self.draw_edges()
        self.draw_stubs()
        self.draw_child_edges()
        self.draw_nodes(self.snapshot.next_node, {self.snapshot.current_node, *self.snapshot.new_nodes})
        for child, box in self.duplicates:
            self.draw_duplicate(child, box)
        for node, box in self.boxes.items():
            self.annotate_node(node, box)

    def get_legend_roles(self) -> list[Role]:
        snapshot = self.snapshot
        omitted_count = len(snapshot.new_nodes) + len(snapshot.duplicates) - len(self.child_boxes)
        is_shown = {
            DUPLICATE: self.duplicates,
            MATCHED: self.boxes.keys() & snapshot.matched_nodes,
            DETACHED: len(self.attached_nodes) < len(self.boxes),
            CROPPED: self.style.board_shape != get_board_shape(self.run),
            create_note(_("children not drawn: {n:,}", n=omitted_count)): omitted_count,
        }
        return snapshot.get_legend_roles(self.role_indices) + [role for role in is_shown if is_shown[role]]

    def get_background(self, state_box: Box, role: Role) -> Box:
        x, y, width, height = self.style.get_cell_box(state_box).add_margin(BACKGROUND_PADDING)[:4]
        return Box(x, y, width, height, role.fill_color, role.stroke_color, radius=6)

    def draw_stubs(self) -> None:
        """Draw short dashed edges towards the parents and children that the layout omits."""
        stubs = []
        for node in self.attached_nodes:
            parent = int(self.timeline.parent[node])
            if parent >= 0 and parent not in self.attached_nodes:
                x, y = self.style.get_top_anchor(self.boxes[node])
                stubs.append(((x, y), (x, y - ROW_GAP)))
            children = () if node == self.snapshot.current_node else self.snapshot.get_child_nodes(node)
            if any(child not in self.attached_nodes for child in children):
                x, y = self.style.get_bottom_anchor(self.boxes[node])
                stubs += [((x, y), (x + offset, y + STUB_LENGTH)) for offset in (-STUB_LENGTH, STUB_LENGTH)]
        self.scene.draw_lines(stubs, EDGE, EDGE_WIDTH, dashed=True)

    def draw_child_edges(self) -> None:
        """Draw one edge to each duplicate, or one frame and one edge for a block of children."""
        x, y = self.style.get_bottom_anchor(self.boxes[self.last_closed_node])
        if not self.layout.has_child_block:
            segments = [((x, y), self.style.get_top_anchor(box)) for _child, box in self.duplicates]
            self.scene.draw_lines(segments, DUPLICATE.stroke_color, EDGE_WIDTH, dashed=True)
        elif boxes := [self.get_background(box, CURRENT) for box in self.child_boxes]:
            left, top = boxes[0].x, boxes[0].y
            right, bottom = max(box.x + box.width for box in boxes), boxes[-1].y + boxes[-1].height
            self.scene.add(Box(left, top, right - left, bottom - top, "none", CURRENT.stroke_color, 1.5, 6))
            self.scene.draw_lines([((x, y), (x, top))], CURRENT.stroke_color, 2)

    def draw_duplicate(self, child: ChildRecord, box: Box) -> None:
        style, g_label = self.style, f"g={format_short_number(child.g)}"
        lines = [_(MOVE_LABELS.get(child.move, child.move))] if style.labels_beside and child.move else []
        if not style.has_state_names:
            lines.append(f"=#{child.earlier_node}")
        if style.labels_beside or style.has_state_names or len(style.value_names) > 1:
            lines.append(truncate_to_width(g_label, style.max_label_width, style.font_size))
        self.draw_state(box, child.state, DUPLICATE)
        self.draw_labels(box, lines, DUPLICATE.stroke_color)
        self.draw_edge_cost(box, self.timeline.nodes[self.last_closed_node], child.state, child.g)
        tooltip = format_tooltip(
            self.run, _("the same state as #{n}", n=child.earlier_node), child.state, [g_label]
        )
        self.scene.draw_tooltip(box.x, box.y, box.width, box.height, tooltip)

    def annotate_node(self, node: int, box: Box) -> None:
        snapshot, tooltip = self.snapshot, format_node_tooltip(self.run, self.timeline.nodes[node])
        self.scene.draw_tooltip(box.x, box.y, box.width, box.height, tooltip)
        if node in snapshot.matched_nodes:
            outline = box.add_margin(OUTLINE_OFFSET)
            self.scene.add(outline._replace(stroke_color=MATCHED.stroke_color, frame=2.5, dashed=True))
        if node == snapshot.alternative_node:
            self.scene.add(box._replace(stroke_color=FAILURE, frame=3))
            self.draw_tag(box, _("not selected"), FAILURE)
        elif node == snapshot.next_node and snapshot.alternative_node is None:
            self.draw_tag(box, _("next"), NEXT)
        elif node == snapshot.current_node and snapshot.alternative_node is not None:
            self.draw_tag(box, _("selected"), CURRENT.stroke_color)
        elif node in snapshot.solution_path[-1:]:
            self.draw_tag(box, _("goal"), SUCCESS)

    def draw_tag(self, box: Box, text: str, fill_color: str) -> None:
        """Draw `text` above a node, to the right of its incoming edge where that fits."""
        cell, width = self.style.get_cell_box(box), measure_text(text, MIN_FONT_SIZE) + 2 * BACKGROUND_PADDING
        right = self.scene.width
        if self.snapshot.alternative_node is not None:  # a second tag may be adjacent
            right = min(cell.x + cell.width + COLUMN_GAP / 2, right)
        x, y = max(min(box.x + box.width / 2 + OUTLINE_OFFSET, right - width), 0), cell.y - ROW_GAP
        self.scene.draw_box(x, y, width, ROW_GAP - 1, fill_color, radius=4)
        self.scene.draw_text(x + width / 2, y + ROW_GAP / 2 - 1, text, MIN_FONT_SIZE, CENTER, "white")
