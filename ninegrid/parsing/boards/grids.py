"""Find the boards that have one row per line: one grid, several side by side, or a malformed grid."""

import re
from functools import lru_cache
from itertools import batched, takewhile

from ninegrid.parsing.boards.candidates import find_candidates, select_candidates
from ninegrid.parsing.boards.inline import find_spaced_tiles
from ninegrid.parsing.boards.masking import CELL, MASK, extract_row, find_segments, mask_prose, parse_cell
from ninegrid.parsing.boards.match import BoardMatch, is_board, match_board
from ninegrid.parsing.lines import WORD
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.utils.i18n import _

type Column = dict[int, slice]  # The span of the column's cell, keyed by row index.

TAB_WIDTH = 8


def find_grids(rows: list[str], shape: Shape | None) -> list[BoardMatch]:
    """Return the grids in the masked `rows`. Without `shape`, a grid with other cells beside it is square."""
    if shape and len(rows) != shape[0]:
        return []
    grid = match_grid(rows, shape)
    single = [grid] if grid.tiles and grid.shape[0] == len(rows) else []
    if single and all(len(find_segments(row)) == 1 for row in rows):
        return single
    if not shape and len(rows) == 2:  # Any two numbers above two others could be mistaken for a 2×2 board.
        return single
    shape = shape or (len(rows), len(rows))
    alternatives = split_by_cell_count(rows, shape), split_by_alignment(rows, shape), single
    grids = max(alternatives, key=lambda matches: sum(not match.error for match in matches))
    if all(match.error for match in grids):
        return []
    remainders = rows
    for grid in reversed(grids):
        remainders = [f"{row[: span.start]} {row[span.stop :]}" for row, span in zip(remainders, grid.spans)]
    remainder = " ".join(remainders)
    if find_spaced_tiles(remainder, slice(0, len(remainder)), shape):
        error = _("These grids do not line up. Write 0 for each blank, or put them under one another.")
        return [BoardMatch(b"", shape, [slice(0, len(row)) for row in rows], error)]
    return grids


def match_grid(rows: list[str], shape: Shape | None) -> BoardMatch:
    texts, spans = zip(*map(extract_row, rows))
    return match_board("\n".join(texts), shape, spans)


def split_by_cell_count(rows: list[str], shape: Shape) -> list[BoardMatch]:
    """Split lines that each hold a complete row of every grid, at any position."""
    row_spans = [find_complete_rows(row, shape) for row in rows]
    if len(set(map(len, row_spans))) > 1:
        return []
    return [
        match_board("\n".join(row[span] for row, span in zip(rows, spans)), shape, spans)
        for spans in zip(*row_spans)
    ]


@lru_cache(maxsize=4096)
def find_complete_rows(masked: str, shape: Shape) -> list[slice]:
    def is_complete(span: slice) -> bool:
        return sum(len(parse_cell(cell, shape)) or 1 for cell in CELL.findall(masked[span])) == shape[1]

    return [
        row.span
        for segment in find_segments(masked)
        for row in select_candidates(find_candidates(masked, segment, shape, shape[1]), is_complete)
    ]


def split_by_alignment(rows: list[str], shape: Shape) -> list[BoardMatch]:
    """Split grids whose tiles are vertically aligned, so that a gap can be the blank."""
    height, width = shape
    columns = [
        column
        for column in find_columns(rows, shape)
        if len(column) >= height - 1 and any(rows[i][span].isdecimal() for i, span in column.items())
    ]
    if len(columns) % width:
        return []
    grids = []
    for grid in batched(columns, width, strict=True):
        lines, spans = [], []
        for i, row in enumerate(rows):
            if not (cells := [column[i] for column in grid if i in column]):
                return []
            span = slice(cells[0].start, cells[-1].stop)
            is_short = len(columns) == width and i not in grid[-1] and not row.startswith("  ", span.stop)
            if is_short or MASK in row[span]:  # A short row may have lost an inner gap.
                return []
            lines.append(" ".join(row[column[i]] if i in column else "0" for column in grid))
            spans.append(span)
        grids.append(match_board("\n".join(lines), shape, spans))
    return grids


def find_columns(rows: list[str], shape: Shape) -> list[Column]:
    """Group the cells whose display positions overlap, after tab expansion."""
    cells = []
    for row_index, row in enumerate(rows):
        position = offset = 0  # On the display, and in the string.
        for cell in CELL.finditer(row):
            indent = position % TAB_WIDTH
            position += len((" " * indent + row[offset : cell.start()]).expandtabs(TAB_WIDTH)) - indent
            offset = cell.start()
            size = 1 if len(parse_cell(cell[0], shape)) > 1 else len(cell[0])
            for i in range(0, len(cell[0]), size):
                cells.append((position + i, row_index, slice(offset + i, offset + i + size)))
    columns: list[Column] = []
    right_edge = 0
    for position, row_index, span in sorted(cells):
        if position >= right_edge:
            columns.append({})
        columns[-1][row_index] = span
        right_edge = max(right_edge, position + span.stop - span.start)
    return columns


def measure_malformed_grid(lines: list[str], shape: Shape | None) -> tuple[int, bool]:
    """Count the leading unmasked lines that resemble the rows of one grid; one line alone counts as 0.

    The second result is whether the first line could instead be a caption, such as the values of g, h and f.
    """
    cell_counts = list(map(count_cells, lines))
    width = shape[1] if shape else max(cell_counts[:3])
    height = shape[0] if shape else width if len(lines) > width + 1 else len(lines)
    rows = [extract_row(mask_prose(line))[0] for line in lines[:height]]
    lacks_only_blank = shape is not None and is_board(" ".join([*rows, "0"]), shape)
    may_be_caption = not lacks_only_blank and (cell_counts[0] != width or len(lines) <= height + 1)
    if shape and len(rows) == height > 2 and sum(bool(WORD.search(line)) for line in lines[:height]) <= 1:
        tiles = [tile for row in rows for cell in CELL.findall(row) for tile in parse_cell(cell, shape)]
        if len(tiles) == len(set(tiles)) and height * width - len(tiles) in (1, 2):
            return height, may_be_caption
    row_count = len(list(takewhile(lambda n: n > 1 and abs(n - width) <= 1, cell_counts[:height])))
    has_lone_number = row_count == 2 and any(re.fullmatch(r"\s*\d\d\s*", line) for line in lines[:2])
    if row_count < 2 or has_lone_number or is_board(mask_prose(lines[1]), shape):
        return 0, may_be_caption
    return row_count, may_be_caption


def count_cells(line: str) -> int:
    """Count the cells that the line would have as a row. Beside a word, 283 is one cell and not three."""
    text, span = extract_row(mask_prose(line))
    cells = [cell for cell in CELL.findall(text) if cell != "."]
    return len("".join(cells)) if len(line[span].split()) == 1 and not WORD.search(line) else len(cells)
