"""Tests of paths that are given as sequences of boards."""

import numpy as np
import pytest
from board_layouts import (
    GOAL,
    GRID_FORMATS,
    INLINE_FORMATS,
    PATH,
    START,
    TRACE,
    format_grid,
    format_steps,
)

import ninegrid as ng


@pytest.mark.parametrize("notation", [*INLINE_FORMATS.values(), *GRID_FORMATS.values()])
def test_path_is_accepted_as_boards(notation):
    boards = list(map(notation, PATH))
    texts = [
        "\n".join(boards),
        "\n\n".join(boards[1:]),
        "Minimum number of moves = 5\n" + format_steps("Move {i}: Up\n{b}\n", boards),
    ]
    texts.append(
        f"Goal:\n{boards[-1]}\nStart:\n{boards[0]}\n\n"
        + format_steps("Step {i}\n{b}", boards)
        + "\nMoves: UULDR"
    )
    for answer in [*texts, boards]:
        assert ng.check_moves(START, answer, GOAL).shortest, answer


def test_run_path_is_accepted():
    run = ng.search(START, goal=GOAL)
    for answer in [
        run.path,
        str(run.path),
        np.array(run.path),
        [board.rows for board in run.path],
        [int(b.replace("/", "")) for b in PATH],
    ]:
        assert ng.check_moves(START, answer, GOAL).shortest


def test_path_is_found_below_other_boards():
    for text in [
        "\n".join(TRACE) + "\nPath:\n" + "\n".join(PATH),
        f"Start:\n{format_grid(START)}\nGoal:\n{format_grid(GOAL)}\nMoves: U U L D R",
        f"{START} -> {GOAL}: UULDR",
        f"初始状态：{START}\n移动序列：6 8 2 1 8",
    ]:
        assert ng.check_moves(START, text, GOAL).shortest, text
    assert ng.check_moves(START, f"start {START} goal {GOAL} moves UULD", GOAL).status == "unfinished"


@pytest.mark.parametrize(
    ("boards", "status", "step", "fragment"),
    [
        (TRACE, "wrong", 3, "203/184/765 is not one move from 283/014/765"),
        ([START, GOAL], "wrong", 1, "not one move from"),
        ([GOAL], "wrong", 1, "not one move from"),
        (PATH[::-1], "wrong", 1, "from the goal to the start"),
        (PATH[:-1], "unfinished", 5, "unfinished"),
        ([START], "unfinished", 1, "unfinished"),
    ],
)
def test_invalid_board_sequence_gets_a_verdict(boards, status, step, fragment):
    for answer in [boards, "\n\n".join(map(format_grid, boards)), [ng.Board(board) for board in boards]]:
        verdict = ng.check_moves(START, answer, GOAL)
        assert (verdict.status, verdict.step) == (status, step) and fragment in verdict.message


def test_malformed_board_in_path_is_rejected():
    with pytest.raises(ValueError, match=r"Step 3 cannot be read.*6 appears twice"):
        ng.check_moves(START, " ".join(PATH).replace("203/184/765", "203/184/766"), GOAL)


def test_moves_with_invalid_board_sequence_are_rejected():
    with pytest.raises(ValueError, match="both moves and boards"):
        ng.check_moves(START, "\n".join([*TRACE, "UULDR"]), GOAL)
