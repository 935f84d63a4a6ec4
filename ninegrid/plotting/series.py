"""Aggregates the table from `compare` into one chart series per strategy."""

from typing import NamedTuple

import pandas as pd

from ninegrid.core.strategies import STRATEGIES
from ninegrid.rendering.text import wrap_text
from ninegrid.solver.options import format_strategy_label
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.palette import SeriesStyle, get_series_style

MAX_TITLED_SERIES_COUNT = 8  # with more series, a label is only the strategy's name, without its translation


class Measure(NamedTuple):
    axis_label: str
    title: str


MEASURES = {
    "solved": Measure(N_("boards solved (%)"), N_("How often each strategy finds a solution")),
    "expanded": Measure(N_("nodes expanded"), N_("How many nodes each strategy expands")),
    "generated": Measure(N_("nodes generated"), N_("How many nodes each strategy generates")),
    "length": Measure(N_("moves in the solution"), N_("Solution length compared with the optimal length")),
    "peak_open": Measure(N_("peak size of OPEN"), N_("How large OPEN grows")),
    "seconds": Measure(N_("seconds"), N_("How much time each strategy takes")),
    "effective_branching_factor": Measure(
        N_("effective branching factor"), N_("The effective branching factor b* of each strategy")
    ),
    "cost": Measure(N_("cost of the solution"), N_("The cost of the solution that each strategy finds")),
}


class Series(NamedTuple):
    label: str
    note: str  # describes the runs that the chart excludes, if any
    points: pd.DataFrame  # indexed by depth; columns low, center, high and all_solved
    style: SeriesStyle


def build_series(results: pd.DataFrame, measure: str, label_width: float) -> list[Series]:
    """Return one series per strategy, in table order, with labels wrapped to `label_width` pixels.

    A registered strategy's style depends only on its index in the registry, so it is the same in every
    chart. Other labels take the styles after those.
    """
    groups = {str(name): runs for name, runs in results.groupby("strategy", sort=False, observed=True)}
    style_order = list(dict.fromkeys([*STRATEGIES, *groups]))
    series = []
    for name, runs in groups.items():
        points = summarize_runs(runs, measure)
        text = format_strategy_label(name) if len(groups) <= MAX_TITLED_SERIES_COUNT else name
        label = "\n".join(wrap_text(text, label_width, size=15))
        style = get_series_style(style_order.index(name))
        series.append(Series(label, describe_excluded_runs(runs, points), points, style))
    return series


def summarize_runs(runs: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Return per depth the percentage solved, or the 10th, 50th and 90th percentiles of the solved runs."""
    is_solved, depths = runs["outcome"].isin(["solved"]), runs["depth"].astype(float)
    solved_fraction = is_solved.groupby(depths, dropna=False).mean()
    if measure == "solved":
        low = center = high = 100.0 * solved_fraction
    else:
        values = runs[measure].astype(float).where(is_solved).groupby(depths, dropna=False)
        low, center, high = values.quantile(0.1), values.median(), values.quantile(0.9)
    return pd.DataFrame({"low": low, "center": center, "high": high, "all_solved": solved_fraction == 1})


def describe_excluded_runs(runs: pd.DataFrame, points: pd.DataFrame) -> str:
    failed_count = int((~runs["outcome"].isin(["solved"])).sum())
    if points["center"].isna().all() and failed_count < len(runs):
        return _("not recorded")  # for example, peak_open of a search that has no OPEN list
    if failed_count == len(runs) == 1:
        return _("failed")
    return _("{failed:,} of {n:,} failed", failed=failed_count, n=len(runs)) if failed_count else ""
