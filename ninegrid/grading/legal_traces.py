"""Enumerating the traces that the tie-breaks of a search allow."""

from collections.abc import Callable, Hashable, Iterator

from ninegrid.checks.rules import build_rules
from ninegrid.checks.validator import TraceNode, TraceValidator
from ninegrid.core.strategies import Strategy
from ninegrid.problems.base import SearchProblem

type Nodes = list[TraceNode[Hashable]]
# From OPEN (in generation order) and CLOSED to the nodes that a method could expand next.
type Selector = Callable[[Nodes, Nodes], Nodes]


def select_any(frontier: Nodes, closed: Nodes) -> Nodes:
    return frontier


def iter_legal_traces(
    problem: SearchProblem, settings: Strategy, select: Selector = select_any
) -> Iterator[TraceValidator[Hashable]]:
    """Yield a validator at the end of each trace that both `settings` and `select` allow."""
    rules = build_rules(settings)
    prefixes: list[list[Hashable]] = [[]]
    while prefixes:
        validator = TraceValidator(problem, rules)
        validator.follow(prefixes.pop())
        while not validator.outcome:
            legal_nodes = validator.list_legal_nodes()
            selected = select(validator.list_open_nodes(), validator.closed)
            if not (choices := [node for node in selected if node in legal_nodes]):
                break
            prefixes += [[node.state for node in [*validator.closed, choice]] for choice in choices[1:]]
            validator.close(choices[0])
        yield validator
