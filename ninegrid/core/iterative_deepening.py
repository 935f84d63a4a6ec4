"""Iterative deepening: repeated depth-first search under a rising bound on f. It stores only its path."""

from collections.abc import Callable, Iterable
from typing import Protocol

from ninegrid.core.problem import Successor

type Evaluation = Callable[[float, float], float]  # f, from g and h


class IterativeProblem[S](Protocol):
    """A problem as `deepen` uses it. There are no nodes, so moves go from state to state."""

    start: S

    @property
    def start_h(self) -> float: ...

    def is_goal(self, state: S) -> bool: ...

    def get_successors(self, state: S) -> Iterable[Successor[S]]: ...

    def start_iteration(self, bound: float) -> None: ...


def deepen[S](problem: IterativeProblem[S], f: Evaluation) -> list[S] | None:
    """Return the states from the start to the goal, or None."""

    def visit(state: S, g: float) -> list[S] | None:
        if problem.is_goal(state):
            return [state]
        for child, cost, h in problem.get_successors(state):
            child_f = f(g + cost, h)
            if child_f > bound:
                pruned_f.add(child_f)  # Prune this child.
            elif path := visit(child, g + cost):
                return [state, *path]
        return None

    pruned_f = {f(0, problem.start_h)}
    while pruned_f:
        bound = min(pruned_f)  # The least f that was pruned is the next bound.
        pruned_f.clear()
        problem.start_iteration(bound)
        if path := visit(problem.start, 0):
            return path
    return None
