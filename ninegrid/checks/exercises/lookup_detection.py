"""Detecting a heuristic that looks up its value instead of estimating it.

The package's solvers report their calls. A precomputed table makes no such call; it is detected
because its values depend on the optimal cost, or it lacks unsolvable boards.
"""

from random import Random

import numpy as np
from numpy.typing import ArrayLike

from ninegrid.analysis.heuristic_audit import Audit, HeuristicError, evaluate_heuristic, run_audit
from ninegrid.problems.puzzle.board import Board, get_state_space
from ninegrid.problems.puzzle.heuristics import Heuristic, build_heuristic
from ninegrid.utils.delegation import forbid_calls

FORBIDDEN_CALLS = {"search", "depth", "all_boards", "audit", "linear_conflict", "pattern", "perfect"}
MIN_DIFFERING_SHARE = 0.01  # a gain on fewer boards may correlate with their depth by chance
MAX_EXHAUSTIVE_DEPTH, BOARDS_PER_DEPTH = 6, 2  # every board up to this depth is sampled, then a few of each


def sample_boards(goal: Board) -> list[bytes]:
    space, rng = get_state_space(goal), Random(0)
    return [
        board
        for depth, count in enumerate(np.bincount(space.depths).tolist())
        for board in space.sample(depth, count if depth <= MAX_EXHAUSTIVE_DEPTH else BOARDS_PER_DEPTH, rng)
    ]


def uses_solver(h: Heuristic, goal: Board) -> bool:
    """Return whether h calls a solver, or equals the optimal cost on every sampled board."""
    boards = sample_boards(goal)
    evaluate_heuristic(h, boards[:1], goal)  # a table built by this call is judged by its values
    with forbid_calls(FORBIDDEN_CALLS) as calls:
        try:
            values = evaluate_heuristic(h, boards, goal)
        except HeuristicError:
            if not calls:
                raise
    return bool(calls) or values == list(map(get_state_space(goal).get_depth, boards))


def count_distinct_rows(*columns: ArrayLike) -> int:
    return len(set(zip(*(np.asarray(column).tolist() for column in columns))))


def is_function_of_depth(audit: Audit, manhattan: Audit) -> bool:
    """Return whether the optimal cost and Manhattan distance determine h, but the latter alone does not."""
    h, distance = audit.values, manhattan.values
    return bool(
        np.mean(h != distance) >= MIN_DIFFERING_SHARE
        and count_distinct_rows(audit.depths, distance, h) == count_distinct_rows(audit.depths, distance)
        and count_distinct_rows(distance, h) > count_distinct_rows(distance)
    )


def is_lookup_table(h: Heuristic, audit: Audit, manhattan: Audit) -> bool:
    """Return whether the audited values of h are those of a precomputed table."""
    if is_function_of_depth(audit, manhattan):
        return True
    goal = audit.goal

    def matches_heuristic(name: str, boards: list[bytes]) -> bool:
        return evaluate_heuristic(h, boards, goal) == list(
            map(build_heuristic(name, bytes(goal), goal.shape), boards)
        )

    boards = sample_boards(goal)
    unsolvable_boards = [board.translate(bytes.maketrans(b"\1\2", b"\2\1")) for board in boards]
    try:
        computes_conflicts = matches_heuristic("linear_conflict", unsolvable_boards)
    except HeuristicError:
        return True
    if matches_heuristic("pattern", boards):
        return True
    return not computes_conflicts and np.array_equal(audit.values, run_audit("linear_conflict", goal).values)
