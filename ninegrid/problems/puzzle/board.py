"""The public state type of the puzzle, and the functions of a single board."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, islice
from math import isnan
from numbers import Integral

from ninegrid.problems.puzzle import moves
from ninegrid.problems.puzzle.board_parser import parse_board, validate_shape
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.utils.delegation import report_call
from ninegrid.utils.html_cards import render_board_html
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import collect_limited
lazy from ninegrid.problems.puzzle.state_space import StateSpace

type BoardLike = str | int | Iterable[object]  # a Board, text, a number, or flat or nested tiles

MAX_BOARD_COUNT = 200_000  # in one argument: more than can reach a 3×3 goal
MAX_CELL_COUNT = 100


class Board(tuple[int, ...]):
    """An immutable board: the tiles in row-major order, with 0 for the blank.

    Args:
        tiles: Text such as "283/164/705", a number, or flat or nested tiles.
        shape: (rows, columns), if the tiles do not determine it.

    Raises:
        ValueError: If `tiles` is not a board from 2×2 to 10×10.

    Examples:
        >>> ng.Board("2 8 3 1 6 4 7 _ 5").slide(4)
        Board("283/104/765")
    """

    _shape: Shape = (3, 3)  # only other shapes are stored per instance, which halves the size of a 3×3 board

    def __new__(cls, tiles: object, shape: Shape | None = None) -> Board:
        shape = None if shape is None else validate_shape(shape)
        if not isinstance(tiles, Board):
            return cls.create_unchecked(*parse_board(tiles, shape))
        return tiles if shape in (None, tiles.shape) else cls(tiles.rows, shape)

    @classmethod
    def create_unchecked(cls, tiles: Iterable[int], shape: Shape) -> Board:
        """Create a board from tiles that are known to be valid."""
        board = tuple.__new__(cls, tiles)
        if shape != cls._shape:
            board._shape = shape
        return board

    @property
    def shape(self) -> Shape:
        return self._shape

    @property
    def tiles(self) -> tuple[int, ...]:
        return tuple(self)

    @property
    def rows(self) -> list[tuple[int, ...]]:
        width = self.shape[1]
        return [self[i : i + width] for i in range(0, len(self), width)]

    @property
    def blank(self) -> int:
        """The index of the blank's cell."""
        return self.index(0)

    def slide(self, cell: int) -> Board:
        """Return the board after the tile in `cell` has moved into the blank."""
        if cell not in moves.get_neighbors(self.shape)[self.blank].values():
            cell = int(cell) if isinstance(cell, Integral) else cell  # 9 instead of np.int64(9)
            raise ValueError(
                _("Cell {cell!r} is not adjacent to the blank in {board}.", cell=cell, board=self)
            )
        return Board.create_unchecked(moves.slide(bytes(self), int(cell)), self.shape)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Board) and self._shape != other._shape:
            return False
        return tuple.__eq__(self, other)

    __ne__ = object.__ne__  # negates __eq__, which tuple.__ne__ does not call
    __hash__ = tuple.__hash__

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self.rows,)

    def __str__(self) -> str:
        return moves.format_boards([self], self.shape)[0]

    def __repr__(self) -> str:
        return f'Board("{self}")'

    def _repr_html_(self) -> str:
        return render_board_html(self.rows)


def parse_goal(goal: object, shape: Shape | None = None) -> Board:
    """Parse a goal of the given shape. The default has the tiles in order and the blank last."""
    if goal is None or (isinstance(goal, float) and isnan(goal)):  # pandas converts None to NaN
        row_count, width = (3, 3) if shape is None else validate_shape(shape)
        return Board.create_unchecked([*range(1, row_count * width), 0], (row_count, width))
    try:
        return Board(goal, shape)
    except ValueError as error:
        raise ValueError(_("Goal: {error}", error=error)) from None


def parse_start_and_goal(start: object, goal: object) -> tuple[Board, Board]:
    board = Board(start)
    return board, parse_goal(goal, board.shape)


def list_boards(boards: object, max_count: int = MAX_BOARD_COUNT) -> list[object]:
    """Return one board or several as a list. Several never parse as one, since tiles would repeat."""
    if isinstance(boards, str | Board) or not isinstance(boards, Iterable):
        return [boards]
    remaining = iter(boards)
    prefix = list(islice(remaining, MAX_CELL_COUNT + 1))
    try:
        return [Board(prefix)]
    except ValueError:
        return collect_limited(max_count, chain(prefix, remaining), "boards")


@lru_cache(maxsize=16)
def get_state_space(goal: Board) -> StateSpace:
    return StateSpace(bytes(goal), goal.shape)


def inversions(board: BoardLike) -> int:
    """Count the pairs of tiles in which the larger comes first, in row-major order.

    Args:
        board: The board. Its blank is not counted.

    Returns:
        The number of inversions.

    Raises:
        ValueError: If `board` is invalid.

    Examples:
        >>> ng.inversions("283/164/705")
        11
    """
    return moves.inversions(Board(board))


def solvable(board: BoardLike, goal: BoardLike | None = None) -> bool:
    """Test by parity whether a board can reach the goal.

    Args:
        board: The start board.
        goal: The goal board. The default has the tiles in order and the blank last.

    Returns:
        True if a solution exists.

    Raises:
        ValueError: If a board is invalid, or the shapes differ.

    Examples:
        >>> ng.solvable("283/164/705"), ng.solvable("283/164/705", "123/804/765")
        (False, True)
    """
    start, goal = parse_start_and_goal(board, goal)
    return moves.solvable(start, goal, start.shape[1])


def depth(board: BoardLike, goal: BoardLike | None = None) -> int:
    """Look up the optimal cost h* of a board.

    Args:
        board: A board of at most nine cells.
        goal: The goal board. The default has the tiles in order and the blank last.

    Returns:
        The length of a shortest solution.

    Raises:
        ValueError: If a board is invalid or too large, or there is no solution.

    Examples:
        >>> ng.depth("867/254/301")
        31
    """
    report_call("depth")
    start, goal = parse_start_and_goal(board, goal)
    length = get_state_space(goal).get_depth(bytes(start))
    if length is None:
        message = _(
            "{start} cannot reach {goal}: their parity differs. Check the goal.", start=start, goal=goal
        )
        raise ValueError(message)
    return length
