"""The definition of a search problem."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from ninegrid.core.trace import Node

type Successor[S] = tuple[S, float, float]  # a child, the cost of the move to it, and its h


class StopSearch(BaseException):
    """Ends the calling search. It is a BaseException so that `except Exception` does not catch it."""


def estimate_zero(state: object) -> float:
    return 0


def get_unit_cost(state: object, child: object) -> float:
    return 1


class Problem[S: Hashable = Any]:
    """A start state, a goal test, and the moves between states.

    Args:
        start: The initial state. A state is any hashable value.
        goal: The goal state, or a function that tells whether a state is a goal.
        children: A function from a state to the states that are one move away.
        h: A function from a state to its estimated cost to the goal. The default is 0.
        cost: A function from a state and its child to the cost of that move. The default is 1.

    Examples:
        >>> problem = ng.Problem(1, 10, lambda n: [n + 1, 2 * n])
        >>> ng.search(problem, "bfs").path
        [1, 2, 4, 5, 10]
    """

    def __init__(
        self,
        start: S,
        goal: S | Callable[[S], bool],
        children: Callable[[S], Iterable[S]],
        h: Callable[[S], float] | None = None,
        cost: Callable[[S, S], float] | None = None,
    ) -> None:
        self.start = start
        self.goal = goal
        self.children = children
        self.h: Callable[[S], float] = estimate_zero if h is None else h
        self.cost: Callable[[S, S], float] = get_unit_cost if cost is None else cost

    def is_goal(self, state: S) -> bool:
        return self.goal(state) if callable(self.goal) else state == self.goal

    def get_successors(self, node: Node[S]) -> Iterable[Successor[S]]:
        """Yield a node's successors. A subclass may omit the node's parent, for speed."""
        for child in self.children(node.state):
            yield child, self.cost(node.state, child), self.h(child)


class EarlyGoalTest[S: Hashable](Problem[S]):
    """For the goal test at generation: no sibling is generated after the goal."""

    def __init__(self, problem: Problem[S]) -> None:
        super().__init__(problem.start, problem.is_goal, problem.children, problem.h)
        self.problem = problem

    def get_successors(self, node: Node[S]) -> Iterable[Successor[S]]:
        for child, cost, h in self.problem.get_successors(node):
            yield child, cost, h
            if self.is_goal(child):
                break
