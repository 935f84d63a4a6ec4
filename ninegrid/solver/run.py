"""`Run`: a finished search, with its counts, tables and summary."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from typing import Any, cast

lazy from pandas import DataFrame

from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Trace
from ninegrid.problems.base import SearchProblem
from ninegrid.solver.result import Outcome, SearchResult
from ninegrid.utils.html_cards import render_card
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import validate_integer
lazy from ninegrid.solver import summary, tables
lazy from ninegrid.solver.searching import trace_iterations
lazy from ninegrid.solver.timeline import Timeline

BISECTION_COUNT = 60


class NoIterationsError(ValueError, AttributeError):
    """Subclasses AttributeError so that hasattr() returns False."""


@dataclass(frozen=True, eq=False, repr=False)
class Run[S = Any]:
    """A finished search, as `search` and `replay` return it. S is the type of the states.

    Examples:
        >>> run = ng.search("023/145/786")
        >>> run.outcome, run.moves, run.steps, run.expanded, run.generated
        ('solved', 'DRRD', 5, 4, 9)
        >>> run.closed_table().index.tolist()
        [0, 2, 3, 6, 9]
    """

    problem: SearchProblem
    strategy: str
    settings: Strategy
    result: SearchResult
    cost: float | None  # of the solution

    @property
    def start(self) -> S:
        start: S = self.problem.export_state(self.problem.start)
        return start

    @property
    def goal(self) -> Any:
        """The goal as it was given: a state, several states or a function."""
        return self.problem.export_goal()

    @property
    def outcome(self) -> Outcome:
        return self.result.outcome

    @property
    def path(self) -> list[S]:
        """The states from the start to the goal, or [] without a solution."""
        return list(map(self.problem.export_state, self.result.path))

    @property
    def length(self) -> int | None:
        """The number of moves in the solution."""
        return len(self.result.path) - 1 if self.result.path else None

    @property
    def moves(self) -> str:
        """The names of the solution's moves, if the problem names them: for the puzzle, U, L, R and D."""
        return "".join(starmap(self.problem.get_move_name, pairwise(self.result.path)))

    @property
    def steps(self) -> int:
        """The number of nodes moved to CLOSED, including the goal."""
        return len(self.result.trace.closed) if self.result.trace else self.result.visited_count

    @property
    def expanded(self) -> int:
        """The number of closed nodes other than the goal and those at `max_depth`."""
        if not self.result.trace:
            return sum(iteration.expanded for iteration in self.result.iterations)
        closed = self.result.trace.closed
        candidates = closed[-1:] if self.settings.max_depth is None else closed
        return self.steps - sum(not self.is_expandable(node.number) for node in candidates)

    @property
    def generated(self) -> int:
        """The number of children that entered OPEN. An iterative search also counts pruned children."""
        if not (trace := self.result.trace):
            return sum(iteration.generated for iteration in self.result.iterations)
        return len(trace.nodes) - len(trace.roots)

    @property
    def effective_branching_factor(self) -> float | None:
        """The b* for which b* + b*² + … + b*ᵈ equals `generated`, where d is `length`."""
        return compute_branching_factor(self.generated, self.length) if self.length else None

    @property
    def peak_open(self) -> int:
        """The largest size of OPEN after any step. An iterative search has no OPEN, so it reports 0."""
        return int(self.timeline.get_open_sizes().max()) if self.result.trace else 0

    @property
    def iterations(self) -> DataFrame:
        """The bound and the node counts of each iteration of an iterative search."""
        if self.result.trace:
            raise NoIterationsError(
                _("Only ids and idastar have iterations. For this run, use run.closed_table().")
            )
        return tables.build_iteration_table(self)

    def open_table(self, step: int | None = None) -> DataFrame:
        """Return OPEN after a step, by default the last, in removal order."""
        return tables.build_node_table(self, self.timeline.get_open(self.validate_step(step)))

    def closed_table(self, step: int | None = None) -> DataFrame:
        """Return CLOSED after a step, by default the last, in the order of closing."""
        return tables.build_node_table(self, self.timeline.closed[: self.validate_step(step)])

    def step_table(self) -> DataFrame:
        """Return a row for each step, as textbooks print it: the node closed, then OPEN and CLOSED."""
        return tables.build_step_table(self)

    @property
    def is_recorded(self) -> bool:
        """Whether this is a user's search or a printout, whose h, f and order of OPEN are unknown."""
        return self.settings.kind == "recorded"

    @cached_property
    def traced_result(self) -> SearchResult:
        """The result with a trace, which an iterative search records only on demand."""
        return self.result if self.result.trace else trace_iterations(self)

    @property
    def trace(self) -> Trace:
        return cast(Trace, self.traced_result.trace)

    @property
    def goal_node(self) -> int | None:
        """The number of the node that passed the goal test. A bidirectional search has none."""
        return self.traced_result.goal_node

    @property
    def solution_nodes(self) -> list[int]:
        """The numbers of the nodes on the solution path, from the start to the goal."""
        if self.result.meeting_nodes:
            forward, backward = map(self.timeline.get_path, self.result.meeting_nodes)
            return forward + backward[::-1]
        return [] if self.goal_node is None else self.timeline.get_path(self.goal_node)

    def get_bound(self, number: int) -> float | None:
        """Return the bound of the iteration that a node belongs to, or None if there is no bound."""
        iterations = self.result.iterations
        return iterations[self.timeline.tree_index[number]].bound if iterations else None

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.trace, self.problem, None if self.is_recorded else self.settings)

    def is_expandable(self, number: int) -> bool:
        """Return whether the children of this node are generated when it is closed."""
        is_depth_bounded = self.settings.kind == "iterative" and self.settings.count_moves
        depth_limit = self.get_bound(number) if is_depth_bounded else self.settings.max_depth
        return number != self.goal_node and self.trace.nodes[number].g != depth_limit

    def validate_step(self, step: int | None) -> int:
        last_step = len(self.trace.closed)
        return last_step if step is None else validate_integer("step", step, 0, last_step)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "timeline"}

    def __repr__(self) -> str:
        return "\n".join(summary.summarize_run(self))

    def _repr_html_(self) -> str:
        states = {_("start"): self.problem.start, _("goal"): self.problem.goal}
        boards = [(name, tiles) for name, state in states.items() if (tiles := self.problem.get_tiles(state))]
        return render_card(summary.summarize_run(self), boards)


def compute_branching_factor(node_count: int, depth: int) -> float:
    """Solve by bisection. The last term alone bounds the root, which also prevents overflow."""
    low, high = 0.0, max(node_count ** (1 / depth), 1)
    for _iteration in range(BISECTION_COUNT):
        middle = (low + high) / 2
        total = depth if middle == 1 else middle * (middle**depth - 1) / (middle - 1)
        low, high = (middle, high) if total < node_count else (low, middle)
    return round(high, 10)


def validate_run(run: object) -> Run:
    if not isinstance(run, Run):
        raise ValueError(_("run must be a Run returned by search(); got {kind}.", kind=type(run).__name__))
    return run
