"""The tree pane with several roots, and with more children than fit in a row."""

from dataclasses import replace

import pytest
from scenes import SceneReader, get_run

import ninegrid as ng
from ninegrid.core.trace import Node, Trace
from ninegrid.plotting.snapshot import SearchSnapshot, count_phases, get_phase_snapshot
from ninegrid.plotting.tree.pane import TreePane


def create_bidirectional_run():
    """Return a run whose trace has a tree from the start and one from the goal, each expanded once."""
    run, trace = get_run("student's"), Trace()
    for root in [trace.add_root(bytes(board), None, None) for board in (run.start, run.goal)]:
        trace.close(root)
        for state in run.problem.children(root.state):
            trace.nodes.append(Node(len(trace.nodes), state, root, 1, None, None))
    return replace(run, result=replace(run.result, trace=trace, outcome="limit", goal_node=None))


def test_pane_draws_only_the_current_iteration_in_every_phase():
    run = get_run("iterative")
    pane, timeline = TreePane(run, 548, 387), run.timeline
    assert len(run.trace.roots) == 5
    for phase_index in range(count_phases(run)):
        snapshot = get_phase_snapshot(run, phase_index)
        reader = SceneReader(pane.draw(snapshot).scene)
        reader.assert_legible()
        last_closed, nodes = timeline.get_current(snapshot.closed_count), reader.get_labelled_boards()
        assert last_closed in nodes
        assert {timeline.get_path(node)[0] for node in nodes} == {timeline.get_path(last_closed)[0]}


def test_pane_returns_to_the_whole_tree_when_an_iteration_starts():
    run = get_run("iterative")
    pane, last_root = TreePane(run, 548, 387), run.trace.roots[-1]
    assert not pane.shows_whole_tree(last_root.entered_at)
    assert pane.shows_whole_tree(last_root.entered_at + 1)


def test_pane_draws_concurrent_trees_side_by_side():
    run = create_bidirectional_run()
    reader = SceneReader(TreePane(run, 820, 387).draw(SearchSnapshot(run, 2)).scene)
    reader.assert_legible()
    xs_by_root = {0: [], 1: []}
    for node, (board, _labels) in reader.get_labelled_boards().items():
        xs_by_root[run.timeline.get_path(node)[0]].append(board.x)
    assert [len(xs) for xs in xs_by_root.values()] == [5, 5]
    assert max(xs_by_root[0]) < min(xs_by_root[1])


@pytest.mark.parametrize("child_count", [12, 500])
def test_pane_draws_or_counts_every_child(child_count):
    run = ng.search(ng.Problem(0, child_count, lambda n: [] if n else range(1, child_count + 1)), "bfs")
    drawing = TreePane(run, 548, 387).draw(SearchSnapshot(run, 1))
    reader = SceneReader(drawing.scene)
    reader.assert_legible()
    omitted_count = child_count - (len(reader.tooltips) - 1)
    notes = [role.name for role in drawing.legend_roles if "not drawn" in role.name]
    assert notes == ([f"children not drawn: {omitted_count}"] if child_count == 500 else [])
    assert (omitted_count == 0) == (child_count == 12)
