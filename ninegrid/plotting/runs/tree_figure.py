"""`plot_tree`: every node if the tree fits; otherwise one dot per node, beside a close-up of the step."""

from itertools import product
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ninegrid.plotting.runs.narration import format_step_title
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.figure_layout import FigureFitter
from ninegrid.plotting.tree.full_tree import draw_full_tree
from ninegrid.plotting.tree.legend import CLOSING_STEP, COMPACT_LABELS, LINE_HEIGHT, draw_legend
from ninegrid.plotting.tree.overview import MARGIN, Overview
from ninegrid.plotting.tree.pane import TreePane
from ninegrid.rendering.figures import plot_scene
from ninegrid.rendering.scene import CENTER, RIGHT, WIDTH, Scene
from ninegrid.rendering.style import DPI, ensure_axes, use_supported_language
from ninegrid.rendering.text import MIN_FONT_SIZE
from ninegrid.solver.run import Run, validate_run
from ninegrid.solver.summary import describe_outcome
from ninegrid.utils.i18n import _, join_sentences
from ninegrid.utils.palette import EDGE, MUTED_TEXT, Role

MAX_FITTED_NODES = 130  # for boards=None
MAX_DRAWN_NODES = 400  # for boards=True
ZOOMS = {False: (1, 0.9, 0.82), True: (0.9, 0.82, 0.75, 0.7)}  # by compact labels; 0.7 gives 9-pixel digits
STRIP_COUNTS = (1, 2, 3, 4)
# Lengths are in pixels.
MAX_HEIGHT = 544  # with the title, this fits a window 720 high
MAX_OVERVIEW_HEIGHT, MIN_LEGEND_WIDTH, CLOSE_UP_WIDTH, AXIS_WIDTH = 470, 520, 380, 52


@use_supported_language
def plot_tree(run: Run, step: int | None = None, ax: Axes | None = None, boards: bool | None = None) -> Axes:
    """Plot the search tree after a step. An iterative search shows the current iteration.

    Args:
        run: A result of `search` that has a trace.
        step: From 0 to `run.steps`; by default the last step.
        ax: The Axes to draw in; by default those of a new figure.
        boards: True draws every state and enlarges the figure as needed. False draws one dot
            per node. None draws every state if the tree fits the figure.

    Returns:
        The Axes.

    Raises:
        ValueError: An argument is invalid, or `boards` is True for more than 400 nodes.

    Examples:
        >>> ax = ng.plot_tree(ng.search("123/506/478"), step=3)
    """
    snapshot = SearchSnapshot(run, validate_run(run).validate_step(step))
    if boards not in (None, True, False):
        raise ValueError(_("boards must be True, False or None; got {value!r}.", value=boards))
    if boards and (count := len(snapshot.tree_nodes)) > MAX_DRAWN_NODES:
        message = _(
            "boards=True draws at most {limit} nodes; this tree has {count:,}. Choose an earlier step.",
            limit=MAX_DRAWN_NODES,
            count=count,
        )
        raise ValueError(message)
    width, height = WIDTH, MAX_HEIGHT
    if ax is not None:
        width, height = np.maximum(np.array(ensure_axes(ax).bbox.size) * DPI / ax.figure.dpi, 200).tolist()
    scene, zoom = draw_tree_figure(snapshot, width, height, boards)
    outcome = describe_outcome(run) if snapshot.is_finished else ""
    return plot_scene(
        scene, ax, join_sentences(_("{title}.", title=format_step_title(snapshot)), outcome), zoom
    )


