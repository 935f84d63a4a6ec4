"""The public functions handle edge cases, and reject invalid arguments with a specific ValueError."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.axes import Axes
from views import get_frame_text

import ninegrid as ng

RUN = ng.search("023/145/786")
EDGE_CASE_RUNS = {
    "already solved": ng.search("123/456/780"),
    "unsolvable": ng.search("213/456/780"),
    "limit": ng.search("123/460/758", "lab-local", max_closed=3),
    "stuck": ng.search("135/426/780", "hill"),
    "exhausted": ng.search("21/30", "bfs", check_parity=False),
    "perfect h, exhausted": ng.search("21/30", h="perfect", check_parity=False),
    "perfect h, unsolvable": ng.search("213/456/780", h="perfect"),
    "custom f and h": ng.search(
        "023/145/786", f=lambda g, h: g - h / 3, h=lambda board, goal: np.float64(1.5)
    ),
}


@pytest.mark.parametrize("name", EDGE_CASE_RUNS)
def test_every_view_displays_edge_case_run(name, tmp_path):
    run = EDGE_CASE_RUNS[name]
    for plot in (ng.plot_tree, ng.plot_solution):
        ax = plot(run)
        ax.figure.canvas.draw()
        assert ax.get_title()
    view = ng.stepper(run)
    for mode in ("fine", "quiz", "steps"):
        view.mode.value = mode
        for index in range(view.slider.max + 1):
            view.slider.value = index
            text = get_frame_text(view)
    assert repr(run).partition(".")[0] in text
    assert ng.race(run, RUN).render_png().startswith(b"\x89PNG")
    assert "OPEN" in ng.show_tables(run).data
    assert ng.save_gif(run, tmp_path / "run").exists()


@pytest.mark.parametrize("measure", ["solved", "expanded", "generated", "length", "peak_open", "seconds"])
@pytest.mark.parametrize(
    "boards", [["123/456/780"], ["867/254/301"], ["123/456/780", "213/456/780", "123/506/478", "867/254/301"]]
)
def test_plot_comparison_accepts_edge_case_boards(boards, measure):
    ax = ng.plot_comparison(ng.compare(["lab-local", "hill"], boards=boards), measure)
    ax.figure.canvas.draw()
    assert ("omitted" in ax.get_xlabel()) == ("213/456/780" in boards)


@pytest.mark.parametrize(
    "name", ["plot_board", "plot_boards", "plot_expansion", "plot_evaluation", "plot_depths"]
)
@pytest.mark.parametrize(
    "board", [np.arange(9).reshape(3, 3), [1, 2, 3, 4, 5, 6, 7, 0, 8], 12345678, "123/456/708"]
)
def test_plot_accepts_every_board_format(name, board):
    assert isinstance(getattr(ng, name)(board), Axes)


STEP_VIEWS = ["plot_tree", "stepper", "show_tables"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        *[(f"ng.{name}('023/145/786')", "must be a Run") for name in [*STEP_VIEWS, "plot_solution"]],
        *[(f"ng.{name}(RUN, {step})", "from 0 to 5") for name in STEP_VIEWS for step in (6, -1, 1.5, "'a'")],
        ("ng.race(RUN, 'bfs')", "must be a Run"),
        ("ng.save_gif('run.gif', RUN)", "path must be a file name"),
        ("ng.save_pdf(RUN, None)", "file name"),
        ("ng.save_pdf(RUN, 'never.pdf', steps=3)", "steps must list"),
        ("ng.save_gif(RUN, 'never.gif', seconds=0)", "seconds"),
        ("ng.plot_tree(RUN, ax=[1])", "single matplotlib Axes"),
        ("ng.plot_board(RUN)", "not a board"),
        ("ng.plot_boards([])", "at least one board"),
        ("ng.plot_boards([RUN.start] * 61)", "60"),
        ("ng.plot_boards(RUN.path, ['one'])", "one entry for each"),
        ("ng.plot_boards(RUN.path, 3)", "list of captions"),
        ("ng.plot_evaluation(RUN.start, '12/30')", "wrong shape"),
        ("ng.plot_depths([])", "at least one"),
        ("ng.plot_depths(['213/456/780'])", "parity"),
        ("ng.plot_audit('manhattan')", "must be an Audit"),
        ("ng.plot_comparison(RUN)", "returned by compare"),
        ("ng.plot_comparison(pd.DataFrame())", "returned by compare"),
        ("ng.plot_comparison(ng.stored_comparison().head(0))", "no rows"),
        ("ng.plot_comparison(ng.stored_comparison(), 'expand')", "Did you mean 'expanded'"),
        ("ng.expansion_matrix(3)", "rows, columns"),
        ("ng.evaluation_matrix((11, 11))", "10×10"),
        ("ng.all_boards(range(16))", "up to 9 cells"),
        ("ng.explorer(strategy='globl')", "Did you mean 'global'"),
        ("ng.explorer(h='manhatan')", "Did you mean 'manhattan'"),
        ("ng.explorer(depth=32)", "from 0 to 31"),
        ("ng.explorer(range(16))", "3×3"),
        ("ng.dashboard([])", "at least one"),
        ("ng.dashboard('bsf')", "Did you mean 'bfs'"),
        ("ng.dashboard(depths=(1, 40))", "from 0 to 31"),
        ("ng.dashboard(boards=0)", "from 1 to 100"),
        ("ng.slider(print)", "draw"),
        ("ng.slider(print, n=[1], start=2)", "one of the slider's values"),
        ("ng.check_exercise('inversion', len)", "Did you mean 'inversions'"),
        ("ng.check_exercise('inversions', 3)", "must be a function"),
        ("ng.set_language('fr')", '"en" or "zh"'),
    ],
)
def test_invalid_argument_raises_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        eval(call, {"ng": ng, "pd": pd, "RUN": RUN})
