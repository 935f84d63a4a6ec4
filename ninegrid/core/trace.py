"""Nodes, and the trace of a search. Every table, figure and verdict is derived from a trace."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(slots=True, eq=False)
class Node[S: Hashable = Any]:
    """A state, and the path by which the search reached it."""

    number: int  # nodes are numbered from 0, in order of generation
    state: S
    parent: Node[S] | None = field(repr=False)
    g: float  # the path cost from the start
    h: float  # the estimated cost to the goal
    f: float  # the evaluation that orders OPEN
    removed_at: int | None = None  # the step at which it left OPEN


class Root(NamedTuple):
    """A node with no parent: the start of a search, of an iteration, or of a backward search."""

    number: int
    entered_at: int  # the step at which it entered OPEN


def get_path[S: Hashable](node: Node[S]) -> list[Node[S]]:
    """Return the nodes from the root to `node`."""
    path = [node]
    while parent := path[-1].parent:
        path.append(parent)
    return path[::-1]


class Trace[S: Hashable = Any]:
    """Each node once. A child enters OPEN at the step that closes its parent."""

    def __init__(self) -> None:
        self.nodes: list[Node[S]] = []  # in order of generation
        self.roots: list[Root] = []
        self.closed: list[Node[S]] = []  # CLOSED: step 1 closed the first of these
        self.discarded_count = 0  # nodes that left OPEN without being closed

    def add_root(self, state: S, h: float, f: float) -> Node[S]:
        node = Node(len(self.nodes), state, None, 0, h, f)
        self.roots.append(Root(node.number, len(self.closed)))
        self.nodes.append(node)
        return node

    def close(self, node: Node[S]) -> None:
        self.closed.append(node)
        node.removed_at = len(self.closed)

    def discard(self, node: Node[S]) -> None:
        """Remove a node from OPEN without closing it, if it is still there."""
        if node.removed_at is None:
            self.discarded_count += 1
            node.removed_at = len(self.closed)
