"""Grading one answer against one sheet: a verdict, and a score from 0 to 1."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from operator import eq
from typing import NamedTuple

from ninegrid.checks.moves import apply_moves, check_moves
from ninegrid.checks.traces import F_TOLERANCE, Entries, TraceResult, validate_trace
from ninegrid.checks.validator import TraceValidator
from ninegrid.checks.verdict import Verdict
from ninegrid.grading.keys import Sheet
from ninegrid.grading.legal_traces import iter_legal_traces
from ninegrid.grading.marking.notations import create_notation, parse_typed_trace
from ninegrid.grading.marking.trace_scoring import ERROR_PENALTY, MAX_COMPARED_STEP_COUNT, score_trace
from ninegrid.grading.other_strategies import count_edits
from ninegrid.grading.search_config import list_closed_states
from ninegrid.parsing.answers import parse_path
from ninegrid.parsing.node_numbers import UnknownNodeError, find_numbered_nodes, is_numbered_trace
from ninegrid.utils.i18n import _, join_sentences
from ninegrid.utils.text import normalize_text

QUESTION_WEIGHTS = {"trace": 0.8, "moves": 0.2}
MAX_TIE_BREAK_COUNT = 2000  # Traces that are tried for a path under another tie-breaking rule.
# 问卷星 exports (空) or (跳过) for an unanswered question.
BLANK_ANSWER = re.compile(r"[\s\-—–/无]*|\s*(?:n/a|\((?:空|跳过)\))\s*", re.IGNORECASE)
NO_PATH_ANSWER = re.compile(
    r"""\W*(?:none | (?:there\ is\ )?no\ (?:path|solution|moves) | (?:goal\ )?not\ found
        | (?:(?:the\ )?search\ )?fail(?:s|ed|ure)? | (?:搜索)?失败 | (?:无|没有|找不到|未找到)(?:解|路径)?)
    (?:\W+(?:is|was|found|exists|within|at|the|depth|limit|\d+))*\W*""",
    re.IGNORECASE | re.VERBOSE,
)


class Grade(NamedTuple):
    verdict: Verdict
    score: float = 0
    remarks: Sequence[str] = ()  # About the submission, not about the answer.
    needs_review: bool = False


def is_blank(sheet: Sheet, question: str, answer: str) -> bool:
    text = normalize_text(answer)
    means_no_path = question == "moves" and not sheet.run.result.path and NO_PATH_ANSWER.fullmatch(text)
    return bool(BLANK_ANSWER.fullmatch(text)) and not means_no_path


def normalize_answer(sheet: Sheet, question: str, answer: str) -> Hashable:
    """Return a value that is equal for two notations of the same answer."""
    try:
        if question == "trace":
            return tuple(parse_typed_trace(sheet.run.problem, answer, sheet.run.settings))
        moves = parse_path(sheet.problem, answer)
    except ValueError:
        return "".join(answer.split())
    return len(moves), *apply_moves(sheet.problem, moves)


def grade_answer(sheet: Sheet, question: str, answer: str, any_ties: bool = False) -> Grade:
    any_ties = any_ties or sheet.config.allows_any_ties
    try:
        if question == "moves":
            return grade_moves(sheet, answer, any_ties)
        if is_numbered_trace(answer):
            return grade_numbered_trace(sheet, answer, any_ties)
        return grade_trace(sheet, parse_typed_trace(sheet.problem, answer), any_ties)
    except ValueError as error:
        entries = create_notation(sheet.problem).parse_legible_steps(answer) if question == "trace" else []
        score = min(grade_trace(sheet, entries, any_ties).score, 1 - ERROR_PENALTY)
        return Grade(Verdict("unreadable", str(error)), score, needs_review=True)


def grade_moves(sheet: Sheet, answer: str, any_ties: bool) -> Grade:
    run = sheet.run
    if not NO_PATH_ANSWER.fullmatch(normalize_text(answer)):
        verdict = check_moves(sheet.problem, answer)
        if verdict.ok and not run.result.path:
            verdict = Verdict(
                "wrong", _("These moves reach the goal, but the assigned search finds no path.")
            )
        elif verdict.ok and sheet.asks_for_returned_path and not is_returned_path(sheet, answer, any_ties):
            message = _(
                "This path reaches the goal, but the assigned search returns {path}.",
                path=sheet.solution_text,
            )
            verdict = replace(verdict, status="wrong", message=message)
    elif run.result.path:
        verdict = Verdict("wrong", _("The assigned search finds a path."))
    else:
        verdict = Verdict("right", _("Right: the search finds no path."))
    return Grade(verdict, float(verdict.ok))


def is_returned_path(sheet: Sheet, answer: str, any_ties: bool) -> bool:
    run, path = sheet.run, apply_moves(sheet.problem, parse_path(sheet.problem, answer))
    validators = islice(
        iter_legal_traces(run.problem, sheet.free_settings), MAX_TIE_BREAK_COUNT if any_ties else 0
    )
    goal_nodes = (
        each.goal_nodes[0] if each.rules.tests_goal_on_generation else each.closed[-1]
        for each in validators
        if each.outcome == "solved"
    )
    return path == list(run.result.path) or any(
        list(node.iter_path_states()) == path[::-1] for node in goal_nodes
    )


def grade_trace(sheet: Sheet, entries: Entries[Hashable], any_ties: bool) -> Grade:
    result = validate_trace(sheet.run.problem, sheet.free_settings, entries)
    verdict = result.verdict
    if not any_ties:
        legal_states = [state for state, _f in entries[: len(result.validator.closed)]]
        matching_count = sum(takewhile(bool, map(eq, legal_states, list_closed_states(sheet.run))))
        verdict = apply_tie_rule(sheet, result, matching_count)
    if verdict.ok:
        return Grade(verdict, 1)
    score, has_one_error, remark = score_trace(sheet, entries, result, any_ties)
    return Grade(
        replace(verdict, message=join_sentences(verdict.message, remark)), score, needs_review=has_one_error
    )


def grade_numbered_trace(sheet: Sheet, answer: str, any_ties: bool) -> Grade:
    """Grade a trace such as "#0(4) #2(4)".

    One copying error renumbers every later node, so it is detected with the numbers of the key's nodes.
    """
    run = sheet.run
    try:
        grade = grade_trace(sheet, parse_typed_trace(run.problem, answer, run.settings), any_ties)
    except UnknownNodeError as error:
        grade = grade_trace(sheet, error.entries, any_ties)
        grade = grade._replace(score=min(grade.score, 1 - ERROR_PENALTY))
        if grade.verdict.status != "wrong":
            grade = grade._replace(verdict=Verdict("wrong", str(error), len(error.entries) + 1))
    expected = [node.number for node in run.trace.closed]
    nodes = find_numbered_nodes(answer)[:MAX_COMPARED_STEP_COUNT]
    f_values = {node.number: node.f for node in run.trace.closed}
    numbers = [n if f is None or abs(f - f_values.get(n, f)) <= F_TOLERANCE else None for n, f in nodes]
    if grade.verdict.ok or grade.needs_review or count_edits(numbers, expected) != 1:
        return grade
    return grade._replace(score=1 - ERROR_PENALTY, needs_review=True)


def apply_tie_rule(sheet: Sheet, result: TraceResult[Hashable], matching_count: int) -> Verdict:
    """Adjust the verdict to the printed tie-breaking rule, which the first `matching_count` steps follow."""
    verdict, validator = result.verdict, result.validator
    if matching_count < len(validator.closed) and verdict.ok:
        message = _("The trace is legal only under another tie-breaking rule or move order.")
        verdict = Verdict("other_ties", message, matching_count + 1)
    elif not (verdict.step == matching_count + 1 > len(validator.closed) and has_tie(validator)):
        return verdict
    if matching_count == sheet.run.steps:
        return verdict
    correction = _(
        "Under the sheet's tie-breaking rule and move order, step {step} closes {state}.",
        step=matching_count + 1,
        state=sheet.problem.format_state(sheet.run.trace.closed[matching_count].state),
    )
    return replace(verdict, message=join_sentences(verdict.message, correction))


def has_tie(validator: TraceValidator[Hashable]) -> bool:
    return not validator.outcome and len(validator.list_legal_nodes()) > 1
