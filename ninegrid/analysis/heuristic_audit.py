"""`audit`: compares a heuristic with the optimal cost h* of every state."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import overload

import numpy as np
from numpy.typing import NDArray
lazy from pandas import DataFrame

from ninegrid.analysis.problem_audit import ProblemAudit
from ninegrid.analysis.violations import TOLERANCE as TOLERANCE
from ninegrid.analysis.violations import find_excess, find_inconsistent_edges
from ninegrid.core.problem import Problem
from ninegrid.execution.errors import UserCodeError, hide_traceback, shorten_interrupt
from ninegrid.execution.monitor import LimitMonitor
from ninegrid.problems.puzzle.board import Board, BoardLike, get_state_space, parse_goal
from ninegrid.problems.puzzle.heuristics import HEURISTICS, Heuristic
from ninegrid.problems.puzzle.moves import format_boards
from ninegrid.problems.puzzle.state_space import IntArray, expand_packed
from ninegrid.solver.board_hints import find_overestimate_hint
from ninegrid.solver.options import HeuristicLike
from ninegrid.solver.preparation import prepare_search
from ninegrid.solver.user_heuristic import UserHeuristic, prepare_heuristic
from ninegrid.utils.delegation import report_call
from ninegrid.utils.formatting import get_name
from ninegrid.utils.html_cards import render_card
from ninegrid.utils.i18n import _, create_progress_bar
from ninegrid.utils.validation import validate_choice

HEURISTIC_TIMEOUT_SECONDS = 5  # per board; enough for an h that builds a table on its first call


@dataclass(eq=False, repr=False)
class Audit:
    """The result of `audit` for the puzzle.

    Attributes:
        name: The name of the heuristic.
        goal: The goal board.
        depths: The optimal cost h* of each board that can reach the goal.
        values: The value of h for each board, in the order of `depths`.
        overestimates: The number of boards with h > h*.
        consistent: Whether h is 0 at the goal and no move lowers it by more than 1.
        evidence: (board, h, h*) for one overestimate, or for both boards of one inconsistent move.
        warning: Set if h compares two Boards as one bool.
        hints: Probable causes of the overestimate.
    """

    name: str
    goal: Board
    depths: IntArray
    values: NDArray[np.float64]
    overestimates: int
    consistent: bool
    evidence: list[tuple[Board, float, int]]
    warning: str = ""
    hints: Sequence[str] = ()

    @property
    def admissible(self) -> bool:
        return self.overestimates == 0

    @property
    def is_overestimated(self) -> NDArray[np.bool_]:
        return find_excess(self.values, self.depths)

    @property
    def counterexample(self) -> Board | None:
        """The board nearest the goal on which h overestimates or, if there is none, is inconsistent."""
        return self.evidence[0][0] if self.evidence else None

    @property
    def tightness(self) -> float:
        """The mean of h divided by the mean of h*. For an admissible h, 1 means h = h*."""
        return float(self.values.mean() / self.depths.mean())

    @property
    def table(self) -> DataFrame:
        """One row per board, with the columns board, depth and h."""
        boards = format_boards(get_state_space(self.goal).get_boards(), self.goal.shape)
        return DataFrame({"board": boards, "depth": self.depths, "h": self.values})

    def _describe(self) -> tuple[list[str], list[tuple[Board, str]]]:
        """Return the lines of the summary, and each board of the evidence with its caption."""
        if not self.admissible:
            verdict = _(
                "It is not admissible, and so not consistent: it overestimates on {n:,} of them.",
                n=self.overestimates,
            )
        elif not self.consistent:
            verdict = _("It is admissible but not consistent: one move can lower h by more than 1.")
        else:
            verdict = _("It is admissible and consistent.")
        scope = _(
            "{h} was checked on all {n:,} boards that reach {goal}.",
            h=self.name,
            n=len(self.depths),
            goal=self.goal,
        )
        tightness = _("On average, h is {ratio:.0%} of the optimal cost h*.", ratio=self.tightness)
        lines = [line for line in (self.warning, scope, verdict, *self.hints, tightness) if line]
        return lines, [(board, f"h = {h:g}, h* = {depth}") for board, h, depth in self.evidence]

    def __repr__(self) -> str:
        lines, boards = self._describe()
        return "\n".join(lines + [f"{board}: {caption}" for board, caption in boards])

    def _repr_html_(self) -> str:
        lines, boards = self._describe()
        return render_card(lines, [(caption, board.rows) for board, caption in boards])


class AuditedHeuristic(UserHeuristic):
    """Records a comparison of whole Boards as a warning, because the audit of such an h is still valid."""

    warning = ""

    def report_scalar_comparison(self, message: str) -> None:
        self.warning = message


class HeuristicError(UserCodeError):
    """A user's heuristic failed on `board`."""

    def __init__(self, message: str, board: Board) -> None:
        super().__init__(message)
        self.board = board


