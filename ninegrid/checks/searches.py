"""`check_search`: running a student's search on test cases, and validating its steps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Unpack

from ninegrid.checks.attempts import Attempt, find_board_type_hint, run_attempt
from ninegrid.checks.diagnosis import Outcome, diagnose_fault, is_explained
from ninegrid.checks.faults import Fault, FaultKind, find_fault
from ninegrid.checks.mistakes import CHEAPER_PATH_DROPPED, Mistake
from ninegrid.checks.puzzle_suite import PuzzleSuite
from ninegrid.checks.reproduction import build_run, describe_stepper_call
from ninegrid.checks.rules import DuplicateRule, validate_traceable_strategy
from ninegrid.checks.search_cases import SearchCase, list_given_cases
from ninegrid.checks.traces import list_captioned_states
from ninegrid.checks.verdict import (
    Verdict,
    make_captioned_boards,
    make_signature_verdict,
    make_unwritten_verdict,
    require_function,
)
from ninegrid.core.problem import Problem
from ninegrid.execution.errors import UserCodeError, shorten_interrupt
from ninegrid.problems.puzzle.board import Board, BoardLike, parse_goal
from ninegrid.problems.puzzle.moves import MAX_TABULATED_CELLS
from ninegrid.solver.options import SearchFunction, SearchOptions, validate_options
from ninegrid.solver.user_heuristic import can_call_with
from ninegrid.utils.formatting import get_name
from ninegrid.utils.i18n import _, join_sentences

MAX_TRUNCATED_COUNT = 4  # after these, the deeper boards of a group would be truncated too
INCONSISTENT_H = "manhattan+blank"  # one move can change it by 2
RETRY_COUNT = 3  # the number of passed cases that are run again after a fault, and of runs on each
MAX_MINIMIZATION_STEPS = 5000  # in total, to find a shallower board that fails
DIAGNOSIS_BOARD_COUNT, MAX_DIAGNOSIS_STEPS = 10, 150  # recorded after a fault, to distinguish its causes


@shorten_interrupt
def check_search(
    attempt: SearchFunction,
    strategy: str = "astar",
    goal: BoardLike | None = None,
    problems: Problem | Iterable[Problem | BoardLike] | None = None,
    **options: Unpack[SearchOptions],
) -> Verdict:
    """Check that a student's search function implements a strategy.

    Each call of `problem.children` is one step. Every move order is accepted, and so is every
    tie-break unless ties="alphabetical".

    Args:
        attempt: A function from a Problem to the list of states from start to goal, or to None.
            It runs under a timeout and a memory limit.
        strategy: local, global, greedy, bfs, dfs, ucs, astar, lab-local or lab-global.
        goal: The goal of the boards. The built-in boards have at most 9 cells, and by default 123/456/780.
        problems: Graphs, grids, Problems or boards to use instead of the built-in boards.
        **options: The options of `search`.

    Returns:
        A verdict whose status is "right", "unfinished" if the function takes no step and returns None, or
        "wrong" with the failing case, the `step`, the recorded `run`, and the cause if a known mistake
        explains every step.

    Raises:
        ValueError: If `attempt` is not callable, or the strategy, a problem or an option is invalid.

    Examples:
        >>> ng.check_search(lambda problem: [problem.start], "bfs", goal="12/30").status
        'wrong'
    """
    require_function(attempt)
    if not can_call_with(attempt, 1):
        return make_signature_verdict("problem")
    checker = SearchChecker(attempt, validate_traceable_strategy(strategy), validate_options(options))
    try:
        verdict = checker.check_boards(goal) if problems is None else checker.check_problems(problems, goal)
    except UserCodeError as error:  # raised by the functions of a problem or an option
        return Verdict("wrong", str(error))
    if not (verdict.run and verdict.step):
        return verdict
    keywords = {name: value for name, value in [("goal", goal), ("problems", problems)] if value is not None}
    offer = describe_stepper_call(
        [attempt, strategy], keywords | options, min(verdict.step, verdict.run.steps)
    )
    return replace(verdict, message=f"{verdict.message}\n{offer}")


class SearchChecker:
    def __init__(self, function: SearchFunction, strategy: str, options: Mapping[str, object]) -> None:
        self.function, self.strategy, self.options = function, strategy, options
        self.enforces_limits = not options.keys().isdisjoint({"max_open", "max_closed", "budget"})
        self.passed: list[Attempt] = []

    def run_case(self, case: SearchCase) -> Outcome:
        attempt = run_attempt(case, self.function)
        return attempt, find_fault(attempt, self.enforces_limits)

    def find_failure(self, cases: Iterable[SearchCase], max_truncated: int) -> tuple[Attempt, Fault] | None:
        for attempt, fault in map(self.run_case, cases):
            if fault:
                return attempt, fault
            self.passed.append(attempt)
            max_truncated -= attempt.is_truncated
            if not max_truncated:
                break
        return None

    def check_problems(self, problems: object, goal: object) -> Verdict:
        cases = list_given_cases(problems, self.strategy, goal, self.options)
        if failure := self.find_failure(cases, len(cases)):
            # On a small problem many mistakes give the same steps, so boards provide more evidence.
            case = failure[0].case
            options = {name: value for name, value in self.options.items() if name != "h"}
            boards = [
                replace(board, variants=case.variants, is_weighted=not case.problem.has_unit_costs)
                for board in PuzzleSuite(self.strategy, parse_goal(None), options).standard_cases
            ]
            return self.diagnose_failure(*failure, cases, boards)
        message = _(
            "Right: all {steps:,} steps are legal for {strategy}. Problems checked: {n}.",
            steps=sum(len(attempt.states) for attempt in self.passed),
            n=len(cases),
            strategy=self.strategy,
        )
        if truncated_count := sum(attempt.is_truncated for attempt in self.passed):
            message = join_sentences(message, _("Too long to follow to the end: {n}.", n=truncated_count))
        return Verdict("right", message)

    def check_boards(self, goal: object) -> Verdict:
        goal = parse_goal(goal)
        if len(goal) > MAX_TABULATED_CELLS:
            raise ValueError(_("goal must have at most 9 cells for check_search; got {goal}.", goal=goal))
        suite = PuzzleSuite(self.strategy, goal, self.options)
        for cases, max_truncated in self.iter_groups(suite):
            if failure := self.find_failure(cases, max_truncated):
                is_weighted = not failure[0].case.problem.has_unit_costs
                boards = suite.list_weighted_cases()[0] if is_weighted else suite.standard_cases
                return self.diagnose_failure(*failure, boards, boards)
        if suite.is_astar and (verdict := self.check_with_inconsistent_h(goal)) is not None:
            return verdict
        message = _(
            "Right: all {steps:,} steps, on {n} boards, are legal for {strategy}.",
            steps=sum(len(attempt.states) for attempt in self.passed),
            n=len({attempt.case.problem.start for attempt in self.passed}),
            strategy=self.strategy,
        )
        if suite.is_astar and all(attempt.case.problem.has_unit_costs for attempt in self.passed):
            note = _("It was checked on unit costs only, since it never calls problem.cost.")
            message = join_sentences(message, note)
        return Verdict("right", message)

    def iter_groups(self, suite: PuzzleSuite) -> Iterator[tuple[Iterable[SearchCase], int]]:
        """Yield each group of boards, with the number of truncated attempts that ends it."""
        yield suite.standard_cases, MAX_TRUNCATED_COUNT
        yield suite.list_reversed_cases(), MAX_TRUNCATED_COUNT
        yield suite.list_restricted_cases(), MAX_TRUNCATED_COUNT
        settings = suite.settings
        uses_costs = self.strategy == "ucs" or any(attempt.uses_costs for attempt in self.passed)
        if uses_costs and (settings.max_depth is None or settings.count_moves):
            yield from ((cases, MAX_TRUNCATED_COUNT) for cases in suite.list_weighted_cases())
        yield suite.list_deepest_cases(), 1
        yield suite.list_deep_cases(), 1
        yield suite.iter_reopening_cases(), MAX_TRUNCATED_COUNT

    def check_with_inconsistent_h(self, goal: Board) -> Verdict | None:
        """If ties go to the shallowest node, a consistent h finds each state's shortest path first.

        Only the handling of a shorter path is tested, since a search with its own h ignores `problem.h`.
        """
        suite = PuzzleSuite(self.strategy, goal, {**self.options, "h": INCONSISTENT_H})
        dropping_rules = replace(suite.template.variants[0], duplicates=DuplicateRule.DROP_SEEN)
        for attempt, fault in map(self.run_case, suite.standard_cases):
            if fault is None:
                continue
            if fault.kind is FaultKind.WRONG_PARENT:
                cause = diagnose_fault(fault, [(attempt, fault)])
            elif fault.selected_states and is_explained(attempt, Mistake("", dropping_rules)):
                cause = _(CHEAPER_PATH_DROPPED)
            else:
                break
            hint = _('Your tie rule hides this until h is changed, here to h="{h}".', h=INCONSISTENT_H)
            return self.make_verdict(attempt, fault, cause, [hint])
        return None

    def diagnose_failure(
        self, attempt: Attempt, fault: Fault, cases: Sequence[SearchCase], boards: Sequence[SearchCase]
    ) -> Verdict:
        """`cases` show whether the function is unwritten, and `boards` distinguish the causes of `fault`."""
        cases = [case for case in cases if not case.problem.is_goal(case.problem.start)]
        if attempt.is_unwritten and all(run_attempt(case, self.function).is_unwritten for case in cases):
            return make_unwritten_verdict()
        if not attempt.exceeded_limit:
            if self.has_state_between_calls():
                cause = _(
                    "the function keeps its tables from one call to the next, since it now fails on a case "
                    "that it had passed. Create OPEN, CLOSED and the parents inside the function."
                )
                return self.make_verdict(attempt, fault, cause, [])
            attempt, fault = self.find_simplest_failure(attempt, fault)
        cause = ""
        if fault.kind is not FaultKind.OTHER and (
            attempt.exceeded_limit or fault.kind is not FaultKind.ERROR_AT_GOAL
        ):
            cause = diagnose_fault(fault, [(attempt, fault), *self.collect_outcomes(attempt, boards)])
        return self.make_verdict(attempt, fault, cause, find_board_type_hint(attempt, self.function))

    def has_state_between_calls(self) -> bool:
        """Return whether cases that passed now fail on every run, which random ties would not explain."""
        cases = [attempt.case for attempt in self.passed[:RETRY_COUNT]]
        return bool(cases) and all(fault for _attempt, fault in map(self.run_case, cases * RETRY_COUNT))

    def find_simplest_failure(self, attempt: Attempt, fault: Fault) -> tuple[Attempt, Fault]:
        step_count = 0
        for simpler, simpler_fault in map(self.run_case, attempt.case.iter_simpler_cases()):
            if simpler_fault:
                return simpler, simpler_fault
            step_count += len(simpler.states)
            if step_count > MAX_MINIMIZATION_STEPS:
                break
        return attempt, fault

    def collect_outcomes(self, failed: Attempt, boards: Sequence[SearchCase]) -> list[Outcome]:
        """Record more boards. The deepest come first: they are truncated before a path can hang."""
        outcomes: list[Outcome] = []
        for case in boards[:: -(len(boards) // DIAGNOSIS_BOARD_COUNT + 1)]:
            outcomes.append(self.run_case(replace(case, max_steps=MAX_DIAGNOSIS_STEPS)))
            attempt = outcomes[-1][0]
            if attempt.exceeded_limit or (failed.exceeded_limit and len(outcomes) == RETRY_COUNT):
                break
        duplicates = failed.case.settings.duplicates
        outcomes += [(each, None) for each in self.passed if each.case.settings.duplicates == duplicates]
        return [outcome for outcome in outcomes if outcome[0].states]

    def make_verdict(self, attempt: Attempt, fault: Fault, cause: str, hints: list[str]) -> Verdict:
        case = attempt.case
        lines = [case.format_heading(fault.step), fault.observation]
        if cause:
            lines.append(_("Likely cause: {cause}", cause=cause))
        lines += [*hints, *case.list_notes(), *attempt.output_lines]
        states = list_captioned_states(fault.step, fault.selected_states, fault.expected_states)
        boards = make_captioned_boards(case.problem, [(_("Start"), case.problem.start), *states])
        run = build_run(attempt, get_name(self.function), fault.selected_states) if attempt.states else None
        return Verdict("wrong", "\n".join(lines), fault.step, boards=boards, run=run)
