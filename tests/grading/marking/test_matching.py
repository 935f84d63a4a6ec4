import pandas as pd
import pytest
from classroom import get_verdicts

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def test_duplicate_names_require_sheet_number(key):
    assert get_verdicts(key, name=["张三"], moves=[key["moves"][6]])[5:7] == ["ambiguous", "ambiguous"]
    assert get_verdicts(key, name=["张三"], sheet=["７"], moves=[key["moves"][6]])[5:7] == [
        "missing",
        "right",
    ]


def test_conflicting_name_and_number_are_ambiguous(key):
    marks = get_verdicts(key, name=["Student A"], sheet=[2], moves=[key["moves"][0]])
    assert marks == ["ambiguous"] * 2 + ["missing"] * 9 + ["unmatched"]


def test_unknown_name_is_listed_and_empty_row_is_skipped(key):
    marks = ng.mark(key, pd.DataFrame({"name": ["Student Z", None], "moves": ["U", " "]}))
    assert marks[["name", "verdict"]][11:].to_numpy().tolist() == [["Student Z", "unmatched"]]


@pytest.mark.parametrize("columns", ["sheet name trace", "sheet name moves", "sheet trace"])
@pytest.mark.parametrize("direction", [1, -1])
def test_wrong_sheet_number_affects_neither_student(key, columns, direction):
    answers = key[columns.split()].copy()
    answers.loc[0, "sheet"] = 2
    marks = ng.mark(key, answers[::direction])
    assert len(marks) == len(key) and marks["ok"].all() and "sheet number 2" in marks["comment"][0]


@pytest.mark.parametrize(("name", "sheet"), [("Somebody", 2), ("Student A", 2), ("", 2), ("Studnt B", "")])
def test_inconsistent_row_does_not_replace_consistent_row(key, name, sheet):
    answers = key[["sheet", "name", "trace"]].astype(object)
    answers.loc[11] = [sheet, name, "no idea"]
    marks = ng.mark(key, answers)
    assert (
        marks["ok"][:11].all() and marks["verdict"][11] == "unmatched" and "Row 13 " in marks["comment"][11]
    )


def test_moves_resolve_duplicate_sheet_numbers(key):
    marks = get_verdicts(key, sheet=[2, 2], moves=list(key["moves"][[1, 0]]))
    assert marks[:2] == ["missing", "right"] and marks[11:] == ["unmatched"]


def test_copied_row_scores_zero_and_original_keeps_score(key):
    answers = key[["sheet", "name", "trace"]].copy()
    answers.loc[0, ["sheet", "trace"]] = [2, key["trace"][1]]
    assert list(ng.mark(key, answers)["score"]) == [0] + [1] * 10


def test_unmatched_comment_gives_row_and_most_similar_name(key):
    answers = pd.DataFrame({"name": ["Student A", None, "Tim Backer"], "moves": ["U", None, "U"]})
    comment = ng.mark(key, answers)["comment"][11]
    assert "Row 4 " in comment and "most similar name is Tom Baker" in comment


def test_comment_reports_different_name(key):
    answers = pd.DataFrame({"sheet": [1, 2], "name": ["Somebody", "student b"], "moves": key["moves"][:2]})
    first, second = ng.mark(key, answers)["comment"][:2]
    assert "under the name Somebody" in first and "under the name" not in second
