"""The result of every check."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.board import Board
from ninegrid.utils.html_cards import render_card
from ninegrid.utils.i18n import _
from ninegrid.utils.palette import CURRENT, PATH
lazy from ninegrid.solver.run import Run


@dataclass(frozen=True, repr=False)
class Verdict:
    status: str  # right, wrong or unfinished; `mark` adds further values
    message: str
    step: int | None = None  # the first wrong or missing step, counted from 1
    shortest: bool | None = None  # whether moves that reach the goal are optimal
    boards: tuple[tuple[str, Board], ...] = ()  # (caption, board) pairs drawn beside the message
    run: Run | None = field(default=None, compare=False)  # the steps of a search that check_search rejects

    @property
    def ok(self) -> bool:
        return self.status == "right"

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"{'✓' if self.ok else '✗'} {self.message}"

    def _repr_html_(self) -> str:
        boards = [(caption, board.rows) for caption, board in self.boards]
        return render_card(
            repr(self).splitlines(),
            boards,
            border_color=PATH.stroke_color if self.ok else CURRENT.stroke_color,
        )


def make_captioned_boards[S: Hashable](
    problem: SearchProblem[S], states: Iterable[tuple[str, S]]
) -> tuple[tuple[str, Board], ...]:
    """Convert (caption, state) pairs to a verdict's boards. States without tiles are not drawn."""
    return tuple(
        (caption, problem.export_state(state)) for caption, state in states if problem.get_tiles(state)
    )


def make_wrong_verdict(lines: list[str], board: Board | None = None) -> Verdict:
    return Verdict("wrong", "\n".join(lines), boards=((_("Failing case"), board),) if board else ())


def make_unwritten_verdict() -> Verdict:
    message = _("Not written yet: the function returns None. Replace the ..., or check the return statement.")
    return Verdict("unfinished", message)


def make_signature_verdict(*parameter_names: str) -> Verdict:
    names = ", ".join(parameter_names)
    return make_wrong_verdict([_("The function must take these arguments: {names}.", names=names)])


def is_placeholder(answer: object) -> bool:
    """Return whether `answer` is what a function returns while its body is `...` or `return ...`."""
    return answer is None or answer is ...


def require_function(attempt: object) -> None:
    if not callable(attempt):
        message = _(
            "attempt must be a function; got {type}. Pass the function's name without parentheses.",
            type=type(attempt).__name__,
        )
        raise ValueError(message)
