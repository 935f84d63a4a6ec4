"""The heuristics of the puzzle. Each builder takes a goal and returns the function h(board)."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from operator import getitem
from typing import NamedTuple

from ninegrid.problems.puzzle.moves import Shape, evaluation_rows
from ninegrid.utils.i18n import N_
lazy from ninegrid.problems.puzzle.pattern_database import PatternDatabase
lazy from ninegrid.problems.puzzle.state_space import StateSpace

type Heuristic = Callable[[bytes], float]

UNSOLVABLE_H = 99  # an infinite h would leave OPEN unordered


class CostTable:
    """A heuristic that sums costs[cell][tile] over the cells of the board."""

    def __init__(self, costs: list[list[int]]) -> None:
        self.costs = costs

    def __call__(self, board: bytes) -> int:
        return sum(map(getitem, self.costs, board))

    def get_deltas(self, blank: int, cell: int) -> list[int]:
        """Return, for each tile, the change in h if it moves from `cell` into the blank."""
        old, new = self.costs[cell], self.costs[blank]
        blank_delta = old[0] - new[0]  # The blank moves in the opposite direction.
        return [new[tile] - old[tile] + blank_delta for tile in range(len(new))]


def from_distance(
    goal: bytes, shape: Shape, tile_cost: Callable[[int], int], count_blank: bool = False
) -> CostTable:
    """Give each tile a cost that depends on its distance from its goal position."""
    goal_cells = [goal.index(tile) for tile in range(len(goal))]
    costs = []
    for distance in evaluation_rows(shape):  # One row for each cell.
        row = [tile_cost(distance[cell]) for cell in goal_cells]
        if not count_blank:
            row[0] = 0
        costs.append(row)
    return CostTable(costs)


def build_manhattan(goal: bytes, shape: Shape) -> Heuristic:
    return from_distance(goal, shape, lambda distance: distance)


def linear_conflict(goal: bytes, shape: Shape) -> Heuristic:
    """Manhattan distance, plus 2 for each tile that must leave its goal row or column."""
    manhattan = build_manhattan(goal, shape)
    _row_count, width = shape
    rows = [slice(first, first + width) for first in range(0, len(goal), width)]
    columns = [slice(first, None, width) for first in range(width)]
    lines = [(line, goal[line]) for line in rows + columns]

    def h(board: bytes) -> float:
        conflicts = sum([must_leave(board[line], goal_line) for line, goal_line in lines])
        return manhattan(board) + 2 * conflicts

    return h


@lru_cache(maxsize=1 << 16)
def must_leave(line: bytes, goal_line: bytes) -> int:
    """Of the tiles that belong in this line, the largest subset in goal order can stay."""
    indexes = [goal_line.index(tile) for tile in line if tile != 0 and tile in goal_line]
    for size in range(len(indexes), 0, -1):
        for subset in combinations(indexes, size):
            if list(subset) == sorted(subset):
                return len(indexes) - size
    return 0


def build_perfect(goal: bytes, shape: Shape) -> Heuristic:
    """The optimal cost h*, from the table of all boards."""
    space = StateSpace(goal, shape)

    def h(board: bytes) -> float:
        depth = space.get_depth(board)
        return UNSOLVABLE_H if depth is None else depth

    return h


class HeuristicEntry(NamedTuple):
    build: Callable[[bytes, Shape], Heuristic]
    title: str = ""  # the display name
    definition: str = ""  # the sentence that a worksheet prints
    is_lookup: bool = False  # it needs a precomputed table, so a worksheet cannot use it


HEURISTICS = {
    "zero": HeuristicEntry(
        lambda goal, shape: from_distance(goal, shape, lambda distance: 0),
        N_("zero"),
        N_("h(n) is 0 for every board."),
    ),
    "misplaced": HeuristicEntry(
        lambda goal, shape: from_distance(goal, shape, lambda distance: min(distance, 1)),
        N_("misplaced tiles"),
        N_("h(n) (misplaced) is the number of tiles that are not in their goal position, without the blank."),
    ),
    "manhattan": HeuristicEntry(
        build_manhattan,
        N_("Manhattan distance"),
        N_(
            "h(n) (manhattan) is the sum of the row and column distances of each tile from its goal "
            "position, without the blank."
        ),
    ),
    "manhattan+blank": HeuristicEntry(
        lambda goal, shape: from_distance(goal, shape, lambda distance: distance, count_blank=True),
        N_("Manhattan distance with the blank"),
        N_(
            "h(n) (manhattan+blank) is the sum of the row and column distances of each tile, and of the "
            "blank, from its goal position."
        ),
    ),
    "linear_conflict": HeuristicEntry(
        linear_conflict,
        N_("linear conflict"),
        N_(
            "h(n) (linear_conflict) is the Manhattan distance without the blank, plus 2 for each tile that "
            "must leave its goal row or column so that the other tiles in it can pass."
        ),
    ),
    "pattern": HeuristicEntry(
        lambda goal, shape: PatternDatabase(goal, shape), N_("pattern database"), is_lookup=True
    ),
    "perfect": HeuristicEntry(build_perfect, N_("optimal cost h*"), is_lookup=True),
}


@lru_cache(maxsize=32)
def build_heuristic(name: str, goal: bytes, shape: Shape) -> Heuristic:
    return HEURISTICS[name].build(goal, shape)
