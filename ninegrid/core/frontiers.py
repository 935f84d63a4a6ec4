"""The implementations of OPEN. Local and global search differ only here."""

from abc import ABC, abstractmethod
from bisect import insort
from heapq import heappop, heappush
from math import inf

from ninegrid.core.lab_sort import lab_sort, merge_by_lab_sort
from ninegrid.core.rounding import is_same_cost
from ninegrid.core.strategies import Strategy
from ninegrid.core.ties import TIE_RULES, Priority, oldest
from ninegrid.core.trace import Node, Trace


class Frontier(ABC):
    """OPEN: the nodes that were generated and not yet closed."""

    def __init__(self, strategy: Strategy, trace: Trace) -> None:
        self.nodes: list[Node] = []
        self.priority = TIE_RULES.get(strategy.ties, oldest)
        self.width = strategy.width
        self.trace = trace

    def __len__(self) -> int:
        trace = self.trace
        return len(trace.nodes) - len(trace.closed) - trace.discarded_count

    @abstractmethod
    def add(self, children: list[Node]) -> None:
        """Insert the children of the node that was just closed."""

    def remove_first(self) -> Node:
        """The front of OPEN is the end of the list, where removal takes constant time."""
        return self.nodes.pop()

    def pop(self) -> Node:
        """Remove and return the first node that has not been discarded."""
        node = self.remove_first()
        while node.removed_at is not None:
            node = self.remove_first()
        return node

    def are_comparable(self, first: Node, second: Node) -> bool:
        """Return whether f decides which of two nodes is removed first."""
        return True


class Local(Frontier):
    """Only the new children are sorted. They go in front of all the older nodes."""

    def add(self, children: list[Node]) -> None:
        self.nodes += sorted(children, key=self.priority, reverse=True)  # Best last.

    def are_comparable(self, first: Node, second: Node) -> bool:
        """Only children of the same parent are compared."""
        return first.parent is second.parent


class Global(Frontier):
    """All of OPEN is in order. A heap maintains that order without sorting again."""

    def __init__(self, strategy: Strategy, trace: Trace) -> None:
        super().__init__(strategy, trace)
        self.heap: list[Priority] = []

    def add(self, children: list[Node]) -> None:
        for child in children:
            heappush(self.heap, self.priority(child))

    def pop(self) -> Node:
        while True:
            node = heappop(self.heap)[-1]  # The last item of a priority is its node.
            if node.removed_at is None:
                return node


class DepthFirst(Frontier):
    """A stack for one iteration of iterative deepening. A child whose f exceeds `bound` is pruned."""

    bound = inf

    def add(self, children: list[Node]) -> None:
        for child in sorted(children, key=lambda node: list(self.priority(node))[1:], reverse=True):
            self.nodes.append(child)
            if child.f > self.bound and not is_same_cost(child.f, self.bound):
                self.trace.discard(child)


class LabLocal(Local):
    def add(self, children: list[Node]) -> None:
        self.nodes += lab_sort(children)  # Sort only the children.


class LabGlobal(Frontier):
    def add(self, children: list[Node]) -> None:
        self.nodes = merge_by_lab_sort(self.nodes, children)  # Sort all of OPEN.


class Beam(Frontier):
    """All of OPEN is in order, the best first, and only `width` nodes are kept."""

    def add(self, children: list[Node]) -> None:
        for child in children:
            insort(self.nodes, child, key=self.priority)
        while self.width and len(self) > self.width:
            worst = self.nodes.pop()
            self.trace.discard(worst)

    def remove_first(self) -> Node:
        return self.nodes.pop(0)


class Hill(Frontier):
    """Only the best child is kept, and only if its h is below its parent's."""

    def add(self, children: list[Node]) -> None:
        for child in sorted(children, key=self.priority):
            is_better = child.parent is None or child.h < child.parent.h
            if is_better and not self.nodes:
                self.nodes.append(child)
            else:
                self.trace.discard(child)


FRONTIERS: dict[str, type[Frontier]] = {
    "local": Local,
    "global": Global,
    "beam": Beam,
    "hill": Hill,
    "iterative": DepthFirst,
    "bidirectional": Global,
}
LAB_FRONTIERS: dict[str, type[Frontier]] = {"local": LabLocal, "global": LabGlobal}


def create_frontier(strategy: Strategy, trace: Trace) -> Frontier:
    frontiers = LAB_FRONTIERS if strategy.ties == "lab" else FRONTIERS
    return frontiers[strategy.kind](strategy, trace)
