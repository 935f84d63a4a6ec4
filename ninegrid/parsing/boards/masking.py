"""Mask the prose in a line.

A segment is an unmasked run of text that contains a digit. A cell is a number or a symbol for the blank.
"""

import re
from functools import lru_cache

from ninegrid.parsing.lines import BLANK_WORD, DIGIT
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.utils.i18n import _

MASK = "~"  # Replaces each character of prose, so that the tiles keep their columns.
MAX_LINE_CELL_COUNT = 600_000  # Enough for every 3×3 board written as 283/164/705.

CELL = re.compile(rf"\d+|{BLANK_WORD}|_+|[-–—.*?#□a-z]", re.I)
PROSE = re.compile(
    rf"""(?P<blank>{BLANK_WORD})
    | ^[ ]*\(?\d{{1,6}}[.)](?=[ ]+(?!\d+\.)\S)                            # list numbering: 3.
    | (?:\b[fghdw](?:\(\w\))?=|\bstep[ ]|\b[nst]|(?<!\d)\#)\d\d?(?![\d/]) # f=5, step 3, S0, #2
    | ^[ ]*(?:\d{{1,6}}、(?=\d+[ ,/])|\[\d+\](?=[ ]+\d))                    # list numbering: 3、 or [3]
    | (?<=[a-z]{{2}})[ ]\d\d?(?=:?[ ]*$)                                  # Puzzle 2, at the end of a line
    | (?:\bid|学号)[ :=]*\d+(?![\d/ ,]*\d)                                # a student ID
    | (?<![\d/])\d{{4}}[-/.]\d\d?[-/.]\d\d?(?![\d/])                      # a date
    | (?<![\d.])0\.(?!\d{{9}}\b|\d+/)0*[1-9]\d*                           # a duration in seconds
    | [a-z]++(?:\[\d\d?\])+ | [a-z]\(\w\) | [a-z](?=[ ]?[=:]|\()          # closed[3], g(n), h =
    | (?:[a-z]++_+[a-z]+|[a-z]{{2,}})_*(?:\d\d?(?![\d/]))?                # a word or identifier: board_2
    | [-=]++>|<[-=]+|[-*.#]{{2,}}|_{{3,}}|=+                              # an arrow or a horizontal rule
    | [^-–—.*?\#□a-z\d\s_,;、/\\|│┃║()\[\]{{}}【】'"‘’“”]                  # any other symbol or script
    """,
    re.I | re.VERBOSE,
)


@lru_cache(maxsize=4096)
def mask_prose(line: str) -> str:
    if len(line) > MAX_LINE_CELL_COUNT and CELL.subn("", line)[1] > MAX_LINE_CELL_COUNT:
        raise ValueError(_("A line is too long. Write one board per line."))
    return PROSE.sub(lambda match: match["blank"] or MASK * len(match[0]), line)


def find_segments(masked: str) -> list[slice]:
    return [slice(*run.span()) for run in re.finditer(f"[^{MASK}]+", masked) if DIGIT.search(run[0])]


def find_cells(masked: str, span: slice) -> list[re.Match[str]]:
    return list(CELL.finditer(masked, span.start, span.stop))


def trim_segment(masked: str, segment: slice) -> slice:
    """Return the span from the first cell of the segment to its last."""
    cells = find_cells(masked, segment)
    return slice(cells[0].start(), cells[-1].end())


@lru_cache(maxsize=4096)
def extract_row(masked: str) -> tuple[str, slice]:
    """Return the segment with the most cell characters, indented to its column, and its trimmed span."""
    segment = max(find_segments(masked), key=lambda span: sum(len(c[0]) for c in find_cells(masked, span)))
    return " " * segment.start + masked[segment], trim_segment(masked, segment)


def parse_cell(cell: str, shape: Shape) -> list[int]:
    """Return the numbers in a cell: one per digit if every tile of the shape has one digit."""
    if not cell.isdecimal():
        return []
    return list(map(int, cell)) if shape[0] * shape[1] <= 10 else [int(cell[:9])]
