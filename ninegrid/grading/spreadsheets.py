"""Writing xlsx and CSV files in which text is never interpreted as a formula."""

import io
import re
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import pandas as pd

from ninegrid.grading.errors import hide_error_tracebacks
from ninegrid.grading.tables import Gradebook, translate_table
from ninegrid.utils.atomic_write import FileConflictError, write_files
from ninegrid.utils.i18n import _
from ninegrid.utils.tables import format_cell
from ninegrid.utils.validation import validate_path

ILLEGAL_XML_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
FORMULA_START = re.compile(r"^(?=\s*[=+\-@＝＋－＠])")
MAX_COLUMN_WIDTH = 60
LOCK_FILE_NAME = ".ninegrid.lock"


@hide_error_tracebacks
def save_table(frame: pd.DataFrame, path: str | PathLike[str], overwrite: bool = False) -> None:
    """Save a table as an xlsx or CSV file in which text never becomes a formula.

    CSV has no cell types, so text that starts with =, +, - or @ is prefixed with an apostrophe.
    In Chinese, the headings and verdicts of the result of `mark` are translated.

    Args:
        frame: The table. Its index is saved too, unless it is an unnamed integer index.
        path: A file name that ends in .xlsx or .csv.
        overwrite: Whether to replace an existing file that has different content.

    Returns:
        None.

    Raises:
        ValueError: If an argument is invalid, the file cannot be written, or it has different content
            and `overwrite` is false.

    Examples:
        >>> ng.save_table(ng.search("123/456/708").closed_table(), "closed.xlsx")
    """
    path = validate_path(path)
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(_("frame must be a DataFrame; got {type}.", type=type(frame).__name__))
    if isinstance(frame, Gradebook):
        frame = translate_table(frame)
    match path.suffix.lower():
        case ".xlsx":
            content = encode_workbook(frame)
        case ".csv":
            escaped = convert_cells(frame, lambda text: FORMULA_START.sub("'", text))
            # Excel needs the byte order mark to detect UTF-8.
            content = escaped.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")
        case _:
            raise ValueError(_("path must end in .xlsx or .csv; got {path!r}.", path=str(path)))
    save_files(path.parent.absolute(), {path.name: content}, overwrite)


def save_files(directory: Path, files: dict[str, bytes], overwrite: bool) -> None:
    """Write all of `files` or none. A file whose content is unchanged is not rewritten."""
    paths = {directory / name: content for name, content in files.items()}
    lock_path = directory / LOCK_FILE_NAME if len(files) > 1 else None
    try:
        write_files(
            paths, overwrite, lambda old, new: strip_timestamps(old) == strip_timestamps(new), lock_path
        )
    except FileConflictError as error:
        message = _(
            "{path} already exists with different content. Choose another location, or pass overwrite=True.",
            path=error.path,
        )
        raise ValueError(message) from None


def strip_timestamps(content: bytes) -> bytes | dict[str, int]:
    """Return a value that is equal for two files which differ only in workbook timestamps."""
    if not is_zipfile(io.BytesIO(content)):
        return content
    with ZipFile(io.BytesIO(content)) as archive:
        return {
            part.filename: part.CRC for part in archive.infolist() if part.filename != "docProps/core.xml"
        }


def encode_workbook(frame: pd.DataFrame) -> bytes:
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer, engine="openpyxl") as writer:
        convert_cells(frame, str).to_excel(writer, index=False, freeze_panes=(1, 0))
        (worksheet,) = writer.sheets.values()
        for column in worksheet.columns:
            width = max(len(format_cell(cell.value)) for cell in column)
            worksheet.column_dimensions[column[0].column_letter].width = min(width + 3, MAX_COLUMN_WIDTH)
            for cell in column:
                if isinstance(cell.value, str):  # Otherwise "=1+1" is a formula, and "#N/A" an error value.
                    cell.data_type, cell.number_format = "s", "@"
    return buffer.getvalue()


def convert_cells(frame: pd.DataFrame, escape_text: Callable[[str], str]) -> pd.DataFrame:
    """Move the row labels into a column, and convert all values except numbers and dates to escaped text."""

    def convert_value(value: object) -> object:
        is_native = pd.api.types.is_scalar(value) and not isinstance(value, (str, bytes))
        return value if is_native else escape_text(sanitize_cell(value))

    has_default_index = frame.index.name is None and pd.api.types.is_integer_dtype(frame.index)
    frame = frame.reset_index(drop=has_default_index, allow_duplicates=True)
    frame = frame.set_axis([convert_value(heading) for heading in frame.columns], axis="columns")
    return frame.astype(object).apply(lambda column: pd.Series(map(convert_value, column), dtype=object))


def sanitize_cell(value: object) -> str:
    """Return the text of a cell, without the characters that a workbook cannot store."""
    return ILLEGAL_XML_CHARACTER.sub(" ", format_cell(value))
