"""The explorer of a Graph or another Problem."""

import pytest
from views import decode_tracks, get_frame_text, get_saved_frame_text

import ninegrid as ng


@pytest.mark.parametrize(
    ("strategy", "cost"), [("greedy", 450), ("ids", 450), ("idastar", 418), ("bidirectional", 418)]
)
def test_strategy_menu_searches_graph_again(strategy, cost):
    view = ng.explorer(ng.load_romania(), step=None)
    view.strategy.value = strategy
    assert (view.stepper.run.cost, view.stepper.step) == (cost, view.stepper.run.steps)
    assert str(cost) in get_frame_text(view.stepper)


def test_unsupported_strategy_shows_error_instead_of_previous_run():
    view = ng.explorer(ng.Problem(0, 3, lambda state: [state + 1]))
    view.strategy.value = "bidirectional"
    assert "bidirectional needs" in view.status.value and view.stepper.layout.visibility == "hidden"
    view.strategy.value = "bfs"
    assert view.status.value == "" and view.stepper.layout.visibility is None


def test_explorer_rejects_goal_with_graph():
    with pytest.raises(ValueError, match="goal must be None"):
        ng.explorer(ng.load_romania(), goal="123/456/780")


def test_page_has_track_for_each_strategy():
    view = ng.explorer(ng.Graph("S A 1\nA G 2", "S", "G", h={"S": 3, "A": 2, "G": 0}))
    tracks = decode_tracks(view.page())
    assert [track["name"] for track in tracks] == list(dict(view.strategy.options))
    assert all("Solved in 2 moves" in get_saved_frame_text(track["frames"][-1]) for track in tracks)
