"""`check_moves`: validating a student's path from the start to the goal."""

from collections.abc import Hashable, Sequence
from functools import singledispatch
from itertools import pairwise, starmap

from ninegrid.checks.verdict import Verdict, make_captioned_boards
from ninegrid.core.problem import Problem
from ninegrid.core.rounding import is_same_cost
from ninegrid.parsing.answers import parse_path
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.board import BoardLike
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.solver.preparation import create_problem
from ninegrid.solver.searching import search
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import N_, _, format_move_count, join_sentences

OPPOSITE_MOVES: dict[Hashable, str] = {"U": "D", "L": "R", "R": "L", "D": "U"}
PROOF_BUDGET = 1_000_000  # nodes generated to find the optimal cost, where no table gives it
UNIT_COST_MESSAGES = (
    N_("Right: the goal is reached in {moves}."),
    N_("No path is shorter."),
    N_("The shortest path has length {n}."),
    N_("The optimal length was not found within {n:,} nodes."),
)
COST_MESSAGES = (
    N_("Right: the goal is reached in {moves}, at cost {cost}."),
    N_("No path costs less."),
    N_("The least cost is {n}."),
    N_("The least cost was not found within {n:,} nodes."),
)


def check_moves(start: BoardLike | Problem, moves: object, goal: BoardLike | None = None) -> Verdict:
    """Check that a sequence of moves leads from the start to the goal.

    Args:
        start: The start board, or a Problem.
        moves: The blank's moves as letters, words, arrows or 上下左右, the numbers of the moved tiles,
            or the boards along the path; as text or as a list. For a Problem, the states along the path.
        goal: The goal board. By default the tiles are in order, with the blank last.

    Returns:
        A verdict. Any path that ends at the goal is right, and `shortest` says whether its cost is least.
        Otherwise `step` is the first wrong or missing move.

    Raises:
        ValueError: If a board or `moves` cannot be parsed.

    Examples:
        >>> ng.check_moves("123/456/078", "right, right").shortest
        True
        >>> ng.check_moves("123/456/078", "RD").step
        2
        >>> ng.check_moves(ng.Graph("S A 2, S G 9, A G 4", "S", "G"), "S-G")
        ✓ Right: the goal is reached in 1 move, at cost 9. The least cost is 6.
    """
    problem = create_problem(start, goal)
    moves = parse_path(problem, moves)
    path = apply_moves(problem, moves)
    status, step = "wrong", len(path)
    goal_indexes = [index for index, state in enumerate(path) if problem.is_goal(state)]
    if step <= len(moves):
        message = _(
            "Move {step} is wrong: {reason}",
            step=step,
            reason=describe_illegal_move(problem, path[-1], moves[step - 1]),
        )
    elif problem.is_goal(path[-1]):
        return make_solution_verdict(problem, path)
    elif goal_indexes:
        step = goal_indexes[0] + 1
        message = _("Move {step} is wrong: the goal had been reached, and the moves lead away.", step=step)
    else:
        status, last = "unfinished", problem.format_state(path[-1])
        message = _("The answer is unfinished: its moves end at {last}, not at the goal.", last=last)
    if notation_error := describe_notation_error(problem, moves):
        status, message = "wrong", notation_error
    states = (_("Before move {step}", step=step), path[step - 1]), (_("Goal"), problem.goal)
    return Verdict(status, message, step, boards=make_captioned_boards(problem, states))


def apply_moves[S: Hashable](problem: SearchProblem[S], moves: Sequence[Hashable]) -> list[S]:
    """Return the states along the moves, up to the first illegal move."""
    path = [problem.start]
    for move in moves:
        state = path[-1]
        children = [
            child for child in problem.children(state) if move in list_move_aliases(problem, state, child)
        ]
        if not children:
            break
        path.append(children[0])
    return path


@singledispatch
def list_move_aliases(problem: SearchProblem, state: Hashable, child: Hashable) -> list[Hashable]:
    """Return the values by which an answer can denote this move."""
    return [child]


@list_move_aliases.register
def list_puzzle_move_aliases(problem: Puzzle, state: bytes, child: bytes) -> list[Hashable]:
    return [child, problem.get_move_name(state, child), state[child.index(0)]]


@singledispatch
def describe_illegal_move(problem: SearchProblem, state: Hashable, move: Hashable) -> str:
    """Explain why `move` is illegal in `state`."""
    last, move = problem.format_state(state), problem.format_state(move)
    return _("{move} is not one move from {last}.", move=move, last=last)


@describe_illegal_move.register
def describe_illegal_puzzle_move(problem: Puzzle, state: bytes, move: Hashable) -> str:
    if isinstance(move, bytes):
        return describe_illegal_move.dispatch(SearchProblem)(problem, state, move)
    if isinstance(move, int):
        template = N_("tile {move} is not next to the blank in {last}.")
    else:
        template = N_("{move} takes the blank off the edge of {last}.")
    return _(template, move=move, last=problem.format_state(state))


@singledispatch
def find_optimal_cost(problem: SearchProblem) -> float | None:
    """Return None if the search exceeds PROOF_BUDGET."""
    return search(problem, "ucs", budget=PROOF_BUDGET).cost


@find_optimal_cost.register
def find_optimal_puzzle_cost(problem: Puzzle) -> float | None:
    return problem.get_optimal_length() or search(problem, "idastar", budget=PROOF_BUDGET).cost


def make_solution_verdict[S: Hashable](problem: SearchProblem[S], path: list[S]) -> Verdict:
    cost, optimal_cost = sum(starmap(problem.get_true_cost, pairwise(path))), find_optimal_cost(problem)
    summary, if_optimal, if_longer, if_unknown = (
        UNIT_COST_MESSAGES if problem.has_unit_costs else COST_MESSAGES
    )
    if optimal_cost is None:
        is_optimal, remark = None, _(if_unknown, n=PROOF_BUDGET)
    else:
        is_optimal = cost <= optimal_cost or (isinstance(cost, float) and is_same_cost(cost, optimal_cost))
        remark = _(if_optimal if is_optimal else if_longer, n=format_number(optimal_cost))
    message = _(summary, moves=format_move_count(len(path) - 1), cost=format_number(cost))
    return Verdict("right", join_sentences(message, remark), shortest=is_optimal)


def is_solution(problem: SearchProblem, moves: Sequence[Hashable]) -> bool:
    path = apply_moves(problem, moves)
    return len(path) > len(moves) and problem.is_goal(path[-1])


def describe_notation_error(problem: SearchProblem, moves: list[Hashable]) -> str:
    """Describe moves that are a solution only as moves of the tiles, or in reverse; else return ""."""
    if problem.has_move_names and all(move in OPPOSITE_MOVES for move in moves):
        blank_moves = "".join(OPPOSITE_MOVES[move] for move in moves)
        if is_solution(problem, blank_moves):
            correction = _("A move names where the blank goes: write {moves}.", moves=blank_moves)
            return join_sentences(_("These moves work only as moves of the tile."), correction)
    elif len(moves) > 1 and moves[-1] == problem.start and is_solution(problem, moves[-2::-1]):
        return _("This path runs from the goal to the start. Reverse it.")
    return ""
