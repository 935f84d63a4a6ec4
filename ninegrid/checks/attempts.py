"""One recorded run of a student's search on one test case."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from time import thread_time

from ninegrid.checks.search_cases import SearchCase
from ninegrid.checks.verdict import is_placeholder
from ninegrid.core.problem import Problem, StopSearch
from ninegrid.execution.errors import ResourceLimitError, UserCodeError
from ninegrid.execution.monitor import LimitMonitor
from ninegrid.problems.puzzle.board import Board
from ninegrid.solver.board_hints import ROWS_HINT, SCALAR_COMPARISON_HINT, STRING_HINT, convert_to_string
from ninegrid.solver.options import SearchFunction
from ninegrid.solver.recorder import Recorder
from ninegrid.utils.delegation import forbid_calls
from ninegrid.utils.i18n import _

type StateConverter = Callable[[Board], Hashable]

# A slow search is truncated after this CPU time, but never before this many steps.
MAX_CPU_SECONDS, MIN_STEP_COUNT = 1, 1100
HINT_STEP_COUNT = 3
HASHABLE_CONVERTERS: dict[str, StateConverter] = {
    ROWS_HINT: lambda board: tuple(board.rows),
    STRING_HINT: convert_to_string,
}


@dataclass
class Attempt:
    case: SearchCase
    states: list[Hashable] = field(default_factory=list)  # in order of expansion
    source_steps: list[int | None] = field(default_factory=list)  # the step that generated each, if known
    is_truncated: bool = False  # stopped by the check, before its end
    is_delegated: bool = False  # it called ninegrid's own search
    uses_costs: bool = False
    error: str = ""  # the exception, or the resource limit that stopped it
    exceeded_limit: bool = False
    exceeded_space: bool = False  # the memory limit or the recursion limit
    answer: object = None
    path: list[Hashable] | None = None  # None if the answer is not a list of states; [] if it is None
    output_lines: list[str] = field(default_factory=list)

    @property
    def is_unwritten(self) -> bool:
        return is_placeholder(self.answer) and not (self.states or self.error)


class AttemptRecorder(Recorder):
    """Gives a source step only if it is certain: one step returned that very object, and no other did."""

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt.case.problem, self.is_at_limit)
        self.attempt, self.deadline = attempt, thread_time() + MAX_CPU_SECONDS
        # Each object is kept alive, so that its id is not reused.
        self.sources: dict[int, tuple[object, int | None]] = {id(self.start): (self.start, 0)}

    def is_at_limit(self, state: Hashable) -> bool:
        step_count = len(self.expansions)
        is_slow = step_count >= MIN_STEP_COUNT and thread_time() > self.deadline
        self.attempt.is_truncated = is_slow or step_count == self.attempt.case.max_steps
        return self.attempt.is_truncated

    def record_expansion(self, value: object) -> list[object]:
        children = super().record_expansion(value)
        for child in children:
            self.sources[id(child)] = child, None if id(child) in self.sources else len(self.expansions)
        return children

    def get_source_step(self, value: object) -> int | None:
        return self.sources.get(id(value), (value, None))[1]

    def estimate_cost(self, state: object) -> float:
        if not self.problem.runs_user_code:
            return super().estimate_cost(state)
        with forbid_calls(()):  # the problem's own h may run a search
            return super().estimate_cost(state)


def run_attempt(case: SearchCase, function: SearchFunction) -> Attempt:
    attempt = Attempt(case)
    recorder = AttemptRecorder(attempt)

    def run_function() -> None:
        with suppress(StopSearch):
            attempt.answer = function(recorder)
            attempt.path = recorder.parse_path(attempt.answer)

    monitor = LimitMonitor(lambda: len(recorder.expansions))
    with forbid_calls({"search"}) as calls:
        try:
            monitor.run(run_function)
        except ResourceLimitError as error:
            attempt.error, attempt.exceeded_limit = str(error), True
            attempt.exceeded_space = error.resource == "memory"
        except UserCodeError as error:
            attempt.error, attempt.exceeded_space = str(error), isinstance(error.__cause__, RecursionError)
    if attempt.is_truncated:  # the function may have caught StopSearch
        attempt.error = ""
    attempt.is_delegated, attempt.uses_costs = bool(calls), recorder.cost_requested
    attempt.states = [expansion.state for expansion in recorder.expansions]
    attempt.source_steps = [expansion.source_step for expansion in recorder.expansions]
    attempt.output_lines = monitor.output_lines
    return attempt


def find_board_type_hint(attempt: Attempt, function: SearchFunction) -> list[str]:
    """Repeat the first steps of a failed attempt with other board types, to find the one it expects."""
    problem = attempt.case.problem
    if attempt.exceeded_limit or not isinstance(problem.export_state(problem.start), Board):
        return []
    operands = []

    class ObservedBoard(Board):
        def __eq__(self, other: object) -> bool:
            if isinstance(other, int):
                operands.append(other)
            return super().__eq__(other)

        __hash__ = Board.__hash__

    def run_with_converter(convert: StateConverter) -> Attempt:
        converted = partial(search_converted_problem, function, convert)
        return run_attempt(replace(attempt.case, max_steps=HINT_STEP_COUNT), converted)

    run_with_converter(lambda board: ObservedBoard.create_unchecked(board, board.shape))
    if 0 in operands:  # as in `board != 0`
        return [_(SCALAR_COMPARISON_HINT)]
    if attempt.error and len(attempt.states) <= 1:
        for hint, convert in HASHABLE_CONVERTERS.items():
            if not run_with_converter(convert).error:
                return [_(hint)]
    return []


def search_converted_problem(function: SearchFunction, convert: StateConverter, problem: Problem) -> object:
    def list_children(state: Hashable) -> list[Hashable]:
        return list(map(convert, problem.children(state)))

    goal = Board(problem.goal, problem.start.shape)
    return function(Problem(convert(problem.start), convert(goal), list_children, problem.h, problem.cost))
