"""Tests of the table reader that puzzle files, rosters and answers share."""

import csv

import pandas as pd
import pytest

from ninegrid.utils.tables import read_tables

ROWS = [["第三周 names"], [], ["No.", "Name", "Trace"], [1, "Baker, Tom", "a\nb"], [], [2, "张三", 23145786]]
EXPECTED_ROWS = [(4, "Baker, Tom", "a\nb"), (6, "张三", "23145786")]


def classify_column(heading):
    return next((word for word in ("name", "trace") if word in heading.lower()), None)


def read_rows(source, encoding=None):
    (table,) = read_tables(source, classify_column, encoding)
    (name,), (trace,) = table.columns["name"], table.columns["trace"]
    return [(row.number, row.cell(name), row.cell(trace)) for row in table.rows]


def write_names(path, names, encoding):
    path.write_text("Name,Trace\n" + "".join(f"{name},UULDR\n" for name in names), encoding=encoding)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t|，")
def test_delimiter_is_detected_in_every_encoding(tmp_path, encoding, delimiter):
    with (tmp_path / "a.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(ROWS)
    assert read_rows(tmp_path / "a.csv") == EXPECTED_ROWS


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Jürgen Müller"]),
        ("cp1252", ["Jürgen Müller", "José García", "Zoë O’Brien"]),
        ("cp1252", ["Zoë O’Brien", "José García"]),
        ("big5", ["陳大文", "林志玲"]),
        ("cp1251", ["Иван Петров", "Анна Смирнова"]),
        ("cp932", ["山田太郎", "佐藤花子"]),
        ("gbk", ["张三"]),
        ("gb18030", ["张三", "刘䶮", "王𠮷"]),
        ("utf-16", ["Jürgen Müller", "张三"]),
        ("utf-8-sig", ["Jürgen Müller", "张三"]),
    ],
)
def test_encoding_is_detected(tmp_path, encoding, names):
    path = write_names(tmp_path / "a.csv", names, encoding)
    assert [name for _, name, _ in read_rows(path)] == names


def test_encoding_is_detected_from_the_whole_file(tmp_path):
    path = write_names(tmp_path / "a.csv", ["Tom Baker " * 100] * 300 + ["张三"], "utf-8")
    assert read_rows(path)[-1][1] == "张三"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Łukasz Dvořák"), ("gbk", "郑伟"), ("cp949", "김민수")],  # 郑伟 in GBK is also valid UTF-8.
)
def test_encoding_parameter_overrides_detection(tmp_path, encoding, name):
    assert read_rows(write_names(tmp_path / "a.csv", [name], encoding), encoding) == [(2, name, "UULDR")]


def test_byte_order_mark_is_removed_with_explicit_encoding(tmp_path):
    (table,) = read_tables(write_names(tmp_path / "a.csv", ["Ann"], "utf-8-sig"), classify_column, "utf-8")
    assert table.header.cell(0) == "Name"


@pytest.mark.parametrize("encoding", ["utf-8", "no-such-codec", "hex", 1252])
def test_invalid_encoding_is_rejected(tmp_path, encoding):
    with pytest.raises(ValueError, match=rf"a\.csv: .*encoding={encoding!r}"):
        read_rows(write_names(tmp_path / "a.csv", ["Jürgen"], "cp1252"), encoding)


def test_workbook_and_dataframe_give_the_same_rows(tmp_path):
    pd.DataFrame([[*row, None, None, None][:3] for row in ROWS], dtype=object).to_excel(
        tmp_path / "a.xlsx", header=False, index=False
    )
    assert read_rows(tmp_path / "a.xlsx") == EXPECTED_ROWS
    assert read_rows(pd.read_excel(tmp_path / "a.xlsx")) == EXPECTED_ROWS


def test_single_column_keeps_its_commas(tmp_path):
    (tmp_path / "a.txt").write_text("Name\nBaker, Tom\n")
    assert read_tables(tmp_path / "a.txt", classify_column)[0].rows == [(2, {0: "Baker, Tom"})]


def test_table_without_header_keeps_every_row(tmp_path):
    (tmp_path / "a.txt").write_text("Ann\n\nBob\n")
    (table,) = read_tables(tmp_path / "a.txt", classify_column)
    assert (table.header, table.rows) == (None, [(1, {0: "Ann"}), (3, {0: "Bob"})])
