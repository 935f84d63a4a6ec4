"""The tree with every node, a depth axis, and the step at which each node was closed."""

from math import ceil

from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.figure_layout import (
    AXIS_WIDTH,
    BOTTOM_MARGIN,
    TOP_MARGIN,
    FigureFitter,
    FigureLayout,
)
from ninegrid.plotting.tree.layout import Grid
from ninegrid.plotting.tree.legend import draw_step_badge
from ninegrid.plotting.tree.node_style import COLUMN_GAP, ROW_GAP
from ninegrid.plotting.tree.painter import TreePainter
from ninegrid.rendering.scene import Scene
from ninegrid.rendering.svg import render_svg
from ninegrid.rendering.text import MIN_FONT_SIZE
from ninegrid.solver.run import Run
from ninegrid.utils.i18n import _
from ninegrid.utils.palette import EDGE, MUTED_TEXT

MAX_WIDTH_RATIO = 1.4  # of a strip to its tidy tree


def draw_full_tree(snapshot: SearchSnapshot, figure: FigureLayout) -> Scene:
    scene, style, separators = Scene(0, 0), figure.style, []
    column_pitch, row_pitch = style.cell_size.width + COLUMN_GAP, style.cell_size.height + figure.edge_length
    for strip, column_count in figure.strips:
        left, layout = scene.width, strip.arrange(min(column_count, MAX_WIDTH_RATIO * strip.width))
        painter = TreePainter(
            scene, snapshot, layout, Grid(style, left + AXIS_WIDTH, TOP_MARGIN, column_pitch, row_pitch)
        )
        painter.draw_edges()
        painter.draw_nodes()
        draw_closing_steps(painter)
        scene.draw_text(left, MIN_FONT_SIZE / 2, _("depth"), MIN_FONT_SIZE, stroke_color=MUTED_TEXT)
        for depth, level in strip.levels.items():
            y = (
                TOP_MARGIN
                + layout.cells[level[0]].row * row_pitch
                + style.cost_height
                + style.state_size.height / 2
            )
            scene.draw_text(left + 2, y, str(depth), MIN_FONT_SIZE, stroke_color=MUTED_TEXT)
        scene.width = ceil(left + AXIS_WIDTH + layout.size.column_count * column_pitch)
        bottom = TOP_MARGIN + layout.size.row_count * row_pitch - figure.edge_length + BOTTOM_MARGIN
        scene.height = max(scene.height, ceil(bottom))
        separators.append(scene.width - 2)
    scene.draw_lines([((x, 0), (x, scene.height)) for x in separators[:-1]], EDGE, dashed=True)
    return scene


def draw_closing_steps(painter: TreePainter) -> None:
    for node, box in painter.boxes.items():
        if painter.style.labels_beside:
            x, y = box.x + box.width + 4, box.y + box.height / 2 + painter.style.label_pitch + 1
        else:
            cost_height = painter.style.cost_height if painter.timeline.parent[node] >= 0 else 0
            x, y = box.x + box.width / 2 + 2, box.y - cost_height - ROW_GAP / 2
        if (step := int(painter.timeline.closed_at[node])) <= painter.snapshot.closed_count:
            draw_step_badge(painter.scene, x, y, step)


def render_tree_svg(run: Run, width: float = 680) -> str:
    """Render the final tree of `run` as an <svg> element for a printed page."""
    snapshot = SearchSnapshot(run, run.steps)
    return render_svg(draw_full_tree(snapshot, FigureFitter(snapshot).fit_width(width)))
