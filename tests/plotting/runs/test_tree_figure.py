"""`plot_tree`."""

import matplotlib.pyplot as plt
import pytest
from pictures import get_scene
from scenes import RUN_FACTORIES, SceneReader, get_run

import ninegrid as ng
from ninegrid.rendering.scene import Dots, Lines


def read_tree(*arguments, **options):
    return SceneReader(get_scene(ng.plot_tree(*arguments, **options)))


def get_labels_beside(reader, board, min_y):
    texts = [text for text in reader.texts if 0 < text.left - board.right < 12]
    return [text.value for text in texts if min_y < text.y < board.bottom]


def count_dots(reader):
    return sum(len(mark.centers) for mark, _x, _y in reader.scene.flatten() if isinstance(mark, Dots))


@pytest.mark.parametrize("name", RUN_FACTORIES)
def test_plot_tree_fits_window_without_overlaps(name):
    run = get_run(name)
    for step in (run.steps // 2, run.steps):
        ax = ng.plot_tree(run, step)
        SceneReader(get_scene(ax)).assert_legible()
        assert ax.figure.bbox.width <= 835 and ax.figure.bbox.height <= 595
        assert ax.get_title().startswith(run.strategy)
        assert f"step {step:,} of {run.steps:,}." in ax.get_title()


@pytest.mark.parametrize("run", [get_run("bfs"), ng.search("102/754/863", "greedy")], ids=["wide", "deep"])
def test_plot_tree_draws_every_board_of_wide_and_deep_trees(run):
    states = {number: board.value for number, (board, _) in read_tree(run).get_labelled_boards().items()}
    assert states == {node.number: node.state for node in run.trace.nodes}


def test_plot_tree_fits_100_boards_with_compact_labels():
    run = get_run("detour")
    reader = read_tree(run)
    assert {board.value for board in reader.boards} == {node.state for node in run.trace.nodes}
    goal = next(board for board in reader.boards if board.value == bytes(run.goal))
    assert get_labels_beside(reader, goal, goal.top) == ["102", "442", "55"]
    assert "node number, then f" in reader.text


def test_plot_tree_draws_f_closing_step_and_edge_of_each_node():
    run = get_run("textbook")
    reader = read_tree(run)
    boards = reader.get_labelled_boards()
    for step, (node, f) in enumerate(zip(run.trace.closed, (4, 4, 5, 5, 5, 5, 5), strict=True), 1):
        board, labels = boards[node.number]
        assert labels[0] == f"f={f}"
        assert get_labels_beside(reader, board, board.y + 9) == [str(step)]
    lines = [(mark, x) for mark, x, _y in reader.scene.flatten() if isinstance(mark, Lines)]
    edge_xs = [(start[0] + x, end[0] + x) for mark, x in lines for start, end in mark.ends]
    expected = [(boards[node.parent.number][0].x, boards[node.number][0].x) for node in run.trace.nodes[1:]]
    assert sorted(edge_xs) == sorted(expected)


def test_plot_tree_draws_large_tree_with_level_counts_and_close_up():
    run = ng.search("102/754/863", "bfs")
    reader = read_tree(run)
    assert reader.get_labelled_boards()[run.goal_node][0].value == bytes(run.goal)
    tick = next(text for text in reader.texts if text.value == "10" and text.left < 5)
    assert str((run.timeline.depth == 10).sum()) in [text.value for text in reader.texts if text.y == tick.y]


def test_boards_option_forces_boards_or_dots():
    run = get_run("dfs")
    assert len(read_tree(run, 100, boards=True).get_labelled_boards()) == run.timeline.count_nodes(100)
    assert count_dots(read_tree(get_run("textbook"), boards=False)) == 14


@pytest.mark.parametrize(("boards", "message"), [(True, "at most 400"), ("yes", "boards must be .* 'yes'")])
def test_plot_tree_rejects_invalid_boards_option(boards, message):
    with pytest.raises(ValueError, match=message):
        ng.plot_tree(get_run("dfs"), boards=boards)


@pytest.mark.parametrize("size", [(1, 1), (4, 3), (16, 9)])
def test_plot_tree_fits_given_axes(size):
    for name in ("textbook", "detour"):
        ax = plt.figure(figsize=size).add_subplot()
        assert ng.plot_tree(get_run(name), ax=ax) is ax
        SceneReader(get_scene(ax)).assert_legible()


def test_plot_tree_draws_only_the_current_iteration():
    run = get_run("iterative")
    _first, _second, root, next_root, *_later = run.trace.roots
    expected = range(root.number, next_root.number)
    assert sorted(read_tree(run, next_root.entered_at).get_labelled_boards()) == list(expected)
    assert count_dots(read_tree(run, next_root.entered_at, boards=False)) == len(expected)
