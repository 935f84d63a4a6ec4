"""The optimal cost of every board, from one breadth-first search that starts at the goal."""

from bisect import bisect_left
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from ninegrid.problems.puzzle.moves import MAX_TABULATED_CELLS, Shape, expansion_rows
from ninegrid.utils.i18n import _

type IntArray = NDArray[np.int64]


def pack_board(board: bytes) -> int:
    """Encode a board with one hexadecimal digit per cell: 283/164/705 is 0x283164705."""
    return int(board.hex()[1::2], 16)


def get_digit_shifts(cell_count: int) -> IntArray:
    return 4 * np.arange(cell_count - 1, -1, -1)


def expand_packed(boards: IntArray, shape: Shape) -> tuple[IntArray, IntArray]:
    """Apply every move to every packed board. Return the parents' indexes and the packed children."""
    matrix = np.array(expansion_rows(shape))
    shifts = get_digit_shifts(len(matrix))
    blank = sum(cell * (boards >> shift & 15 == 0) for cell, shift in enumerate(shifts))
    parent, column = np.nonzero(matrix[blank] < len(matrix))
    blank, boards = np.take(blank, parent), boards[parent]
    source = shifts[matrix[blank, column]]
    tile = boards >> source & 15
    return parent, boards - (tile << source) + (tile << shifts[blank])


@lru_cache(maxsize=16)
def compute_depths(goal: bytes, shape: Shape) -> tuple[IntArray, IntArray]:
    """Return the packed boards that reach the goal, in ascending order, and the depth of each."""
    layers = [np.array([], np.int64), np.array([pack_board(goal)])]
    while len(layers[-1]):
        reached = np.sort(expand_packed(layers[-1], shape)[1])
        reached = reached[np.diff(reached, prepend=0) > 0]
        # A move changes the depth by exactly 1, so duplicates can occur only in the previous layer.
        layers.append(np.setdiff1d(reached, layers[-2], assume_unique=True))
    boards = np.concatenate(layers)
    depths = np.repeat(np.arange(len(layers)) - 1, [len(layer) for layer in layers])
    order = np.argsort(boards, kind="stable")
    return boards[order], depths[order]


class StateSpace:
    """All the boards that reach one goal.

    Relabelling the tiles changes no distance, so goals with the same blank cell share one table.
    """

    def __init__(self, goal: bytes, shape: Shape) -> None:
        if len(goal) > MAX_TABULATED_CELLS:
            message = _(
                "Optimal costs are tabulated for boards of up to 9 cells; this board has {n}. "
                'Solve a larger board with search(board, "idastar"), or generate one with random_walk().',
                n=len(goal),
            )
            raise ValueError(message)
        blank = goal.index(0)
        canonical_goal = bytes([*range(1, blank + 1), 0, *range(blank + 1, len(goal))])
        self.goal, self.shape = goal, shape
        self.to_canonical = bytes.maketrans(goal, canonical_goal)
        self.from_canonical = np.frombuffer(bytes.maketrans(canonical_goal, goal), np.uint8)
        self.packed, self.depths = compute_depths(canonical_goal, shape)

    @property
    def max_depth(self) -> int:
        return int(self.depths.max())

    def get_depth(self, board: bytes) -> int | None:
        packed = pack_board(board.translate(self.to_canonical))
        index = bisect_left(self.packed.data, packed)
        return int(self.depths[index]) if index < len(self.packed) and self.packed[index] == packed else None

    def get_boards(self, indexes: IntArray | slice = slice(None)) -> list[bytes]:
        """Return the boards at the given indexes of `depths`."""
        size = len(self.goal)
        tiles = self.from_canonical[self.packed[indexes, None] >> get_digit_shifts(size) & 15].tobytes()
        return [tiles[first : first + size] for first in range(0, len(tiles), size)]

    def sample(self, depth: int, count: int, rng: Random) -> list[bytes]:
        """Return `count` boards at an exact depth. None repeats until all at that depth have occurred."""
        layer = np.flatnonzero(self.depths == depth)
        shuffled = np.random.default_rng(rng.getrandbits(64)).permutation(layer)
        return self.get_boards(np.resize(shuffled, count))
