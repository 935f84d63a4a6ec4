import pandas as pd
import pytest
from locations import SUPPORT

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def test_released_key_is_graded_by_its_printed_tie_rule():
    path = SUPPORT / "key_0.1.0.xlsx"
    key = pd.read_excel(path, dtype=str)
    assert ng.mark(path, key)["ok"].all() and list(ng.mark(path, key)["name"])[1:] == [
        "José García",
        "张三",
        "007",
    ]
    paths = [ng.search(row.board, "global", row.goal).path for row in key.itertuples()]
    shortcuts = key[["sheet"]].assign(trace=[", ".join(map(str, boards)) for boards in paths])
    assert ng.mark(path, shortcuts)[["verdict", "score"]].to_numpy().tolist() == [["other_ties", 0]] * 4
    assert ng.mark(path, shortcuts, any_ties=True)["ok"].all()


@pytest.mark.parametrize("file_name", ["key_0.1.0.xlsx", "key_0.2.0.xlsx", "key_0.2.0_options.xlsx"])
def test_key_of_each_release_grades_right_and_wrong_answers(file_name):
    path = SUPPORT / file_name
    answers = pd.read_excel(path, dtype=str)
    answers.loc[3, "trace"] = answers["trace"][3].rpartition(",")[0]
    marks = ng.mark(path, answers[["name", "trace", "moves"]])
    assert list(marks["name"]) == ["Student A", "José García", "张三", "007"]
    assert list(marks["verdict"]) == ["right", "right", "right", "unfinished"]
