"""The kernel's side of the live player."""

import pytest
from scenes import extract_svg_text, get_run

import ninegrid as ng


@pytest.fixture
def view():
    return ng.stepper(get_run("textbook"), 2)


def request_frame(view, **request):
    """Send a request as the browser does, and return the replies."""
    frontend, replies = view.player.frontend, []
    frontend.send = replies.append
    request = {"version": frontend.sequence["version"], "layout": "notebook", **request}
    frontend._handle_custom_msg(request, [])
    return replies


def test_initial_frame_needs_no_request(view):
    sequence = view.player.frontend.sequence
    assert "step 2 of 7" in extract_svg_text(sequence["frame"]["html"])
    assert sequence["sliderId"] == view.slider.model_id


def test_request_returns_frame_without_moving_slider(view):
    (reply,) = request_frame(view, index=5)
    assert "step 5 of 7" in extract_svg_text(reply["html"])
    assert (reply["index"], view.step) == (5, 2)


def test_request_for_replaced_sequence_gets_no_reply(view):
    old_version = view.player.frontend.sequence["version"]
    view.load(get_run("direct"), 0)
    assert request_frame(view, index=5, version=old_version) == []


def test_new_sequence_starts_in_last_requested_layout(view):
    request_frame(view, index=2, layout="presentation")
    view.mode.value = "quiz"
    assert view.player.frontend.sequence["frame"]["layout"] == "presentation"
