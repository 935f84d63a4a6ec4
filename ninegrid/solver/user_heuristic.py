"""A user's heuristic for the puzzle, as a validated function of a board's bytes."""

from collections.abc import Callable
from operator import ne
from random import Random
from reprlib import repr as abbreviate
lazy from inspect import signature

from ninegrid.execution.errors import UserCodeError, format_exception
from ninegrid.problems.puzzle.board import Board, BoardLike, parse_start_and_goal
from ninegrid.problems.puzzle.heuristics import HEURISTICS, Heuristic, build_heuristic
from ninegrid.problems.puzzle.moves import random_walk
from ninegrid.solver.options import HeuristicLike
from ninegrid.utils.delegation import report_call
from ninegrid.utils.i18n import _, join_sentences
from ninegrid.utils.validation import is_finite, normalize_number, validate_choice
lazy from ninegrid.solver import board_hints

MAX_FAST_VALUE = 10**9  # a smaller int needs no further validation
SAMPLE_DRAW_COUNT = 100
MIN_DIFFERING_CELLS = 3  # the blank and two tiles, so that a count of misplaced tiles exceeds 1


def can_call_with(function: Callable[..., object], argument_count: int) -> bool:
    try:
        signature(function).bind(*range(argument_count))
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature
        pass
    return True


def needs_goal_argument(h: Callable[..., object]) -> bool:
    return can_call_with(h, 2) or not can_call_with(h, 1)


class UserHeuristic:
    """Calls h(board) or h(board, goal). Each error names the board and the cause."""

    def __init__(self, h: Callable[..., object], goal: Board) -> None:
        self.h, self.goal, self.shape = h, goal, goal.shape
        self.extra_arguments = [goal] if needs_goal_argument(h) else []
        self.is_comparison_checked = False

    def __call__(self, tiles: bytes) -> float:
        board = Board.create_unchecked(tiles, self.shape)
        try:
            value = self.h(board, *self.extra_arguments)
        except Exception as error:
            lines = [_("h failed on {board}.", board=board), format_exception(error), *self.find_hints()]
            raise UserCodeError("\n".join(lines)) from None
        h = value if type(value) is int and 0 <= value < MAX_FAST_VALUE else self.validate(value, board)
        if h <= 1 and not self.is_comparison_checked:
            self.check_comparison(board, h)
        return h

    def validate(self, value: object, board: Board) -> float:
        if is_finite(value) and value >= 0:
            return normalize_number(value)
        message = _(
            "h returned {value} for {board}. It must return a finite number, 0 or more.",
            value=abbreviate(value),
            board=board,
        )
        raise UserCodeError(message)

    def find_hints(self) -> list[str]:
        goal = bytes(self.goal)
        samples = [random_walk(goal, self.shape, SAMPLE_DRAW_COUNT, Random(seed)) for seed in range(3)]
        boards = [Board.create_unchecked(tiles, self.shape) for tiles in samples if tiles != goal]
        calls = [[board, *self.extra_arguments] for board in boards]
        return board_hints.find_exception_hint(self.h, calls) if calls else []

    def check_comparison(self, board: Board, value: float) -> None:
        """Detect np.sum(board != goal), which is 1 however many tiles differ."""
        if sum(map(ne, board, self.goal)) >= MIN_DIFFERING_CELLS:
            self.is_comparison_checked = True
            if board_hints.uses_scalar_comparison(self.h, [board, *self.extra_arguments], value):
                result = _("h returned {h} for {board}.", h=value, board=board)
                self.report_scalar_comparison(join_sentences(result, _(board_hints.SCALAR_COMPARISON_HINT)))

    def report_scalar_comparison(self, message: str) -> None:
        raise UserCodeError(message)


def prepare_heuristic(h: HeuristicLike, goal: Board) -> Heuristic:
    """Return a named heuristic or a user's function as a function of a board's bytes."""
    if callable(h):
        return UserHeuristic(h, goal)
    report_call(validate_choice("h", h, HEURISTICS))
    return build_heuristic(h, bytes(goal), goal.shape)


def score(board: BoardLike, h: HeuristicLike = "manhattan", goal: BoardLike | None = None) -> float:
    """Evaluate a heuristic on one board.

    Args:
        board: The board.
        h: The name of a heuristic, or a function h(board) or h(board, goal).
        goal: The goal board. The default has the tiles in order and the blank last.

    Returns:
        The value h(board).

    Raises:
        ValueError: If an argument is invalid, or `h` fails.

    Examples:
        >>> ng.score("283/164/705", "misplaced", goal="123/804/765")
        4
    """
    report_call("score")
    start, goal = parse_start_and_goal(board, goal)
    return prepare_heuristic(h, goal)(bytes(start))
