"""The stepper's menus."""

from scenes import get_run
from views import get_frame_text

import ninegrid as ng


def test_stepper_keeps_its_step_when_mode_changes():
    view = ng.stepper(get_run("textbook"), step=2)
    view.slider.value += 1
    assert "step 3 of 7" in get_frame_text(view)
    assert "#4 (f = 5) moves from OPEN to CLOSED." in get_frame_text(view)
    view.mode.value = "fine"
    view.slider.value -= 1
    assert "step 3 of 7" in get_frame_text(view) and "#4 is not the goal." in get_frame_text(view)
    view.mode.value = "steps"
    assert (view.step, view.slider.max) == (3, 7)


def test_quiz_frame_has_feedback_for_each_choice():
    view = ng.stepper(get_run("textbook"), 1, "quiz")
    assert "Which node leaves OPEN next? The smallest f" in get_frame_text(view)
    choices = view.player.frontend.sequence["frame"]["choices"]
    assert [choice["label"] for choice in choices] == ["#1", "#2", "#3"]
    expected = "Incorrect: the next node is #2. #2 has f = 4, which is less than the 6 of #1."
    assert choices[0]["feedback"] == expected


def test_picture_menu_is_offered_only_with_a_state_space_picture():
    assert ng.stepper(get_run("textbook")).picture.layout.display == "none"
    view = ng.stepper(ng.search(ng.load_romania()), 3)
    assert view.picture.layout.display is None
    view.picture.value = "tree"
    assert (view.step, view.player.sequence.get_page("notebook").picture) == (3, "tree")


def test_mode_menu_opens_and_closes_practice():
    view = ng.stepper(get_run("textbook"), 2)
    view.mode.value = "practice"
    practice = view.practice
    assert practice in view.children and practice.question == ng.stepper(view.run, 2, "practice").question
    assert view.page() == practice.page()
    view.mode.value = "steps"
    assert practice.comm is None and view.children == (view.player,) and view.step == 2
