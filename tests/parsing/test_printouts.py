"""Tests of separating a trace from the boards that are printed around it."""

from itertools import product

import pytest
from board_layouts import (
    GOAL,
    PATH,
    START,
    TRACE,
    format_grid,
    format_steps,
    join_side_by_side,
    read_boards,
)

HEADERS = [
    "Start:\n{s}\nGoal:\n{g}\n\n",
    "Goal state\n{g}\n\nInitial state\n{s}\n\nSearching...\n",
    "Target: \n{g}\n",
    "初始状态：\n{s}\n目标状态：\n{g}\n搜索过程：\n",
    "Enter the puzzle:\n{s}\nCLOSED:\n",
    "{s}\n\n{g}\n\n",
    "start\n{s}\n\n",
    "Solving\n{s}\nwith A*\n",
]
FOOTERS = [
    "\n\nSolution path:\n{p}",
    "\nGoal found!\n{g}",
    "\n找到目标！\n解路径如下：\n{p}\n共5步",
    "\n\n{p}",
    "\nTracing back:\n{back}",
    "\nSolved:\n{g}\nPath:\n{p}\nMoves: U U L D R",
    "\nThe moves lead through\n{moved}",
    "\npath_cost: 5\nnodes_expanded: 6\nrunning_time: 0.00188088",
]


@pytest.mark.parametrize("format_board", [str, format_grid])
def test_preamble_and_path_are_not_steps(format_board):
    parts = {"s": format_board(START), "g": format_board(GOAL), "p": "\n".join(map(format_board, PATH))}
    parts |= {
        "back": "\n".join(map(format_board, PATH[::-1])),
        "moved": "\n".join(map(format_board, PATH[1:])),
    }
    for header, template, footer in product(["", *HEADERS], ["{b}", "Step {n}\n{b}"], ["", *FOOTERS]):
        text = (
            header.format(**parts) + format_steps(template, map(format_board, TRACE)) + footer.format(**parts)
        )
        assert read_boards(text) == TRACE, text


def test_unrepeated_start_is_the_first_step():
    assert read_boards(f"Start: {START}\nGoal: {GOAL}\n" + "\n".join(TRACE[1:])) == TRACE
    assert read_boards("Start: " + "\n".join(TRACE[:-1]) + f"\nGoal: {GOAL}") == TRACE
    assert (
        read_boards(
            "start       goal\n"
            + join_side_by_side([format_grid(START), format_grid(GOAL)], " " * 7)
            + "\n\n"
            + "\n".join(map(format_grid, TRACE))
        )
        == TRACE
    )
    assert read_boards("Path: " + " ".join(PATH) + "\nCLOSED: " + " ".join(TRACE)) == TRACE


@pytest.mark.parametrize(
    "boards",
    [
        [*TRACE, START],
        [*TRACE, GOAL],
        [*TRACE, "123/840/765"],
        [*TRACE, *TRACE],
        [*TRACE[:3], *TRACE],
        [*TRACE[:3], *PATH],
        [START, GOAL, *TRACE[1:]],
        [GOAL, *TRACE[1:]],
        ["283/164/075", *TRACE],
        TRACE[::-1],
        TRACE[1:],
        [START, GOAL],
    ],
)
@pytest.mark.parametrize("template", ["{}, ", "{}\n", "Closed {}\n", "on the path: {}\n"])
def test_wrong_trace_is_not_trimmed(boards, template):
    assert read_boards("".join(map(template.format, boards))) == boards
    assert read_boards(boards) == boards


def test_path_does_not_complete_an_unfinished_trace():
    assert read_boards("\n".join(TRACE[:3]) + "\nPath:\n" + "\n".join(PATH)) == TRACE[:3]
    assert read_boards(f"Start {START}\nGoal {GOAL}\nPath:\n" + "\n".join(PATH)) == PATH
