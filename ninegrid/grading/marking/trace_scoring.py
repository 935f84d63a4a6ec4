"""The score of a trace that is not right.

A trace loses 0.2 for each mistyped, omitted or extra step, but keeps half the credit for its legal first
steps. The start alone, a bare solution path or the trace of another strategy scores 0.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ninegrid.checks.rules import build_rules
from ninegrid.checks.traces import F_TOLERANCE, Entries, TraceResult, validate_trace
from ninegrid.checks.validator import TraceNode, TraceValidator
from ninegrid.core.trace import Node
from ninegrid.grading.keys import Sheet
from ninegrid.grading.other_strategies import count_edits, list_other_configs
from ninegrid.grading.search_config import list_closed_states
from ninegrid.problems.base import SearchProblem
from ninegrid.solver.options import get_strategy_title
from ninegrid.solver.preparation import prepare_search
from ninegrid.utils.i18n import _

type Reference = Sequence[Node | TraceNode[Hashable]]  # The closed nodes of a right trace.

ERROR_PENALTY = 0.2
LEGAL_STEP_CREDIT = 0.5
MAX_COMPARED_STEP_COUNT = 64  # Twice the longest sheet, and below the max_closed of every strategy.


def score_trace(
    sheet: Sheet, entries: Entries[Hashable], result: TraceResult[Hashable], any_ties: bool
) -> tuple[float, bool, str]:
    """Return the score, whether the trace has exactly one error, and a sentence that explains the score."""
    entries = entries[:MAX_COMPARED_STEP_COUNT]
    states, legal_count = [state for state, _f in entries], len(result.validator.closed)
    references: list[Reference] = [sheet.run.trace.closed]
    if any_ties:
        references += iter_nearby_traces(sheet, states, legal_count)
    error_count = min(count_errors(sheet, entries, reference) for reference in references)
    state_entries = [(state, None) for state in states]
    distances = [count_errors(sheet, state_entries, reference) for reference in references]
    if min(distances) and (shortcut := describe_shortcut(sheet, states, legal_count, distances[0])):
        return 0, error_count == 1, shortcut
    step_count = legal_count if result.is_order_right else max(sheet.run.steps, legal_count + 1)
    legal_fraction = max(legal_count - 1, 0) / max(step_count - 1, 1)  # The sheet prints the first step.
    score = max(1 - ERROR_PENALTY * max(error_count, 1), LEGAL_STEP_CREDIT * legal_fraction)
    remark = _("Only one step differs from a right trace, so this may be a copying error.")
    return score, error_count == 1, remark if error_count == 1 else ""


def count_errors(sheet: Sheet, entries: Entries[Hashable], reference: Reference) -> int:
    """Return the edit distance to `reference`. A step with a wrong f counts as mistyped."""

    def has_right_f(state: Hashable, f: float | None) -> bool:
        return f is None or any(node.state == state and abs(node.f - f) <= F_TOLERANCE for node in reference)

    steps = [state if has_right_f(state, f) else None for state, f in entries]
    expected = [node.state for node in reference]
    is_goal_optional = sheet.run.settings.goal_test == "generated"
    endings = [[], sheet.run.result.path[-1:]] if is_goal_optional else [[]]
    return min(count_edits(steps, [*expected, *ending]) for ending in endings)


def iter_nearby_traces(sheet: Sheet, states: list[Hashable], legal_count: int) -> Iterator[Reference]:
    """Yield a legal trace for each repair of the first illegal step. `states` breaks later ties."""
    rules = build_rules(sheet.free_settings)
    prefix = TraceValidator(sheet.run.problem, rules)
    prefix.follow(states[:legal_count])
    if prefix.outcome:
        yield prefix.closed
        return
    for repair in prefix.list_legal_nodes():
        validator = TraceValidator(sheet.run.problem, rules)
        validator.follow([*states[:legal_count], repair.state])
        remaining = states[legal_count:]
        while not validator.outcome and len(validator.closed) < MAX_COMPARED_STEP_COUNT:
            legal_nodes = validator.list_legal_nodes()
            listed = (node for state in remaining for node in legal_nodes if node.state == state)
            validator.close(next(listed, legal_nodes[0]))
        yield validator.closed


def is_path(problem: SearchProblem, states: Sequence[Hashable]) -> bool:
    return all(child in problem.children(state) for state, child in pairwise(states))


def describe_shortcut(sheet: Sheet, states: list[Hashable], legal_count: int, error_count: int) -> str:
    """Explain why `states` shows none of the assigned search, or return "".

    One copying error can produce some path, or a trace that some tie-break allows another strategy.
    So a trace with one error against the key is a shortcut only if it is a search's exact result.
    """
    problem, run = sheet.problem, sheet.run
    if all(state == problem.start or problem.is_goal(state) for state in states):
        return _("The trace has only states that the sheet prints, and scores 0.")
    is_illegal = legal_count < len(states)
    is_solution = problem.is_goal(states[-1]) and is_path(problem, states)
    if tuple(states) == run.result.path or (
        is_solution and error_count > 1 and (is_illegal or len(states) < run.steps)
    ):
        return _("The trace is only a solution path, and scores 0.")
    name = next(iter_allowing_strategies(sheet, states), None) if is_illegal and error_count > 1 else None
    if not name:
        step_limit = len(states) + (len(states) <= run.steps)  # A longer trace may be truncated.
        name = next((name for name, trace in list_other_traces(sheet, step_limit) if trace == states), None)
    return (
        _("This is a trace of {strategy}, and scores 0.", strategy=get_strategy_title(name)) if name else ""
    )


@lru_cache(maxsize=8)
def list_other_traces(sheet: Sheet, step_limit: int) -> list[tuple[str, list[Hashable]]]:
    configs = list_other_configs(sheet.run.settings)
    return [(each.strategy, list_closed_states(each.search(sheet.problem, step_limit))) for each in configs]


def iter_allowing_strategies(sheet: Sheet, states: list[Hashable]) -> Iterator[str]:
    """Yield each other strategy under which some tie-break makes every one of `states` legal."""
    entries = [(state, None) for state in states]
    for config in list_other_configs(sheet.run.settings):
        problem, settings = prepare_search(sheet.problem, config.strategy, None, config.options)
        if validate_trace(problem, settings, entries).verdict.status != "wrong":
            yield config.strategy
