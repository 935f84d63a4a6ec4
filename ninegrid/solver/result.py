"""The immutable result of a search algorithm."""

from dataclasses import dataclass
from typing import Literal

from ninegrid.core.trace import Trace
from ninegrid.problems.walker import Iteration

type Outcome = Literal["solved", "unsolvable", "limit", "stuck", "invalid"]


@dataclass(frozen=True, eq=False, repr=False)
class SearchResult:
    outcome: Outcome
    limit: str | None = None  # for the outcome "limit": max_open, max_closed, budget, memory or path
    path: tuple[object, ...] = ()  # internal states, from the start to the goal
    trace: Trace | None = None  # an iterative search has `iterations` instead
    iterations: tuple[Iteration, ...] = ()
    goal_node: int | None = None
    meeting_nodes: tuple[int, ...] = ()  # the forward and the backward node of a bidirectional search
    visited_count: int = 0  # the steps of an iterative search
    detail: str = ""  # why a recorded search did not succeed


def classify_outcome(is_solved: bool, limit: str | None) -> Outcome:
    if is_solved:
        return "solved"
    return "limit" if limit else "stuck"
