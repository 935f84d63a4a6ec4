"""Select the steps of a trace, or a path, among the states that an answer writes by name."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set

from ninegrid.parsing.labels import CHILD_LABEL, GOAL_PATTERN, START_PATTERN
from ninegrid.parsing.lines import RepeatedStartError, TraceEntry
from ninegrid.parsing.named_states import NamedState, find_named_states
from ninegrid.parsing.paths import remove_start
from ninegrid.parsing.printouts import PATH_LABEL, make_goal_error
from ninegrid.parsing.step_inference import (
    has_competing_labels,
    infer_steps,
    is_start_echoed,
    normalize_label,
)
from ninegrid.parsing.traces import get_column, list_items, parse_number
from ninegrid.problems.base import SearchProblem
from ninegrid.utils.i18n import _

TABLE_HEADER = re.compile(r"\s*(?:node[ ,]+)?state(?P<values>[ ,]+parent[ ,]+g\b.*)")


def parse_named_trace(problem: SearchProblem, answer: object, is_iterative: bool) -> list[TraceEntry]:
    named = read_named_states(problem, answer)
    named = [each for each in named if not PATH_LABEL.search(each.section)] or named
    named = remove_preamble(problem, named, is_iterative)
    states, labels = [each.state for each in named], [normalize_label(each.label) for each in named]
    margins = [each.margin for each in named]
    steps = infer_steps(problem, states, labels, is_iterative) or infer_steps(
        problem, states, margins, is_iterative
    )
    if steps:
        named = [named[index] for index in steps]
    elif has_competing_labels(problem.start, states, labels) or any(
        CHILD_LABEL.search(each.section) and each.section != named[0].section for each in named
    ):
        raise ValueError(_("The answer has OPEN or children among its states. Give CLOSED alone."))
    elif len(named) > 1 and states[-1] == states[-2] and re.search(GOAL_PATTERN, labels[-1]):
        named.pop()  # "Goal found: G" repeats the last step.
    entries = [TraceEntry(each.state, each.f) for each in named]
    is_repeated = [each.state for each in named[:2]] == [problem.start] * 2 and len(named) > 2
    can_repeat = is_iterative or (is_repeated and problem.start in problem.children(problem.start))
    if is_repeated and not can_repeat and isinstance(answer, str):
        raise RepeatedStartError(entries)
    return entries


def parse_named_path(problem: SearchProblem, answer: object) -> list[Hashable]:
    named = read_named_states(problem, answer)
    path = [each for each in named if PATH_LABEL.search(each.section)] or remove_preamble(problem, named)
    return remove_start([each.state for each in path], problem.start)


def read_named_states(problem: SearchProblem, answer: object) -> list[NamedState]:
    if not isinstance(answer, Iterable) or isinstance(answer, Set | Mapping | bytes):
        message = _("The answer must be text or a list of states; got {kind}.", kind=type(answer).__name__)
        raise ValueError(message)
    if isinstance(answer, str) and (header := TABLE_HEADER.match(answer)):
        answer = list(iter_table_rows(answer[header.end() :], re.findall(r"\w+", header["values"])))
    items = list_items(get_column(answer, problem.state_column, default=answer), _("steps"))
    named = find_named_states(problem, items)
    for each, value in zip(named, list_items(get_column(answer, "f", default=[]), "f")):
        each.f = parse_number(value)
    return named


def iter_table_rows(text: str, columns: list[str]) -> Iterator[str]:
    """Convert each row of a printed closed_table() to "state(f)". `columns` follow the state's."""
    for line in text.splitlines():
        cells = re.split(r"([\s,]+)", line.strip())  # The separators are kept, for names that contain them.
        if len(cells) > 2 * len(columns) + 1:
            state, values = "".join(cells[2 : -2 * len(columns)]), dict(zip(columns[::-1], cells[::-2]))
            yield state.strip('"') + (f"({values['f']})" if "f" in values else "")
        elif line.strip() not in ("", "node"):
            yield line


def remove_preamble(
    problem: SearchProblem, named: list[NamedState], is_iterative: bool = False
) -> list[NamedState]:
    """Remove a labelled goal above the steps, and a start that the first step repeats."""
    for index, each in enumerate(named[:-1][:2]):
        if re.search(GOAL_PATTERN, each.label, re.I) and each.state != problem.start:
            if not problem.is_goal(each.state):
                raise make_goal_error(problem, each.state)
            named = named[:index] + named[index + 1 :]
            break
    states, labels = [each.state for each in named[:3]], [normalize_label(each.label) for each in named[:3]]
    is_labelled_start = states[:2] == [problem.start] * 2 and re.search(START_PATTERN, labels[0])
    if is_labelled_start or (not is_iterative and is_start_echoed(problem.start, states, labels)):
        return named[1:]
    return named
