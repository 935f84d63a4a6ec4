"""Detecting shortcuts: simpler methods whose trace some tie-break makes legal for the assigned search."""

from collections.abc import Callable, Collection, Hashable
from operator import attrgetter

from ninegrid.checks.validator import TraceNode
from ninegrid.core.strategies import Strategy
from ninegrid.grading.legal_traces import Nodes, Selector, iter_legal_traces
from ninegrid.problems.base import SearchProblem

MAX_TRACE_COUNT = 100


def select_child(frontier: Nodes, closed: Nodes) -> Nodes:
    """Select the children of the last closed node, so that the trace is a path."""
    return [node for node in frontier if not closed or node.parent is closed[-1]]


def select_greedy(frontier: Nodes, closed: Nodes) -> Nodes:
    return find_minima(frontier, attrgetter("h"))


def select_global_best(frontier: Nodes, closed: Nodes) -> Nodes:
    return find_minima(frontier, attrgetter("f"))


def select_local_best(frontier: Nodes, closed: Nodes) -> Nodes:
    return find_minima([node for node in frontier if node.parent is frontier[-1].parent], attrgetter("f"))


def find_minima(nodes: Nodes, key: Callable[[TraceNode[Hashable]], float]) -> Nodes:
    minimum = min(map(key, nodes))
    return [node for node in nodes if key(node) == minimum]


def can_reach_outcome(
    problem: SearchProblem, settings: Strategy, select: Selector, outcomes: Collection[str]
) -> bool:
    """Return whether a trace that both `settings` and `select` allow ends with one of `outcomes`.

    Every tie-break is tried, which covers every move order. After MAX_TRACE_COUNT traces the result is True.
    """
    traces = enumerate(iter_legal_traces(problem, settings, select), 1)
    return any(validator.outcome in outcomes or count == MAX_TRACE_COUNT for count, validator in traces)
