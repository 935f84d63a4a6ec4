"""`check_exercise`, and the test cases of the lessons' exercises."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from ninegrid.checks.exercises.cases import Case, check_cases
from ninegrid.checks.exercises.evaluation_function import check_evaluation_function
from ninegrid.checks.exercises.heuristic import check_heuristic
from ninegrid.checks.exercises.missionaries import iter_crossing_cases
from ninegrid.checks.verdict import Verdict, make_wrong_verdict, require_function
from ninegrid.core.trace import get_path
from ninegrid.execution.errors import shorten_interrupt
from ninegrid.problems.puzzle.board import Board, depth, inversions, parse_goal
from ninegrid.problems.puzzle.moves import format_boards, get_neighbors
from ninegrid.problems.puzzle.scrambles import scramble
from ninegrid.solver.searching import search
from ninegrid.solver.user_heuristic import needs_goal_argument, score
from ninegrid.utils.delegation import forbid_calls
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import validate_choice

type ExerciseFunction = Callable[..., Any]  # the result type depends on the exercise


@cache
def generate_boards(max_depth: int = 24) -> tuple[Board, ...]:
    """Return the test boards in order of depth."""
    boards = (scramble(moves, seed) for moves in range(max_depth + 1) for seed in range(4))
    return tuple(dict.fromkeys(boards))


def iter_inversion_cases() -> Iterator[Case]:
    for board in generate_boards():
        yield Case({"board": board}, inversions(board), board, inversions(board) + board.blank)


def iter_path_cases() -> Iterator[Case]:
    """Yield the trees of real searches. The requested board is not always the goal or the last node."""
    goal, *starts = generate_boards(7)
    for start in (*starts, goal):
        nodes = search(start, "global", h="misplaced").timeline.nodes
        boards = {node: Board.create_unchecked(node.state, start.shape) for node in nodes}
        parents = {boards[node]: boards[node.parent] if node.parent else None for node in nodes}
        for node in dict.fromkeys([nodes[-1], nodes[len(nodes) // 2]]):
            path = [boards[ancestor] for ancestor in get_path(node)]
            yield Case({"board": boards[node], "parents": parents}, path, boards[node])


def iter_child_cases() -> Iterator[Case]:
    for board in generate_boards():
        cells = get_neighbors(board.shape)[board.blank].values()
        yield Case({"board": board}, [board.slide(cell) for cell in cells], board)


def iter_manhattan_cases(has_goal_parameter: bool) -> Iterator[Case]:
    for goal in [parse_goal(None), Board("123/804/765")] if has_goal_parameter else [parse_goal(None)]:
        for board in generate_boards():
            arguments: dict[str, object] = {"board": board}
            if has_goal_parameter:
                arguments["goal"] = goal
            yield Case(
                arguments, score(board, "manhattan", goal), board, score(board, "manhattan+blank", goal)
            )


def check_manhattan(attempt: ExerciseFunction) -> Verdict:
    cases = list(iter_manhattan_cases(needs_goal_argument(attempt)))
    with forbid_calls({"score", "search", "audit"}) as calls:
        verdict = check_cases(cases, attempt)
    if calls:
        message = _("The function calls ng.{name}. Compute the distance from the tiles.", name=calls[0])
        return make_wrong_verdict([message])
    return verdict


def iter_open_cases(strategy: str) -> Iterator[Case]:
    """Yield OPEN before and after each step of real searches, as lists of (f, board)."""
    for board in generate_boards(9):
        timeline = search(board, strategy, max_closed=12).timeline
        pairs = [(node.f, format_boards([node.state], board.shape)[0]) for node in timeline.nodes]
        for step in range(1, len(timeline.closed)):
            before, after = ([pairs[n] for n in timeline.get_open(k)] for k in (step - 1, step))
            children = pairs[timeline.count_nodes(step - 1) : timeline.count_nodes(step)]
            yield Case({"waiting": before[1:], "children": children}, after, board)


def iter_grade_cases() -> Iterator[Case]:
    for board in generate_boards(12):
        grades = {None: "failed", depth(board): "shortest"}
        yield Case({"board": board}, grades.get(search(board, "lab-local").length, "longer"), board)


def iter_bound_cases() -> Iterator[Case]:
    for board in generate_boards(14):
        for moves in range(max(depth(board) - 2, 0), depth(board) + 2):
            yield Case({"board": board, "moves": moves}, moves >= depth(board), board)


EXERCISES: dict[str, Callable[[ExerciseFunction], Verdict]] = {
    "inversions": lambda attempt: check_cases(iter_inversion_cases(), attempt),
    "path": lambda attempt: check_cases(iter_path_cases(), attempt),
    "children": lambda attempt: check_cases(iter_child_cases(), attempt),
    "manhattan": check_manhattan,
    "local_open": lambda attempt: check_cases(iter_open_cases("local"), attempt),
    "global_open": lambda attempt: check_cases(iter_open_cases("global"), attempt),
    "grade": lambda attempt: check_cases(iter_grade_cases(), attempt),
    "hurried_f": lambda attempt: check_evaluation_function(generate_boards(30), attempt),
    "better_h": check_heuristic,
    "within": lambda attempt: check_cases(iter_bound_cases(), attempt),
    "missionaries": lambda attempt: check_cases(iter_crossing_cases(), attempt),
}


@shorten_interrupt
def check_exercise(name: str, attempt: ExerciseFunction) -> Verdict:
    """Test a student's function for one of the lessons' exercises.

    Args:
        name: The exercise: path, inversions, children, manhattan, local_open, global_open, grade,
            hurried_f, better_h, within or missionaries.
        attempt: The student's function. It runs under a timeout and a memory limit.

    Returns:
        A verdict whose status is "right", "wrong" with the simplest failing case, or "unfinished"
        if the function returns None for every case.

    Raises:
        ValueError: If `name` is not an exercise, or `attempt` is not callable.

    Examples:
        >>> ng.check_exercise("inversions", ng.inversions).ok
        True
        >>> ng.check_exercise("inversions", lambda board: 0).status
        'wrong'
    """
    check = EXERCISES[validate_choice("exercise", name, EXERCISES)]
    require_function(attempt)
    return check(attempt)
