"""An index of a trace, from which OPEN, CLOSED and the tree at any step are found quickly."""

from bisect import bisect_left, insort
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import islice, pairwise, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ninegrid.core.frontiers import Beam, Global, Hill, LabGlobal, create_frontier
from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Node, Trace, get_path
from ninegrid.problems.base import SearchProblem

type IntArray = NDArray[np.int64]

NEVER = np.iinfo(np.int64).max
CHECKPOINT_COUNT = 100  # copies of the lab's OPEN, so that a replay need not begin at step 0


class ChildRecord(NamedTuple):
    """One move that an expansion tried."""

    move: str
    state: Hashable
    g: float
    node: int | None  # the number of the new node, or None if the child was dropped
    earlier_node: int | None  # the latest earlier node with the same state, if any


class Timeline:
    """Arrays indexed by node number. `settings` is None for a recorded search."""

    def __init__(self, trace: Trace, problem: SearchProblem, settings: Strategy | None) -> None:
        self.nodes, self.roots, self.problem, self.settings = trace.nodes, trace.roots, problem, settings
        self.closed = np.fromiter((node.number for node in trace.closed), np.int64)  # indexed by step - 1
        self.parent = np.fromiter(
            (node.parent.number if node.parent else -1 for node in self.nodes), np.int64
        )
        self.closed_at = np.full(len(self.nodes), NEVER)
        self.closed_at[self.closed] = np.arange(1, len(self.closed) + 1)
        self.entered_at = self.closed_at[self.parent]
        for root in self.roots:
            self.entered_at[root.number] = root.entered_at
        self.removed_at = np.fromiter((node.removed_at or NEVER for node in self.nodes), np.int64)

        self._frontier = create_frontier(settings, Trace()) if settings else None
        self._checkpoints = [self.nodes[:1]]
        self._replayed_step = -1  # the step whose OPEN `_frontier` holds

    @cached_property
    def depth(self) -> IntArray:
        """Each node's number of moves from its root."""
        depths: list[int] = []
        for parent in self.parent.tolist():
            depths.append(0 if parent < 0 else depths[parent] + 1)
        return np.array(depths)

    @cached_property
    def tree_index(self) -> IntArray:
        """Each node's iteration, from 0. In a bidirectional search: 0 forward and 1 backward."""
        indexes = [0] * len(self.nodes)
        for index, root in enumerate(self.roots):
            indexes[root.number] = min(index, 1) if self.is_bidirectional else index
        for number, parent in enumerate(self.parent.tolist() if len(self.roots) > 1 else []):
            if parent >= 0:
                indexes[number] = indexes[parent]
        return np.array(indexes)

    @property
    def is_bidirectional(self) -> bool:
        return self.settings is not None and self.settings.kind == "bidirectional"

    def is_backward(self, number: int) -> bool:
        return self.is_bidirectional and bool(self.tree_index[number])

    def get_iteration_start(self, step: int) -> int:
        """Return the number of steps before the iteration that `step` belongs to."""
        return max(root.entered_at for root in self.roots if root.entered_at < max(step, 1))

    def get_move(self, number: int) -> str:
        """Return the name of the move that generated a node, or "" if it has none."""
        node = self.nodes[number]
        if node.parent is None or node.parent.state == node.state:
            return ""
        return self.problem.get_move_name(node.parent.state, node.state)

    def get_current(self, step: int) -> int:
        """Return the node closed at a step, or the start at step 0."""
        return int(self.closed[step - 1]) if step else 0

    def count_nodes(self, step: int) -> int:
        """Count the nodes that exist after a step. Their numbers are below this count."""
        return int(np.searchsorted(self.entered_at, step, "right"))

    def get_path(self, number: int) -> list[int]:
        return [node.number for node in get_path(self.nodes[number])]

    def get_active_roots(self, step: int) -> list[int]:
        """Return the roots of the iteration that a step belongs to, and of one that starts after it."""
        first_step = self.get_iteration_start(step)
        return [root.number for root in self.roots if first_step <= root.entered_at <= step]

    def are_comparable(self, first: int, second: int) -> bool:
        """Return whether f decides which of two nodes in OPEN is removed first."""
        return self._frontier is not None and self._frontier.are_comparable(
            self.nodes[first], self.nodes[second]
        )

    def get_open_sizes(self) -> IntArray:
        """Return the size of OPEN after each step."""
        length = len(self.closed) + 1
        removed = np.bincount(self.removed_at[self.removed_at < NEVER], minlength=length)
        return np.cumsum(np.bincount(self.entered_at, minlength=length) - removed)

    def get_open(self, step: int) -> IntArray:
        """Return OPEN after a step in removal order, or in node order for a recorded search."""
        if isinstance(self._frontier, LabGlobal):
            return np.fromiter(self._replay_lab_sort(self._frontier, step), np.int64)
        order = self._removal_order
        return order[(order < self.count_nodes(step)) & (self.removed_at[order] > step)]

    def iter_open_prefixes(self, length: int) -> Iterator[list[int]]:
        """Yield get_open(step)[:length] for each step, without scanning all nodes each time."""
        if isinstance(self._frontier, LabGlobal):
            for step in range(len(self.closed) + 1):
                yield list(islice(self._replay_lab_sort(self._frontier, step), length))
            return
        reverse_order = self._removal_order[::-1]
        numbers, ranks = reverse_order.data, np.argsort(reverse_order).data
        by_removal = np.argsort(self.removed_at)
        open_ranks: list[int] = []
        removals = self._split_by_step(self.removed_at[by_removal])
        for entered, removed in zip(self._split_by_step(self.entered_at), removals):
            for rank in ranks[entered]:
                insort(open_ranks, rank)
            for number in by_removal.data[removed]:
                del open_ranks[bisect_left(open_ranks, ranks[number])]
            yield [numbers[rank] for rank in reversed(open_ranks[-length:])]

    def iter_children(self, step: int) -> Iterator[ChildRecord]:
        """Yield each move from the node expanded at a step, with its result."""
        node = self.nodes[self.get_current(step)]
        first, end = self.count_nodes(step - 1), self.count_nodes(step)
        new_nodes = {child.state: child.number for child in self.nodes[first:end] if child.parent is node}
        problem = self.problem.create_reverse() if self.is_backward(node.number) else self.problem
        for state in problem.children(node.state):
            earlier = self._find_earlier_node(state, node, step)
            if state in new_nodes or earlier is not None:  # neither, if the search ended before this move
                move, g = (
                    self.problem.get_move_name(node.state, state),
                    node.g + problem.cost(node.state, state),
                )
                yield ChildRecord(move, state, g, new_nodes.get(state), earlier)

    def _find_earlier_node(self, state: Hashable, parent: Node, step: int) -> int | None:
        """Return the latest node with this state among those that the duplicate rule examines."""
        candidates = np.flatnonzero(self._hashes[: self.count_nodes(step - 1)] == hash(state))
        match self.settings.duplicates if self.settings else "all":
            case "all":
                candidates = candidates[self.tree_index[candidates] == self.tree_index[parent.number]]
            case "closed":
                candidates = candidates[self.closed_at[candidates] <= step]
            case "path":
                candidates = np.intersect1d(candidates, self.get_path(parent.number))
            case "parent":
                candidates = candidates[candidates == self.parent[parent.number]]
            case _:
                return None
        return max((n for n in candidates.tolist() if self.nodes[n].state == state), default=None)

    def _split_by_step(self, sorted_steps: IntArray) -> Iterator[slice]:
        """Yield, for each step, the slice of `sorted_steps` that equals it."""
        ends = np.searchsorted(sorted_steps, np.arange(-1, len(self.closed) + 1), "right")
        return starmap(slice, pairwise(ends.data))

    @cached_property
    def _removal_order(self) -> IntArray:
        """All nodes, in the order in which a frontier that discards nothing would remove them."""
        if self.settings is None:
            return np.arange(len(self.nodes))
        frontier = create_frontier(self.settings, Trace())
        if isinstance(frontier, Global | Beam | Hill):
            return np.array([node.number for node in sorted(self.nodes, key=frontier.priority)])
        for siblings in self._split_by_step(self.entered_at):
            frontier.add(self.nodes[siblings])
        return np.fromiter((frontier.remove_first().number for _node in self.nodes), np.int64)

    def _replay_lab_sort(self, frontier: LabGlobal, step: int) -> Iterator[int]:
        """The lab's sort reorders tied nodes while they are in OPEN, so it is run again over the trace."""
        interval = len(self.closed) // CHECKPOINT_COUNT + 1
        checkpoint = min(step // interval, len(self._checkpoints) - 1)
        if not checkpoint * interval <= self._replayed_step <= step:
            frontier.nodes, self._replayed_step = list(self._checkpoints[checkpoint]), checkpoint * interval
        for next_step in range(self._replayed_step + 1, step + 1):
            while frontier.remove_first().number != self.get_current(next_step):
                pass  # a discarded node
            frontier.add(self.nodes[self.count_nodes(next_step - 1) : self.count_nodes(next_step)])
            self._replayed_step = next_step
            if next_step == len(self._checkpoints) * interval:
                self._checkpoints.append(list(frontier.nodes))
        return (node.number for node in reversed(frontier.nodes) if (node.removed_at or NEVER) > step)

    @cached_property
    def _hashes(self) -> IntArray:
        return np.fromiter((hash(node.state) for node in self.nodes), np.int64)
