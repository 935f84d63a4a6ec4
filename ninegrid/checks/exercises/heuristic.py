"""Lesson 8's exercise: an admissible heuristic that averages more than Manhattan distance."""

from collections.abc import Callable

import numpy as np

from ninegrid.analysis.heuristic_audit import TOLERANCE, Audit, AuditedHeuristic, HeuristicError, run_audit
from ninegrid.checks.exercises.cases import is_unwritten
from ninegrid.checks.exercises.lookup_detection import is_lookup_table, sample_boards, uses_solver
from ninegrid.checks.verdict import Verdict, make_unwritten_verdict, make_wrong_verdict
from ninegrid.problems.puzzle.board import Board, parse_goal
from ninegrid.utils.i18n import _


def check_heuristic(attempt: Callable[..., float]) -> Verdict:
    goal = parse_goal(None)
    h = AuditedHeuristic(attempt, goal)
    try:
        if uses_solver(h, goal):
            return make_lookup_verdict()
        audit, manhattan = run_audit(attempt, goal), run_audit("manhattan", goal)
    except HeuristicError as error:
        samples = [
            (Board.create_unchecked(state, goal.shape), *h.extra_arguments) for state in sample_boards(goal)
        ]
        if is_unwritten(attempt, samples):
            return make_unwritten_verdict()
        return make_wrong_verdict([str(error)], error.board)
    if audit.warning:
        return make_wrong_verdict([audit.warning])
    if not audit.admissible:
        board, value, cost = audit.evidence[0]
        message = _(
            "h overestimates on {board}: h(n) = {h:g}, but the optimal cost h*(n) is {cost}.",
            board=board,
            h=value,
            cost=cost,
        )
        return make_wrong_verdict([message, *audit.hints], board)
    gain = float((audit.values - manhattan.values).mean())
    if gain <= TOLERANCE:
        message = _("h is admissible, but its mean does not exceed that of Manhattan distance.")
        return make_wrong_verdict([message, *compare_audits(audit, manhattan)])
    if is_lookup_table(h, audit, manhattan):
        return make_lookup_verdict()
    message = _(
        "h is admissible, and on average {gain} moves above Manhattan distance.",
        gain=np.format_float_positional(gain, precision=3, fractional=False, trim="-"),
    )
    return Verdict("right", "\n".join([message, *compare_audits(audit, manhattan)]))


def make_lookup_verdict() -> Verdict:
    fact = _("h looks up its value in a search, a table or one of ninegrid's stronger heuristics.")
    hint = _('Compute an estimate from the tiles. You may start from ng.score(board, "manhattan", goal).')
    return make_wrong_verdict([fact, hint])


def compare_audits(audit: Audit, manhattan: Audit) -> list[str]:
    """Compare h with Manhattan distance, with enough decimal digits to show a small difference."""
    formats = (f".{digit_count}%" for digit_count in range(1, 9))
    spec = next(
        (spec for spec in formats if f"{audit.tightness:{spec}}" != f"{manhattan.tightness:{spec}}"), ".1%"
    )
    gains = audit.values - manhattan.values
    return [
        _(
            "On average h is {share} of the optimal cost; Manhattan distance is {manhattan_share}.",
            share=format(audit.tightness, spec),
            manhattan_share=format(manhattan.tightness, spec),
        ),
        _(
            "Boards on which it is higher: {above:,}. Lower: {below:,}.",
            above=int((gains > TOLERANCE).sum()),
            below=int((gains < -TOLERANCE).sum()),
        ),
    ]
