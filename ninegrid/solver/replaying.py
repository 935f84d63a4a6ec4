"""`replay`: a Run from the states that a program printed as it closed them."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Unpack

from ninegrid.core.problem import Problem
from ninegrid.parsing.answers import parse_trace
from ninegrid.parsing.node_numbers import UnknownNodeError, is_numbered_trace
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.board import BoardLike
from ninegrid.solver.options import SearchOptions, validate_options
from ninegrid.solver.preparation import create_problem, prepare_search
from ninegrid.solver.recorder import describe_unreached_state
from ninegrid.solver.run import Run
from ninegrid.solver.searching import search
from ninegrid.utils.i18n import _

IGNORED_OPTIONS = ("f", "weight", "ties", "duplicates")  # a printout does not depend on these
NUMBERING_OPTIONS = ("order", "duplicates", "reopen")


def replay(
    start: BoardLike | Problem,
    closed_boards: object,
    goal: BoardLike | None = None,
    **options: Unpack[SearchOptions],
) -> Run:
    """Reconstruct a run from the order in which a program closed its states.

    A printout gives no parents, so the path is the cheapest that its expansions found.

    Args:
        start: A board, or a Problem.
        closed_boards: The closed states, with the start first: a list, a table or a printout.
        goal: The goal board. The default has the tiles in order and the blank last.
        **options: As for `search`. With reopen=False, the path is the first that was found. `order`,
            `duplicates` and `reopen` determine the node numbers in a trace such as "#0(4) #2(4)".

    Returns:
        A Run without h and f. After an illegal step, it has the earlier steps and the outcome "invalid".

    Raises:
        ValueError: If the states cannot be parsed.

    Examples:
        >>> ng.replay("123/046/758", "123046758 123406758 123456708 123456780").moves
        'RDR'
    """
    problem = create_problem(start, goal)
    closed, number_error = parse_closed_states(problem, closed_boards, validate_options(options))
    if not closed and not number_error:
        raise ValueError(_("closed_boards is empty. List the states in the order in which they were closed."))
    closed, error = split_at_illegal_step(problem, closed)
    error = error or number_error
    settings = {
        name: value for name, value in validate_options(options).items() if name not in IGNORED_OPTIONS
    }
    reopen = settings.pop("reopen", True)
    is_goal_test_early = settings.pop("goal_test", "closed") == "generated"

    def replay_steps(recorder: Problem) -> list[Hashable] | None:
        states = list(map(problem.export_state, closed))
        parents: dict[Hashable, Hashable] = {}
        g: dict[Hashable, float] = {recorder.start: 0}
        for state in states:
            if recorder.is_goal(state):
                break
            for child in recorder.children(state):
                child_g = g[state] + recorder.cost(state, child)
                if child not in g or (reopen and child_g < g[child]):
                    parents[child], g[child] = state, child_g
        candidates = [*states[-1:], *g] if is_goal_test_early else states[-1:]
        path = [state for state in candidates if recorder.is_goal(state)][:1]
        while path and path[-1] in parents:
            path.append(parents[path[-1]])
        return path[::-1]

    run = search(problem, replay_steps, **{"check_parity": False, **settings})
    result = run.result
    if error:
        result = replace(result, outcome="invalid", path=(), detail=error)
    elif run.outcome == "stuck":
        result = replace(result, detail=_("The printout ends before the goal."))
    return replace(run, strategy="printout", result=result, cost=None if error else run.cost)


def parse_closed_states(
    problem: SearchProblem, answer: object, options: Mapping[str, object]
) -> tuple[list[Hashable], str]:
    """Return the states before the first unknown node number, and its description or "".

    Reopening changes the node numbers, so unless `options` set it, prefer the reading that ends at a goal.
    """
    if not is_numbered_trace(answer):
        return [entry.state for entry in parse_trace(problem, answer)], ""
    numbering = {name: value for name, value in options.items() if name in NUMBERING_OPTIONS}
    readings = []
    for defaults in {}, {"reopen": False}:
        configured, settings = prepare_search(problem, "ucs", None, defaults | numbering)
        try:
            entries, message = parse_trace(configured, answer, settings), ""
        except UnknownNodeError as error:
            entries, message = error.entries, str(error)
        readings.append(([entry.state for entry in entries], message))
    return max(readings, key=lambda reading: any(map(problem.is_goal, reading[0][-1:])))


def split_at_illegal_step(problem: SearchProblem, closed: list[Hashable]) -> tuple[list[Hashable], str]:
    """Return the states before the first illegal step, and its description or ""."""
    reached = {problem.start}
    for index, state in enumerate(closed):
        if index > 0 and problem.is_goal(closed[index - 1]):
            return closed[:index], _("Step {step} is the goal, but more states follow it.", step=index)
        if state not in reached:
            return closed[:index], describe_unreached_state(problem, state, index + 1)
        if not problem.is_goal(state):
            reached.update(problem.children(state))
    return closed, ""
