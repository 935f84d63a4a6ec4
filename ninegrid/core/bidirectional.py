"""Bidirectional uniform-cost search: one search from the start, and one from the goal."""

from heapq import heappop
from math import inf

from ninegrid.core.best_first import LimitTest, Search, expand
from ninegrid.core.frontiers import Global
from ninegrid.core.rounding import is_same_cost
from ninegrid.core.trace import Node


class PeekableFrontier(Global):
    def peek(self) -> Node | None:
        """Return the first node without removing it, or None if there is none."""
        while self.heap and self.heap[0][-1].removed_at is not None:
            heappop(self.heap)
        return self.heap[0][-1] if self.heap else None


def search_bidirectionally(
    forward: Search, backward: Search, at_limit: LimitTest
) -> tuple[Node, Node] | None:
    """Return the forward and the backward node at which a cheapest path joins, or None."""
    frontiers = {side: PeekableFrontier(side.strategy, side.trace) for side in (forward, backward)}
    best_cost, meeting = inf, None

    def add_nodes(side: Search, nodes: list[Node]) -> None:
        nonlocal best_cost, meeting
        frontiers[side].add(nodes)
        for state in (node.state for node in nodes):
            if state in forward.reached and state in backward.reached:
                cost = forward.reached[state].g + backward.reached[state].g
                if cost < best_cost:
                    best_cost, meeting = cost, (forward.reached[state], backward.reached[state])

    for side in frontiers:
        add_nodes(side, list(side.reached.values()))
    while (first := frontiers[forward].peek()) and (last := frontiers[backward].peek()):
        lower_bound = first.g + last.g  # No path that is still unknown costs less.
        if lower_bound > best_cost or is_same_cost(lower_bound, best_cost):
            break
        if at_limit():
            return None
        priority = frontiers[forward].priority
        side = forward if priority(first) < priority(last) else backward
        node = frontiers[side].pop()
        side.trace.close(node)
        add_nodes(side, expand(node, side))
    return meeting
