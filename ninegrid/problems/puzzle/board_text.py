"""Split the text of one board into rows of cells."""

import re
import reprlib
import unicodedata
from math import isqrt
from string import ascii_lowercase

from ninegrid.utils.i18n import N_, _

type Rows = list[list[str]]

MAX_SIDE = 10
BLANK_SYMBOLS = {
    *ascii_lowercase,
    *"0._*-–—?#空□口",
    "00",
    "__",
    "空格",
    "none",
    "null",
    "nan",
    "<na>",
    "blank",
}
HORIZONTAL_RULE = re.compile(r"(?!\s*(-|__?)\s*$)[-–—=+|:_\s─-╿]+")  # One dash is the blank.
PUNCTUATION = str.maketrans("、│┃║【】", ",|||[]", "'\"‘’“”。\ufeff\u200b")


def make_board_error(value: object) -> ValueError:
    message = N_("{value} is not a board. Write its tiles row by row, like 283/164/705.")
    return ValueError(_(message, value=reprlib.repr(value)))


def normalize_cell(cell: object) -> str:
    return re.sub(r"(?<=\d)\.0*$", "", str(cell).strip().lower())


def split_rows(text: str) -> Rows:
    lines = extract_row_lines(text)
    rows = split_lines(lines)
    max_group_count = 5 if len(rows) == 1 else len(rows) + 1  # A gap splits one row in two.
    if len(rows) <= MAX_SIDE and sum(map(len, rows)) <= max_group_count:
        return split_packed_rows(lines, rows)  # 283/164/705
    rows = [[normalize_cell(cell) for cell in row] for row in rows]
    return rows if any(re.search("[,|]", line) for line in lines) else insert_gap_blank(lines, rows, r"\S+")


def extract_row_lines(text: str) -> list[str]:
    """Return one line per row, without horizontal rules, borders, brackets or quotes."""
    text = unicodedata.normalize("NFKC", text).lower().translate(PUNCTUATION)
    lines = [line for line in text.splitlines() if line.strip() and not HORIZONTAL_RULE.fullmatch(line)]
    if all(re.fullmatch(r"\s*\|[^|]*\|\s*", line) for line in lines):
        lines = [line.split("|")[1] for line in lines]
    text = re.sub(r"[/;\\]|\] *\[", "," if len(lines) > 1 else "\n", "\n".join(lines))
    text = re.sub(r"[\])}]\s*,?\s*[\[({]", "\n", text)
    text = re.sub(r"(board|array)\(|[\[\](){}]", "", text)
    if text.count("-") > 1:  # One dash is the blank; several are separators.
        text = re.sub(r"(?<=[^\s,|])-([^\s,|])", r",\1", text)
    for separator in "|,":  # 1 2 3 | 4 0 5
        if "\n" not in text and all(len(part.split()) > 1 for part in text.split(separator)):
            text = text.replace(separator, "\n")
    return [line for line in text.split("\n") if line.strip()]


def split_lines(lines: list[str]) -> Rows:
    """Split at commas, bars or tabs, where an empty cell is the blank, or else at spaces."""
    separator = next((s for s in ",|\t" if any(s in line.strip() for line in lines)), None)
    cells = [[cell.split() or [""] for cell in line.split(separator)] for line in lines]
    rows = [[word for cell in row for word in cell] for row in cells]
    has_blank_symbol = any(word in BLANK_SYMBOLS for row in rows for word in row)
    for end in (0, -1):  # A border, an indent or a trailing comma is not a cell.
        while rows and all(len(row) > 1 and row[end] == "" for row in rows):
            if len(rows) == 1 and not has_blank_symbol and isqrt(len(rows[0])) ** 2 == len(rows[0]):
                break
            for row in rows:
                del row[end]
    return [row[:-1] if has_blank_symbol and row[-1] == "" else row for row in rows]


def split_packed_rows(lines: list[str], groups_by_row: Rows) -> Rows:
    """Return the rows of a board that has no separator between its tiles."""
    has_prose = any(
        re.search("[a-z]{3}", word) and word not in BLANK_SYMBOLS for row in groups_by_row for word in row
    )
    if has_prose or (lines and not re.search(r"\d", "".join(lines))):
        raise make_board_error("/".join(lines))
    if len(lines) != 1:
        return insert_gap_blank(lines, [list("".join(row)) for row in groups_by_row], r"[^\s,|]")
    groups, digits = groups_by_row[0], "".join(groups_by_row[0])
    if len(groups) == 2 and len(digits) == 8 and not BLANK_SYMBOLS & set(digits) and " " in lines[0].strip():
        return [list("0".join(groups))]  # 4137 6528
    if len({len(group) for group in groups}) == 1 and len(groups[0]) > 1:
        return [list(group) for group in groups]
    return [groups] if len(groups) == 4 else [list(digits)]


def insert_gap_blank(lines: list[str], rows: Rows, cell_pattern: str) -> Rows:
    """Insert a blank that appears only as a gap aligned with a column of the other rows."""
    width = max(map(len, rows), default=0)
    short_rows = [i for i, row in enumerate(rows) if len(row) < width]
    if (
        len(short_rows) != 1
        or len(rows[short_rows[0]]) != width - 1
        or any(BLANK_SYMBOLS & set(row) for row in rows)
    ):
        return rows
    i = short_rows[0]
    spans = [[range(*match.span()) for match in re.finditer(cell_pattern, line)] for line in lines]
    columns = [set().union(*column) for column in zip(*spans[:i], *spans[i + 1 :])]
    gaps = [c for c, column in enumerate(columns) if not any(column & set(span) for span in spans[i])]
    if len(gaps) != 1 or min(columns[gaps[0]]) >= len(lines[i].rstrip(",|")):
        raise ValueError(_("Row {row} does not show where its blank is. Write 0 there.", row=i + 1))
    rows[i].insert(gaps[0], "0")
    return rows
