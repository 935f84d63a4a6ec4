"""Tests of the xlsx reader."""

import io
import tracemalloc
from datetime import datetime
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS

from ninegrid.utils.workbooks import read_workbook

TIMESTAMP = datetime(2024, 10, 15, 13, 46)
TIMESTAMP_TEXT = "2024-10-15 13:46:00"


def create_workbook(rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def serialize_workbook(workbook):
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def unpack_parts(workbook):
    with ZipFile(io.BytesIO(serialize_workbook(workbook))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def pack_parts(parts):
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def read_cells(data):
    return read_workbook(data)["Sheet"]


def test_values_are_converted_to_text():
    rich_text = CellRichText("Jo", TextBlock(InlineFont(b=True), "sé"))
    data = serialize_workbook(create_workbook([[rich_text, 7.0, 2.5, 0, TIMESTAMP, "a_x000D_\nb", "007"]]))
    assert list(read_cells(data)[1].values()) == ["José", "7", "2.5", "0", TIMESTAMP_TEXT, "a\r\nb", "007"]


def test_date1904_epoch_is_applied():
    workbook = create_workbook([[TIMESTAMP]])
    workbook.epoch = CALENDAR_MAC_1904
    parts = unpack_parts(workbook)
    assert 'date1904="1"' in parts["xl/workbook.xml"]
    assert read_cells(pack_parts(parts)) == {1: {0: TIMESTAMP_TEXT}}


@pytest.mark.parametrize("format_id", [27, 31, 36, 50, 57, 58])
def test_built_in_east_asian_formats_are_dates(format_id):
    workbook = create_workbook([[45580]])
    workbook.active["A1"].number_format = "0.00E+00"  # Built-in format 11.
    parts = unpack_parts(workbook)
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace('numFmtId="11"', f'numFmtId="{format_id}"')
    assert read_cells(pack_parts(parts)) == {1: {0: "2024-10-15 00:00:00"}}


def test_custom_east_asian_format_is_a_date():
    workbook = create_workbook([[TIMESTAMP]])
    workbook.active["A1"].number_format = 'yyyy"年"m"月"d"日"'
    assert read_cells(serialize_workbook(workbook)) == {1: {0: TIMESTAMP_TEXT}}


def test_board_in_date_formatted_cell_stays_a_number():
    workbook = create_workbook([[283164705]])
    workbook.active["A1"].number_format = "yyyy-mm-dd"
    assert read_cells(serialize_workbook(workbook)) == {1: {0: "283164705"}}


def test_workbook_without_xl_directory_is_read():
    parts = unpack_parts(create_workbook([["Ann", TIMESTAMP]]))
    moved_parts = {
        name.removeprefix("xl/"): text.replace('"/xl/', '"/').replace('"xl/', '"')
        for name, text in parts.items()
    }
    assert read_cells(pack_parts(moved_parts)) == {1: {0: "Ann", 1: TIMESTAMP_TEXT}}


def test_shared_strings_formulas_and_cells_without_address_are_read():
    parts = unpack_parts(create_workbook([["x"]]))
    namespace = f'xmlns="{SHEET_MAIN_NS}"'
    cells = '<c t="s"><v>0</v></c><c t="str"><f>"U"&amp;"L"</f><v>UL</v></c><c/><c><f>1+1</f><v>2</v></c>'
    sheet = f"<worksheet {namespace}><sheetData><row>{cells}</row></sheetData></worksheet>"
    phonetic_guide = '<rPh sb="0" eb="2"><t>ヤマダ</t></rPh>'
    override = f'<Override PartName="/xl/texts.xml" ContentType="{SHARED_STRINGS}"/>'
    parts["xl/worksheets/sheet1.xml"] = sheet
    parts["xl/texts.xml"] = f"<sst {namespace}><si><t>山田</t>{phonetic_guide}</si></sst>"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", override + "</Types>")
    assert read_cells(pack_parts(parts)) == {1: {0: "山田", 1: "UL", 3: "2"}}


def test_merged_cell_is_copied_down_to_non_empty_rows():
    workbook = create_workbook([["a", "merged"], ["b"], [], ["c"], ["d"]])
    workbook.active.merge_cells("B1:C4")
    assert read_cells(serialize_workbook(workbook)) == {
        1: {0: "a", 1: "merged"},
        2: {0: "b", 1: "merged"},
        4: {0: "c", 1: "merged"},
        5: {0: "d"},
    }


def test_memory_is_independent_of_cell_positions():
    workbook = create_workbook([["Ann", "U"]] * 500)
    for row in range(1, 501):
        workbook.active.cell(row, 16384).font = Font(b=True)
    workbook.active["XFD1048576"] = "last cell"
    data = serialize_workbook(workbook)
    tracemalloc.start()
    try:
        cells = read_cells(data)
        _current_bytes, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert list(cells.items())[499:] == [(500, {0: "Ann", 1: "U"}), (1048576, {16383: "last cell"})]
    assert peak_bytes < 5 * 2**20


def test_strict_open_xml_workbook_is_rejected():
    strict_parts = {
        name: text.replace(REL_NS, "http://purl.oclc.org/ooxml/officeDocument/relationships")
        for name, text in unpack_parts(create_workbook([["Ann"]])).items()
    }
    with pytest.raises(ValueError, match="not a standard xlsx workbook"):
        read_workbook(pack_parts(strict_parts))
