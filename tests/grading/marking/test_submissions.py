import datetime

import pandas as pd
import pytest
from classroom import (
    FORM_VERDICTS,
    RING_GOAL,
    START,
    write_rows,
)

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def build_google_record(n, row):
    return {
        "Timestamp": f"2026/03/05 9:1{n}:07 AM GMT+1",
        "Username": f"s{n}@example.edu",
        "Total score": "0.00 / 2",
        "What is your full name?": row.name,
        "Sheet number (top right, beside your name)": f"#{row.sheet}",
        "CLOSED table": row.trace,
        "CLOSED table [Score]": "-- / 1",
        "CLOSED table [Feedback]": "",
        "The blank's moves from the start to the goal": row.moves,
        "How many moves is that?": 8,
    }


def build_microsoft_record(n, row):
    time = datetime.datetime(2026, 3, 5, 9, n)
    return {
        "ID": n,
        "Start time": time,
        "Completion time": time,
        "Email": "anonymous",
        "Name": "",
        "Total points": "",
        "Name2": row.name,
        "Points - Name2": "",
        "Type your trace\n": row.trace,
        "Points - Type your trace": "",
        "Feedback - Type your trace": "",
        "Moves": row.moves,
    }


def build_wenjuanxing_record(n, row):
    return {
        "序号": n,
        "提交答卷时间": f"2026/3/5 9:1{n}:07",
        "所用时间": f"{n}68秒",
        "来源": "微信",
        "来源详情": "N/A",
        "来自IP": f"192.0.2.{n}(北京-北京)",
        "1、您的姓名：": row.name,
        "2、学号": 202612340 + n,
        "3、请写出CLOSED表（从初始状态开始）": row.trace,
        "4、空格的移动序列": row.moves,
        "5、有什么建议？": "(空)",
    }


def build_serial_number_record(n, row):
    return {"编号": n, "姓名": row.name, "搜索过程": row.trace, "走法": row.moves}


def build_serial_and_sheet_record(n, row):
    return {"编号": n, "卷号": row.sheet, "搜索过程": row.trace, "走法": row.moves}


def build_split_name_record(n, row):
    first, _space, last = row.name.partition(" ")
    return {"Last name": last, "First name": first, "Q1. Trace": row.trace, "Q2. Path": row.moves}


def build_export_rows(form_answers, build_record):
    records = [build_record(n, row) for n, row in enumerate(form_answers.itertuples(), 1)]
    return [list(records[0]), *(list(record.values()) for record in records)]


@pytest.mark.parametrize(
    "build_record",
    [
        build_google_record,
        build_microsoft_record,
        build_wenjuanxing_record,
        build_serial_number_record,
        build_serial_and_sheet_record,
        build_split_name_record,
    ],
)
@pytest.mark.parametrize("name", ["answers.csv", "answers.xlsx"])
def test_form_export_is_graded_like_clean_table(form_key, form_answers, tmp_path, build_record, name):
    marks = ng.mark(form_key, write_rows(tmp_path / name, build_export_rows(form_answers, build_record)))
    assert list(marks["verdict"]) == FORM_VERDICTS and marks.equals(ng.mark(form_key, form_answers))


@pytest.mark.parametrize(("encoding", "delimiter"), [("gbk", ","), ("utf-16", "\t"), ("utf-8-sig", ";")])
def test_csv_with_title_and_empty_rows_is_read_in_each_encoding(
    form_key, form_answers, tmp_path, encoding, delimiter
):
    header, *rows = build_export_rows(form_answers, build_wenjuanxing_record)
    unknown_student = [9, *[""] * 5, "李斯", "", "", "ULD"]
    table = [["第三周作业答案"], [], header, rows[0], [""] * 11, *rows[1:], unknown_student]
    marks = ng.mark(form_key, write_rows(tmp_path / "答案.csv", table, encoding, delimiter))
    assert list(marks["verdict"]) == [*FORM_VERDICTS, "unmatched"]
    assert "Row 10 " in marks["comment"][6] and "李四" in marks["comment"][6]


def test_every_table_of_workbook_is_read(form_key, form_answers, tmp_path):
    with pd.ExcelWriter(tmp_path / "answers.xlsx") as book:
        pd.DataFrame({"Notes": ["due on Friday"]}).to_excel(book, sheet_name="Notes", index=False)
        form_answers[:2].to_excel(book, sheet_name="Group 1", index=False)
        form_answers[2:].to_excel(book, sheet_name="Group 2", index=False)
        form_key.to_excel(book, sheet_name="Key", index=False)
        ng.mark(form_key, form_key).to_excel(book, sheet_name="Marks", index=False)
    assert list(ng.mark(form_key, tmp_path / "answers.xlsx")["verdict"]) == FORM_VERDICTS


def test_serial_numbers_are_distinguished_from_sheet_numbers(form_key, form_answers):
    expected = ["right"] * 4 + ["missing", "right"]
    serial = pd.DataFrame({"编号": range(1, 6), "moves": list(form_answers["moves"])})
    assert list(ng.mark(form_key, serial.assign(name=list(form_answers["name"])))["verdict"]) == expected
    with pytest.raises(ValueError, match="'编号' appears to hold row numbers"):
        ng.mark(form_key, serial)
    for table in (form_answers, form_answers.sort_index()):
        assert (
            list(ng.mark(form_key, table[["sheet", "moves"]].rename(columns={"sheet": "编号"}))["verdict"])
            == expected
        )


def test_first_and_last_names_are_joined_despite_numeric_names(form_key):
    form_key = form_key.assign(name=["José García", *"56789"])
    row = {"First name": "Jose", "Last name": "Garcia", "Moves": form_key["moves"][0], "Number of moves": 8}
    assert list(ng.mark(form_key, pd.DataFrame([row]))["verdict"]) == ["right", *["missing"] * 5]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Jürgen Müller", "Zoë Françoise", "Tom Baker"]),
        ("big5", ["陳美玲", "張志強", "黃淑華"]),
        ("cp1251", ["Иван Петров", "Мария Сидорова", "Пётр Кузнецов"]),
    ],
)
def test_legacy_encoding_is_detected_in_roster_and_answers(tmp_path, encoding, names):
    roster = write_rows(tmp_path / "roster.csv", [["Name"], *([name] for name in names)], encoding)
    key = ng.worksheets(roster, tmp_path / "sheets", boards=START, goal=RING_GOAL)
    assert list(key["name"]) == names
    answers = write_rows(tmp_path / "answers.csv", [["Name", "Moves"], *zip(names, key["moves"])], encoding)
    assert list(ng.mark(key, answers)["verdict"]) == ["right"] * 3


def test_encoding_argument_overrides_detection(tmp_path):
    names = ["Γιώργος", "Ελένη"]
    roster = write_rows(tmp_path / "roster.csv", [["Name"], *([name] for name in names)], "cp737")
    key = ng.worksheets(roster, tmp_path / "sheets", boards=START, goal=RING_GOAL, encoding="cp737")
    assert list(key["name"]) == names
    answers = write_rows(tmp_path / "answers.csv", [["Name", "Moves"], *zip(names, key["moves"])], "cp737")
    ng.save_table(key, tmp_path / "key.csv")  # This file is UTF-8, so encoding must not apply to it.
    assert list(ng.mark(tmp_path / "key.csv", answers, encoding="cp737")["verdict"]) == ["right"] * 2
