"""`leaderboard`: ranks heuristics by the number of nodes that A* expands with them."""

import math
from collections.abc import Mapping
from functools import cache
from reprlib import repr as abbreviate
from statistics import mean

import numpy as np
lazy import pandas as pd

from ninegrid.analysis.comparison import MAX_ITEM_COUNT, sample_puzzles
from ninegrid.analysis.heuristic_audit import evaluate_heuristic, run_audit
from ninegrid.analysis.violations import TOLERANCE
from ninegrid.execution.errors import UserCodeError, shorten_interrupt
from ninegrid.execution.monitor import LimitMonitor
from ninegrid.problems.puzzle.board import Board, depth, get_state_space, parse_goal
from ninegrid.problems.puzzle.heuristics import Heuristic
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.solver.options import HeuristicLike, resolve_options
from ninegrid.solver.run import Run
from ninegrid.solver.searching import execute_search
from ninegrid.solver.user_heuristic import prepare_heuristic
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import collect_limited

DEPTHS = (16, 20, 24)
BOARDS_PER_DEPTH = 8
COLUMNS = ["expanded", "extra_moves", "admissible", "fault"]


@shorten_interrupt
def leaderboard(entries: Mapping[str, HeuristicLike]) -> pd.DataFrame:
    """Rank heuristics by running A* with each on the same 24 boards.

    Args:
        entries: A heuristic, as a name or a function, for each entry's name.

    Returns:
        One row per entry: the admissible ones first, then by the mean number of nodes expanded.
        extra_moves is the mean excess over the optimal length. An entry that fails or exceeds a limit
        comes last, with the cause in the column fault.

    Raises:
        ValueError: If `entries` is not a non-empty dict.

    Examples:
        >>> ng.leaderboard({"a": "manhattan", "b": "perfect"}).index.tolist()
        ['b', 'a']
    """
    if not isinstance(entries, Mapping) or not entries:
        message = _(
            'entries must be a non-empty dict such as {{"mine": my_h}}; got {value}.',
            value=abbreviate(entries),
        )
        raise ValueError(message)
    goal = parse_goal(None)
    rows = {}
    for name in collect_limited(MAX_ITEM_COUNT, entries, "entries"):
        try:
            rows[name] = evaluate_entry(entries[name], goal)
        except ValueError as error:
            rows[name] = {"admissible": False, "fault": " ".join(str(error).splitlines()[:2])}
    table = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="entry"), COLUMNS)
    table = table.sort_values(["admissible", "expanded"], ascending=[False, True]).round(1)
    return table.fillna({"fault": ""}) if table["fault"].notna().any() else table.drop(columns="fault")


def evaluate_entry(h: HeuristicLike, goal: Board) -> dict[str, object]:
    heuristic = prepare_heuristic(h, goal)
    if not callable(h):
        return {"admissible": run_audit(h, goal).admissible, **measure_astar(heuristic, goal)}
    heuristic = cache(heuristic)  # A* reuses the values from the admissibility test
    return {"admissible": is_admissible(heuristic, goal), **measure_astar(heuristic, goal)}


def is_admissible(h: Heuristic, goal: Board) -> bool:
    """Test one depth at a time, and stop at the first overestimate."""
    space = get_state_space(goal)
    for layer_depth in range(space.max_depth + 1):
        boards = space.get_boards(np.flatnonzero(space.depths == layer_depth))
        if max(evaluate_heuristic(h, boards, goal)) > layer_depth + TOLERANCE:
            return False
    return True


def measure_astar(h: Heuristic, goal: Board) -> dict[str, float]:
    puzzles = sample_puzzles(DEPTHS, BOARDS_PER_DEPTH, 0, goal)
    expanded_counts, extra_move_counts = zip(*(run_astar(h, start, goal) for start, _goal in puzzles))
    return {"expanded": mean(expanded_counts), "extra_moves": mean(extra_move_counts)}


def run_astar(h: Heuristic, start: Board, goal: Board) -> tuple[int, int]:
    """Return the number of nodes expanded, and the solution's length minus the optimal length."""
    settings = resolve_options("astar", {"h": h})
    puzzle = Puzzle(start, goal, settings.order, h)
    monitor = LimitMonitor(timeout=math.inf, max_memory=None)  # only captures output
    result = monitor.run(lambda: execute_search(puzzle, settings, "astar"))
    run = Run(puzzle, "astar", settings, result, None)
    if run.length is None:
        raise UserCodeError(_("A* reached a limit before it solved {board}.", board=start))
    return run.expanded, run.length - depth(start, goal)
