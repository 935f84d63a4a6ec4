"""Parse a solution path that is given as moves, or as the sequence of boards."""

import re
from collections.abc import Hashable, Iterable, Sequence
from numbers import Real

from ninegrid.parsing import traces
from ninegrid.parsing.finder import list_gaps
from ninegrid.parsing.move_tokens import find_indexes, tokenize_moves
from ninegrid.parsing.moves import read_moves
from ninegrid.parsing.printouts import get_endpoints, is_walk, reject_other_goal, remove_preamble, select_path
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.utils.i18n import _
from ninegrid.utils.text import MAX_ITEM_COUNT, normalize_text
from ninegrid.utils.validation import collect_limited

MIN_BOARD_NUMBER = 12_345_678  # The least 3×3 board as an integer; no tile is this large.


def parse_board_path(puzzle: Puzzle, answer: object) -> list[Hashable]:
    """Parse text, a list of moves or of boards, or a table with a column `board`."""
    items = traces.list_items(traces.get_column(answer, "board", default=answer), _("moves"))
    is_nested = any(isinstance(item, Iterable) and not isinstance(item, str) for item in items)
    has_board_numbers = all(isinstance(item, Real) and not item < MIN_BOARD_NUMBER for item in items)
    if is_nested or (len(items) > 1 and has_board_numbers):
        return list(remove_start(traces.parse_board_list(items, puzzle.shape), puzzle.start))
    lines = [re.sub(r"^(\d+)\.0$", r"\1", str(item)) for item in items]  # pandas reads 68218 as a float.
    return collect_limited(MAX_ITEM_COUNT, parse_path_text("\n".join(lines), puzzle), _("moves"))


def remove_start[S](states: list[S], start: S) -> list[S]:
    return states[1:] if states[:1] == [start] else states


def parse_path_text(text: str, puzzle: Puzzle) -> Sequence[Hashable]:
    start, goal = get_endpoints(puzzle)
    matches, tail = traces.find_answer_boards(text, puzzle)
    # A list of moved tiles can resemble one board, but not two boards, the start, the goal or marked rows.
    valid = [match.tiles for match in matches if match.tiles]
    has_marked_rows = any(0 < match.text.count("/") < 3 for match in matches)
    if not (len(valid) > 1 or start in valid or goal in valid or has_marked_rows):
        return read_moves(normalize_text(text), puzzle.shape)
    reject_other_goal(matches, puzzle)
    boards = select_path(remove_preamble(matches, puzzle), puzzle)
    traces.reject_malformed_boards(boards, puzzle)
    tiles = [board.tiles for board in boards]
    if len(tiles) <= 2 and set(tiles) <= {start, goal}:  # The boards only restate the question.
        if has_moves(other_text := "\n".join(list_gaps(matches, tail))):
            return read_moves(other_text, puzzle.shape)
    elif not is_walk(tiles, puzzle) and find_indexes("direction", tokenize_moves(tail)):
        raise ValueError(
            _("The answer has both moves and boards, and the boards are not a path. Give only one.")
        )
    return remove_start(tiles, start)


def has_moves(text: str) -> bool:
    """Return whether there is a direction, or a number other than those that label a start and a goal."""
    return any(
        token.kind == "direction" or (token.kind == "number" and token.text not in ("0", "1", "2"))
        for token in tokenize_moves(text)
    )
