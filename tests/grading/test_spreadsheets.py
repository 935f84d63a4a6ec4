import csv
import datetime

import openpyxl
import pandas as pd
import pytest

import ninegrid as ng

SPECIAL_TEXTS = ["=1+1", "+1", "-2+3", "@SUM(A1)", " =A1", "#N/A", "张三", "023/145/786"]


def test_workbook_stores_text_as_text(tmp_path):
    day = datetime.datetime(2024, 9, 1)
    frame = pd.DataFrame(
        {"=A1": [*SPECIAL_TEXTS, "a\x07b"], "n": -2, "day": day, "board": [ng.Board("12/30")] * 9}
    )
    ng.save_table(frame, tmp_path / "t.XLSX")
    sheet = openpyxl.load_workbook(tmp_path / "t.XLSX").active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [
        (t, "s") for t in ["=A1", *SPECIAL_TEXTS, "a b"]
    ]
    assert [cell.value for cell in sheet[2]] == ["=1+1", -2, day, "12/30"]


def test_csv_escapes_formula_characters(tmp_path):
    frame = pd.DataFrame({"=A1": SPECIAL_TEXTS, "n": pd.array([-2, None] * 4, "Int64")}).set_index("=A1")
    ng.save_table(frame, tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        texts, numbers = zip(*csv.reader(file))
    assert list(texts) == ["'" + text for text in ["=A1", *SPECIAL_TEXTS[:5]]] + SPECIAL_TEXTS[5:]
    assert numbers[:3] == ("n", "-2", "")


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_empty_table_keeps_headings(tmp_path, name):
    ng.save_table(pd.DataFrame(columns=["name", "moves"]), tmp_path / name)
    read = pd.read_csv if name.endswith("csv") else pd.read_excel
    assert list(read(tmp_path / name)) == ["name", "moves"]


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_different_table_requires_overwrite(tmp_path, name):
    first, second, path = pd.DataFrame({"mark": [1]}), pd.DataFrame({"mark": [2]}), tmp_path / name
    read = pd.read_csv if name.endswith("csv") else pd.read_excel
    for _attempt in range(2):
        ng.save_table(first, path)
    with pytest.raises(ValueError, match="overwrite=True"):
        ng.save_table(second, path)
    assert read(path).equals(first)
    ng.save_table(second, path, overwrite=True)
    assert read(path).equals(second)


def test_row_labels_are_saved_and_row_numbers_are_not(tmp_path):
    frame = pd.DataFrame({"n": [1, 2, 3]})
    ng.save_table(frame.describe(), tmp_path / "labels.csv")
    ng.save_table(frame[1:], tmp_path / "numbers.csv")
    assert pd.read_csv(tmp_path / "labels.csv", index_col=0).loc["mean", "n"] == 2
    assert list(pd.read_csv(tmp_path / "numbers.csv")) == ["n"]
