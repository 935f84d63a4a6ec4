"""Scan a text line by line, and decide whether each line holds inline boards or begins a grid."""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import pairwise

from ninegrid.parsing.boards.grids import find_grids, match_grid, measure_malformed_grid
from ninegrid.parsing.boards.inline import find_inline_boards
from ninegrid.parsing.boards.masking import extract_row, mask_prose
from ninegrid.parsing.boards.match import BoardMatch, is_board, match_board
from ninegrid.parsing.lines import DIGIT, WORD
from ninegrid.problems.puzzle.board_parser import MAX_TEXT_LENGTH, parse_plain_text
from ninegrid.problems.puzzle.board_text import MAX_SIDE
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.utils.text import normalize_text

NEARBY_LINE_COUNT = 6  # Lines on each side that are used to resolve an ambiguous line.
SIZE = re.compile(r"[\s,]*+(\d\d?)(?!\d)\s*+(?:[x×*,]?\s*+(\d{1,7})|[x×]\s*+(\d{1,2})\s+\d+)?[\s,]*+", re.I)
LIST_NUMBER = re.compile(r" *\d{1,6}[.)] +")
TILE_LINE = r"[ \t]*+(?:\d\d?|null|[-_x*]),?[ \t]*+$"
TILE_COLUMN = re.compile(rf"^{TILE_LINE}(?:\n(?:[ \t]*+[\[\]],?\n)*+{TILE_LINE}){{3,}}+", re.M)


def parse_size_line(line: str) -> Shape | None:
    """Parse a line such as "3", "2 3" or "3x3"."""
    size = SIZE.fullmatch(line)
    return (int(size[1]), int(size[2] or size[3] or size[1])) if size else None


def join_tile_column(column: re.Match[str]) -> str:
    """Join tiles that have one line each, as in indented JSON, without changing later line numbers."""
    return " ".join(column[0].split()) + "\n" * column[0].count("\n")


