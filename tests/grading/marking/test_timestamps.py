import datetime

import pandas as pd
import pytest
from classroom import write_rows

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")

NEWER_AND_OLDER_TIMES = [
    ("2026/3/10 9:00:00", "2026/3/9 21:00:00"),
    ("3/5/2026 1:00:00 PM", "3/5/2026 11:00:00 AM"),
    ("2026/10/17 6:31:58 PM EST", "2026/10/17 9:31:58 AM EST"),
    ("2026/11/01 1:10:00 AM EST", "2026/11/01 1:50:00 AM EDT"),
    ("2026/10/25 2:10:00 AM GMT+1", "2026/10/25 2:50:00 AM GMT+2"),
    ("2026/10/17 下午1:00:00", "2026/10/17 上午11:00:00"),
    ("2026/10/17 1:00:00 下午 GMT+8", "2026/10/17 11:00:00 上午 GMT+8"),
    ("下午1:00:00", "上午11:00:00"),
    ("2026年10月17日 星期六 18:31", "2026年9月30日 星期三 19:00"),
    ("17 October 2026  6:31 PM", "30 September 2026  7:00 PM"),
    ("Oct 17, 2026", "Sep 30, 2026"),
    ("02.10.2026 08:00", "30.09.2026 09:00"),
    ("2026-10-17T10:00:00Z", "2026-10-17T17:00:00+08:00"),
    (46312.75, 46312.5),
    (1792261918, 1792260000),
    (datetime.datetime(2026, 10, 17, 18), datetime.datetime(2026, 10, 17, 9)),
]


@pytest.mark.parametrize(("newer", "older"), NEWER_AND_OLDER_TIMES)
def test_latest_answer_is_graded_in_either_row_order(key, newer, older):
    answers = pd.DataFrame({"When": [newer, older], "sheet": 1, "moves": [key["moves"][0], "U"]})
    for direction in (1, -1):
        assert ng.mark(key[:1], answers[::direction])[["ok", "review"]].to_numpy().tolist() == [[True, False]]


@pytest.mark.parametrize("heading", ["Submission Date", "Completed", "结束答题时间", "Horodateur"])
@pytest.mark.parametrize("file_name", ["a.csv", "a.xlsx"])
def test_time_column_is_recognized_under_any_heading(key, tmp_path, heading, file_name):
    rows = [
        [heading, "Time taken", "Name", "Moves"],
        [46312.75, "0:01:10", "Student A", key["moves"][0]],
        [46312.5, "0:20:00", "Student A", "U"],
    ]
    marks = ng.mark(key[:1], write_rows(tmp_path / file_name, rows))
    assert marks["ok"][0] and "The last, in row 2," in marks["comment"][0]


@pytest.mark.parametrize(
    "columns",
    [
        {},
        {"Timestamp": ["2/3/2026", "3/2/2026"]},
        {"Timestamp": ["soon", ""]},
        {"Timestamp": ["2026/3/9 9:00", ""]},
        {"Timestamp": ["2026/3/9 9:00", "2026/3/9 9:00"]},
        {"Opened": ["2026/3/9", "2026/3/8"], "Saved": ["2026/3/10", "2026/3/11"]},
    ],
    ids=str,
)
def test_different_answers_in_unknown_order_need_review(key, columns):
    marks = ng.mark(key[:1], pd.DataFrame({**columns, "sheet": 1, "moves": ["U", "D"]}))
    assert marks["review"][0] and "order in time is unknown" in marks["comment"][0]


def test_other_rows_determine_the_date_format(key):
    times = ["2/3/2026", "3/2/2026", "25/2/2026"]
    answers = pd.DataFrame({"Date": times, "sheet": [1, 1, 2], "moves": [key["moves"][0], "U", "U"]})
    assert ng.mark(key, answers).loc[0, ["ok", "review"]].tolist() == [True, False]


def test_completion_time_takes_precedence_over_start_time(key):
    times = {"Started": ["2026/3/8", "2026/3/9"], "Completed": ["2026/3/11", "2026/3/10"]}
    assert ng.mark(key, pd.DataFrame({**times, "sheet": 1, "moves": [key["moves"][0], "U"]}))["ok"][0]
