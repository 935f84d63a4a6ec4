"""Read the non-empty cells of an xlsx workbook with openpyxl's read-only mode."""

import io
import warnings
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any
from zipfile import BadZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import STYLES_TYPE
from openpyxl.xml.functions import fromstring

from ninegrid.utils.i18n import _

type SheetCells = dict[int, dict[int, str]]  # Keyed by 1-based row number, then by 0-based column index.

MAX_UNPACKED_BYTES = 50 * 2**20
MAX_DATE_SERIAL = 2_958_465  # 9999-12-31
EAST_ASIAN_DATE_FORMAT_IDS = {*range(27, 37), *range(50, 59)}  # Built into Excel, but unknown to openpyxl.


def read_workbook(data: bytes) -> dict[str, SheetCells]:
    """Return the cells of each visible sheet, keyed by sheet title. Formulas give their saved values."""
    try:
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        if sum(part.file_size for part in reader.archive.infolist()) <= MAX_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):  # They concern formatting, which is not used.
                return dict(iter_visible_sheets(reader))
    except BadZipFile, zlib.error, OSError, SyntaxError, LookupError, ValueError, TypeError, RuntimeError:
        message = _("The file is not a standard xlsx workbook, or is damaged. Save it as xlsx or CSV.")
        raise ValueError(message) from None
    raise ValueError(_("The workbook is too large: it unpacks to over 50 MB. Save it as CSV."))


def iter_visible_sheets(reader: ExcelReader) -> Iterator[tuple[str, SheetCells]]:
    """Stream each sheet through the parser that underlies `iter_rows`.

    `iter_rows` itself omits merged ranges, and pads each row up to its last styled cell (16,384 columns).
    """
    reader.read()
    date_styles = find_date_styles(reader)
    if not reader.wb.sheetnames:
        raise ValueError("The workbook has no sheet.")  # openpyxl skips the sheets of Strict Open XML files.
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state != "visible":
            continue
        source = sheet._get_source()  # type: ignore[attr-defined]
        parser = WorkSheetParser(source, reader.shared_strings, data_only=True)
        rows: SheetCells = {}
        for number, cells in parser.parse():
            for cell in cells:
                epoch = reader.wb.epoch if cell["style_id"] in date_styles else None
                if (text := format_value(cell["value"], epoch)).strip():
                    rows.setdefault(number, {})[cell["column"] - 1] = text
        if parser.merged_cells:
            fill_merged_cells(rows, parser.merged_cells.mergeCell)
        yield sheet.title, rows


def find_date_styles(reader: ExcelReader) -> set[int]:
    """Return the indexes of the cell styles that display a number as a date or a time."""
    if not (part := reader.package.find(STYLES_TYPE)):
        return set()
    tree: Any = fromstring(reader.archive.read(part.PartName.removeprefix("/")))
    stylesheet: Any = Stylesheet.from_tree(tree)  # The type stubs omit its attributes.
    format_ids = enumerate(style.numFmtId for style in stylesheet.cell_styles)
    return {i for i, each in format_ids if i in stylesheet.date_formats or each in EAST_ASIAN_DATE_FORMAT_IDS}


def format_value(value: object, epoch: datetime | None) -> str:
    """`epoch` is given if the cell has a date format. A number too large for a date may be a board."""
    if epoch and isinstance(value, int | float) and 0 <= value <= MAX_DATE_SERIAL:
        return str(from_excel(value, epoch))
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else unescape(str(value))


def fill_merged_cells(rows: SheetCells, merged_ranges: Iterable[CellRange]) -> None:
    """Copy the value of each merged range into the non-empty rows that the range covers."""
    numbers = sorted(rows)
    for merged in merged_ranges:
        column = merged.min_col - 1
        if text := rows.get(merged.min_row, {}).get(column):
            first, last = bisect_right(numbers, merged.min_row), bisect_right(numbers, merged.max_row)
            for number in numbers[first:last]:
                rows[number][column] = text
