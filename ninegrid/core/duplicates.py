"""The duplicate rules other than "all", which `expand` applies itself."""

from collections.abc import Callable, Hashable, Iterable

from ninegrid.core.frontiers import Frontier, create_frontier
from ninegrid.core.problem import Problem, Successor
from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Node, Trace

DUPLICATE_RULES = ("all", "closed", "path", "parent", "none")


class DuplicateFilter(Problem):
    """A problem without the children for which `is_duplicate(state, parent)` is true."""

    def __init__(self, problem: Problem, is_duplicate: Callable[[Hashable, Node], bool]) -> None:
        super().__init__(problem.start, problem.is_goal, problem.children, problem.h, problem.cost)
        self.problem, self.is_duplicate = problem, is_duplicate

    def get_successors(self, node: Node) -> Iterable[Successor[Hashable]]:
        return [each for each in self.problem.get_successors(node) if not self.is_duplicate(each[0], node)]


class SkipClosed(Frontier):
    """Discards a node that reaches the front of OPEN after its state was closed."""

    def __init__(self, strategy: Strategy, trace: Trace) -> None:
        super().__init__(strategy, trace)
        self.frontier = create_frontier(strategy, trace)
        self.closed_states: set[Hashable] = set()

    def add(self, children: list[Node]) -> None:
        self.frontier.add(children)
        while self:
            self.first = self.frontier.pop()
            if self.first.state not in self.closed_states:
                break
            self.trace.discard(self.first)

    def remove_first(self) -> Node:
        self.closed_states.add(self.first.state)
        return self.first


class PathIndex:
    """The states on the path to the latest node. Depth-first search updates it in constant time."""

    def __init__(self) -> None:
        self.nodes: dict[Hashable, Node] = {}  # from the root down

    def is_on_path(self, state: Hashable, node: Node) -> bool:
        missing = []
        ancestor: Node | None = node
        while ancestor and self.nodes.get(ancestor.state) is not ancestor:
            missing.append(ancestor)
            ancestor = ancestor.parent
        while self.nodes and next(reversed(self.nodes.values())) is not ancestor:
            self.nodes.popitem()
        self.nodes.update((each.state, each) for each in reversed(missing))
        return state in self.nodes


def is_parent(state: Hashable, node: Node) -> bool:
    return node.parent is not None and node.parent.state == state


def apply_duplicate_rule(problem: Problem, strategy: Strategy, trace: Trace) -> tuple[Problem, Frontier]:
    """Return the problem and the frontier that together implement `strategy.duplicates`."""
    match strategy.duplicates:
        case "closed":
            frontier = SkipClosed(strategy, trace)
            return DuplicateFilter(problem, lambda state, node: state in frontier.closed_states), frontier
        case "path":
            problem = DuplicateFilter(problem, PathIndex().is_on_path)
        case "parent":
            problem = DuplicateFilter(problem, is_parent)
        case "none":  # the base class yields the parent too, which a subclass may omit
            problem = Problem(problem.start, problem.is_goal, problem.children, problem.h, problem.cost)
    return problem, create_frontier(strategy, trace)
