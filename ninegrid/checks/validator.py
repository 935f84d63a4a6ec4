"""The trace validator, which follows a sequence of expansions while some tie-break allows them.

The move order only decides among tied nodes, so allowing every tie-break allows every move order.
The validator keeps its own OPEN and CLOSED, because its rules include variants and mistakes that
the package's search loop does not implement.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import chain, repeat
from math import inf
from operator import lt
from typing import Any, Literal

from ninegrid.checks.rules import DuplicateRule, SearchRules, TableSizes
from ninegrid.core.rounding import is_same_cost
from ninegrid.problems.base import SearchProblem

type Outcome = Literal["solved", "limit", "stuck"]

# Under these rules two nodes with the same state have different children.
PATH_DEPENDENT_RULES = (DuplicateRule.DROP_IF_GRANDPARENT, DuplicateRule.DROP_IF_ON_PATH)
# The usual orders of tied nodes with the same state: oldest or newest, optionally after the highest g.
COPY_ORDERS: list[Callable[[TraceNode[Any]], tuple[float, ...]]] = [
    lambda node: (node.number,),
    lambda node: (-node.number,),
    lambda node: (-node.g, node.number),
    lambda node: (-node.g, -node.number),
]


def is_less(first: float, second: float) -> bool:
    """Compare two costs, ignoring floating-point rounding."""
    return first < second and not is_same_cost(first, second)


@dataclass(slots=True, eq=False)
class TraceNode[S: Hashable]:
    number: int  # in order of generation
    state: S
    parent: TraceNode[S] | None = field(repr=False)
    source_step: int  # the step that generated the node; 0 for the start
    depth: int
    g: float
    h: float
    f: float
    group: int  # a lower group leaves OPEN first
    sort_key: float  # orders a group: f, or 0 in an iterative search
    tie_key: Any  # orders equal values of sort_key: the state if ties are alphabetical, else 0
    is_optional: bool = False  # the search may skip it: it is superseded, or may not have been generated

    def has_priority_over(self, other: TraceNode[S]) -> bool:
        if self.group != other.group:
            return self.group < other.group
        if is_same_cost(self.sort_key, other.sort_key):
            return bool(self.tie_key < other.tie_key)
        return self.sort_key < other.sort_key

    def iter_path_states(self) -> Iterator[S]:
        """Yield the states from this node back to the start."""
        node: TraceNode[S] | None = self
        while node:
            yield node.state
            node = node.parent


@dataclass
class SharedChild[S: Hashable]:
    """The nodes with one state that the tied copies of one parent have generated."""

    nodes: list[TraceNode[S]] = field(default_factory=list)
    required_count: int = 0


class TraceValidator[S: Hashable]:
    """The tables of a search on `problem` under `rules`, in which the caller breaks each tie.

    Under iterative rules it covers the one iteration with this `bound`, by default the first.
    """

    def __init__(self, problem: SearchProblem[S], rules: SearchRules, bound: float | None = None) -> None:
        self.problem, self.rules = problem, rules
        if bound is None:
            bound = rules.f(0, problem.h(problem.start), 0) if rules.is_iterative else inf
        self.bound = bound
        self.shares_children = rules.duplicates in PATH_DEPENDENT_RULES and not rules.is_local
        self.copy_order = COPY_ORDERS[0]
        self.is_cheaper: Callable[[float, float], bool] = is_less if rules.ignores_rounding else lt
        self.next_bound = inf  # the least f that has been pruned
        self.closed: list[TraceNode[S]] = []
        self.open: dict[TraceNode[S], None] = {}  # an ordered set
        self.nodes_by_state: dict[S, list[TraceNode[S]]] = {}
        self.heap: list[tuple[int, float, object, int, TraceNode[S]]] = []
        self.best_g: dict[S, float] = {}
        self.closed_g: dict[S, float] = {}
        self.goal_nodes: list[TraceNode[S]] = []
        self.node_count = 0
        self.surplus_count = 0  # optional nodes beyond the number that the search really generated
        self.shared_children: dict[tuple[TraceNode[S], S], SharedChild[S]] = {}
        self.add_node(problem.start, parent=None, g=0)
        self.sizes = [TableSizes(0, len(self.open), 0)]  # indexed by step

    @property
    def outcome(self) -> Outcome | None:
        """How the search has ended, or None if it must take another step."""
        if self.goal_nodes and (
            self.rules.tests_goal_on_generation or (self.closed and self.closed[-1] in self.goal_nodes)
        ):
            return "solved"
        if self.open and self.sizes[-1].is_at_limit(self.rules.limits):  # also if every node is optional
            return "limit"
        return "stuck" if self.find_best_node() is None else None

    def create_next_iteration(self) -> TraceValidator[S] | None:
        """Return the validator of the next iteration, or None unless this one has failed after pruning."""
        is_due = self.outcome == "stuck" and self.next_bound < inf
        return TraceValidator(self.problem, self.rules, self.next_bound) if is_due else None

    def follow(
        self,
        states: Sequence[S],
        source_steps: Sequence[int | None] = (),
        f_values: Sequence[float | None] = (),
    ) -> bool:
        """Close `states` in order, up to the first illegal one or the end of the search.

        `source_steps` and `f_values` give each node's generating step and f, where these are known.
        They select among the legal nodes that have the same state.
        Returns False if a state was illegal.
        """
        is_unused = not self.closed
        if self.close_states(states, source_steps, f_values):
            return True
        if is_unused and self.shares_children:
            # Sharing can reject a copy whose descendants overtake the other copies, so replay exactly too.
            for copy_order in COPY_ORDERS:
                exact = TraceValidator(self.problem, self.rules, self.bound)
                exact.shares_children, exact.copy_order = False, copy_order
                if exact.close_states(states, source_steps, f_values):
                    vars(self).update(vars(exact))
                    return True
        return False

    def close_states(
        self, states: Sequence[S], source_steps: Sequence[int | None], f_values: Sequence[float | None]
    ) -> bool:
        for state, source_step, f in zip(
            states, chain(source_steps, repeat(None)), chain(f_values, repeat(None))
        ):
            if self.outcome in ("solved", "limit"):
                break
            nodes = [node for node in self.find_open_nodes(state) if self.is_legal(node)]
            if not nodes:
                return False
            nodes = [node for node in nodes if f is not None and is_same_cost(node.f, f)] or nodes
            known_costs = [node.g for node in nodes if node.source_step == source_step]
            self.close(
                min(
                    nodes,
                    key=lambda node: (node.g not in known_costs, node.is_optional, self.copy_order(node)),
                )
            )
        return True

    def find_best_node(self) -> TraceNode[S] | None:
        """Return a node of the highest priority among those that the search may not skip."""
        while self.heap:
            node = self.heap[0][-1]
            if node in self.open and not node.is_optional:
                return node
            heappop(self.heap)
        return None

    def is_legal(self, node: TraceNode[S]) -> bool:
        """Return whether some tie-break removes this node from OPEN next."""
        best_node = self.find_best_node()
        return node in self.open and not (best_node and best_node.has_priority_over(node))

    def find_open_nodes(self, state: S) -> list[TraceNode[S]]:
        return [node for node in self.nodes_by_state.get(state, []) if node in self.open]

    def list_open_nodes(self) -> list[TraceNode[S]]:
        """Return OPEN in generation order."""
        return list(self.open)

    def list_legal_nodes(self) -> list[TraceNode[S]]:
        return [node for node in self.open if self.is_legal(node)]

    def close(self, node: TraceNode[S]) -> None:
        """Take one step: move a legal node to CLOSED, and expand it unless it is a goal."""
        del self.open[node]
        self.closed.append(node)
        self.closed_g[node.state] = node.g
        for duplicate in self.find_open_nodes(node.state):
            if self.should_skip(duplicate.state, duplicate.g):
                del self.open[duplicate]
        is_leaf = node.depth == self.rules.max_depth or is_less(self.bound, node.f)
        if not is_leaf and node not in self.goal_nodes:
            for child in self.problem.children(node.state):
                cost = 1 if self.rules.count_moves else self.problem.cost(node.state, child)
                if self.shares_children:
                    self.add_shared_child(child, node, cost)
                elif not self.should_drop(child, node, node.g + cost):
                    self.add_node(child, node, node.g + cost)
        open_count, generated_count = len(self.open), self.node_count - 1
        self.sizes.append(
            TableSizes(
                len(self.closed), open_count - self.surplus_count, generated_count - self.surplus_count
            )
        )

    def add_shared_child(self, state: S, parent: TraceNode[S], cost: float) -> None:
        """Generate a child under a rule that depends on the parent's path.

        A trace does not show which of several tied copies of `parent` was expanded, and they drop
        different children. So OPEN gets as many nodes as the closed copies can have generated, and
        those that they need not have generated are optional. With one copy, the two counts are equal.
        """
        copies = self.find_tied_copies(parent)
        child = self.shared_children.setdefault((copies[0], state), SharedChild())
        sources = [copy for copy in copies if not self.should_drop(state, copy, copy.g + cost)]
        dropping_count = len(copies) - len(sources)
        self.surplus_count -= parent in sources
        used_sources = {node.parent for node in child.nodes}
        if unused_sources := [source for source in sources if source not in used_sources]:
            source = parent if parent in unused_sources else unused_sources[0]
            child.nodes.append(self.add_node(state, source, source.g + cost))
            child.nodes[-1].is_optional = True
            self.surplus_count += 1
        if (
            child.nodes
            and child.required_count < sum(copy not in self.open for copy in copies) - dropping_count
        ):
            child.required_count += 1
            optional_nodes = [node for node in self.find_tied_copies(child.nodes[0]) if node.is_optional]
            for node in sorted(optional_nodes, key=lambda node: node in self.open)[:1]:  # closed ones first
                node.is_optional = False
                self.push_node(node)

    def find_tied_copies(self, node: TraceNode[S]) -> list[TraceNode[S]]:
        """Return the nodes, in OPEN or CLOSED, that differ from this one only in their paths."""
        return [
            other
            for other in self.nodes_by_state.get(node.state, [])
            if not (other.has_priority_over(node) or node.has_priority_over(other))
            and (self.rules.max_depth is None or other.depth == node.depth)
        ]

    def add_node(self, state: S, parent: TraceNode[S] | None, g: float) -> TraceNode[S]:
        for duplicate in self.find_open_nodes(state):
            if self.rules.duplicates is DuplicateRule.REPLACE_IF_CHEAPER:
                del self.open[duplicate]
            elif self.rules.duplicates is DuplicateRule.ADD_IF_CHEAPER:
                duplicate.is_optional = True
        step, h = len(self.closed), self.problem.h(state)
        depth, parent_f = (parent.depth + 1, parent.f) if parent else (0, 0)
        f = self.rules.f(g, h, parent_f)
        group, sort_key = -step if self.rules.is_local else 0, 0 if self.rules.is_iterative else f
        tie_key = state if self.rules.is_alphabetical else 0
        node = TraceNode(self.node_count, state, parent, step, depth, g, h, f, group, sort_key, tie_key)
        self.node_count += 1
        self.best_g[state] = min(g, self.best_g.get(state, inf))
        if is_less(self.bound, f):
            self.next_bound = min(self.next_bound, f)
            if not self.rules.has_pruned_steps:
                return node
        elif self.problem.is_goal(state):
            self.goal_nodes.append(node)
        elif depth == self.rules.max_depth and self.rules.omits_depth_limit_steps:
            return node
        self.open[node] = None
        self.nodes_by_state.setdefault(state, []).append(node)
        self.push_node(node)
        return node

    def push_node(self, node: TraceNode[S]) -> None:
        heappush(self.heap, (node.group, node.sort_key, node.tie_key, node.number, node))

    def should_skip(self, state: S, g: float) -> bool:
        """Return whether such a node would leave OPEN without taking a step."""
        if self.rules.duplicates is DuplicateRule.SKIP_CLOSED_UNLESS_CHEAPER:
            return not self.is_cheaper(g, self.closed_g.get(state, inf))
        return self.rules.duplicates is DuplicateRule.SKIP_CLOSED and state in self.closed_g

    def should_drop(self, state: S, parent: TraceNode[S], g: float) -> bool:
        match self.rules.duplicates:
            case DuplicateRule.DROP_SEEN:
                return state in self.best_g
            case DuplicateRule.REPLACE_IF_CHEAPER | DuplicateRule.ADD_IF_CHEAPER:
                return not self.is_cheaper(g, self.best_g.get(state, inf))
            case DuplicateRule.SKIP_CLOSED | DuplicateRule.SKIP_CLOSED_UNLESS_CHEAPER:
                return self.should_skip(state, g)
            case DuplicateRule.DROP_IF_CLOSED:
                return state in self.closed_g
            case DuplicateRule.DROP_IF_OPEN:
                return bool(self.find_open_nodes(state))
            case DuplicateRule.DROP_IF_ON_PATH:
                return state in parent.iter_path_states()
            case DuplicateRule.DROP_IF_GRANDPARENT:
                return parent.parent is not None and parent.parent.state == state
            case DuplicateRule.KEEP_ALL:
                return False
