"""The trace validator for bidirectional search: two uniform-cost searches and the stopping rule."""

from collections.abc import Hashable
from math import inf
from typing import cast

from ninegrid.checks.rules import SearchRules, TableSizes
from ninegrid.checks.validator import COPY_ORDERS, Outcome, TraceNode, TraceValidator, is_less
from ninegrid.problems.base import SearchProblem


class BidirectionalValidator[S: Hashable](TraceValidator[S]):
    """Each step closes a node of least g from either side.

    The state identifies the side: if it had the least g on both sides, the search would have stopped.
    """

    def __init__(self, problem: SearchProblem[S], rules: SearchRules) -> None:
        self.problem, self.rules, self.bound, self.next_bound, self.closed = problem, rules, inf, inf, []
        self.shares_children, self.copy_order = False, COPY_ORDERS[0]
        self.forward = TraceValidator(problem, rules)
        self.backward = TraceValidator(cast(SearchProblem[S], problem.create_reverse()), rules)
        for goal in problem.get_goal_states()[1:]:
            self.backward.add_node(goal, parent=None, g=0)
        self.sides = self.forward, self.backward
        self.best_cost = 0 if problem.is_goal(problem.start) else inf

    @property
    def outcome(self) -> Outcome | None:
        lower_bound = sum(node.g if (node := side.find_best_node()) else inf for side in self.sides)
        if not is_less(lower_bound, self.best_cost):
            return "solved" if self.best_cost < inf else "stuck"
        sizes = TableSizes(*map(sum, zip(self.forward.sizes[-1], self.backward.sizes[-1])))
        return "limit" if sizes.is_at_limit(self.rules.limits) else None

    def find_best_node(self) -> TraceNode[S] | None:
        first, second = (side.find_best_node() for side in self.sides)
        return second if not first or (second and second.has_priority_over(first)) else first

    def is_legal(self, node: TraceNode[S]) -> bool:
        best_node = self.find_best_node()
        return self.outcome is None and not (best_node and best_node.has_priority_over(node))

    def find_open_nodes(self, state: S) -> list[TraceNode[S]]:
        return self.forward.find_open_nodes(state) + self.backward.find_open_nodes(state)

    def list_open_nodes(self) -> list[TraceNode[S]]:
        return self.forward.list_open_nodes() + self.backward.list_open_nodes()

    def list_legal_nodes(self) -> list[TraceNode[S]]:
        return list(filter(self.is_legal, self.list_open_nodes()))

    def close(self, node: TraceNode[S]) -> None:
        side = self.forward if node in self.forward.open else self.backward
        side.close(node)
        self.closed.append(node)
        for state in side.problem.children(node.state):
            self.best_cost = min(self.best_cost, sum(each.best_g.get(state, inf) for each in self.sides))
