"""`plot_depths` and `plot_audit`: charts over the optimal cost h*(n)."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.container import Container
from matplotlib.ticker import MaxNLocator

from ninegrid.analysis.heuristic_audit import Audit
from ninegrid.analysis.problem_audit import ProblemAudit
from ninegrid.plotting.state_space.figures import plot_violations
from ninegrid.plotting.state_space.registry import has_state_space_picture
from ninegrid.problems.puzzle.board import Board, BoardLike, depth, get_state_space, list_boards, parse_goal
from ninegrid.rendering.figures import TITLE_FONT_SIZE
from ninegrid.rendering.scene import WIDTH
from ninegrid.rendering.style import add_legend, ensure_axes, set_labels, use_supported_language
from ninegrid.rendering.text import truncate_to_width
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.palette import CLOSED, CURRENT, TEXT

MIN_CHART_HEIGHT = 460
LABEL_LINE_HEIGHT = 22  # of a legend entry or a bar's label
DECORATION_HEIGHT = 130  # of the title, the notes and a legend's fixed entries
AUDIT_BIN_COUNT = 40  # along the h axis; more markers would overlap
OPTIMAL_COST_LABEL = N_("optimal cost h*(n), in moves")


def prepare_chart_axes(ax: Axes | None, label_line_count: int = 0) -> Axes:
    """Style `ax`, or create a figure that is tall enough for `label_line_count` lines of series labels."""
    ax = ensure_axes(
        ax, WIDTH, max(MIN_CHART_HEIGHT, LABEL_LINE_HEIGHT * label_line_count + DECORATION_HEIGHT)
    )
    ax.tick_params(labelsize=12)
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    ax.grid(alpha=0.3)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    return ax


def add_top_legend(ax: Axes, entries: Mapping[str, Artist | Container]) -> None:
    bottom, top = ax.get_ylim()
    ax.set_ylim(bottom, top + 0.08 * (top - bottom))
    add_legend(ax, entries, loc="upper center", ncols=3, borderaxespad=0, columnspacing=1.2)


@use_supported_language
def plot_depths(
    boards: Iterable[BoardLike] | None = None, goal: BoardLike | None = None, ax: Axes | None = None
) -> Axes:
    """Draw the distribution of the optimal cost over all solvable boards, and over a sample.

    Args:
        boards: The sample. The default is no sample.
        goal: The goal board. The default has the tiles in order and the blank last.
        ax: The Axes to draw in. The default is a new figure.

    Returns:
        The Axes.

    Raises:
        ValueError: `boards` is empty, or a board is invalid, unsolvable or too large to enumerate.

    Examples:
        >>> ng.plot_depths(["123/405", "123/045"]).get_title()
        'The mean optimal cost of these boards is 1.5 moves'
    """
    sample = [] if boards is None else [Board(board) for board in list_boards(boards)]
    if boards is not None and not sample:
        raise ValueError(_("boards must contain at least one board."))
    goal = parse_goal(goal, sample[0].shape if sample else None)
    groups = [(N_("all {n:,} boards: mean {mean:.1f}"), get_state_space(goal).depths, CLOSED)]
    if sample:
        sample_depths = np.array([depth(board, goal) for board in sample])
        groups.append((N_("these {n:,}: mean {mean:.1f}"), sample_depths, CURRENT))
    ax, entries = prepare_chart_axes(ax), {}
    bar_width = 0.84 / len(groups)
    for index, (label, depths, role) in enumerate(groups):
        unique_depths, counts = np.unique(depths, return_counts=True)
        x = unique_depths + (index - (len(groups) - 1) / 2) * bar_width
        bars = ax.bar(x, 100 * counts / len(depths), bar_width, fc=role.fill_color, ec=role.stroke_color)
        entries[_(label, n=len(depths), mean=depths.mean())] = bars
    title = _("The mean optimal cost of these boards is {mean:.1f} moves", mean=depths.mean())
    set_labels(ax, title, _(OPTIMAL_COST_LABEL), _("percentage of boards"))
    add_top_legend(ax, entries)
    return ax


def group_audit_values(audit: Audit | ProblemAudit) -> pd.DataFrame:
    """Return one row per marker. States share one if they agree in h*, h bin and overestimation."""
    states = pd.DataFrame({"depth": audit.depths, "h": audit.values, "overestimated": audit.is_overestimated})
    states = states[np.isfinite(audit.depths)]
    if states.empty:
        raise ValueError(_("No state reaches a goal, so there is no optimal cost to plot."))
    bin_size = (max(states["h"].max(), states["depth"].max()) or 1) / AUDIT_BIN_COUNT
    states["bin"] = np.ceil(states["h"] / bin_size)
    return states.groupby(["depth", "bin", "overestimated"])["h"].agg(h="mean", count="size").reset_index()


@use_supported_language
def plot_audit(audit: Audit | ProblemAudit, ax: Axes | None = None) -> Axes:
    """Mark the overestimates and the inconsistent edges on the picture of a Graph or a Grid.

    For boards and other problems, plot h(n) against the optimal cost h*(n), with the overestimates marked.

    Args:
        audit: A result of `audit`.
        ax: The Axes to draw in. The default is a new figure.

    Returns:
        The Axes.

    Raises:
        ValueError: `audit` is not a result of `audit`.

    Examples:
        >>> ng.plot_audit(ng.audit("manhattan", goal="123/450")).get_title()
        'manhattan never overestimates'
    """
    if not isinstance(audit, Audit | ProblemAudit):
        raise ValueError(
            _("audit must be an Audit returned by audit(); got {kind}.", kind=type(audit).__name__)
        )
    if isinstance(audit, ProblemAudit) and has_state_space_picture(audit.problem):
        return plot_violations(audit, ax)
    markers = group_audit_values(audit)
    markers["area"] = 24 + 36 * np.sqrt(markers["count"] / markers["count"].max())  # in square points
    groups = [
        (N_("h(n) > h*(n): {n:,}"), markers[markers["overestimated"]], "X", CURRENT.stroke_color),
        (N_("h(n) ≤ h*(n): {n:,}"), markers[~markers["overestimated"]], "o", CLOSED.stroke_color),
    ]
    ax = prepare_chart_axes(ax)
    entries: dict[str, Artist] = {}
    for label, group, marker, color in groups:
        if len(group):
            points = ax.scatter(group["depth"], group["h"], group["area"], color, marker=marker, linewidths=0)
            entries[_(label, n=group["count"].sum())] = points
    diagonal = [0, markers["depth"].max()]
    entries["h(n) = h*(n)"] = ax.plot(diagonal, diagonal, ":", color=TEXT)[0]
    set_labels(ax, *describe_audit_chart(audit), _("heuristic h(n)"))
    add_top_legend(ax, entries)
    return ax


def describe_audit_chart(audit: Audit | ProblemAudit) -> tuple[str, str]:
    """Return the title and the label of the x axis."""
    if isinstance(audit, ProblemAudit):
        return audit.describe_verdict(), _("optimal cost h*(n); a larger marker represents more states")
    title = N_("{h} overestimates on {n:,} boards") if audit.overestimates else N_("{h} never overestimates")
    name = truncate_to_width(audit.name, 0.45 * WIDTH, TITLE_FONT_SIZE)
    x_label = _("optimal cost h*(n), in moves; a larger marker represents more boards")
    return _(title, h=name, n=audit.overestimates), x_label
