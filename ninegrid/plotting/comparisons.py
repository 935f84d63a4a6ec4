"""`plot_comparison`: one line per strategy over the optimal cost, or one bar per strategy."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator

from ninegrid.plotting.charts import OPTIMAL_COST_LABEL, prepare_chart_axes
from ninegrid.plotting.series import MAX_TITLED_SERIES_COUNT, MEASURES, Series, build_series
from ninegrid.rendering.style import add_legend, get_text_style, set_labels, use_supported_language
from ninegrid.rendering.text import truncate_to_width
from ninegrid.utils.i18n import N_, _, join_sentences
from ninegrid.utils.palette import MUTED_TEXT, TEXT
from ninegrid.utils.validation import validate_choice

OPTIMAL_LINE_STYLE: dict[str, Any] = {"color": TEXT, "linestyle": ":", "linewidth": 3, "zorder": 4}
PERCENTILE_NOTE = N_("Solved runs: median and middle 80%.")
MAX_TWO_LINE_ENTRY_COUNT = 6  # a longer legend puts each note on the same line as its label
FRACTIONAL_MEASURES = ("seconds", "cost", "effective_branching_factor")
LOG_SCALE_MIN_RATIO = 100  # of the largest value to the smallest positive one


@use_supported_language
def plot_comparison(results: pd.DataFrame, measure: str = "expanded", ax: Axes | None = None) -> Axes:
    """Chart a comparison: lines over the optimal cost, or bars if there are fewer than two depths.

    Args:
        results: A table returned by `compare`.
        measure: "solved", "expanded", "generated", "length", "cost", "peak_open", "seconds" or
            "effective_branching_factor".
        ax: The Axes to draw in. The default is a new figure.

    Returns:
        The Axes.

    Raises:
        ValueError: `measure` is unknown, or `results` is empty or lacks a required column.

    Examples:
        >>> ng.plot_comparison(ng.stored_comparison(), "length").get_ylabel()
        'moves in the solution'
    """
    measure = validate_choice("measure", measure, MEASURES)
    validate_results(results, measure)
    runs = results.dropna(subset="depth") if results["depth"].notna().any() else results
    is_line_chart = runs["depth"].nunique() > 1
    all_series = build_series(runs, measure, label_width=200 if is_line_chart else 250)
    ax = prepare_chart_axes(ax, sum(len(series.label.splitlines()) for series in all_series))
    if is_line_chart:
        draw_lines(ax, all_series, measure)
        x_lines, y_label = [_(OPTIMAL_COST_LABEL)], _(MEASURES[measure].axis_label)
        if measure != "solved":
            scale_note = "" if ax.get_yscale() == "linear" else _("Log scale.")
            x_lines.append(join_sentences(_(PERCENTILE_NOTE), scale_note))
    else:
        draw_bars(ax, all_series, measure)
        x_lines, y_label = [_(MEASURES[measure].axis_label), describe_boards(runs, measure)], ""
        if measure == "solved" and "problem" in runs:
            x_lines[0] = _("problems solved (%)")
        if measure != "solved" and runs["strategy"].duplicated().any():
            x_lines.append(_(PERCENTILE_NOTE))
    if len(runs) < len(results):
        x_lines.append(
            _("Runs omitted because the optimal cost is unknown: {n:,}.", n=len(results) - len(runs))
        )
    set_labels(ax, _(MEASURES[measure].title), "\n".join(filter(None, x_lines)), y_label)
    return ax


def validate_results(results: object, measure: str) -> None:
    columns = {"strategy", "depth", "outcome", measure} - {"solved"}
    if not isinstance(results, pd.DataFrame) or not columns <= set(results):
        message = N_("results must be a table returned by compare(), with the columns {names}.")
        raise ValueError(_(message, names=", ".join(sorted(columns))))
    if results.empty:
        raise ValueError(_("results has no rows."))


def describe_boards(runs: pd.DataFrame, measure: str) -> str:
    """Name the board, if all runs share one, and the depth, if it is known."""
    notes, depth = [], runs["depth"].iloc[0]
    if "board" in runs and runs["board"].nunique() == 1:
        board = truncate_to_width(str(runs["board"].iloc[0]), width=330, size=17)
        notes.append(_("Board: {board}.", board=board))
    if pd.notna(depth):
        note = N_("Optimal cost: {n:g} (dotted line).") if measure == "length" else N_("Optimal cost: {n:g}.")
        notes.append(_(note, n=depth))
    return join_sentences(*notes)


def format_value(value: float, _tick_index: float = 0) -> str:
    """Format values of 100 or more in full, and smaller ones to three significant digits."""
    if value >= 100:
        return f"{value:,.1f}".removesuffix(".0")
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")


def set_linear_ticks(axis: Axis, measure: str) -> None:
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=measure not in FRACTIONAL_MEASURES))
    axis.set_major_formatter(format_value)


def compute_linear_limits(measure: str, values: Iterable[float]) -> tuple[float, float]:
    maximum = 100 if measure == "solved" else max((value for value in values if value > 0), default=1)
    return 0, 1.05 * maximum


def draw_lines(ax: Axes, all_series: list[Series], measure: str) -> None:
    separator = "\n" if len(all_series) <= MAX_TWO_LINE_ENTRY_COUNT else _(": ")
    entries = {}
    for series in all_series:
        label = series.label + separator + series.note if series.note else series.label
        entries[label] = draw_line(ax, series, measure)
    points = pd.concat([series.points for series in all_series])
    values = [*points["low"].dropna(), *points["high"].dropna()]
    depths = np.arange(points.index.min(), points.index.max() + 1)
    ax.set_xlim(depths[0] - 0.5, depths[-1] + 0.5)
    if measure != "solved" and (points["center"].notna() & ~points["all_solved"]).any():
        hollow_marker = Line2D([], [], color=MUTED_TEXT, marker="o", markerfacecolor="white", linestyle="")
        entries[_("some runs failed here")] = hollow_marker
    if measure == "length":
        entries[_("optimal length")] = ax.plot(depths, depths, **OPTIMAL_LINE_STYLE)[0]
        values += depths.tolist()
    scale_y_axis(ax, measure, values)
    spacing = 0.3 if len(all_series) <= MAX_TITLED_SERIES_COUNT else 0.02
    add_legend(ax, entries, loc="upper left", bbox_to_anchor=(1, 1), labelspacing=spacing)


def draw_line(ax: Axes, series: Series, measure: str) -> Line2D:
    points, (color, marker, line_style) = series.points, series.style
    # Clipping is off so that markers on the axes' border are drawn whole.
    plot = partial(ax.plot, color=color, marker=marker, ms=7, lw=2, zorder=3, clip_on=False, in_layout=False)
    (line,) = plot(points["center"], linestyle=line_style, label=series.label)
    if measure != "solved":
        ax.fill_between(points.index, points["low"], points["high"], color=color, alpha=0.15, lw=0)
        plot(points["center"][~points["all_solved"]], linestyle="", markerfacecolor="white")
    return line


def scale_y_axis(ax: Axes, measure: str, values: list[float]) -> None:
    """Use a linear scale from 0, or a logarithmic one if the non-negative `values` span a wide range."""
    min_positive = min((value for value in values if value > 0), default=1)
    if measure == "solved" or max(values, default=0) < LOG_SCALE_MIN_RATIO * min_positive:
        set_linear_ticks(ax.yaxis, measure)
        ax.set_ylim(compute_linear_limits(measure, values))
        return
    if 0 in values:
        ax.set_yscale("symlog", linthresh=10 ** np.floor(np.log10(min_positive)), linscale=0.5)
    else:
        ax.set_yscale("log")
    ax.set_ylim(min(values) / 1.5, 1.5 * max(values))
    ax.yaxis.set_major_formatter(format_value)
    ax.yaxis.set_minor_locator(NullLocator())


def draw_bars(ax: Axes, all_series: list[Series], measure: str) -> None:
    """Draw horizontal bars, which leave space for long labels and for the values."""
    text_style = get_text_style()
    text_style["linespacing"] = "normal"  # two-line labels must fit beside a bar
    points = pd.concat([series.points for series in all_series])
    optimal_length = points.index.fillna(0)[0] if measure == "length" else 0
    for y, (series, point) in enumerate(zip(all_series, points.to_dict("records"))):
        text, text_x = series.note, optimal_length
        if not np.isnan(point["center"]):
            ax.barh(y, point["center"], height=0.62, color=series.style.color, label=series.label)
            text, text_x = format_value(point["center"]), point["high"]
            if point["low"] < point["high"]:
                ax.plot([point["low"], point["high"]], [y, y], "|-", color=TEXT, markersize=9)
                text = _("median {value}", value=text)  # it is placed at the end of the error bar
            if series.note:
                text = _("{value} ({note})", value=text, note=series.note)
        ax.annotate(text, (text_x, y), xytext=(6, 0), textcoords="offset points", va="center", **text_style)
    if optimal_length:  # the axis label explains it, since a legend could cover a bar's label
        ax.axvline(optimal_length, **OPTIMAL_LINE_STYLE)
    ax.set_yticks(range(len(all_series)), [series.label for series in all_series], **text_style)
    ax.set_xlim(compute_linear_limits(measure, [*points["high"], optimal_length]))
    ax.set_ylim(len(all_series) - 0.4, -0.6)
    ax.grid(False, axis="y")
    set_linear_ticks(ax.xaxis, measure)
