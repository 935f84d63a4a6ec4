"""The puzzle's matrices and state space as DataFrames."""

import numpy as np
import pandas as pd

from ninegrid.problems.puzzle.board import BoardLike, get_state_space, parse_goal
from ninegrid.problems.puzzle.board_parser import validate_shape
from ninegrid.problems.puzzle.moves import Shape, evaluation_rows, expansion_rows, format_boards
from ninegrid.utils.delegation import report_call


def expansion_matrix(shape: Shape = (3, 3)) -> pd.DataFrame:
    """Build the expansion matrix.

    Args:
        shape: (rows, columns) of the board.

    Returns:
        A table whose row i lists the cells adjacent to cell i, padded with the number of cells.

    Raises:
        ValueError: If `shape` is invalid.

    Examples:
        >>> ng.expansion_matrix().loc[0].tolist()
        [1, 3, 9, 9]
    """
    return pd.DataFrame(expansion_rows(validate_shape(shape))).rename_axis(index="cell", columns="slot")


def evaluation_matrix(shape: Shape = (3, 3)) -> pd.DataFrame:
    """Build the evaluation matrix.

    Args:
        shape: (rows, columns) of the board.

    Returns:
        A table whose entry (i, j) is the Manhattan distance between cells i and j.

    Raises:
        ValueError: If `shape` is invalid.

    Examples:
        >>> ng.evaluation_matrix().loc[0].tolist()
        [0, 1, 2, 1, 2, 3, 2, 3, 4]
    """
    return pd.DataFrame(evaluation_rows(validate_shape(shape))).rename_axis(index="cell", columns="goal cell")


def all_boards(goal: BoardLike | None = None) -> pd.DataFrame:
    """List the state space of a goal.

    Args:
        goal: The goal board, of at most nine cells.

    Returns:
        A table of every solvable `board` with its optimal cost `depth`, in order of depth.

    Raises:
        ValueError: If `goal` is invalid or too large.

    Examples:
        >>> len(ng.all_boards("12/30"))
        12
    """
    report_call("all_boards")
    space = get_state_space(parse_goal(goal))
    order = np.argsort(space.depths, kind="stable")
    boards = format_boards(space.get_boards(order), space.shape)
    return pd.DataFrame({"board": boards, "depth": space.depths[order]})
