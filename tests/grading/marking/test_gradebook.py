import pandas as pd
import pytest
from classroom import NAMES, get_verdicts
from hypothesis import given, settings
from hypothesis import strategies as st

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


CELL_VALUES = st.recursive(
    st.one_of(
        st.none(), st.text(), st.text("0123456789/ ,\nULRD→x"), st.integers(), st.floats(), st.booleans()
    )
    | st.one_of(st.dates(), st.binary(), st.sampled_from([pd.NA, pd.NaT, {"a": 1}, "²", "①"])),
    st.lists,
    max_leaves=10,
)


def test_mark_reports_right_wrong_and_missing_answers(key, key_directory, tmp_path):
    answers = key[["sheet", "name", "trace", "moves"]].copy()
    answers.loc[1, "trace"] = key["trace"][1].replace(", ", "\n")
    boards = key["trace"][2].split(", ")
    answers.loc[2, "trace"] = " -> ".join([*boards[:3], boards[-1]])
    answers.loc[3, ["trace", "moves"]] = [key["board"][3], "=HYPERLINK(1)"]
    answers.loc[4, "moves"] = None
    answers = answers.drop(5)[::-1]
    marks = ng.mark(key, answers)
    assert list(marks["name"]) == NAMES and list(marks["sheet"]) == list(range(1, 12))
    assert list(marks["trace"][:6]) == ["right", "right", "wrong", "unfinished", "right", "missing"]
    assert list(marks["moves"][:6]) == ["right", "right", "right", "unreadable", "missing", "missing"]
    assert list(marks["ok"]) == [True] * 2 + [False] * 4 + [True] * 5
    assert list(marks["score"][:6]) == [1, 1, 0.26, 0, 0.8, 0]
    assert list(marks["trace_step"].dropna()) == [4, 2] and marks["shortest"][0]
    assert marks["comment"][2].startswith("Step 4 is wrong")

    ng.save_table(answers, tmp_path / "answers.xlsx")
    assert ng.mark(key_directory / "key.xlsx", tmp_path / "answers.xlsx").equals(marks)
    reread = ng.mark(pd.read_excel(key_directory / "key.xlsx"), pd.read_excel(tmp_path / "answers.xlsx"))
    assert reread.drop(columns="name").equals(marks.drop(columns="name"))


def test_last_answer_is_graded_and_equivalent_answers_count_once(key):
    move_names = " ".join(
        {"U": "up", "L": "left", "R": "right", "D": "down"}[move] for move in key["moves"][0]
    )
    answers = key.loc[[0, 0, 1, 1, 2, 2], ["sheet", "trace", "moves"]].reset_index(drop=True)
    answers.loc[1, ["trace", "moves"]] = [key["trace"][0].replace("/", "").replace(",", " ->"), move_names]
    answers.loc[[2, 5], "moves"] = "U"
    marks = ng.mark(key, answers.assign(Timestamp=pd.date_range("2026-03-01", periods=6)))
    assert list(marks["ok"][:3]) == [True, True, False] and "different" not in marks["comment"][0]
    assert "2 different paths were submitted. The last, in row 5, is graded." in marks["comment"][1]


def test_empty_answers_give_missing_verdicts(key):
    assert get_verdicts(key, name=[], trace=[]) == ["missing"] * 11


@settings(derandomize=True, deadline=None, max_examples=100)
@given(CELL_VALUES)
def test_mark_accepts_arbitrary_cell_values(key, answer):
    column = pd.Series([answer, None], dtype=object)
    marks = ng.mark(
        key[:1], pd.DataFrame({"sheet": [1, answer], "trace": column, "moves": column}, dtype=object)
    )
    assert 0 <= marks["score"][0] < 1
    assert marks["verdict"][0] in ("wrong", "unfinished", "missing", "unreadable") and marks["comment"][0]


def test_invalid_arguments_raise(key):
    with pytest.raises(ValueError, match="must be the key"):
        ng.mark(key[["name", "moves"]], key)
    with pytest.raises(ValueError, match=r"The columns are.*score"):
        ng.mark(key, pd.DataFrame({"name": [], "score": []}))
    with pytest.raises(ValueError, match="have the same role"):
        ng.mark(key, pd.DataFrame({"name": [], "moves": [], "Answer": []}))
    with pytest.raises(ValueError, match="DataFrame"):
        ng.mark(key, ["UULDR"])
    with pytest.raises(ValueError, match="Row 2 of the key is invalid"):
        ng.mark(key.assign(ties="any"), key)
    with pytest.raises(ValueError, match=r"\.xlsx or \.csv"):
        ng.save_table(key, "marks.txt")


def test_invalid_paths_raise(tmp_path):
    (text := tmp_path / "key.xlsx").write_text("not a workbook")
    frame = pd.DataFrame({"name": ["A"], "moves": ["U"]})
    for call, message in [
        (lambda: ng.mark(tmp_path / "missing.xlsx", frame), "Cannot read"),
        (lambda: ng.mark(text, frame), "Cannot read"),
        (lambda: ng.mark(tmp_path, frame), "Cannot read"),
        (lambda: ng.save_table(frame, text / "t.csv"), "Nothing was written"),
        (lambda: ng.save_table("t.csv", frame), "path must be a str or a Path"),
        (lambda: ng.worksheets(["A"], None), "folder must be a str or a Path"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
