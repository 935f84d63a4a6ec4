"""Running a function on cases with known results, and reporting the first difference."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from difflib import SequenceMatcher
from dis import get_instructions
from inspect import isfunction
from itertools import islice, pairwise
from reprlib import Repr
from typing import NamedTuple

from ninegrid.checks.verdict import (
    Verdict,
    is_placeholder,
    make_signature_verdict,
    make_unwritten_verdict,
    make_wrong_verdict,
)
from ninegrid.execution.errors import ResourceLimitError, UserCodeError
from ninegrid.execution.monitor import LimitMonitor
from ninegrid.problems.puzzle.board import Board
from ninegrid.solver.board_hints import (
    SCALAR_COMPARISON_HINT,
    UserFunction,
    find_exception_hint,
    find_result_hint,
    uses_scalar_comparison,
)
from ninegrid.solver.user_heuristic import can_call_with
from ninegrid.utils.i18n import _, join_sentences
from ninegrid.utils.validation import is_finite

MAX_READ_ITEMS = 1000  # a returned iterator may be infinite
MAX_SHOWN_ITEMS = 30
format_value = Repr(maxother=60, maxstring=60, maxlist=MAX_SHOWN_ITEMS, maxtuple=MAX_SHOWN_ITEMS).repr


class Case(NamedTuple):
    arguments: dict[str, object]
    expected: object  # a set means states in any order
    board: Board | None = None  # drawn beside a wrong result
    result_with_blank: float | None = None  # the result of a function that counts the blank as a tile

    def copy_arguments(self) -> list[object]:
        """Return arguments that the function may mutate."""
        return [copy(value) if isinstance(value, list | dict) else value for value in self.arguments.values()]


def check_cases(cases: Iterable[Case], attempt: UserFunction) -> Verdict:
    """Return the verdict on the first case that fails."""
    cases = list(cases)
    if not can_call_with(attempt, len(cases[0].arguments)):
        return make_signature_verdict(*cases[0].arguments)
    for case in cases:
        monitor = LimitMonitor()
        try:
            result = run_case(case, attempt, monitor)
        except ResourceLimitError as error:
            return make_case_verdict(case, [str(error), *monitor.output_lines])
        except UserCodeError as error:
            hints = find_exception_hint(attempt, [sample.copy_arguments() for sample in cases[-3:]])
            return make_case_verdict(case, [str(error), *hints, *monitor.output_lines])
        if result == normalize_result(case, case.expected):
            continue
        if is_placeholder(result) and is_unwritten(attempt, [each.copy_arguments() for each in cases]):
            return make_unwritten_verdict()
        hints = find_blank_hint(cases, attempt) or find_board_type_hint(cases, case, attempt, result)
        difference = describe_difference(result, case.expected)
        return make_case_verdict(case, [*difference, *hints, *monitor.output_lines])
    return Verdict("right", _("Right on all {n} cases.", n=len(cases)))


def run_case(case: Case, attempt: UserFunction, monitor: LimitMonitor) -> object:
    return monitor.run(lambda: normalize_result(case, attempt(*case.copy_arguments())))


def is_unwritten(attempt: UserFunction, argument_lists: Iterable[Iterable[object]]) -> bool:
    """Return whether the function returns a placeholder for all these arguments.

    A computed None, as in `return path.reverse()`, is a wrong result and not a placeholder.
    """
    is_blank = (lambda result: result is ...) if has_computed_result(attempt) else is_placeholder
    with suppress(UserCodeError):
        return LimitMonitor().run(lambda: all(is_blank(attempt(*each)) for each in argument_lists))
    return False


def has_computed_result(function: UserFunction) -> bool:
    instructions = get_instructions(function) if isfunction(function) else ()
    return any(
        following.opname == "RETURN_VALUE" and "CONST" not in instruction.opname
        for instruction, following in pairwise(instructions)
    )


def normalize_value(value: object) -> object:
    """Convert tuples, Boards, arrays and NumPy scalars to lists and numbers, for comparison."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple | deque | Iterator):
        return [normalize_value(item) for item in islice(value, MAX_READ_ITEMS)]
    return value


