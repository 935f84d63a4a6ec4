"""The sliding puzzle as a problem type. Its internal state is the board as `bytes`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise, starmap

from ninegrid.core.problem import Successor
from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Node
from ninegrid.problems.base import MAX_PATH_TEXT_LENGTH, SearchProblem, Tiles
from ninegrid.problems.puzzle import moves
from ninegrid.problems.puzzle.board import Board, get_state_space
from ninegrid.problems.puzzle.heuristics import CostTable, Heuristic, build_heuristic
from ninegrid.problems.puzzle.moves import MAX_TABULATED_CELLS, SWAP, Shape
from ninegrid.problems.walker import Walker
from ninegrid.utils.formatting import truncate_text
from ninegrid.utils.i18n import N_, _, join_sentences
lazy from ninegrid.problems.puzzle.walkers import create_puzzle_walker


class Puzzle(SearchProblem[bytes]):
    """`h` is the name of a heuristic, or a function of a board's bytes."""

    state_column = N_("board")
    has_move_names = True
    iterative_duplicates = "parent"  # the puzzle has no short cycles

    def __init__(
        self, start: Board, goal: Board, order: str = "ULRD", h: str | Heuristic = "manhattan"
    ) -> None:
        self.start_board, self.goal_board, self.shape = start, goal, start.shape
        self.order, self.h_option, self.runs_user_code = order, h, callable(h)
        if isinstance(h, str):
            h = build_heuristic(h, bytes(goal), self.shape)
        super().__init__(bytes(start), bytes(goal), partial(moves.children, shape=self.shape, order=order), h)
        self.move_table = build_move_table(self.shape, order, h if isinstance(h, CostTable) else None)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the heuristic's name instead of its tables."""
        return Puzzle, (self.start_board, self.goal_board, self.order, self.h_option)

    def is_goal(self, state: bytes) -> bool:
        return state == self.goal

    def get_successors(self, node: Node[bytes]) -> list[Successor[bytes]]:
        """With a CostTable, a child's h is its parent's h plus the change for one tile."""
        board, parent = node.state, node.parent
        successors: list[Successor[bytes]] = []
        for cell, deltas in self.move_table[board.index(0)]:
            if parent and parent.state[cell] == 0:
                continue  # This move would undo the previous one.
            tile = board[cell]
            child = board.translate(SWAP[tile])
            h = node.h + deltas[tile] if deltas else self.h(child)
            successors.append((child, 1, h))
        return successors

    def resolve_settings(self, settings: Strategy, options: Mapping[str, object]) -> Strategy:
        return replace(settings, h="manhattan") if settings.h is None else settings

    def configure(self, settings: Strategy) -> Puzzle:
        if (settings.order, settings.h) == (self.order, self.h_option):
            return self
        return Puzzle(self.start_board, self.goal_board, settings.order, settings.h or self.h_option)

    def create_walker(self, settings: Strategy, check_limits: Callable[[int], float]) -> Walker:
        return create_puzzle_walker(self, self.shape, settings, check_limits)

    def get_predecessors(self, state: bytes) -> Iterable[bytes]:
        return self.children(state)

    def parse_state(self, value: object) -> bytes:
        if type(value) is Board and value.shape == self.shape:
            return bytes(value)
        return bytes(Board(value, self.shape))

    def export_state(self, state: bytes) -> Board:
        return Board.create_unchecked(state, self.shape)

    def format_state(self, state: bytes) -> str:
        return moves.format_boards([state], self.shape)[0]

    def format_column(self, states: Sequence[bytes]) -> list[str]:
        return moves.format_boards(states, self.shape)

    def get_tiles(self, state: bytes) -> Tiles:
        width = self.shape[1]
        return [tuple(state[first : first + width]) for first in range(0, len(state), width)]

    def get_move_name(self, state: bytes, child: bytes) -> str:
        return moves.get_direction(state.index(0), child.index(0), self.shape)

    def is_unsolvable(self) -> bool:
        return not moves.solvable(self.start, self.goal_board, self.shape[1])

    def get_optimal_length(self) -> int | None:
        if len(self.start) > MAX_TABULATED_CELLS:
            return None
        return get_state_space(self.goal_board).get_depth(self.start)

    def describe_path(self, path: Sequence[bytes]) -> str:
        letters = truncate_text("".join(starmap(self.get_move_name, pairwise(path))), MAX_PATH_TEXT_LENGTH)
        return _("Moves of the blank: {moves}", moves=letters) if letters else ""

    def describe_settings(self, settings: Strategy) -> list[str]:
        return [_("move order {order}", order=settings.order)]

    def describe_failure(self, settings: Strategy) -> list[str]:
        if self.is_unsolvable():
            return describe_parity(self.start_board, self.goal_board)
        if self.shape == (4, 4) and settings.kind != "iterative":
            return [_('For a 15-puzzle, try search(board, "idastar", h="pattern").')]
        return []


@lru_cache(maxsize=64)
def build_move_table(
    shape: Shape, order: str, h: CostTable | None
) -> list[list[tuple[int, list[int] | None]]]:
    """For each position of the blank: the adjacent cells, with the changes in h if h is a table."""
    return [
        [(cell, h.get_deltas(blank, cell) if h else None) for cell in row.values()]
        for blank, row in enumerate(moves.get_neighbors(shape, order))
    ]


def describe_parity(start: Board, goal: Board) -> list[str]:
    """Explain why `start` cannot reach `goal`, and name the standard goals that it can reach."""
    width = start.shape[1]
    if width % 2 == 1:
        template = N_("Inversions: {a} in the start, {b} in the goal.")
        a, b = moves.inversions(start), moves.inversions(goal)
    else:
        template = N_("Inversions plus the blank's row: {a} in the start, {b} in the goal.")
        a, b = (moves.inversions(board) + board.blank // width for board in (start, goal))
    lines = [join_sentences(_(template, a=a, b=b), _("No move changes the parity of this number."))]

    tiles = range(len(start))
    standard_goals = {
        _("the blank-first goal"): Board(tiles, start.shape),
        _("the blank-last goal"): Board([*tiles[1:], 0], start.shape),
    }
    if start.shape == (3, 3):
        standard_goals[_("the ring goal")] = Board("123/804/765")
    for name, other in standard_goals.items():
        if moves.solvable(start, other, width):
            lines.append(
                _('It can reach {name}. To use that goal, pass goal="{goal}".', name=name, goal=other)
            )
    return lines
