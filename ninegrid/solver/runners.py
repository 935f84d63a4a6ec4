"""A runner for each kind of algorithm. It keeps the partial work, so that a stopped search has a result."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import replace
from math import inf
from operator import add

from ninegrid.core.best_first import Search, best_first
from ninegrid.core.bidirectional import search_bidirectionally
from ninegrid.core.duplicates import apply_duplicate_rule
from ninegrid.core.frontiers import DepthFirst
from ninegrid.core.iterative_deepening import deepen
from ninegrid.core.problem import EarlyGoalTest, StopSearch
from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Node, Trace, get_path
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.walker import DepthLimitedWalker
from ninegrid.solver.node_limits import NodeLimits
from ninegrid.solver.options import SearchFunction
from ninegrid.solver.recorded_trace import build_trace
from ninegrid.solver.recorder import (
    Expansion,
    Recorder,
    describe_invalid_answer,
    describe_unreached_state,
    find_path_error,
)
from ninegrid.solver.result import SearchResult, classify_outcome


class Runner(ABC):
    def __init__(self, problem: SearchProblem, settings: Strategy) -> None:
        self.problem, self.settings, self.limits = problem, settings, NodeLimits(settings)

    def initialize(self) -> None:  # noqa: B027
        """Prepare step 0. An unsolvable problem gets no further. This may call user code."""

    @abstractmethod
    def execute(self) -> None:
        """Search until the end, or until a limit raises StopSearch."""

    @abstractmethod
    def get_progress(self) -> int:
        """Return a count that increases while the search advances."""

    @abstractmethod
    def build_result(self) -> SearchResult: ...


class BestFirstRunner(Runner):
    def __init__(self, problem: SearchProblem, settings: Strategy) -> None:
        super().__init__(problem, settings)
        self.trace = Trace()
        self.goal: Node | None = None

    def initialize(self) -> None:
        problem, self.frontier = apply_duplicate_rule(self.problem, self.settings, self.trace)
        is_early = self.settings.goal_test == "generated"
        self.search = Search(EarlyGoalTest(problem) if is_early else problem, self.settings, self.trace)

    def create_limit_test(self) -> Callable[[], bool]:
        trace, nodes, limits = self.trace, self.trace.nodes, self.limits

        def is_at_limit() -> bool:
            if len(nodes) <= limits.next_check:
                return False
            open_count = len(nodes) - len(trace.closed) - trace.discarded_count
            return limits.is_exceeded(len(nodes) - len(trace.roots), open_count, len(trace.closed))

        return is_at_limit

    def execute(self) -> None:
        nodes, is_at_limit = self.trace.nodes, self.create_limit_test()

        def is_goal_generated() -> bool:
            return self.problem.is_goal(nodes[-1].state)

        if self.settings.goal_test == "generated":
            best_first(self.search, self.frontier, lambda: is_goal_generated() or is_at_limit())
            self.goal = nodes[-1] if is_goal_generated() else None
        else:
            self.goal = best_first(self.search, self.frontier, is_at_limit)

    def get_progress(self) -> int:
        return len(self.trace.nodes) + len(self.trace.closed)

    def build_result(self) -> SearchResult:
        if self.goal is None:
            limit = self.limits.exceeded
            return SearchResult(classify_outcome(False, limit), limit, trace=self.trace)
        path = tuple([node.state for node in get_path(self.goal)])
        return SearchResult("solved", path=path, trace=self.trace, goal_node=self.goal.number)


class BidirectionalRunner(BestFirstRunner):
    meeting: tuple[Node, Node] | None = None

    def initialize(self) -> None:
        self.search = Search(self.problem, self.settings, self.trace)
        self.backward = Search(self.problem.create_reverse(), self.settings, self.trace)
        for goal in self.problem.get_goal_states()[1:]:
            self.backward.add_root(goal)

    def execute(self) -> None:
        self.meeting = search_bidirectionally(self.search, self.backward, self.create_limit_test())

    def build_result(self) -> SearchResult:
        if self.meeting is None:
            return super().build_result()
        forward, backward = self.meeting
        path = tuple(node.state for node in get_path(forward) + get_path(backward)[-2::-1])
        return SearchResult(
            "solved", path=path, trace=self.trace, meeting_nodes=(forward.number, backward.number)
        )


class IterationTracer(BestFirstRunner):
    """Repeats the first `step_count` steps of an iterative search in the best-first loop, for its trace."""

    def __init__(
        self, problem: SearchProblem, settings: Strategy, bounds: list[float], step_count: int
    ) -> None:
        super().__init__(problem, settings)
        self.bounds, self.step_count = bounds, step_count

    def initialize(self) -> None:
        self.start_iteration(self.bounds[0] if self.bounds else inf)

    def start_iteration(self, bound: float) -> None:
        settings = self.settings
        if settings.count_moves and self.bounds:
            settings = replace(settings, max_depth=int(bound))
        problem, _frontier = apply_duplicate_rule(self.problem, settings, self.trace)
        self.search, self.frontier = Search(problem, settings, self.trace), DepthFirst(settings, self.trace)
        self.frontier.bound = bound

    def execute(self) -> None:
        for index, bound in enumerate(self.bounds):
            if index > 0:
                self.start_iteration(bound)
            self.goal = best_first(
                self.search, self.frontier, lambda: len(self.trace.closed) >= self.step_count
            )


class IterativeRunner(Runner):
    def __init__(self, problem: SearchProblem, settings: Strategy) -> None:
        super().__init__(problem, settings)
        self.walker = problem.create_walker(settings, self.check_limits)
        self.path: tuple[Hashable, ...] = ()

    def check_limits(self, generated: int) -> float:
        if self.limits.is_exceeded(generated):
            raise StopSearch
        return self.limits.next_check

    def execute(self) -> None:
        evaluate = self.settings.create_evaluation_function()
        is_sum = self.settings.f == "g+h" and self.settings.weight == 1 and not self.settings.has_float_costs
        walker = DepthLimitedWalker(self.walker) if self.settings.count_moves else self.walker
        try:
            positions = deepen(walker, add if is_sum else lambda g, h: evaluate(g, h, 0))  # add is faster
            self.path = tuple(position[0] for position in positions or [])
        except StopSearch:
            self.limits.exceeded = self.limits.exceeded or "path"

    def get_progress(self) -> int:
        return self.walker.generated

    def build_result(self) -> SearchResult:
        limit, iterations = self.limits.exceeded, tuple(self.walker.get_iterations())
        outcome = classify_outcome(bool(self.path), limit)
        visited_count = self.walker.expanded + self.walker.leaf_count + bool(self.path)
        return SearchResult(outcome, limit, self.path, iterations=iterations, visited_count=visited_count)


class RecordingRunner(Runner):
    """Calls a user's search function, and validates the path that it returns."""

    def __init__(self, problem: SearchProblem, settings: Strategy, function: SearchFunction) -> None:
        super().__init__(problem, settings)
        self.function, self.recorder = function, Recorder(problem, self.should_stop)
        self.expansions = self.recorder.expansions
        self.path: list[Hashable] = []
        self.error = ""

    def should_stop(self, state: Hashable) -> bool:
        recorder, step_count = self.recorder, len(self.expansions)
        if state not in recorder.reached:
            raise ValueError(describe_unreached_state(self.problem, state, step_count + 1))
        repeat_count = step_count - len(recorder.children_by_state)
        return self.limits.is_exceeded(len(recorder.reached) - 1 + repeat_count, closed_count=step_count)

    def execute(self) -> None:
        try:
            answer = self.function(self.recorder)
            path = self.recorder.parse_path(answer)
        except StopSearch:
            return
        if not self.limits.exceeded:  # a bare `except:` may have caught StopSearch
            self.error = (
                describe_invalid_answer(answer) if path is None else find_path_error(self.problem, path)
            )
            self.path = [] if self.error else path or []

    def get_progress(self) -> int:
        return len(self.expansions)

    def build_result(self) -> SearchResult:
        path, expansions = self.path, self.expansions
        closes_goal = bool(path) and path[-1] in self.recorder.reached
        self.recorder.release()
        if closes_goal:  # the last step closes the goal, as in the built-in loop
            if expansions and expansions[-1].state == path[-1]:
                expansions.pop()
            expansions.append(Expansion(path[-1], ()))
        trace = build_trace(self.problem, expansions, path)
        goal_node = None
        if closes_goal and [node.state for node in get_path(trace.closed[-1])][-len(path) :] == path:
            goal_node = trace.closed[-1].number
        outcome = "invalid" if self.error else classify_outcome(bool(path), self.limits.exceeded)
        return SearchResult(
            outcome, self.limits.exceeded, tuple(path), trace, goal_node=goal_node, detail=self.error
        )
