"""The cause of a fault. One is reported only if it explains every recorded attempt."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import pairwise

from ninegrid.checks.attempts import Attempt
from ninegrid.checks.faults import Fault, FaultKind
from ninegrid.checks.mistakes import (
    Mistake,
    MistakeValidator,
    iter_duplicate_mistakes,
    iter_ordering_mistakes,
)
from ninegrid.checks.puzzle_cases import PuzzleCase
from ninegrid.checks.rules import REOPENING_RULES, DuplicateRule, list_depth_limit_variants
from ninegrid.checks.validator import TraceValidator
from ninegrid.utils.i18n import N_, _

type Outcome = tuple[Attempt, Fault | None]

MIN_REPEAT_COUNT = 20  # consecutive expansions of one node show that it is never removed
GRAPH_SEARCH_RULES = (DuplicateRule.DROP_SEEN, DuplicateRule.SKIP_CLOSED, *REOPENING_RULES)

# These explain a fault at the end of a search whose steps are all legal.
ENDING_CAUSES = {
    FaultKind.EARLY_GOAL: N_(
        "the goal is tested when it is generated. Test a node when it is removed from OPEN. "
        'If your course tests on generation, check with goal_test="generated".'
    ),
    FaultKind.LATE_GOAL: N_('with goal_test="generated", each child must be tested when it is generated.'),
    FaultKind.MISSED_GOAL: N_(
        "the search does not stop at the goal. Return the path when problem.is_goal(state) is true."
    ),
    FaultKind.NO_PATH_AT_GOAL: N_(
        "the search stops at the goal, but it returns None or an empty list. Return the path. "
        "Note that path.reverse() returns None, and path[::-1] returns the reversed list."
    ),
    FaultKind.ERROR_AT_EMPTY_OPEN: N_(
        "the search does not terminate on an unsolvable problem. When OPEN is empty, return None."
    ),
    FaultKind.WRONG_PARENT: N_(
        "a node's parent is not the one from which it got its g. Update g and the parent together."
    ),
}
NO_PATH_KINDS = (FaultKind.NO_PATH, FaultKind.NO_PATH_AT_GOAL)


def diagnose_fault(fault: Fault, outcomes: list[Outcome]) -> str:
    """Return the cause of `fault`, or "". The first outcome is the attempt in which it occurred."""
    faults = [each for _attempt, each in outcomes if each]
    attempts = [attempt for attempt, _fault in outcomes]
    if any(each.kind is FaultKind.ILLEGAL_STEP for each in faults):
        return diagnose_steps(attempts)
    if fault.kind in NO_PATH_KINDS and max(len(attempt.states) for attempt in attempts) == 1:
        return _(
            "the search ends after its first step. "
            "Add the new children to OPEN, and return None only when OPEN is empty."
        )
    if fault.kind is FaultKind.EARLY_GOAL and not all(map(is_goal_generated_last, attempts)):
        return ""
    if fault.kind is FaultKind.NO_PATH_AT_GOAL and any(len(each.path or ()) > 1 for each in attempts):
        return ""
    is_uniform = all(each.kind is fault.kind for each in faults)
    return _(ENDING_CAUSES[fault.kind]) if is_uniform and fault.kind in ENDING_CAUSES else ""


def is_goal_generated_last(attempt: Attempt) -> bool:
    """Return whether no step follows the first one that generates a goal."""
    problem = attempt.case.problem
    return not any(any(map(problem.is_goal, problem.children(state))) for state in attempt.states[:-1])


def list_selected_states(attempt: Attempt) -> list[Hashable]:
    """Return the expanded states, then the returned goal, unless it may have been tested at generation."""
    goals = [state for state in (attempt.path or [])[-1:] if attempt.case.problem.is_goal(state)]
    return attempt.states + goals if goals and not is_goal_generated_last(attempt) else attempt.states


def diagnose_steps(attempts: list[Attempt]) -> str:
    """Return the first mistake that explains the steps of every attempt, or ""."""
    repeating = [attempt for attempt in attempts if find_repeated_node(attempt) is not None]
    if repeating and all(map(is_node_never_removed, repeating)):
        return _("a node is never removed from OPEN, so it is selected at every step. Remove it with pop.")
    first_pairs = [attempt.states[:2] for attempt in attempts if len(attempt.states) > 1]
    if first_pairs and all(first == second for first, second in first_pairs):
        return _(
            "the start stays in OPEN or enters it again, or problem.children is called twice for it. "
            "Each call is a step."
        )
    if not repeating and all(map(is_legal_except_for_start, attempts)):
        return _("the duplicate test misses the start. Record the start before the loop begins.")
    for mistake in iter_mistakes(attempts):
        for rules in list_depth_limit_variants(mistake.rules):
            if all(is_explained(attempt, mistake._replace(rules=rules)) for attempt in attempts):
                return mistake.cause
    if repeating:
        return _(
            "a child enters OPEN more than once, or stays in OPEN after it is expanded. "
            "At each step, add only that step's new children to OPEN, and add them once."
        )
    return ""


def iter_mistakes(attempts: list[Attempt]) -> Iterator[Mistake]:
    case = attempts[0].case
    rules, goal = case.variants[0], case.goal if isinstance(case, PuzzleCase) else None
    if rules.is_alphabetical:
        cause = _("ties are not broken alphabetically. Order OPEN by f, and then by the state.")
        yield from (Mistake(cause, replace(each, is_alphabetical=False)) for each in case.variants)
    yield from iter_duplicate_mistakes(rules, case.settings)
    for mistake in iter_ordering_mistakes(replace(rules, is_alphabetical=False), case.settings, goal):
        # Rules that drop fewer states are left out: with a stack, they would explain any walk.
        for duplicates in dict.fromkeys([rules.duplicates, *GRAPH_SEARCH_RULES]):
            yield mistake._replace(rules=replace(mistake.rules, duplicates=duplicates))


def is_explained(attempt: Attempt, mistake: Mistake) -> bool:
    """Return whether a search with this mistake could take every step of the attempt."""
    case = attempt.case
    if mistake.h and isinstance(case, PuzzleCase):
        case = replace(case, h=mistake.h)
    return MistakeValidator(case.problem, mistake).follow(list_selected_states(attempt), attempt.source_steps)


def find_repeated_node(attempt: Attempt) -> int | None:
    """Return the index of the first step that expands the same object as an earlier step."""
    nodes: set[tuple[Hashable, int | None]] = set()
    for index, node in enumerate(zip(attempt.states, attempt.source_steps)):
        if node in nodes and node[1] is not None:
            return index
        nodes.add(node)
    return None


def is_node_never_removed(attempt: Attempt) -> bool:
    """Return whether one node is selected forever, in the order of an OPEN that keeps expanded nodes."""
    index = find_repeated_node(attempt) or 0
    repeats = attempt.states[index - 1 :]
    validator = TraceValidator(attempt.case.problem, attempt.case.variants[0])
    if (
        len(repeats) < MIN_REPEAT_COUNT
        or len(set(repeats)) > 1
        or not validator.follow(attempt.states[:index])
    ):
        return False
    best_node = validator.find_best_node()
    return not (best_node and best_node.has_priority_over(validator.closed[-1])) and not any(
        earlier.has_priority_over(later) for earlier, later in pairwise(validator.closed)
    )


def is_legal_except_for_start(attempt: Attempt) -> bool:
    """Return whether the steps are legal without a second, non-consecutive expansion of the start."""
    problem, selected = attempt.case.problem, list_selected_states(attempt)
    states = selected[:1] + [state for state in selected[1:] if state != problem.start]
    if len(selected) - len(states) > 1 or states[:2] != selected[:2]:
        return False
    return any(TraceValidator(problem, rules).follow(states) for rules in attempt.case.variants)