class Scanner:
    """Methods take 0-based line indexes. `rows` lists the indexes of lines that may be grid rows."""

    def __init__(self, text: str, shape: Shape | None, expected_boards: Collection[bytes]) -> None:
        self.lines = TILE_COLUMN.sub(join_tile_column, normalize_text(text)).split("\n")
        self.shape = shape
        self.expected_boards = expected_boards
        self.declared_shape: Shape | None = None  # From the most recent size line.

    def get_line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def mask_line(self, index: int) -> str:
        return mask_prose(self.get_line(index))

    def scan_line(self, index: int) -> tuple[list[int], list[BoardMatch]]:
        """Return the indexes of the lines consumed, and the boards that begin on line `index`."""
        if not DIGIT.search(self.lines[index]):
            return [index], []
        if board := self.match_plain_board(index):
            return list(range(index, index + len(board.spans))), [board]
        inline = self.find_inline_boards(index)
        has_board = any(match.tiles for match in inline)
        if (has_board and not self.is_possible_row(index, inline[0])) or self.is_caption(index):
            return [index], inline
        rows = self.collect_rows(index)
        if grids := self.find_grids(rows):
            return rows[: len(grids[0].spans)], grids
        is_inline = inline and len(inline[0].tiles) != 4  # A 2×2 board may be a malformed grid's top row.
        if not is_inline and (rows := self.find_malformed_rows(rows)):
            return rows, [match_grid(list(map(self.mask_line, rows)), self.shape)]
        self.declared_shape = parse_size_line(self.lines[index]) or self.declared_shape
        return [index], inline

    def match_plain_board(self, index: int) -> BoardMatch | None:
        """Fast path for a valid square board with nothing beside it except list numbering."""
        line = self.lines[index]
        if len(line) > MAX_TEXT_LENGTH:
            return None
        if (number := LIST_NUMBER.match(line)) and (parsed := parse_plain_text(line[number.end() :])):
            tiles, shape = parsed
            if shape == (self.shape or (3, 3)):
                return BoardMatch(bytes(tiles), shape, [slice(number.end(), len(line))])
        cells = line.split()
        side = len(cells[0]) if len(cells) == 1 else len(cells)
        for height in (1, side) if 2 < side <= MAX_SIDE else (1,):
            lines = self.lines[index : index + height]
            if parsed := parse_plain_text("\n".join(lines)):
                tiles, shape = parsed
                may_continue = shape == (2, 2) or str(len(tiles)) in self.get_line(index + height)
                is_complete = shape == self.shape if self.shape else not may_continue
                if is_complete and height in (1, shape[0]):
                    return BoardMatch(bytes(tiles), shape, [slice(0, len(row)) for row in lines])
        return None

    def is_caption(self, index: int) -> bool:
        """Fast test for a line that cannot be a row: all prose, or prose above a complete board."""
        if not DIGIT.search(self.mask_line(index)):
            return True
        if not (WORD.search(self.lines[index]) and DIGIT.search(self.get_line(index + 1))):
            return False
        if not (board := self.match_plain_board(index + 1)):
            return False
        line_below = self.get_line(index + 1 + len(board.spans))
        return not DIGIT.search(line_below) or bool(WORD.search(line_below))

    def is_possible_row(self, index: int, board: BoardMatch) -> bool:
        """If the shape is unknown, "1 2 3 0" may be a board or the top row of a larger board."""
        size = len(board.tiles)
        if self.shape or size > MAX_SIDE:
            return False
        if size > 4 and len(re.findall(r"\b\d\d\b", self.get_line(index + 1))) < size - 1:
            return False
        return not any(match.tiles for match in self.find_inline_boards(index + 1))

    def find_inline_boards(self, index: int) -> list[BoardMatch]:
        masked = self.mask_line(index)
        nearby = range(max(index - NEARBY_LINE_COUNT, 0), index + NEARBY_LINE_COUNT + 1)
        matches = find_inline_boards(masked, self.shape, (self.mask_line(i) for i in nearby if i != index))
        needs_shape = self.declared_shape and not self.shape and not any(match.tiles for match in matches)
        if needs_shape and is_board(masked, self.declared_shape):
            return find_inline_boards(masked, self.declared_shape, [])
        return matches

    def collect_rows(self, first: int) -> list[int]:
        """Return the lines with digits from `first` on. Skip rules and empty lines, and stop at prose."""
        rows = []
        max_count = (self.shape[0] if self.shape else MAX_SIDE) + 2  # Enough to see where a grid ends.
        for index in range(first, min(first + 4 * max_count, len(self.lines))):
            if DIGIT.search(self.mask_line(index)):
                rows.append(index)
            elif WORD.search(self.lines[index]):
                break
            if len(rows) == max_count:
                break
        return rows

    def count_paragraph_rows(self, rows: list[int]) -> int:
        """Count the rows before the first empty line."""
        for count, (upper, lower) in enumerate(pairwise(rows), 1):
            if any(not line.strip(" \t,;") for line in self.lines[upper + 1 : lower]):
                return count
        return len(rows)

    def is_possible_height(self, rows: list[int], height: int) -> bool:
        """A grid with unevenly spaced rows must be followed by at least its own largest spacing."""
        if not 2 <= height <= min(len(rows), MAX_SIDE):
            return False
        spacings = [lower - upper for upper, lower in pairwise(rows[: height + 1])]
        inner, following = spacings[: height - 1], spacings[height - 1 :]
        is_regular = len(set(inner)) == 1 and self.count_paragraph_rows(rows) >= height
        return is_regular or not following or following[0] >= max(inner)

    def find_grids(self, rows: list[int]) -> list[BoardMatch]:
        masked = list(map(self.mask_line, rows))
        if self.shape:
            height = self.shape[0]
            if not self.is_possible_height(rows, height):
                return []
            return find_grids(masked[:height], self.shape) or self.find_stripped_grid(rows[:height])
        block_heights = len(rows), self.count_paragraph_rows(rows)
        for height in dict.fromkeys([*block_heights, *range(3, MAX_SIDE + 1), 2]):
            if self.is_possible_height(rows, height) and (grids := find_grids(masked[:height], None)):
                shape = grids[0].shape
                is_complete = (height > 2 and shape == (height, height)) or height in block_heights
                if is_complete or find_grids(masked[height : 2 * height], shape):
                    return grids
        return []

    def find_stripped_grid(self, rows: list[int]) -> list[BoardMatch]:
        """Find a grid whose blank was whitespace at one end of a row, and was stripped."""
        texts, spans = zip(*(extract_row(self.mask_line(row)) for row in rows))
        width = max(map(len, texts))
        blank_right, blank_left = (
            match_board("\n".join(pad(text, width) for text in texts), self.shape, spans)
            for pad in (str.ljust, str.rjust)
        )
        is_at_text_boundary = rows[0] == 0 or rows[-1] == len(self.lines) - 1
        for grid in (blank_right, blank_left):
            if grid.tiles in self.expected_boards and (is_at_text_boundary or self.has_inner_gaps):
                return [grid]
        return [blank_right] if blank_right.tiles and self.has_leading_gaps else []

    @cached_property
    def has_inner_gaps(self) -> bool:
        return any(re.search(r"\d {3}\d", line) for line in self.lines)

    @cached_property
    def has_leading_gaps(self) -> bool:
        """If some row begins with a gap, then a short row that does not must end with one."""
        return any(
            re.match(r" {2,}+\d", indented) and re.match(r" ?\d", other)
            for pair in pairwise(self.lines)
            for indented, other in (pair, pair[::-1])
        )

    def find_malformed_rows(self, rows: list[int]) -> list[int]:
        """Return the leading rows that resemble a grid but are not a board, so that they cause an error."""
        paragraph_height = self.count_paragraph_rows(rows)
        lines = [self.lines[row] for row in (rows[:paragraph_height] if paragraph_height > 1 else rows)]
        row_count, may_be_caption = measure_malformed_grid(lines, self.shape)
        is_size_line = not self.shape and parse_size_line(lines[0])
        if row_count and (is_size_line or may_be_caption) and self.find_grids(rows[1:]):
            return []
        return rows[:row_count]
