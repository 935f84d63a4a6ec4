"""`plot_expansion` and `plot_evaluation`, checked against the oracle."""

import oracle
import pytest
from oracle import RING
from pictures import Picture, assert_legible

import ninegrid as ng
from ninegrid.utils.palette import CURRENT

MOVE_NAMES = {"U": "up", "L": "left", "R": "right", "D": "down"}
TEXTBOOK = (2, 8, 3, 1, 6, 4, 7, 0, 5)


@pytest.mark.parametrize("blank", range(9))
def test_expansion_highlights_blank_row_and_shows_children(blank):
    tiles = (*range(1, blank + 1), 0, *range(blank + 1, 9))
    picture, children = Picture(ng.plot_expansion(tiles)), oracle.get_children(tiles, 3)
    expected = [
        (child, f"cell {child.index(0)}: blank {MOVE_NAMES[move]}") for move, child in children.items()
    ]
    assert picture.get_captioned_boards(above=True) == expected
    row = [str(child.index(0)) for child in children.values()] + ["9"] * (4 - len(children))
    assert picture.get_line(f"cell {blank}")[1:5] == row
    highlighted = [picture.get_texts_in(box)[0] for box in picture.boxes if box.value == CURRENT.fill_color]
    assert highlighted == [str(blank), *row]
    assert picture.title == f"The blank is in cell {blank}, so row {blank} lists its moves"


@pytest.mark.parametrize("count_blank", [True, False])
def test_evaluation_lookups_sum_to_manhattan_distance(count_blank):
    picture = Picture(ng.plot_evaluation(TEXTBOOK, RING, count_blank))
    h = oracle.compute_manhattan(TEXTBOOK, RING, blank=count_blank)
    assert picture.title == f"One lookup for each cell gives h(n) = {h}"
    for cell, tile in enumerate(TEXTBOOK):
        row = [abs(cell // 3 - goal_cell // 3) + abs(cell % 3 - goal_cell % 3) for goal_cell in range(9)]
        goal_cell, name = RING.index(tile), f"tile {tile}" if tile else "the blank"
        notes = [f"{name}: goal position {goal_cell}", f"+{row[goal_cell]}"]
        if not (tile or count_blank):
            notes = ["the blank is not counted"]
        assert picture.get_line(f"cell {cell}")[1:] == [*map(str, row), *notes]
    for heading, tiles in [("the board", TEXTBOOK), ("the goal", RING)]:
        expected = [[str(tile), str(cell)] if tile else [str(cell)] for cell, tile in enumerate(tiles)]
        assert [picture.get_texts_in(box) for box in picture.get_cells(heading, 9)] == expected
    matrix_left = picture.find_text("cell 0").right
    highlighted = [box for box in picture.boxes if box.value == CURRENT.fill_color and box.left > matrix_left]
    assert sum(int(picture.get_texts_in(box)[0]) for box in highlighted) == h


def test_large_board_shows_each_lookup_in_its_cell():
    board, goal = ng.random_walk(90, seed=1, shape=(5, 5)), (*range(1, 25), 0)
    picture = Picture(ng.plot_evaluation(board))
    distances = [
        int(picture.get_texts_in(box)[0]) for box in picture.get_cells("distance to the goal position", 25)
    ]
    goal_cells = [goal.index(tile) for tile in board]
    assert distances == [
        abs(cell // 5 - goal_cell // 5) + abs(cell % 5 - goal_cell % 5)
        for cell, goal_cell in enumerate(goal_cells)
    ]
    assert picture.title.endswith(f"h(n) = {oracle.compute_manhattan(board, goal, 5, blank=True)}")


@pytest.mark.parametrize("shape", [(2, 2), (2, 8), (3, 3), (4, 4), (5, 5), (10, 2), (10, 10)])
@pytest.mark.parametrize("plot", [ng.plot_expansion, ng.plot_evaluation])
def test_matrices_are_legible_in_any_shape(plot, shape):
    assert_legible(plot(ng.random_walk(60, seed=3, shape=shape)))


FIGURES = {
    "expansion": lambda: ng.plot_expansion(RING),
    "evaluation": lambda: ng.plot_evaluation(TEXTBOOK),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", FIGURES)
def test_figure_is_legible(name, language):
    ng.set_language(language)
    assert_legible(FIGURES[name]())
