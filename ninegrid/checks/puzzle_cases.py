"""A board as a test case of `check_search`, optionally with fewer moves or with weighted moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from reprlib import repr as abbreviate
from typing import Self

from ninegrid.checks.search_cases import SearchCase
from ninegrid.core.strategies import Strategy
from ninegrid.problems.puzzle.board import Board, depth, get_state_space, solvable
from ninegrid.problems.puzzle.heuristics import Heuristic
from ninegrid.problems.puzzle.moves import children
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.utils.i18n import _, format_move_count

MAX_SHALLOW_DEPTH = 8  # a few hundred boards are this close to the goal


@dataclass(frozen=True, eq=False, kw_only=True)
class PuzzleCase(SearchCase):
    """Moves are only removed or made more expensive, so a student's own h stays valid."""

    start: Board
    goal: Board
    h: Heuristic
    order: str  # of the blank's moves
    fixed_tiles: tuple[int, ...] = ()
    allowed_states: frozenset[bytes] | None = None
    is_weighted: bool = False

    @cached_property
    def problem(self) -> CasePuzzle:
        return CasePuzzle(self)

    def list_children(self, state: bytes) -> list[bytes]:
        return [
            child
            for child in children(state, self.goal.shape, self.order)
            if state[child.index(0)] not in self.fixed_tiles
            and (self.allowed_states is None or child in self.allowed_states)
        ]

    def format_heading(self, step: int) -> str:
        if not solvable(self.start, self.goal):
            return _("It fails on {board}, which is unsolvable, at step {step}.", board=self.start, step=step)
        return _(
            "It fails on {board}, {moves} from the goal, at step {step}.",
            board=self.start,
            moves=format_move_count(depth(self.start, self.goal)),
            step=step,
        )

    def list_notes(self) -> list[str]:
        notes = []
        if self.order != self.settings.order:
            notes.append(_('This occurs with another move order: order="{order}".', order=self.order))
        if self.is_weighted:
            notes.append(_("Moves are weighted here: problem.cost is the number of the tile that moves."))
        if self.fixed_tiles:
            tiles = _(", ").join(map(str, self.fixed_tiles))
            notes.append(_("To keep this search short, tiles {tiles} were fixed in position.", tiles=tiles))
        if self.allowed_states:
            notes.append(_("To keep this search short, only the boards near one solution were generated."))
        return notes

    def iter_simpler_cases(self) -> Iterator[Self]:
        """Yield every shallow board that is closer to the goal than this one, in order of depth."""
        space = get_state_space(self.goal)
        is_restricted = self.fixed_tiles or self.allowed_states
        start_depth = 0 if is_restricted else space.get_depth(bytes(self.start)) or 0
        for moves in range(1, min(start_depth, MAX_SHALLOW_DEPTH + 1)):
            for state in space.get_boards((space.depths == moves).nonzero()[0]):
                yield replace(self, start=Board.create_unchecked(state, self.goal.shape))


class CasePuzzle(Puzzle):
    """The puzzle of a test case, as the recorder and the validator use it."""

    has_integer_costs = True

    def __init__(self, case: PuzzleCase) -> None:
        super().__init__(case.start, case.goal, case.order, case.h)
        self.children, self.runs_user_code = case.list_children, callable(case.settings.h)
        if case.is_weighted:
            self.cost = lambda state, child: state[child.index(0)]

    def configure(self, settings: Strategy) -> Self:
        return self

    def parse_state(self, value: object) -> bytes:
        try:
            return super().parse_state(value)
        except ValueError:
            message = _("Each method of problem takes a board; got {value}.", value=abbreviate(value))
            raise ValueError(message) from None