def draw_tree_figure(
    snapshot: SearchSnapshot, width: float, height: float, boards: bool | None
) -> tuple[Scene, float]:
    """Return the tree with its legend, and the zoom at which it fits `width` and `height`."""
    roles = snapshot.get_legend_roles(snapshot.get_role_indices(np.array(snapshot.tree_nodes)))
    if boards or (boards is None and len(snapshot.tree_nodes) <= MAX_FITTED_NODES):
        fitter, full_roles = (
            FigureFitter(snapshot),
            [*roles, CLOSING_STEP] if snapshot.closed_count else roles,
        )
        legends = {False: full_roles, True: [*full_roles, COMPACT_LABELS]}
        for allow_compact, zooms in ZOOMS.items():
            for zoom, strip_count in product(zooms, STRIP_COUNTS):
                tree_height = height / zoom - draw_legend(legends[allow_compact], width / zoom).height
                if layout := fitter.fit_box(width / zoom, tree_height, strip_count, allow_compact):
                    tree = draw_full_tree(snapshot, layout)
                    return add_legend(tree, legends[layout.style.is_compact], width / zoom), zoom
        if boards:
            return add_legend(draw_full_tree(snapshot, fitter.fit_width(width)), full_roles, width), 1
    return draw_dot_tree(snapshot, roles, width, min(height, MAX_OVERVIEW_HEIGHT) - LINE_HEIGHT), 1


def add_legend(tree: Scene, roles: list[Role], max_width: float) -> Scene:
    """Put the legend below `tree`, widening the scene up to `max_width` if that saves a line."""
    widths = [max(tree.width, min(width, max_width)) for width in (MIN_LEGEND_WIDTH, WIDTH, max_width)]
    legend = min((draw_legend(roles, width) for width in widths), key=lambda legend: legend.height)
    scene = Scene(legend.width, tree.height + legend.height)
    scene.draw_inset((legend.width - tree.width) / 2, 0, tree)
    scene.draw_inset(0, tree.height, legend)
    return scene


def draw_dot_tree(snapshot: SearchSnapshot, roles: list[Role], width: float, height: float) -> Scene:
    scene, overview = Scene(width, height), Overview(snapshot.run, snapshot.node_count, resolution=3.5)
    right = width - CLOSE_UP_WIDTH - 10 if width > 1.8 * CLOSE_UP_WIDTH else width
    dots = overview.draw(snapshot, right - 2 * AXIS_WIDTH, height - LINE_HEIGHT)
    scene.draw_inset(AXIS_WIDTH, LINE_HEIGHT, dots)
    draw_depth_axes(scene, snapshot, right)
    if right < width:
        close_up = TreePane(snapshot.run, CLOSE_UP_WIDTH, height - LINE_HEIGHT - 6).draw(snapshot)
        scene.draw_lines([((right + 4, 0), (right + 4, height))], EDGE)
        scene.draw_text(
            width - CLOSE_UP_WIDTH / 2, LINE_HEIGHT / 2, _("Close-up of the current node"), 15, CENTER
        )
        scene.draw_inset(width - CLOSE_UP_WIDTH, LINE_HEIGHT + 6, close_up.scene)
        roles = roles + close_up.legend_roles
    return add_legend(scene, roles, width)


def draw_depth_axes(scene: Scene, snapshot: SearchSnapshot, right: float) -> None:
    """Label some depths at the left edge, and their node counts at x = `right`."""
    counts = np.bincount(snapshot.timeline.depth[snapshot.tree_nodes])
    max_depth, height = len(counts) - 1, scene.height - LINE_HEIGHT - 2 * MARGIN
    ticks = MaxNLocator(ceil(height / 20), integer=True, steps=[1, 2, 5, 10]).tick_values(
        0, max(max_depth, 1)
    )
    rows = [(MIN_FONT_SIZE / 2, _("depth"), _("nodes"))]
    for depth in (int(tick) for tick in ticks if 0 <= tick <= max_depth):
        rows.append(
            (LINE_HEIGHT + MARGIN + depth * height / max(max_depth, 1), f"{depth:,}", f"{counts[depth]:,}")
        )
    for y, depth_label, count_label in rows:
        scene.draw_text(0, y, depth_label, MIN_FONT_SIZE, stroke_color=MUTED_TEXT)
        scene.draw_text(right - 2, y, count_label, MIN_FONT_SIZE, RIGHT, MUTED_TEXT)
