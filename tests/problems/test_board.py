import copy
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from locations import SUPPORT

from ninegrid import Board
from ninegrid.problems.puzzle.board import parse_goal

SPELLINGS = json.loads((SUPPORT / "spellings.json").read_text(encoding="utf-8"))
MESSAGE_FRAGMENTS = {  # For each reference cause that the error message phrases differently.
    "2 twice": "2 appears twice",
    "give shape": "give shape=",
    "rows of different lengths": "rows have different lengths",
}
GRID = np.array([[4, 1, 3], [7, 0, 6], [5, 2, 8]])
SHAPES = [(rows, width) for rows in range(2, 11) for width in range(2, 11)]


@pytest.mark.parametrize("case", SPELLINGS["accept"], ids=lambda case: ascii(case["input"]))
def test_reference_notations_are_accepted(case):
    assert Board(case["input"]).tiles == tuple(case["tiles"])


@pytest.mark.parametrize("case", SPELLINGS["refuse"], ids=lambda case: case["cause"])
def test_reference_errors_name_their_cause(case):
    with pytest.raises(ValueError) as error:
        Board(case["input"])
    for cause in case["cause"].split("; "):
        assert MESSAGE_FRAGMENTS.get(cause, cause) in str(error.value).lower()


@pytest.mark.parametrize(
    "value",
    [
        "413|706|528",
        "413-706-528",
        "413\\706\\528",
        "413/7 6/528",
        "413,\n7 6,\n528,",
        "4;1;3\n7;;6\n5;2;8",
        "4,1,3,\n7,0,6,\n5,2,8",
        "[4][1][3]\n[7][ ][6]\n[5][2][8]",
        "【4，1，3，7，0，6，5，2，8】。",
        "4 1 3\n7 – 6\n5 2 8",
        "4\n1\n3\n7\n-\n6\n5\n2\n8",
        "04 01 03\n07 00 06\n05 02 08",
        "╔═╦═╦═╗\n║4║1║3║\n╠═╬═╬═╣\n║7║ ║6║\n║5║2║8║\n╚═╩═╩═╝",
        "| 4 | 1 | 3 |\n|:-:|:-:|:-:|\n| 7 | | 6 |\n|5|2|8|",
        'Board("413/706/528")',
        str(GRID),
        repr(GRID),
        str(GRID * 1.0),
        [413, 706, 528],
        list("4137 6528"),
        GRID,
        GRID.ravel(),
        GRID * 1.0,
        GRID.astype("uint8"),
        GRID.astype(str),
        np.where(GRID, GRID, np.nan),
        np.int64(413706528),
        pd.DataFrame(GRID).replace(0, pd.NA),
        pd.Series(GRID.ravel()),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_separators_and_containers_give_the_same_board(value):
    board = Board(value)
    assert str(board) == "413/706/528"
    assert {type(tile) for tile in board} == {int}


def iter_layouts(board):
    """Yield the board as grids with and without borders, with the blank as 0 and as a gap."""
    width, size = board.shape[1], len(str(len(board) - 1))
    for blank in "0 ":
        rows = [[str(tile or blank).rjust(size) for tile in row] for row in board.rows]
        rule = "+" + ("-" * (size + 2) + "+") * width
        yield "\n".join(" ".join(row) for row in rows)
        yield "\r\n".join(",".join(row) for row in rows)
        yield "\n".join([rule] + [f"| {' | '.join(row)} |\n{rule}" for row in rows])
        yield "\n".join([rule] + [f"| {' '.join(row)} |" for row in rows] + [rule])
        yield ("\n" + "+".join("-" * width) + "\n").join("|".join(row) for row in rows)
        if size == 1:
            yield "\n".join(f"|{''.join(row)}|" for row in rows)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@settings(derandomize=True, deadline=None, max_examples=4)
@given(data=st.data())
def test_every_shape_is_parsed_in_every_layout(shape, data):
    tiles = data.draw(st.permutations(range(shape[0] * shape[1])))
    board = Board(tiles, shape=shape)
    assert (board.tiles, board.shape) == (tuple(tiles), shape)
    one_line = " | ".join(" ".join(map(str, row)) for row in board.rows)
    for value in [
        str(board),
        repr(board),
        board.rows,
        np.reshape(tiles, shape),
        one_line,
        *iter_layouts(board),
    ]:
        assert Board(value) == board, value


@pytest.mark.parametrize("blank", range(9))
def test_gap_is_the_blank_at_any_position(blank):
    board = Board([*range(1, blank + 1), 0, *range(blank + 1, 9)])
    assert {Board(text) for text in iter_layouts(board)} == {board}


def test_one_tile_per_line_is_accepted():
    assert Board("\n".join(map(str, range(16)))) == Board(range(16))


def test_leading_zero_is_restored_only_for_integers():
    assert str(Board(12345, shape=(2, 3))) == "012/345"
    with pytest.raises(ValueError, match="no blank"):
        Board("23145786")


@pytest.mark.parametrize(
    ("value", "shape", "cause"),
    [
        (range(121), None, "too large"),
        (range(10**12), None, "too large"),
        (np.zeros((2000, 2000)), None, "too large"),
        pytest.param("1 " * 10**6, None, "too large", id="long text"),
        (np.arange(22).reshape(2, 11), None, "2×2 to 10×10"),
        ("1230", (1, 4), "2×2 to 10×10"),
        ("123/405", (3, 2), "2×3, not 3×2"),
        ("413706528", (2, 2), "9 cells, not 2×2"),
        ("283164705 123804765", None, "2 boards"),
        ("|4 1 3|\n|7 0 6|\n|5 2|", None, "different lengths"),
        ("|4 1 3|\n|7 2 6|\n|5 8|", None, "Row 3 does not show"),
        ("start = 413706528", None, "not a board"),
        (b"413706528", None, "52 is not a tile"),
        ({0, 1, 2, 3}, None, "not a board"),
        (None, None, "not a board"),
        (float("nan"), None, "not a board"),
    ],
)
def test_invalid_board_is_rejected_with_its_cause(value, shape, cause):
    with pytest.raises(ValueError, match=cause):
        Board(value, shape)


@pytest.mark.parametrize("text", ["413/706/528", "12/34/05", "123/405"])
def test_copies_keep_the_shape(text):
    board = Board(text)
    assert str(pickle.loads(pickle.dumps(board))) == str(copy.deepcopy(board)) == text


def test_a_board_is_an_immutable_sequence():
    board = Board("123/405")
    assert board == (1, 2, 3, 4, 0, 5) and board in {board.tiles}
    assert board != Board("12/34/05")
    assert not (board != np.array(board)).any()
    with pytest.raises(TypeError):
        board[0] = 2
    with pytest.raises(AttributeError):
        board.shape = (3, 2)


def test_only_a_tile_beside_the_blank_slides():
    assert Board(GRID).slide(1) == Board("403/716/528")
    with pytest.raises(ValueError, match="not adjacent to the blank"):
        Board(GRID).slide(0)


def test_the_goal_takes_the_shape_of_the_start():
    assert str(parse_goal(None, (2, 3))) == str(parse_goal("123450", (2, 3))) == "123/450"
    with pytest.raises(ValueError, match=r"Goal: .*3×3, not 2×3"):
        parse_goal("123/456/780", (2, 3))
