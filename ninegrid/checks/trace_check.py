"""`check_trace`: reading a student's trace, and validating it under every convention that it may follow."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import permutations
from typing import Unpack

from ninegrid.checks.traces import F_TOLERANCE, TraceResult, rank_result, validate_trace
from ninegrid.checks.verdict import Verdict
from ninegrid.core.problem import Problem
from ninegrid.core.strategies import STRATEGIES, Strategy
from ninegrid.parsing.answers import parse_bounds, parse_trace
from ninegrid.parsing.lines import RepeatedStartError
from ninegrid.parsing.node_numbers import UnknownNodeError, is_numbered_trace
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.board import BoardLike
from ninegrid.solver.options import SearchOptions
from ninegrid.solver.preparation import prepare_search, wrap_evaluation_function
from ninegrid.solver.run import Run
from ninegrid.solver.searching import search
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import _, join_sentences
from ninegrid.utils.validation import validate_choice

TRACEABLE_STRATEGIES = [
    name for name, strategy in STRATEGIES.items() if strategy.kind not in ("beam", "hill")
]


def check_trace(
    start: BoardLike | Problem,
    closed_boards: object,
    strategy: str = "astar",
    goal: BoardLike | None = None,
    **options: Unpack[SearchOptions],
) -> Verdict:
    """Check that a strategy could close these states in this order.

    Every move order and tie-break is accepted, unless ties="alphabetical". So is every correct handling
    of duplicates that `check_search` accepts.

    Args:
        start: The start board, or a Problem such as a Graph or a Grid.
        closed_boards: The states in the order of closing, with the start first: a list, a
            `closed_table()`, or text such as "S A C G", "#0(4) #2(4)" or a program's output. Values of
            f are checked if given. For ids and idastar, the iterations follow each other.
        strategy: Any strategy except beam and hill.
        goal: The goal board. By default the tiles are in order, with the blank last.
        **options: The options of `search`. `order` only determines the numbers of the nodes.

    Returns:
        A verdict whose status is "right", "wrong" or "unfinished", with the first wrong or missing step.

    Raises:
        ValueError: If the trace is unreadable or states another goal, or an argument is invalid.

    Examples:
        >>> ng.check_trace("123/456/078", ["123/456/078", "123/056/478"]).step
        2
        >>> graph = ng.Graph("S A 2, S G 9, A G 4", "S", "G")
        >>> ng.check_trace(graph, "S → A → G", "ucs").ok
        True
        >>> ng.check_trace(graph, "depth 0: S | depth 1: S A G", "ids").ok
        True
    """
    strategy = validate_choice("strategy", strategy, TRACEABLE_STRATEGIES)
    problem, settings = prepare_search(start, strategy, goal, options)
    result = validate_answer(problem, settings, closed_boards)
    if problem.has_move_names and "order" not in options and is_numbered_trace(closed_boards):
        for order in permutations("ULRD"):  # the move order determines which node has which number
            if not result.verdict.ok:
                reordered = prepare_search(start, strategy, goal, {**options, "order": "".join(order)})
                result = max(result, validate_answer(*reordered, closed_boards), key=rank_result)
    if settings.kind == "iterative" and not settings.count_moves:
        result = result._replace(verdict=check_bounds(result, parse_bounds(closed_boards)))
    if result.verdict.ok and problem.has_state_names and options.get("ties") is not None:
        return add_tie_remark(result, search(start, strategy, goal, **options))
    return result.verdict


def validate_answer(problem: SearchProblem, settings: Strategy, answer: object) -> TraceResult[Hashable]:
    unknown_node_message = ""
    try:
        entries = parse_trace(problem, answer, wrap_evaluation_function(settings))
    except UnknownNodeError as error:
        entries, unknown_node_message = error.entries, str(error)
    result = validate_trace(problem, settings, entries, any_variant=True)
    if settings.kind == "iterative" and result.verdict.status == "wrong" and isinstance(answer, str):
        # Each iteration closes the start again, so the parser cannot recognize an echoed start.
        is_repeated = [entry.state for entry in entries[:2]] == [problem.start] * 2
        if is_repeated and validate_trace(problem, settings, entries[1:], any_variant=True).verdict.ok:
            raise RepeatedStartError(entries)
    if unknown_node_message and result.verdict.status != "wrong":
        return result._replace(verdict=Verdict("wrong", unknown_node_message, len(entries) + 1))
    if not entries and settings.check_parity and problem.is_unsolvable():
        message = _("Right: parity shows that the goal is unreachable, so no step is needed.")
        return result._replace(verdict=Verdict("right", message))
    return result


def check_bounds[S: Hashable](result: TraceResult[S], stated_bounds: list[float]) -> Verdict:
    """Report a wrong bound that precedes any wrong step, if the answer states one for each iteration."""
    step = 1
    if len(stated_bounds) == len(result.iterations):
        for number, (iteration, stated) in enumerate(zip(result.iterations, stated_bounds), 1):
            if abs(stated - iteration.bound) > F_TOLERANCE and step <= (result.verdict.step or step):
                message = _(
                    "Iteration {number} has the bound {bound}, not {given}.",
                    number=number,
                    bound=format_number(iteration.bound),
                    given=format_number(stated),
                )
                return Verdict("wrong", message, step)
            step += len(iteration.closed)
    return result.verdict


def add_tie_remark[S: Hashable](result: TraceResult[S], run: Run) -> Verdict:
    """Say where a right trace differs from the run with the caller's tie rule."""
    for step, (node, expected) in enumerate(zip(result.closed, run.trace.closed), 1):
        if node.state != expected.state:
            remark = _(
                "With ties={ties!r}, search selects {state} at step {step}. The check accepts either choice.",
                ties=run.settings.ties,
                state=run.problem.format_state(expected.state),
                step=step,
            )
            return replace(result.verdict, message=join_sentences(result.verdict.message, remark))
    return result.verdict
