"""Hints for a function that was written for another representation of a board than Board.

The function is called with each other representation. A hint is given only if one of them works.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from types import CodeType

lazy import numpy as np

from ninegrid.execution.errors import UserCodeError
from ninegrid.execution.monitor import LimitMonitor
from ninegrid.problems.puzzle.board import Board
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.validation import is_finite

type BoardConverter = Callable[[Board], object]
type UserFunction = Callable[..., object]
type Calls = Sequence[Sequence[object]]  # the arguments of each call

TIMEOUT_SECONDS = 0.5  # for each representation

LIST_HINT = N_("The function works on a list. A Board is immutable: list(board) makes a mutable copy.")
ROWS_HINT = N_(
    "The function works on nested lists. A Board is flat, like a tuple of nine numbers: "
    "board.rows gives its rows, so board.rows[r][c] is a tile."
)
ARRAY_HINT = N_(
    "The function works on a NumPy array. A Board is a tuple, and two Boards compare as one bool: "
    "use np.array(board), or np.array(board.rows) for two dimensions."
)
STRING_HINT = N_(
    "The function works on a string. A Board's tiles are numbers, and its blank is 0, not '0': "
    "''.join(map(str, board)) makes a string, and board.rows gives the rows."
)
SCALAR_COMPARISON_HINT = N_(
    "The function compares whole Boards, and two Boards compare as one bool, not tile by tile. "
    "Convert them first: np.array(board) and np.array(goal)."
)


def convert_to_string(board: Board) -> str:
    return "".join(map(str, board))


REPRESENTATIONS: list[tuple[BoardConverter, str]] = [
    (list, LIST_HINT),
    (lambda board: [list(row) for row in board.rows], ROWS_HINT),
    (lambda board: np.array(board), ARRAY_HINT),
    (lambda board: np.array(board.rows), ARRAY_HINT),
    (convert_to_string, STRING_HINT),
]


def call_with_converter(convert: BoardConverter, function: UserFunction, calls: Calls) -> list[object]:
    """Return the results with every Board converted, or [] if a call fails."""
    converted = [
        [convert(each) if isinstance(each, Board) else copy(each) for each in call] for call in calls
    ]
    with suppress(UserCodeError):
        return LimitMonitor(timeout=TIMEOUT_SECONDS).run(lambda: [function(*call) for call in converted])
    return []


def find_result_hint(
    function: UserFunction, calls: Calls, are_correct: Callable[[list[object]], bool]
) -> list[str]:
    """Return the hint for the first representation, if any, on which the results are correct."""
    for convert, hint in REPRESENTATIONS:
        results = call_with_converter(convert, function, calls)
        if results and are_correct(results):
            return [_(hint)]
    return []


def find_exception_hint(function: UserFunction, calls: Calls) -> list[str]:
    """A function that works on some Boards was written for Boards, so it gets no hint."""
    if any(call_with_converter(Board, function, [call]) for call in calls):
        return []
    return find_result_hint(function, calls, lambda results: True)


def find_overestimate_hint(h: UserFunction, boards: Sequence[Board], depth: int) -> list[str]:
    """Detect a test such as `tile != "0"`, which raises nothing on a Board but counts the blank."""
    code = getattr(h, "__code__", None)
    if code and contains_constant(code, "0"):
        results = call_with_converter(convert_to_string, h, [boards])
        if any(is_finite(result) and result <= depth for result in results):
            return [_(STRING_HINT)]
    return []


def contains_constant(code: CodeType, value: str) -> bool:
    nested = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return value in code.co_consts or any(contains_constant(each, value) for each in nested)


def uses_scalar_comparison(h: UserFunction, boards: Sequence[Board], value: float) -> bool:
    """Return whether h compares whole Boards, and would return more than `value` for arrays."""
    comparisons = []

    class InstrumentedBoard(Board):
        def __eq__(self, other: object) -> bool:
            comparisons.append(other)
            return super().__eq__(other)

        __hash__ = Board.__hash__

    with suppress(Exception):
        h(*[InstrumentedBoard.create_unchecked(board, board.shape) for board in boards])
        results = call_with_converter(np.array, h, [boards]) if comparisons else []
        return any(is_finite(result) and result > value for result in results)
    return False
