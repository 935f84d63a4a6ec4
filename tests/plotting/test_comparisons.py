"""`plot_comparison`, checked against the oracle."""

from collections import deque
from statistics import median, quantiles

import numpy as np
import oracle
import pandas as pd
import pytest
from oracle import GOAL
from pictures import assert_legible, get_legend_texts

import ninegrid as ng


def get_line_points(ax, name):
    """{depth: value}, where the line has a point."""
    (labelled,) = (line for line in ax.lines if line.get_label() == name)
    return {depth: value for depth, value in labelled.get_xydata().tolist() if not np.isnan(value)}


def get_bars(ax):
    """{name: (length of its bar, its annotation)}"""
    lengths = {round(bar.get_center()[1]): bar.get_width() for bar in ax.patches}
    annotations = {text.xy[1]: text.get_text() for text in ax.texts}
    return {name.get_text(): (lengths.get(i), annotations[i]) for i, name in enumerate(ax.get_yticklabels())}


def get_ticks(axis):
    low, high = axis.get_view_interval()
    return [float(tick) for tick in axis.get_majorticklocs() if low <= tick <= high]


def search_breadth_first(problem):
    paths, frontier = {problem.start: [problem.start]}, deque([problem.start])
    while not problem.is_goal(state := frontier.popleft()):
        for child in problem.children(state):
            if child not in paths:
                paths[child] = [*paths[state], child]
                frontier.append(child)
    return paths[state]


def test_line_is_median_and_band_is_10th_to_90th_percentile():
    results = ng.compare("global", depths=[6, 12], boards=7)
    counts = {6: [], 12: []}
    for board in map(ng.Board, results["board"]):
        search = oracle.iter_tables(
            board.tiles, GOAL, 3, "global", lambda g, h, f: g + h, lambda t: oracle.compute_manhattan(t, GOAL)
        )
        *_earlier, (_open, closed) = search
        counts[oracle.compute_depths()[board.tiles]].append(len(closed) - 1)
    ax = ng.plot_comparison(results)
    assert get_line_points(ax, "global") == {depth: median(values) for depth, values in counts.items()}
    band = {round(y, 6) for x, y in ax.collections[0].get_paths()[0].vertices if x == 12}
    low, *_between, high = quantiles(counts[12], n=10, method="inclusive")
    assert band == {round(low, 6), round(high, 6)}
    assert ax.get_ylabel() == "nodes expanded"


def test_failed_runs_are_reported_and_excluded_from_median():
    results = pd.DataFrame(
        {
            "strategy": "a",
            "depth": [1, 1, 2, 2, 2, 2, 3, None],
            "outcome": ["solved"] * 4 + ["limit", "invalid", "stuck", "unsolvable"],
            "expanded": [1, 3, 10, 20, 900, 900, 900, 0],
        }
    )
    ax = ng.plot_comparison(results)
    assert get_line_points(ax, "a") == {1: 2, 2: 15}
    assert get_legend_texts(ax) == ["a\n3 of 7 failed", "some runs failed here"]
    (hollow,) = (line for line in ax.lines if line.get_markerfacecolor() == "white")
    assert hollow.get_xydata()[0].tolist() == [2, 15]
    assert ax.get_xlabel().endswith("Runs omitted because the optimal cost is unknown: 1.")
    assert get_line_points(ng.plot_comparison(results, "solved"), "a") == {1: 100, 2: 50, 3: 0}


def test_optimal_length_line_has_every_depth_on_log_scale():
    ax = ng.plot_comparison(ng.stored_comparison(), "length")
    assert ax.get_yscale() == "log" and ax.get_xlabel().endswith("Log scale.")
    assert ax.lines[-1].get_xydata().tolist() == [[depth, depth] for depth in range(1, 32)]


def test_single_board_gives_one_bar_per_strategy():
    ax = ng.plot_comparison(ng.compare(["astar", "greedy", "hill"], boards=["102/754/863"]), "length")
    assert get_bars(ax) == {"astar": (11, "11"), "greedy": (17, "17"), "hill": (None, "failed")}
    assert ax.get_xlabel() == "moves in the solution\nBoard: 102/754/863. Optimal cost: 11 (dotted line)."
    assert list(ax.lines[-1].get_xdata()) == [11, 11]


