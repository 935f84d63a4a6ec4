"""Find the boards in free text. Puzzle files, traces and paths all use this finder.

It assumes no layout. After prose is masked, any run of cells that uses each tile once is a board, whether
it lies in one line or in several. A near match is returned with an error. All other text is returned as
context for the caller to interpret.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from ninegrid.parsing.boards.match import BoardMatch
from ninegrid.parsing.boards.scanner import Scanner
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.utils.i18n import _
from ninegrid.utils.text import MAX_ITEM_COUNT
from ninegrid.utils.validation import collect_limited


def find_boards(
    text: str, shape: Shape | None, expected_boards: Collection[bytes] = ()
) -> tuple[list[BoardMatch], str]:
    """Return the boards in reading order, and the lines after the last board.

    `expected_boards` determine the position of a blank that was stripped from the end of a row.
    """
    scanner = Scanner(text, shape, expected_boards)
    tail_index = 0

    def iter_boards() -> Iterator[BoardMatch]:
        nonlocal tail_index
        index = 0
        while index < len(scanner.lines):
            rows, boards = scanner.scan_line(index)
            if boards:
                lines_above = "".join([line + "\n" for line in scanner.lines[tail_index:index]])
                attach_context(boards, [scanner.lines[row] for row in rows], index + 1, lines_above)
                tail_index = rows[-1] + 1
                yield from boards
            index = rows[-1] + 1

    boards = collect_limited(MAX_ITEM_COUNT, iter_boards(), _("boards"))
    return boards, "\n".join(scanner.lines[tail_index:])


def attach_context(boards: list[BoardMatch], lines: list[str], line_number: int, lines_above: str) -> None:
    """Set the text fields of boards that share `lines`."""
    line_starts, line_ends = [slice(0, 0)] * len(lines), [slice(len(line), None) for line in lines]
    gaps = [
        " ".join([line[left.stop : right.start] for line, left, right in zip(lines, *spans)]).strip()
        for spans in pairwise([line_starts, *(board.spans for board in boards), line_ends])
    ]
    captions = [""] * len(boards)
    if len(lines) > 1 and len(boards) > 1:
        lines_above, captions = split_captions(lines_above, len(boards))
    boards[0].lines_above = lines_above
    for i, board in enumerate(boards):
        board.line_number = line_number
        board.text = " ".join([line[span] for line, span in zip(lines, board.spans)])
        board.left_text, board.right_text = captions[i] + gaps[i], gaps[i + 1]


def split_captions(lines_above: str, count: int) -> tuple[str, list[str]]:
    """Split the line above side-by-side grids into `count` captions, if it has that many."""
    earlier_lines, newline, last_line = lines_above.rstrip("\n -=+_").rpartition("\n")
    for separator in (r"\s{2,}|\t", r"(?<=:)\s+", r"\s+"):
        if len(captions := re.split(separator, last_line.strip())) == count:
            return earlier_lines + newline, captions
    return lines_above, [""] * count


def get_text_between(first: BoardMatch, second: BoardMatch) -> str:
    if first.line_number == second.line_number:
        return second.left_text
    return f"{first.right_text}\n{second.text_before}"


def list_gaps(boards: list[BoardMatch], tail: str) -> list[str]:
    """Return the text before each board, followed by the text after the last board."""
    inner_gaps = map(get_text_between, boards, boards[1:])
    return [boards[0].text_before, *inner_gaps, f"{boards[-1].right_text}\n{tail}"]
