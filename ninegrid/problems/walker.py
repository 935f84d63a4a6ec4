"""The adapter from a problem to iterative deepening. It counts nodes and enforces the limits.

Iterative deepening has no nodes, so a position holds what it needs of the path: the state, the
depth, and then the data of the particular walker.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

from ninegrid.core.problem import Problem, StopSearch, Successor
from ninegrid.core.strategies import Strategy

type Position = tuple[Any, ...]

MAX_PATH_LENGTH = 500  # below Python's recursion limit


class Iteration(NamedTuple):
    bound: float
    expanded: int
    generated: int


class Walker:
    """Generates the children that the duplicate rule "path", "parent" or "none" keeps.

    `check_limits(generated)` raises StopSearch, or returns the count at which to call it again.
    """

    def __init__(self, problem: Problem, settings: Strategy, check_limits: Callable[[int], float]) -> None:
        self.problem, self.max_depth, self.check_limits = problem, settings.max_depth, check_limits
        self.last_depth = min(MAX_PATH_LENGTH if self.max_depth is None else self.max_depth, MAX_PATH_LENGTH)
        self.duplicates, self.sorts_children = settings.duplicates, settings.ties == "alphabetical"
        self.start: Position = problem.start, 0, ()
        self.bound: float = 0
        self.expanded = self.generated = 0
        self.leaf_count = 0  # nodes visited at the depth limit
        self.next_check: float = 0
        self.initial_counts: list[Iteration] = []  # the totals at the start of each iteration

    @property
    def start_h(self) -> float:
        return self.problem.h(self.problem.start)

    def is_goal(self, state: Position) -> bool:
        return self.problem.is_goal(state[0])

    def start_iteration(self, bound: float) -> None:
        self.bound = bound
        self.initial_counts.append(Iteration(bound, self.expanded, self.generated))

    def get_iterations(self) -> list[Iteration]:
        totals = [*self.initial_counts, Iteration(0, self.expanded, self.generated)]
        return [
            Iteration(before.bound, after.expanded - before.expanded, after.generated - before.generated)
            for before, after in pairwise(totals)
        ]

    def should_backtrack(self, depth: int) -> bool:
        """Return True at max_depth. Any other limit raises StopSearch."""
        if depth == self.max_depth:
            self.leaf_count += 1
            return True
        self.next_check = self.check_limits(self.generated)
        if depth == MAX_PATH_LENGTH:
            raise StopSearch
        return False

    def get_successors(self, state: Position) -> Iterator[Successor[Position]]:
        current, depth, ancestors = state
        if (self.generated >= self.next_check or depth == self.last_depth) and self.should_backtrack(depth):
            return
        self.expanded += 1
        path = (*ancestors, current)
        duplicates = {"path": path, "parent": ancestors[-1:], "none": ()}[self.duplicates]
        children = self.problem.children(current)
        for child in sorted(children) if self.sorts_children else children:
            if child not in duplicates:
                self.generated += 1
                yield (child, depth + 1, path), self.problem.cost(current, child), self.problem.h(child)


class DepthLimitedWalker:
    """For a bound on the number of moves: a node at the bound is visited but not expanded."""

    def __init__(self, walker: Walker) -> None:
        self.walker, self.start, self.start_h = walker, walker.start, 0
        self.is_goal, self.start_iteration = walker.is_goal, walker.start_iteration

    def get_successors(self, state: Position) -> Iterable[Successor[Position]]:
        walker = self.walker
        if state[1] < walker.bound:
            return walker.get_successors(state)
        counts = walker.expanded, walker.generated, walker.leaf_count + 1
        probe = list(islice(walker.get_successors(state), 1))  # one pruned child requests the next iteration
        walker.expanded, walker.generated, walker.leaf_count = counts
        return probe
