"""Strokes on a grid."""

import pytest

import ninegrid as ng
from ninegrid.problems.grid import WALL
from ninegrid.problems.grid_editing import FREE, apply_stroke


@pytest.mark.parametrize(
    ("brush", "columns", "expected"),
    [
        pytest.param(WALL, [1, 2, 3, 4, 5], "S####G", id="walls spare the goal"),
        pytest.param(WALL, [2, 3], "S..5.G", id="a stroke from a wall erases only walls"),
        pytest.param(7, [1], "S7#5.G", id="cost"),
        pytest.param(5, [3], "S.#..G", id="the same cost is erased"),
        pytest.param(FREE, [1, 2, 3], "S....G", id="erase"),
        pytest.param(WALL, [0, 1, 2, 3, 4], "..#5SG", id="a dragged start keeps the cells that it crosses"),
        pytest.param(WALL, [0, 1, 2], ".S#5.G", id="the start stops before a wall"),
        pytest.param("start", [4, 5], "..#5SG", id="the start stops before the goal"),
        pytest.param("goal", [3], "S.#G..", id="a click moves the goal"),
        pytest.param("goal", [2], "S.#5.G", id="the goal does not move into a wall"),
    ],
)
def test_stroke_edits_the_grid(brush, columns, expected):
    edited = apply_stroke(ng.Grid("S.#5.G"), brush, [(0, column) for column in columns])
    assert str(edited) == expected and edited.costs == ng.Grid(expected).costs


def test_edited_grid_keeps_its_options_and_measures_h_to_the_new_goal():
    grid = ng.Grid(["S..G", "....", "....", "...."], diagonal=True, h="euclidean")
    edited = apply_stroke(grid, "goal", [(2, 0)])
    assert edited.diagonal and edited.h((2, 3)) == 3 and edited.h((0, 1)) == pytest.approx(5**0.5)
    assert grid.goal == (0, 3)
