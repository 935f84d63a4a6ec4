"""The puzzle's adapters to iterative deepening, which update h incrementally."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from sys import maxsize
from typing import Any

from ninegrid.core.problem import Problem, Successor
from ninegrid.core.strategies import Strategy
from ninegrid.problems.puzzle.heuristics import CostTable
from ninegrid.problems.puzzle.moves import SWAP, Shape, get_neighbors
from ninegrid.problems.puzzle.pattern_database import PatternDatabase
from ninegrid.problems.walker import Position, Walker

type Moves = list[tuple[int, Any, Moves]]  # the cell, the deltas of h for each tile, and the next moves


@lru_cache(maxsize=16)
def link_moves(
    shape: Shape, order: str, h: CostTable | PatternDatabase
) -> dict[tuple[int, int | None], Moves]:
    """For each (blank, previous blank): the moves that do not undo the previous move."""
    neighbors = [list(row.values()) for row in get_neighbors(shape, order)]
    table: dict[tuple[int, int | None], Moves] = {
        (blank, previous): [] for blank, cells in enumerate(neighbors) for previous in [None, *cells]
    }
    for (blank, previous), moves in table.items():
        moves += [
            (cell, h.get_deltas(blank, cell), table[cell, blank])
            for cell in neighbors[blank]
            if cell != previous
        ]
    return table


class TableWalker(Walker):
    """A position is (board, depth, moves, h)."""

    def is_goal(self, state: Position) -> bool:
        board: bytes = state[0]
        return board == self.problem.goal

    def get_successors(self, state: Position) -> Iterator[Successor[Position]]:
        board, depth, moves, h = state
        if (self.generated >= self.next_check or depth == self.last_depth) and self.should_backtrack(depth):
            return
        self.expanded += 1
        for cell, deltas, next_moves in moves:
            self.generated += 1
            tile = board[cell]
            child_h = h + deltas[tile]
            yield (board.translate(SWAP[tile]), depth + 1, next_moves, child_h), 1, child_h


class PatternWalker(TableWalker):
    """A position ends with the two sums of a PatternDatabase. `indexes` follows the current path.

    With f = g + h, a child whose f is not below `next_bound` can affect neither this iteration nor
    the next bound, so it is counted but not built.
    """

    indexes: list[int]
    is_f_g_plus_h: bool

    def start_iteration(self, bound: float) -> None:
        super().start_iteration(bound)
        self.next_bound: float = maxsize  # an int, which compares faster than inf

    def get_successors(self, state: Position) -> Iterator[Successor[Position]]:
        board, depth, moves, first_sum, second_sum = state
        if (self.generated >= self.next_check or depth == self.last_depth) and self.should_backtrack(depth):
            return
        self.expanded += 1
        depth += 1
        indexes, cutoff_h = self.indexes, self.next_bound - depth
        for cell, deltas, next_moves in moves:
            self.generated += 1
            tile = board[cell]
            i, first_table, first_delta, j, second_table, second_delta = deltas[tile]
            first_index = indexes[i]
            first = first_sum - first_table[first_index] + first_table[first_index + first_delta]
            if first >= cutoff_h:
                continue
            second_index = indexes[j]
            second = second_sum - second_table[second_index] + second_table[second_index + second_delta]
            if second >= cutoff_h:
                continue
            h = first if first > second else second
            if depth + h > self.bound and self.is_f_g_plus_h:
                self.next_bound = min(self.next_bound, depth + h)
            indexes[i], indexes[j] = first_index + first_delta, second_index + second_delta
            yield (board.translate(SWAP[tile]), depth, next_moves, first, second), 1, h
            indexes[i], indexes[j] = first_index, second_index


def create_puzzle_walker(
    puzzle: Problem[bytes], shape: Shape, settings: Strategy, check_limits: Callable[[int], float]
) -> Walker:
    """The incremental walkers skip only the move that undoes the previous one."""
    h = puzzle.h if (settings.duplicates, settings.ties) == ("parent", "oldest") else None
    if not isinstance(h, CostTable | PatternDatabase):
        return Walker(puzzle, settings, check_limits)
    moves = link_moves(shape, settings.order, h)[puzzle.start.index(0), None]
    if isinstance(h, CostTable):
        walker = TableWalker(puzzle, settings, check_limits)
        walker.start = puzzle.start, 0, moves, walker.start_h
        return walker
    walker = PatternWalker(puzzle, settings, check_limits)
    walker.start = puzzle.start, 0, moves, *h.compute_sums(puzzle.start)
    walker.indexes = list(h.get_indexes(puzzle.start))
    walker.is_f_g_plus_h = settings.f == "g+h" and settings.weight == 1
    return walker
