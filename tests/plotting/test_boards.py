"""`plot_board` and `plot_boards`."""

from itertools import count, repeat

import pytest
from oracle import GOAL, RING
from pictures import Picture, assert_legible

import ninegrid as ng

TEXTBOOK = (2, 8, 3, 1, 6, 4, 7, 0, 5)


def test_each_board_is_above_its_caption():
    picture = Picture(ng.plot_boards([TEXTBOOK, RING, GOAL], ["first", 2, "last"], title="Three"))
    assert picture.get_captioned_boards() == [(TEXTBOOK, "first"), (RING, "2"), (GOAL, "last")]
    assert picture.title == "Three"
    assert Picture(ng.plot_board(TEXTBOOK)).get_captioned_boards() == [(TEXTBOOK, "283/164/705")]
    assert Picture(ng.plot_boards(GOAL, "one caption")).get_captioned_boards() == [(GOAL, "one caption")]


@pytest.mark.parametrize(
    ("boards", "captions", "message"),
    [
        (repeat(GOAL), None, "60"),
        ([GOAL] * 61, None, "60"),
        ([GOAL, RING], count(), "captions"),
        ([GOAL, RING], ["one"], "each of the 2 boards"),
        ([], None, "at least one"),
    ],
)
def test_plot_boards_rejects_wrong_counts(boards, captions, message):
    with pytest.raises(ValueError, match=message):
        ng.plot_boards(boards, captions)


def test_only_lesson_titles_are_translated():
    ng.set_language("zh")
    assert ng.plot_board(GOAL, title="none").get_title() == "none"
    assert ng.plot_board(GOAL, title="{x} $^$").get_title() == "{x} $^$"
    assert "目标" in ng.plot_board(GOAL, title="A start and the goal").get_title()


@pytest.mark.parametrize("shape", [(2, 2), (2, 8), (3, 3), (4, 4), (5, 5), (10, 2), (10, 10)])
def test_board_is_legible_in_any_shape(shape):
    assert_legible(ng.plot_board(ng.random_walk(60, seed=3, shape=shape)))


FIGURES = {
    "30 boards": lambda: ng.plot_boards([GOAL] * 30, title="A start and the goal"),
    "60 boards": lambda: ng.plot_boards([GOAL] * 60, range(60), title="A start and the goal"),
    "names": lambda: ng.plot_boards([GOAL] * 30, ["María del Carmen García"] * 15 + ["欧阳修"] * 15),
    "long captions": lambda: ng.plot_boards([GOAL, RING], ["words " * 200, "two\nlines"]),
    "two shapes": lambda: ng.plot_boards([GOAL, range(16), "12/30"]),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", FIGURES)
def test_figure_is_legible(name, language):
    ng.set_language(language)
    assert_legible(FIGURES[name]())
