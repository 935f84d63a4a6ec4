"""A board, or a malformed board, that was found in a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ninegrid.problems.puzzle.board_parser import parse_board
from ninegrid.problems.puzzle.moves import Shape


@dataclass(slots=True, eq=False)
class BoardMatch:
    """The scanner sets the fields up to `touches_numbers`; find_boards then adds the surrounding text."""

    tiles: bytes  # Empty if the board is malformed.
    shape: Shape
    spans: Sequence[slice]  # The columns that the board occupies in each of its lines.
    error: str = ""  # Why the board is malformed.
    touches_numbers: bool = False  # An adjacent number has the same separator as the tiles.
    line_number: int = 0  # Of the first line, 1-based.
    text: str = ""
    lines_above: str = ""  # The complete lines since the previous board, with their line endings.
    left_text: str = ""
    right_text: str = ""

    @property
    def is_grid(self) -> bool:
        return len(self.spans) > 1

    @property
    def text_before(self) -> str:
        return self.lines_above + self.left_text


def match_board(text: str, shape: Shape | None, spans: Sequence[slice] = ()) -> BoardMatch:
    """Parse all of `text` as one board. A parse error is stored in the match, not raised."""
    tiles, parsed_shape, error = try_parse_board(text, shape)
    return BoardMatch(tiles, parsed_shape, spans, error)


def is_board(text: str, shape: Shape | None) -> bool:
    return bool(match_board(text, shape).tiles)


@lru_cache(maxsize=1024)
def try_parse_board(text: str, shape: Shape | None) -> tuple[bytes, Shape, str]:
    try:
        tiles, parsed_shape = parse_board(text, shape)
    except ValueError as error:
        return b"", shape or (0, 0), str(error)
    return bytes(tiles), parsed_shape, ""
