"""The Problem that a user's search function receives. It records each call of `children` as a step.

Only the expansions and the returned path are observable. The function's OPEN and f are not.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice, pairwise
from reprlib import repr as abbreviate
from typing import Any, NamedTuple

from ninegrid.core.problem import Problem, StopSearch
from ninegrid.problems.base import SearchProblem
from ninegrid.utils.i18n import _

MAX_EXTRA_PATH_LENGTH = 10_000  # a returned iterable may be infinite


class Expansion[S: Hashable = Any](NamedTuple):
    state: S
    children: tuple[S, ...]
    source_step: int | None = None  # the latest step that returned the very object that was passed


class Recorder[S: Hashable = Any](Problem):
    """Presents `problem` with users' values for states, and records its internal states.

    `should_stop(state)` is called before each expansion. If it is true, StopSearch is raised.
    """

    def __init__(self, problem: SearchProblem[S], should_stop: Callable[[S], bool]) -> None:
        start = problem.export_state(problem.start)
        super().__init__(
            start, problem.export_goal(), self.record_expansion, self.estimate_cost, self.get_cost
        )
        self.problem, self.should_stop = problem, should_stop
        self.expansions: list[Expansion[S]] = []  # step 1 is at index 0
        self.reached = {problem.start}
        self.children_by_state: dict[S, tuple[S, ...]] = {}
        self.cost_requested = False
        # The objects are not kept alive, so a reused id can give a wrong step: treat it as a hint.
        self.steps_by_object_id: dict[int, int] = {}

    def is_goal(self, state: object) -> bool:
        return self.problem.is_goal(self.problem.parse_state(state))

    def estimate_cost(self, state: object) -> float:
        return self.problem.h(self.problem.parse_state(state))

    def get_cost(self, state: object, child: object) -> float:
        self.cost_requested = True
        return self.problem.cost(self.problem.parse_state(state), self.problem.parse_state(child))

    def record_expansion(self, value: object) -> list[object]:
        state = self.problem.parse_state(value)
        if self.should_stop(state):
            raise StopSearch
        if state not in self.children_by_state:
            self.children_by_state[state] = tuple(self.problem.children(state))
            self.reached.update(self.children_by_state[state])
        children = self.children_by_state[state]
        self.expansions.append(Expansion(state, children, self.get_source_step(value)))
        exported = list(map(self.problem.export_state, children))
        self.steps_by_object_id.update(dict.fromkeys(map(id, exported), len(self.expansions)))
        return exported

    def get_source_step(self, value: object) -> int | None:
        """The start object has no source, although a problem may also return it as a child."""
        return None if value is self.start else self.steps_by_object_id.get(id(value))

    def release(self) -> None:
        """Free the records. A user who kept this problem can still call its functions."""
        problem = self.problem
        self.children = lambda value: list(
            map(problem.export_state, problem.children(problem.parse_state(value)))
        )
        del self.expansions, self.reached, self.children_by_state, self.steps_by_object_id

    def parse_path(self, answer: object) -> list[S] | None:
        """Convert a returned value to states: [] for None, and None if it is not a sequence of states."""
        if answer is None:
            return []
        if not isinstance(answer, Iterable) or isinstance(answer, str | set | dict):
            return None
        max_length = 2 * len(self.expansions) + MAX_EXTRA_PATH_LENGTH
        values = list(islice(answer, max_length))
        try:
            return list(map(self.problem.parse_state, values)) if len(values) < max_length else None
        except ValueError:
            return None


def describe_invalid_answer(answer: object) -> str:
    return _("The function returned {answer}, which is not a list of states.", answer=abbreviate(answer))


def describe_unreached_state[S: Hashable](problem: SearchProblem[S], state: S, step: int) -> str:
    return _(
        "Step {step} expands {state}, which is neither the start nor a child of an earlier step.",
        step=step,
        state=problem.format_state(state),
    )


def find_path_error[S: Hashable](problem: SearchProblem[S], path: Sequence[S]) -> str:
    """Explain why `path` is not a solution. Return "" if it is one, or if it is empty."""
    if not path:
        return ""
    first, last = path[0], path[-1]
    if first != problem.start and last == problem.start:
        return _("The path is backwards: it ends at the start. Reverse it.")
    if first != problem.start:
        return _("The path omits the start: it begins at {state}.", state=problem.format_state(first))
    for state, following in pairwise(path):
        if following not in problem.children(state):
            a, b = problem.format_state(state), problem.format_state(following)
            return _("The path goes from {a} to {b}, which is not one move.", a=a, b=b)
    if not problem.is_goal(last):
        return _("The path ends at {state}, which is not the goal.", state=problem.format_state(last))
    return ""