@overload
def audit(h: Problem) -> ProblemAudit: ...
@overload
def audit(h: HeuristicLike, goal: BoardLike | None = None) -> Audit: ...
@shorten_interrupt
def audit(h: HeuristicLike | Problem, goal: BoardLike | None = None) -> Audit | ProblemAudit:
    """Test a heuristic for admissibility and consistency on every state.

    Args:
        h: The name of a puzzle heuristic, or a function h(board) or h(board, goal). Or a Graph, a Grid
            or another Problem of at most 300,000 states, whose own h is tested.
        goal: The goal board, of at most nine cells. The default is 123/456/780.

    Returns:
        A result with admissible, consistent, overestimates, counterexample, tightness and table.
        For a Problem, it also has inconsistent_edges.

    Raises:
        ValueError: If an argument is invalid, the state space is infinite or too large, or a user's
            function fails or exceeds the time or memory limit.

    Examples:
        >>> result = ng.audit("manhattan+blank", goal="123/450")
        >>> result.admissible, result.counterexample.shape
        (False, (2, 3))
        >>> h = {"S": 0, "A": 5, "B": 0, "G": 0}
        >>> ng.audit(ng.Graph("S A 1, S B 4, A B 1, B G 4", "S", "G", h, directed=True))
        h is admissible but not consistent. States checked: 4.
        Inconsistent edges, where h(n) > c(n, n′) + h(n′): 1.
            A → B: h(A) = 5 > c(A, B) + h(B) = 1 + 0
        h*(S) = 6, h*(A) = 5, h*(B) = 4, h*(G) = 0
    """
    try:
        if isinstance(h, Problem):
            report_call("audit")
            return ProblemAudit(prepare_search(h, "astar", goal, {})[0])
        return run_audit(h, parse_goal(goal))
    except UserCodeError as error:
        raise hide_traceback(ValueError(str(error))) from None


def run_audit(h: HeuristicLike, goal: Board) -> Audit:
    """Like `audit`, but a failure of `h` raises HeuristicError."""
    report_call("audit")
    space = get_state_space(goal)
    depths, warning = space.depths, ""
    if callable(h):
        heuristic = AuditedHeuristic(h, goal)
        order = np.argsort(depths, kind="stable")  # so that an error names a board near the goal
        values = np.empty(len(order))
        values[order] = evaluate_heuristic(heuristic, space.get_boards(order), goal)
        warning = heuristic.warning
    else:
        values = evaluate_named_heuristic(validate_choice("h", h, HEURISTICS), goal).astype(float)

    # Each row of `violations` has the indexes of one overestimated board, or of one inconsistent move.
    violations = np.argwhere(find_excess(values, depths))
    overestimate_count = len(violations)
    if not overestimate_count:
        edges = compute_edges(goal)
        violations = edges[find_inconsistent_edges(values, edges)]
    indexes = violations[depths[violations[:, 0]].argmin()] if len(violations) else np.array([], int)
    evidence = [
        (Board.create_unchecked(tiles, goal.shape), float(values[index]), int(depths[index]))
        for index, tiles in zip(indexes, space.get_boards(indexes))
    ]
    hints = []
    if overestimate_count and callable(h):
        board, _value, depth = evidence[0]
        hints = find_overestimate_hint(h, [board, *heuristic.extra_arguments], depth)
    name = get_name(h).replace("<lambda>", "h")
    return Audit(
        name, goal, depths.copy(), values, overestimate_count, not evidence, evidence, warning, hints
    )


@lru_cache(maxsize=1)
def compute_edges(goal: Board) -> IntArray:
    """Return one row per move, with the state space indexes of the parent and the child."""
    packed = get_state_space(goal).packed
    parent_indexes, children = expand_packed(packed, goal.shape)
    return np.column_stack([parent_indexes, np.searchsorted(packed, children)])


@lru_cache(maxsize=16)
def evaluate_named_heuristic(name: str, goal: Board) -> NDArray[np.uint8]:
    space = get_state_space(goal)
    if name == "perfect":
        return space.depths.astype(np.uint8)
    return np.fromiter(map(prepare_heuristic(name, goal), space.get_boards()), np.uint8)


def evaluate_heuristic(h: Heuristic, boards: list[bytes], goal: Board) -> list[float]:
    """Evaluate a user's heuristic on `boards` under a LimitMonitor, or raise HeuristicError."""
    values: list[float] = []

    def evaluate_boards() -> None:
        for board in boards:
            values.append(h(board))

    with create_progress_bar(_("Auditing"), len(boards)) as progress_bar:

        def update_progress() -> int:
            progress_bar.update(len(values) - progress_bar.n)
            return len(values)

        try:
            LimitMonitor(update_progress, HEURISTIC_TIMEOUT_SECONDS).run(evaluate_boards)
        except UserCodeError as error:
            board = Board.create_unchecked(boards[min(len(values), len(boards) - 1)], goal.shape)
            message = str(error)
            if str(board) not in message.partition("\n")[0]:
                message = _("h failed on {board}.", board=board) + "\n" + message
            raise HeuristicError(message, board) from None
    return values
