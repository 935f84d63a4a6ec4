"""The best-first search loop. Strategies differ only in f and in how OPEN is ordered."""

from collections.abc import Callable, Hashable
from typing import Any

from ninegrid.core.frontiers import Frontier
from ninegrid.core.problem import Problem
from ninegrid.core.rounding import is_same_cost
from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Node, Trace

type LimitTest = Callable[[], bool]


class Search[S: Hashable = Any]:
    """The data of one search: the problem, the strategy, and the nodes generated so far."""

    def __init__(self, problem: Problem[S], strategy: Strategy, trace: Trace[S]) -> None:
        self.problem = problem
        self.strategy = strategy
        self.trace = trace
        self.f = strategy.create_evaluation_function()
        self.reached: dict[S, Node[S]] = {}  # the latest node of each state
        self.start = self.add_root(problem.start)

    def add_root(self, state: S) -> Node[S]:
        h = self.problem.h(state)
        self.reached[state] = self.trace.add_root(state, h, self.f(0, h, 0))
        return self.reached[state]


# fmt: off
def best_first(search: Search, OPEN: Frontier, at_limit: LimitTest) -> Node | None:
    """Return the goal node, or None if the search fails."""
    problem, trace = search.problem, search.trace
    OPEN.add([search.start])            # 1. Put the start node in OPEN.
    while OPEN and not at_limit():      # 2. If OPEN is empty, fail.
        node = OPEN.pop()               # 3. Move the first node of OPEN to CLOSED.
        trace.close(node)
        if problem.is_goal(node.state): # 4. If it is a goal, succeed.
            return node
        OPEN.add(expand(node, search))  # 5. Expand it, order OPEN, and go to 2.
    return None


def expand(node: Node, search: Search) -> list[Node]:
    """Generate the children of a node, except for the duplicates."""
    strategy, trace = search.strategy, search.trace
    if node.g == strategy.max_depth:
        return []
    children = []
    for state, cost, h in search.problem.get_successors(node):
        g = node.g + cost
        earlier = search.reached.get(state)
        if earlier and strategy.duplicates == "all":
            if earlier.g <= g or not strategy.reopen or is_same_cost(earlier.g, g):
                continue                # A duplicate is dropped.
            trace.discard(earlier)      # In A*, a cheaper path replaces it.
        child = Node(len(trace.nodes), state, node, g, h, search.f(g, h, node.f))
        search.reached[state] = child
        trace.nodes.append(child)
        children.append(child)
    return children
# fmt: on
