"""Read tables of puzzles, edges, names or answers from CSV files, workbooks and DataFrames."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, starmap
from statistics import median
from typing import NamedTuple

lazy import pandas as pd

from ninegrid.utils.files import prefix_errors, read_file
from ninegrid.utils.i18n import _
from ninegrid.utils.text import MAX_ITEM_COUNT, make_line_error
from ninegrid.utils.validation import collect_limited, validate_path
lazy from ninegrid.utils.workbooks import read_workbook

type ColumnClassifier = Callable[[str], str | None]  # Maps a heading to the column's role, or to None.

MAX_HEADER_ROW_COUNT = 50  # The header must be among this many non-empty rows.
DELIMITERS = "\t,;，|"
MARKDOWN_RULE = re.compile(r"\s*(?::?-{3,}:?|```\w*)\s*")  # A header separator or a code fence.


class Row(NamedTuple):
    number: int  # 1-based, as a spreadsheet displays it.
    cells: dict[int, str]  # The non-empty cells, keyed by 0-based column index.

    def cell(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")


class Table(NamedTuple):
    title: str  # The sheet title, for a workbook.
    above: list[Row]  # The rows before the header.
    header: Row | None  # None if no heading is recognized; `rows` then holds every row.
    columns: dict[str, list[int]]  # The column indexes of each role.
    rows: list[Row]  # Without empty rows and repeats of the header.

    @property
    def all_rows(self) -> list[Row]:
        return [*self.above, self.header, *self.rows] if self.header else self.rows


def read_tables(
    source: pd.DataFrame | str | os.PathLike[str], classify: ColumnClassifier, encoding: str | None = None
) -> list[Table]:
    """Return the table in a DataFrame or a text file, or one table per visible, non-empty sheet.

    `encoding` overrides the detected encoding of a text file.
    """
    if isinstance(source, pd.DataFrame):
        return [convert_dataframe(source, classify)]
    path = validate_path(source)
    with prefix_errors(path, encoding):
        content = read_file(path, encoding)
        if isinstance(content, str):
            return [parse_csv(content, classify)]
        return parse_workbook(content, classify)


def parse_workbook(data: bytes, classify: ColumnClassifier) -> list[Table]:
    sheets = read_workbook(data).items()
    return [build_table(starmap(Row, cells.items()), classify, title) for title, cells in sheets if cells]


def parse_csv(text: str, classify: ColumnClassifier) -> Table:
    delimiter, _preview = detect_delimiter(text, classify)
    return build_table(iter_csv_rows(text, delimiter), classify)


def detect_delimiter(text: str, classify: ColumnClassifier) -> tuple[str, Table]:
    """Return the delimiter that gives the most column roles, then the widest rows, and the first rows."""
    previews = {}
    for delimiter in DELIMITERS:
        rows: list[Row] = []
        with suppress(ValueError):  # parse_csv reports the error once the delimiter is known.
            rows.extend(islice(iter_csv_rows(text, delimiter, strict=False), MAX_HEADER_ROW_COUNT))
        previews[delimiter] = build_table(rows, classify)

    def score_delimiter(delimiter: str) -> tuple[int, float]:
        table = previews[delimiter]
        rows = [table.header] if table.header else table.rows
        return len(table.columns), median([len(row.cells) for row in rows] or [0])

    best = max(previews, key=score_delimiter)
    return best, previews[best]


def iter_csv_rows(text: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    number = 0
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            number += 1
            row = make_row(number, cells)
            if not all(map(MARKDOWN_RULE.fullmatch, row.cells.values())):
                yield row
    except csv.Error as error:
        if "field limit" in str(error):
            message = _("A cell is too long, or its quotation mark is never closed.")
        else:
            message = _("A quotation mark is not closed at the end of its cell.")
        raise make_line_error(number + 1, message) from None


def make_row(number: int, texts: Iterable[str]) -> Row:
    return Row(number, {column: text for column, text in enumerate(texts) if text.strip()})


def convert_dataframe(frame: pd.DataFrame, classify: ColumnClassifier) -> Table:
    """Number the rows as in the file that pandas read: the column names are row 1."""
    frame = frame.reset_index(drop=frame.index.name in (None, *frame.columns))
    records = [tuple(frame.columns), *frame.itertuples(index=False, name=None)]
    rows = (make_row(number, map(format_cell, values)) for number, values in enumerate(records, 1))
    return build_table((row for row in rows if row.cells), classify)


def format_cell(value: object) -> str:
    """Format a DataFrame value as a spreadsheet displays it: "" for a missing value, "7" for 7.0."""
    if isinstance(value, list):
        return "\n".join(map(format_cell, value))
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace("_x000D_", "\r")  # pandas leaves this xlsx escape sequence undecoded.


def build_table(source_rows: Iterable[Row], classify: ColumnClassifier, title: str = "") -> Table:
    """Use the first row with the most column roles as the header, unless it is a one-cell title above it."""
    rows = collect_limited(MAX_ITEM_COUNT, source_rows, _("rows"))
    best = Table(title, [], None, {}, rows)
    for i, row in enumerate(rows[:MAX_HEADER_ROW_COUNT]):
        columns: dict[str, list[int]] = {}
        for column, heading in sorted(row.cells.items()):
            if role := classify(unicodedata.normalize("NFKC", heading).strip()):
                columns.setdefault(role, []).append(column)
        is_below_title = best.header is not None and len(best.header.cells) == 1 < len(row.cells)
        if len(columns) > len(best.columns) or (is_below_title and columns.keys() == best.columns.keys()):
            body = [other for other in rows[i + 1 :] if other.cells != row.cells]
            best = Table(title, rows[:i], row, columns, body)
    return best
