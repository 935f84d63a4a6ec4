"""Lesson 7's exercise: an evaluation function that trades path length for fewer expansions."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product

from ninegrid.checks.exercises.cases import is_unwritten
from ninegrid.checks.verdict import Verdict, is_placeholder, make_unwritten_verdict, make_wrong_verdict
from ninegrid.execution.errors import UserCodeError
from ninegrid.execution.monitor import LimitMonitor
from ninegrid.problems.puzzle.board import Board, depth
from ninegrid.solver.searching import search
from ninegrid.utils.i18n import _, join_sentences

MAX_LENGTH_RATIO = 1.5  # relative to the optimal length
MAX_EXPANSION_RATIO = 0.75  # relative to A*


@cache
def count_astar_expansions(boards: tuple[Board, ...]) -> int:
    return sum(search(board).expanded for board in boards)


def check_evaluation_function(boards: tuple[Board, ...], f: Callable[..., float]) -> Verdict:
    values: dict[tuple[float, float], float] = {}

    def evaluate_node(g: float, h: float) -> float:
        if (g, h) not in values:
            values[g, h] = f(g, h)
        return values[g, h]

    astar_count, expansion_count = count_astar_expansions(boards), 0
    for board in boards:
        run_search = partial(search, board, f=evaluate_node, max_closed=astar_count - expansion_count + 2)
        try:
            run = LimitMonitor(lambda: len(values)).run(run_search)
        except UserCodeError as error:
            if any(map(is_placeholder, values.values())) and is_unwritten(f, product(range(20), repeat=2)):
                return make_unwritten_verdict()
            return make_wrong_verdict([_("It fails on {board}.", board=board), str(error)], board)
        expansion_count += run.expanded
        if run.length is None or expansion_count > astar_count:
            message = _(
                "The search was stopped on {board} after {n:,} expansions, when its total exceeded "
                "that of A* on all the test boards.",
                board=board,
                n=run.expanded,
            )
            hint = _(
                "The node with the lowest f is expanded first. To expand fewer, give h more weight in f."
            )
            return make_wrong_verdict([message, hint], board)
        if run.length > MAX_LENGTH_RATIO * depth(board):
            message = _(
                "On {board} the path has {length:,} moves, more than 1.5 times the optimal {shortest}.",
                board=board,
                length=run.length,
                shortest=depth(board),
            )
            return make_wrong_verdict([message], board)
    ratio = expansion_count / astar_count
    message = _("Every path is short enough, with {share:.1%} of the expansions of A*.", share=ratio)
    if ratio > MAX_EXPANSION_RATIO:
        return make_wrong_verdict([join_sentences(message, _("Aim for 75% or less."))])
    return Verdict("right", message)