def test_single_depth_gives_median_bars():
    stored = ng.stored_comparison().query("depth == 12")
    bars = get_bars(ng.plot_comparison(stored, "generated"))
    solved = stored.query("outcome == 'solved' and strategy == 'lab-global'")["generated"]
    expected = median(solved)
    assert bars["lab-global"] == (expected, f"median {expected:g} ({20 - len(solved)} of 20 failed)")
    assert bars["lab-local"] == (None, "20 of 20 failed")
    assert get_bars(ng.plot_comparison(stored, "solved"))["lab-global"][0] == pytest.approx(5 * len(solved))


def test_unknown_depth_gives_bars():
    board = ng.random_walk(20, seed=1, shape=(4, 4))
    ax = ng.plot_comparison(ng.compare("astar", boards=[board]), "length")
    assert get_bars(ax)["astar"][0] == oracle.compute_distance(board.tiles, (*range(1, 16), 0), 4)


def test_user_search_keeps_its_label():
    results = ng.compare({"_mine $^$": {"strategy": search_breadth_first}, 7: "bfs"}, depths=[2, 4], boards=3)
    ax = ng.plot_comparison(results)
    assert get_line_points(ax, "_mine $^$") == get_line_points(ax, "7") and get_legend_texts(ax) == [
        "_mine $^$",
        "7",
    ]
    assert_legible(ax)
    assert_legible(ng.plot_comparison(results.query("depth == 4")))
    unknown = results.assign(peak_open=results["peak_open"].where(results["strategy"] == "7"))
    assert get_legend_texts(ng.plot_comparison(unknown, "peak_open"))[0] == "_mine $^$\nnot recorded"


@pytest.mark.parametrize("measure", ["expanded", "length", "seconds"])
@pytest.mark.parametrize(
    ("strategy", "depths"), [("bfs", [0, 12]), ("astar", [0, 1]), ("astar", [0]), ("lab-global", [20, 21])]
)
def test_axis_is_non_negative_with_integer_ticks_for_counts(strategy, depths, measure):
    ax = ng.plot_comparison(ng.compare(strategy, depths, boards=2), measure)
    axis = ax.yaxis if len(depths) > 1 else ax.xaxis
    assert axis.get_view_interval()[0] >= 0 and len(get_ticks(axis)) >= 2
    assert measure == "seconds" or all(tick.is_integer() for tick in get_ticks(axis))


def test_chart_is_independent_of_column_dtypes():
    results = ng.compare(["lab-local", "astar"], depths=[2, 9], boards=4)
    expected = get_line_points(ng.plot_comparison(results, "length"), "astar")
    for table in [results.convert_dtypes(), results.astype({"strategy": "category"}), results.astype(object)]:
        assert get_line_points(ng.plot_comparison(table, "length"), "astar") == expected == {2: 2, 9: 9}
    with pytest.raises(ValueError, match="no rows"):
        ng.plot_comparison(results.head(0))


def load_results_with_long_labels():
    stored = ng.stored_comparison()
    return stored.assign(strategy="with my own heuristic, " + stored["strategy"])


FIGURES = {
    "lines": lambda: ng.plot_comparison(ng.stored_comparison(), "length"),
    "percentages": lambda: ng.plot_comparison(ng.stored_comparison().query("strategy > 'h'"), "solved"),
    "bars": lambda: ng.plot_comparison(ng.stored_comparison().query("depth == 24")),
    "long labels": lambda: ng.plot_comparison(
        load_results_with_long_labels().query("strategy.str.contains('lab')")
    ),
    "long labels on bars": lambda: ng.plot_comparison(
        load_results_with_long_labels().query("depth == 9"), "seconds"
    ),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", FIGURES)
def test_figure_is_legible(name, language):
    ng.set_language(language)
    assert_legible(FIGURES[name]())


def test_comparison_of_problems_gives_bars():
    results = ng.compare(["ids", "bidirectional"], problems=ng.load_romania())
    assert get_bars(ng.plot_comparison(results, "cost")) == {
        "ids": (450, "450"),
        "bidirectional": (418, "418"),
    }
    assert ng.plot_comparison(results, "solved").get_xlabel() == "problems solved (%)"


def test_effective_branching_factor_has_fractional_ticks():
    stored = ng.stored_comparison().query("strategy == 'astar' and depth > 9")
    ax = ng.plot_comparison(stored, "effective_branching_factor")
    assert get_line_points(ax, "astar")[20] == median(
        stored.query("depth == 20")["effective_branching_factor"]
    )
    assert not all(tick.is_integer() for tick in get_ticks(ax.yaxis))
