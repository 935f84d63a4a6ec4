"""The rules of the puzzle: the two matrices, solvability, and the lab's scramble.

In this module a board is `bytes`: its tiles in row-major order, with 0 for the blank.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, product
from random import Random

type Shape = tuple[int, int]  # rows, columns

DIRECTIONS = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0)}  # of the blank
MAX_TABULATED_CELLS = 9  # of a board whose whole state space is stored

# board.translate(SWAP[tile]) is the board with that tile and the blank exchanged.
SWAP = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(100)]


def slide(board: bytes, cell: int) -> bytes:
    """Return the board after the tile in `cell` has moved into the blank."""
    return board.translate(SWAP[board[cell]])


def format_boards(boards: Iterable[Sequence[int]], shape: Shape) -> list[str]:
    """Format boards as 023/145/786, which a spreadsheet keeps as text."""
    row_count, width = shape
    separator = "" if row_count * width <= 10 else " "
    row_pattern = separator.join(["%d"] * width)
    pattern = "/".join([row_pattern] * row_count)
    return [pattern % tuple(board) for board in boards]


@cache
def evaluation_rows(shape: Shape) -> list[list[int]]:
    """The evaluation matrix: entry (i, j) is the distance from cell i to cell j."""
    row_count, column_count = shape
    cells = list(product(range(row_count), range(column_count)))
    return [[abs(r1 - r2) + abs(c1 - c2) for r2, c2 in cells] for r1, c1 in cells]


@cache
def expansion_rows(shape: Shape) -> list[list[int]]:
    """The expansion matrix: row i lists the cells adjacent to cell i."""
    distance = evaluation_rows(shape)
    cell_count = len(distance)
    matrix = []
    for i in range(cell_count):
        adjacent = [j for j in range(cell_count) if distance[i][j] == 1]
        padding = [cell_count] * (4 - len(adjacent))
        matrix.append(adjacent + padding)
    return matrix


def get_direction(blank: int, cell: int, shape: Shape) -> str:
    """Return the letter for the move of the blank to an adjacent cell."""
    _row_count, width = shape
    return {-width: "U", -1: "L", 1: "R", width: "D"}[cell - blank]


@cache
def get_neighbors(shape: Shape, order: str = "ULRD") -> list[dict[str, int]]:
    """Return the expansion matrix without padding: {move: cell} for each cell, in `order`."""
    matrix = expansion_rows(shape)
    rows = []
    for blank, row in enumerate(matrix):
        moves = {get_direction(blank, cell, shape): cell for cell in row if cell < len(matrix)}
        rows.append({move: moves[move] for move in order if move in moves})
    return rows


def children(board: bytes, shape: Shape, order: str) -> list[bytes]:
    """Return the boards one move away, from the blank's row of the matrix."""
    row = get_neighbors(shape, order)[board.index(0)]
    return [slide(board, cell) for cell in row.values()]


@cache
def get_symmetries(shape: Shape) -> list[list[int]]:
    """Return the rotations and reflections of the grid, each as the new index of every cell."""
    row_count, width = shape
    flips = product([range(row_count), range(row_count)[::-1]], [range(width), range(width)[::-1]])
    images = [list(product(rows, columns)) for rows, columns in flips]
    if row_count == width:
        images += [[(column, row) for row, column in image] for image in images]
    return [[row * width + column for row, column in image] for image in images]


def inversions(board: Sequence[int]) -> int:
    """Count the pairs of tiles in which the larger comes first, in row-major order."""
    tiles = [tile for tile in board if tile != 0]
    return sum(first > second for first, second in combinations(tiles, 2))


def parity(board: Sequence[int], width: int) -> int:
    """Return 0 or 1. No move changes this value."""
    if width % 2 == 1:
        return inversions(board) % 2
    # On an even width, a vertical move changes the parity of both terms.
    blank_row = board.index(0) // width
    return (inversions(board) + blank_row) % 2


def solvable(board: Sequence[int], goal: Sequence[int], width: int) -> bool:
    """Return whether the board can reach the goal."""
    return parity(board, width) == parity(goal, width)


def random_walk(goal: bytes, shape: Shape, draws: int, rng: Random) -> bytes:
    """The lab's scramble. Each draw selects one of the four entries in the blank's row."""
    matrix = expansion_rows(shape)
    board = goal
    for _draw in range(draws):
        cell = rng.choice(matrix[board.index(0)])
        if cell < len(board):  # A padding entry moves nothing.
            board = slide(board, cell)
    return board
