"""Read puzzles from CSV files and workbooks: one per row under a header, or boards spread over cells."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from ninegrid.parsing.finder import find_boards
from ninegrid.parsing.headings import classify_heading, classify_puzzle_column, has_goal_mention
from ninegrid.parsing.lines import WORD
from ninegrid.parsing.puzzles.pairing import PuzzleRecord, format_match, parse_text_puzzles
from ninegrid.problems.puzzle.board_parser import parse_board
from ninegrid.problems.puzzle.moves import Shape, format_boards
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.tables import Row, Table, parse_workbook
from ninegrid.utils.text import make_line_error

FORMATTED_INTEGER = re.compile(r"([1-9]\d{0,8}|[1-9]\d\d?(?:[,.' ]\d{3}){2})(?:[.,]0+)?")
MISSING_ZERO = re.compile(r"(?<![\d/ ])(?=[1-8]{8}(?![\d/ ]))")  # A spreadsheet drops a leading zero.
MISSING_VALUES = {"", "-", "none", "null", "nan", "na", "n/a"}
MAX_SCANNED_ROW_COUNT = 100  # Rows that are searched for boards outside the start and goal columns.
MAX_GRID_COLUMN_COUNT = 64  # Columns over which boards may be spread.


def parse_workbook_puzzles(data: bytes, pairs: bool | None) -> list[PuzzleRecord]:
    """Read the sheets that have a start column, or every sheet if none has."""
    tables = parse_workbook(data, classify_puzzle_column)
    puzzle_tables = list(filter(get_start_columns, tables))
    records: list[PuzzleRecord] = []
    try:
        for table in puzzle_tables or tables:
            if is_puzzle_table(table):
                records += parse_puzzle_table(table)
            else:
                records += parse_free_layout(join_rows(table.all_rows), table, pairs)
        if puzzle_tables and any(record.goal is None for record in records):
            for table in tables:
                rows = [] if get_start_columns(table) else table.all_rows[:MAX_SCANNED_ROW_COUNT]
                if has_goal_mention(table.title) or any(map(has_goal_cell, rows)):
                    reject_unread_boards(rows)
    except ValueError as error:
        raise ValueError(f"[{table.title}] {error}") from None
    return records


def parse_free_layout(text: str, table: Table, pairs: bool | None) -> list[PuzzleRecord]:
    """Read a sheet that holds only boards, or boards under headings, as text."""
    if not get_start_columns(table) and WORD.search(re.sub("#.*", "", text)):
        raise ValueError(_("There is no start column. Write start above the boards."))
    return parse_text_puzzles(MISSING_ZERO.sub("0", text), pairs)


def get_start_columns(table: Table) -> list[int]:
    return table.columns.get("start") or table.columns.get("board", [])


def join_rows(rows: list[Row]) -> str:
    """Return the rows as tab-separated text in which line numbers equal row numbers."""
    lines = [""] * rows[-1].number
    for row in rows:
        width = max(column for column in (0, *row.cells) if column < MAX_GRID_COLUMN_COUNT) + 1
        lines[row.number - 1] = "\t".join(map(row.cell, range(width)))
    return "\n".join(lines)


def is_puzzle_table(table: Table) -> bool:
    """Return whether "start" heads a column of boards, and not a grid below it or a board beside it."""
    if not (start_columns := get_start_columns(table)):
        return False
    if any(find_cell_boards(row.cell(start_columns[0])) for row in table.rows[:1]):
        return True
    matches, _tail = find_boards(join_rows(table.all_rows[:MAX_SCANNED_ROW_COUNT]), None)
    boards = [match for match in matches if match.tiles]
    return not any(board.is_grid or classify_heading(board.left_text) == "start" for board in boards)


def parse_puzzle_table(table: Table) -> list[PuzzleRecord]:
    header, columns = table.header, table.columns
    assert header
    starts, goals = get_start_columns(table), columns.get("goal", [])
    names = columns.get("name") or ("start" in columns and columns.get("board")) or columns.get("id", [])
    if len(starts) > 1 or len(goals) > 1:
        raise make_line_error(header.number, _("There are two start or two goal columns. Rename one."))
    if not goals:
        reject_unread_boards(table.rows[:MAX_SCANNED_ROW_COUNT], read_columns=starts + names)
    records, note_rows = [], [*table.above, header]
    for row in table.rows:
        is_comment = row.cell(0).startswith("# ") and row.cell(starts[0]) in ("", row.cell(0))
        if is_comment or min(row.cells) > max(header.cells):
            note_rows += filter(has_goal_cell, [row])
            continue
        name = unicodedata.normalize("NFC", row.cell(names[0]).strip()) if names else ""
        try:
            records.append(
                PuzzleRecord(name, *parse_row(row, header, starts[0], goals[0] if goals else None))
            )
        except ValueError as error:
            raise make_line_error(row.number, error) from None
    if any(record.goal is None for record in records):
        reject_unread_boards(note_rows)
    return records


def parse_row(row: Row, header: Row, start_column: int, goal_column: int | None) -> tuple[str, str | None]:
    def parse_column(column: int | None, shape: Shape | None) -> tuple[str, Shape]:
        try:
            return parse_board_cell(row.cell(column), shape)
        except ValueError as error:
            raise ValueError(f"{header.cell(column).strip()}: {error}") from None

    if not row.cell(start_column):
        raise ValueError(_("The start cell is empty. Fill it in, or delete the row."))
    if row.cell(max(header.cells) + 1) and len(row.cell(start_column).strip()) < 4:  # Split at its commas.
        raise ValueError(_("There are more cells than in the header. Quote each cell that contains commas."))
    start, shape = parse_column(start_column, None)
    has_goal = row.cell(goal_column).strip().lower() not in MISSING_VALUES
    return start, parse_column(goal_column, shape)[0] if has_goal else None


def has_goal_cell(row: Row) -> bool:
    return any(map(has_goal_mention, row.cells.values()))


def reject_unread_boards(rows: list[Row], read_columns: Collection[int] = ()) -> None:
    """Reject a board in a title or in an ignored column, because it is probably the goal."""
    message = N_("{board} is in no start or goal column. Move it to a column headed goal, or delete it.")
    for row in rows:
        cells = [cell for column, cell in row.cells.items() if column not in read_columns]
        if has_goal_cell(row):
            cells.append(",".join(cells))  # The board may have been split at its commas.
        for cell in cells:
            for board, shape in find_cell_boards(cell):
                if shape != (2, 2):  # 1230 may be an ordinary number.
                    raise make_line_error(row.number, _(message, board=board))


def find_cell_boards(cell: str) -> list[tuple[str, Shape]]:
    with suppress(ValueError):
        return [parse_board_cell(cell, None)]
    matches, _tail = find_boards(cell, None)
    return [(format_match(match), match.shape) for match in matches if match.tiles]


@lru_cache(maxsize=64)
def parse_board_cell(cell: str, shape: Shape | None) -> tuple[str, Shape]:
    """Return the formatted board and its shape. A numeric cell regains its leading zero."""
    if scientific := re.fullmatch(r"\d[.,](\d+)[eE]\+?(\d\d?)", cell):
        if len(scientific[1]) < 7 or int(scientific[2]) > 8:
            raise ValueError(_("The board was rounded to {n}. Type it again, like 283/164/705.", n=cell))
        cell = str(round(float(cell.replace(",", "."))))
    value: str | int = cell.lstrip("=")
    if number := FORMATTED_INTEGER.fullmatch(unicodedata.normalize("NFKC", cell).strip()):
        digits = re.sub(r"\D", "", number[1])
        value = digits if "0" in digits else int(digits)
    tiles, shape = parse_board(value, shape)
    return format_boards([bytes(tiles)], shape)[0], shape