def normalize_result(case: Case, result: object) -> object:
    if not (isinstance(case.expected, set) and isinstance(result, list | tuple | set | frozenset | Iterator)):
        return normalize_value(result)
    states = list(islice(result, MAX_READ_ITEMS))
    for state in states:
        if not isinstance(state, tuple):
            message = _("Each returned state must be a tuple; got {item}.", item=format_value(state))
            raise UserCodeError(message)
    return normalize_value(sorted(states))


def find_blank_hint(cases: list[Case], attempt: UserFunction) -> list[str]:
    with suppress(UserCodeError):
        if cases[0].result_with_blank is not None and all(
            run_case(case, attempt, LimitMonitor()) == case.result_with_blank for case in cases
        ):
            return [_("Likely cause: the function counts the blank, which is not a tile. Leave it out.")]
    return []


def find_board_type_hint(cases: list[Case], failed: Case, attempt: UserFunction, result: object) -> list[str]:
    """Return a hint if the function was written for another representation than Board."""
    boards = [value for value in failed.arguments.values() if isinstance(value, Board)]
    if is_finite(result) and len(boards) == len(failed.arguments):
        with suppress(UserCodeError):
            if LimitMonitor().run(lambda: uses_scalar_comparison(attempt, boards, result)):
                return [_(SCALAR_COMPARISON_HINT)]
    expected = normalize_value([case.expected for case in cases])
    samples = [case.copy_arguments() for case in cases]
    return find_result_hint(attempt, samples, lambda results: normalize_value(results) == expected)


def make_case_verdict(case: Case, lines: list[str]) -> Verdict:
    subject = case.board or next(iter(case.arguments.values()))
    arguments = [
        f"{name} = {format_value(value)}" for name, value in case.arguments.items() if value is not subject
    ]
    return make_wrong_verdict([_("It fails on {board}.", board=subject), *arguments, *lines], case.board)


def describe_difference(result: object, expected: object) -> list[str]:
    """Return lines that show both values. In lists, the differing items are marked."""
    expected = sorted(expected) if isinstance(expected, set) else expected
    if result is None and isinstance(expected, list):
        hint = _("The function returns None. List methods such as reverse, sort and append return None.")
        return [*format_comparison("None", format_value(expected)), hint]
    if not (isinstance(result, list) and isinstance(expected, list)):
        return format_comparison(format_value(result), format_value(expected))
    template = expected[0] if expected else None
    result_items = [format_item(item, template) for item in result]
    expected_items = [format_item(normalize_value(item), template) for item in expected]
    remark = ""
    if result_items == expected_items[::-1]:
        remark = _("The returned list is reversed.")
    elif sorted(result_items) == sorted(expected_items):
        remark = _("The items are right, but not their order.")
    blocks = SequenceMatcher(None, result_items, expected_items, autojunk=False).get_matching_blocks()
    lines = format_comparison(
        mark_differences(result_items, {block.a + i for block in blocks for i in range(block.size)}),
        mark_differences(expected_items, {block.b + i for block in blocks for i in range(block.size)}),
    )
    return [*lines, join_sentences(_("They differ at the items marked »like this«."), remark)]


def format_comparison(result: str, expected: str) -> list[str]:
    return [_("Returned: {value}", value=result), _("Expected: {value}", value=expected)]


def format_item(item: object, template: object) -> str:
    """Format a normalized list item in the notation of `template`, an expected item."""
    if not (isinstance(item, list) and isinstance(template, tuple) and len(item) == len(template)):
        return format_value(item)
    if isinstance(template, Board) and all(type(tile) is int for tile in item):
        return str(Board.create_unchecked(item, template.shape))
    return format_value(tuple(item))


def mark_differences(items: list[str], matching_indexes: set[int]) -> str:
    texts = [item if index in matching_indexes else f"»{item}«" for index, item in enumerate(items)]
    if len(texts) > MAX_SHOWN_ITEMS:
        texts[MAX_SHOWN_ITEMS:] = ["…"]
    return f"[{', '.join(texts)}]"
