"""The dashboard, driven from Python."""

import asyncio
import io
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from pictures import assert_legible, get_legend_texts
from PIL import Image
from tqdm import tqdm
from views import read_player_tracks

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES
from ninegrid.solver import node_limits
from ninegrid.widgets import dashboard


def is_stale(view):
    return "ninegrid-stale" in view.image._dom_classes


@pytest.fixture
def charts(monkeypatch):
    """The Axes of each chart that a dashboard draws."""
    drawn = []
    monkeypatch.setattr(dashboard, "plot_comparison", lambda *args: drawn.append(ng.plot_comparison(*args)))
    return drawn


def test_results_match_compare_for_current_controls(charts):
    view = ng.dashboard(["astar"], (2, 4), boards=3, seed=5)
    view.strategies["greedy"].value = True
    view.depths.value, view.boards.value, view.measure.value = (3, 6), 2, "length"
    expected = ng.compare(["greedy", "astar"], range(3, 7), 2, seed=5)
    actual, expected = (
        t.drop(columns="seconds").sort_values(["strategy", "board"]) for t in (view.results, expected)
    )
    pd.testing.assert_frame_equal(actual.reset_index(drop=True), expected.reset_index(drop=True))
    (astar,) = (line for line in charts[-1].lines if line.get_label() == "astar")
    assert astar.get_xydata().tolist() == [[depth, depth] for depth in range(3, 7)]
    assert "16 runs, 16 of them reused." in view.status.value
    assert not plt.get_fignums()


def test_chart_is_cleared_when_no_strategy_is_selected():
    view = ng.dashboard("astar", (1, 3), boards=1)
    first = view.render_png()
    view.strategies["astar"].value = False
    assert "Choose at least one strategy." in view.status.value
    assert Image.open(io.BytesIO(view.render_png())).getcolors()[0][1] == (255, 255, 255)
    view.strategies["astar"].value = True
    assert view.render_png() == first and not is_stale(view)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("depths", [(8, 8), (8, 9)])
def test_chart_of_all_strategies_is_legible(charts, language, depths):
    ng.set_language(language)
    strategies = {name: {"strategy": name, "budget": 2000} for name in STRATEGIES}
    view = ng.dashboard(strategies, depths, boards=3, measure="length")
    FigureCanvasAgg(charts[-1].figure).figure.set_dpi(100)  # the size in the smallest supported window
    assert_legible(charts[-1])
    labels = {name: box.description for name, box in view.strategies.items()}
    assert all(label.split()[0] == name for name, label in labels.items())
    assert labels["bfs"] == {"en": "bfs", "zh": "bfs 广度优先搜索"}[language]


def test_error_in_user_heuristic_replaces_chart():
    def raise_beyond_depth_5(board, goal):
        return 0 if ng.depth(board) < 6 else 1 / 0

    view = ng.dashboard({"mine": raise_beyond_depth_5}, (1, 2), boards=1)
    assert list(view.results["strategy"]) == ["mine", "mine"]
    view.depths.value = (1, 9)
    assert "ZeroDivisionError" in view.status.value and is_stale(view)


def test_saved_page_has_one_chart_per_measure():
    page = ng.dashboard("astar", (1, 5), boards=2, measure="length").page()
    tracks = read_player_tracks(page)
    assert [name for name, _start, _frames in tracks][::3] == [
        "boards solved (%)",
        "moves in the solution",
        "effective branching factor",
    ]
    assert len({frames[0][1] for _name, _start, frames in tracks}) == 7
    assert tracks[3][2][0][1] in page and len(page) < 300_000


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ng.dashboard(depths=count()), "1,000"),
        (lambda: ng.dashboard([]), "at least one strategy"),
        (lambda: ng.dashboard(seed="x"), "seed"),
    ],
)
def test_invalid_arguments_are_rejected(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_chart_is_marked_stale_until_quick_changes_are_drawn_once(charts):
    view = ng.dashboard("astar", (1, 3), boards=1)

    async def click_quickly():
        for name in ["bfs", "greedy", "ids"]:
            view.strategies[name].value = True
            assert is_stale(view) and "Updating the chart." in view.status.value and len(charts) == 1
        while is_stale(view):
            await asyncio.sleep(0.01)

    with ThreadPoolExecutor() as executor:  # the browser tests leave an event loop running in this thread
        executor.submit(asyncio.run, asyncio.wait_for(click_quickly(), 60)).result()
    assert len(charts) == 2 and get_legend_texts(charts[-1]) == ["greedy", "bfs", "astar", "ids"]


def test_control_change_prints_no_progress_bar(monkeypatch, capsys):
    view = ng.dashboard("astar", (14, 14), boards=1)
    monkeypatch.setattr(node_limits, "create_progress_bar", lambda *_args, **_options: tqdm(file=sys.stdout))
    view.strategies["bfs"].value = True
    assert capsys.readouterr().out == ""
    ng.search(view.results["board"][0], "bfs")
    assert capsys.readouterr().out
