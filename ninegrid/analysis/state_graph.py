"""The enumeration of a finite problem's states and moves, and the optimal cost of each state."""

from array import array
from collections.abc import Hashable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import inf

import numpy as np
from numpy.typing import NDArray

from ninegrid.analysis.violations import FloatArray
from ninegrid.core.trace import Node
from ninegrid.execution.errors import ResourceLimitError
from ninegrid.execution.monitor import LimitMonitor
from ninegrid.problems.base import SearchProblem
from ninegrid.utils.i18n import _

MAX_STATE_COUNT = 300_000
MAX_MEAN_CHILD_COUNT = 10  # limits the number of moves, with the limit on states
STATE_TIMEOUT_SECONDS = 5  # enough for an h that builds a table on its first call


class StateLimitError(ValueError):
    """The state space is infinite, or too large to enumerate."""


@dataclass
class StateGraph:
    """The states that a problem lists or reaches. The start has index 0."""

    states: list[Hashable] = field(default_factory=list)
    h_values: array[float] = field(default_factory=lambda: array("d"))
    goal_indices: list[int] = field(default_factory=list)
    edge_ends: array[int] = field(default_factory=lambda: array("q"))  # source, target, source, target, …
    edge_costs: array[float] = field(default_factory=lambda: array("d"))

    @property
    def edges(self) -> NDArray[np.int_]:
        return np.asarray(self.edge_ends).reshape(-1, 2)

    def expand_all(self, problem: SearchProblem, max_state_count: int) -> None:
        self.states = states = list(dict.fromkeys([problem.start, *problem.list_known_states()]))
        indices = {state: index for index, state in enumerate(states)}
        for index, state in enumerate(states):  # which grows during the loop
            if len(states) > max_state_count or len(self.edge_costs) > MAX_MEAN_CHILD_COUNT * MAX_STATE_COUNT:
                raise StateLimitError
            self.h_values.append(problem.h(state))
            if problem.is_goal(state):
                self.goal_indices.append(index)
            for child, cost, _h in problem.get_successors(Node(index, state, None, 0, 0, 0)):
                if child not in indices:
                    indices[child] = len(states)
                    states.append(child)
                self.edge_ends.extend((index, indices[child]))
                self.edge_costs.append(cost)

    def compute_optimal_costs(self) -> FloatArray:
        """Return h* of each state, or inf if it reaches no goal: Dijkstra's algorithm on reversed edges."""
        order = np.argsort(self.edges[:, 1])
        sources, costs = self.edges[order, 0].tolist(), np.asarray(self.edge_costs)[order].tolist()
        offsets = np.searchsorted(self.edges[order, 1], np.arange(len(self.states) + 1)).tolist()
        optimal_costs = [inf] * len(self.states)
        queue = [(0.0, index) for index in self.goal_indices]
        while queue:
            cost, index = heappop(queue)
            if optimal_costs[index] == inf:
                optimal_costs[index] = cost
                for edge in range(offsets[index], offsets[index + 1]):
                    if optimal_costs[sources[edge]] == inf:
                        heappush(queue, (cost + costs[edge], sources[edge]))
        return np.array(optimal_costs)


def enumerate_states(problem: SearchProblem, max_state_count: int = MAX_STATE_COUNT) -> StateGraph:
    """Expand every state, with a user's functions under a LimitMonitor, or raise StateLimitError."""
    graph = StateGraph()
    try:
        if problem.runs_user_code:
            monitor = LimitMonitor(lambda: len(graph.h_values), STATE_TIMEOUT_SECONDS, capture_output=False)
            monitor.run(lambda: graph.expand_all(problem, max_state_count))
        else:
            graph.expand_all(problem, max_state_count)
    except ValueError as error:
        cause = error.__cause__ if isinstance(error.__cause__, ValueError) else error
        is_out_of_memory = isinstance(error, ResourceLimitError) and error.resource == "memory"
        if not (isinstance(cause, StateLimitError) or (is_out_of_memory and len(graph.h_values) > 1)):
            raise
        message = _(
            "The state space is infinite or too large: it was not complete after {n:,} states and "
            "{moves:,} moves. The limit is {limit:,} states. Restrict children() to a finite set of states.",
            n=len(graph.states),
            moves=len(graph.edge_costs),
            limit=max_state_count,
        )
        raise StateLimitError(message) from None
    return graph
