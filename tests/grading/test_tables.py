import re

import pandas as pd
import pytest

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def test_chinese_grades_are_displayed_and_saved_with_chinese_headings(key, tmp_path):
    ng.set_language("zh")
    answers = key[["name", "trace", "moves"]][:3]
    marks = ng.mark(key, answers)
    assert list(marks["verdict"][2:4]) == ["right", "missing"]
    for table in (marks, marks[["verdict", "score"]].head(), key[["sheet", "board", "steps"]]):
        assert not re.search("<th>[a-z]", table._repr_html_())
    ng.save_table(marks, tmp_path / "marks.xlsx")
    saved = pd.read_excel(tmp_path / "marks.xlsx")
    assert not re.search("[a-z]", "".join(saved)) and list(saved["得分"]) == list(marks["score"])
    assert list(saved["批改结果"][2:4]) == ["正确", "未提交"] and set(saved["需复核"]) == {"否"}
    with pd.ExcelWriter(tmp_path / "answers.xlsx") as workbook:
        answers.to_excel(workbook, sheet_name="answers")
        saved.to_excel(workbook, sheet_name="marks")
    assert ng.mark(key, tmp_path / "answers.xlsx").equals(marks)


def test_key_keeps_its_format_in_chinese(key, tmp_path):
    ng.set_language("zh")
    ng.save_table(key, tmp_path / "key.csv")
    assert list(pd.read_csv(tmp_path / "key.csv")) == list(key)


def test_names_are_escaped_and_comments_are_not_truncated(key):
    marks = ng.mark(key, pd.DataFrame({"name": ["<b>"], "moves": ["U"]}))
    assert "<b>" not in marks._repr_html_() and "Correct its sheet number and name." in marks._repr_html_()


def test_every_row_of_a_large_class_is_displayed(key):
    assert key.loc[[0] * 100, ["name"]]._repr_html_().count("Student A") == 100
