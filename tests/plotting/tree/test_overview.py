"""The tree with one dot per node."""

import pytest
from scenes import SceneReader, search_by_deepening

import ninegrid as ng
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.overview import MAX_TIDY_NODES, Overview


@pytest.mark.parametrize(("depth", "is_tidy"), [(5, True), (15, False)])
def test_overview_spans_the_scene_with_only_the_last_iteration(depth, is_tidy):
    run = ng.search(ng.scramble(depth, seed=2), search_by_deepening)
    root = run.trace.roots[-1].number
    assert (len(run.trace.nodes) - root <= MAX_TIDY_NODES) == is_tidy
    dots = SceneReader(Overview(run).draw(SearchSnapshot(run, run.steps), 200, 100)).tooltips
    assert min(int(dot.value.split()[0].removeprefix("#")) for dot in dots) == root
    assert 0 < min(dot.x for dot in dots) < 30 and 170 < max(dot.x for dot in dots) < 200
