import pandas as pd
import pytest
from classroom import FORM_VERDICTS, SUBMISSION_ORDER, write_rows

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def test_student_numbers_can_serve_as_names(form_key, form_answers):
    numbers = [f"2026{n:03}" for n in range(6)]
    answers = form_answers[["name", "moves"]].assign(学号=[numbers[n] for n in SUBMISSION_ORDER])
    assert ng.mark(form_key.assign(name=numbers), answers)["ok"].sum() == 5


@pytest.mark.parametrize(
    "heading", ["Question 2", "Answer", "Search path", "OPEN table", "board", "Unnamed: 3"]
)
def test_unrecognized_trace_column_raises(form_key, form_answers, heading):
    for answers in (form_answers, form_answers.drop(columns="moves")):
        with pytest.raises(ValueError, match=f"{heading}.*columns="):
            ng.mark(form_key, answers.rename(columns={"trace": heading}))


def test_one_column_per_step_raises(form_key):
    steps = form_key["trace"].str.split(", ", expand=True).add_prefix("Step ")
    with pytest.raises(ValueError, match="'Step 1' appears to hold answers"):  # step 0 is the start
        ng.mark(form_key, form_key[["name", "board", "goal", "moves"]].join(steps))


def test_unrecognized_moves_column_or_missing_heading_raises(form_key, form_answers, tmp_path):
    runs = [ng.search(row.board, "global", row.goal) for row in form_key.loc[SUBMISSION_ORDER].itertuples()]
    tiles = [" ".join(str(b[a.blank]) for a, b in zip(run.path, run.path[1:])) for run in runs]
    for cells in (form_answers["moves"], tiles, ["?", "?", "no idea", "?", form_key["moves"][2]]):
        with pytest.raises(ValueError, match="'Q3': 'moves'"):
            ng.mark(form_key, form_answers.drop(columns="moves").assign(Q3=cells))
    path = write_rows(
        tmp_path / "a.csv", [["name", "moves"], *form_answers[["name", "moves", "trace"]].to_numpy()]
    )
    with pytest.raises(ValueError, match="'C': 'trace'"):
        ng.mark(form_key, path)
    assert list(ng.mark(form_key, path, {"C": "trace"})["verdict"]) == FORM_VERDICTS


@pytest.mark.parametrize("column", ["sheet", "name"])
def test_trace_in_identifier_column_does_not_raise(key, column):
    answers = key[["sheet", "name", "trace"]].astype(object)
    answers.loc[0, column] = key["trace"][0]
    assert ng.mark(key, answers)["ok"].all()


def test_moodle_report_grades_the_response_and_not_the_right_answer(key):
    report = pd.DataFrame(
        {
            "Name": key["name"][:2],
            "Question 1": "Type the moves of the blank.",
            "Response 1": ["no idea", key["moves"][1]],
            "Right answer 1": key["moves"][:2],
        }
    )
    assert list(ng.mark(key[:2], report)["score"]) == [0, 1]
    without_question = report.drop(columns="Question 1")
    assert list(ng.mark(key[:2], without_question, {"Response 1": "moves"})["score"]) == [0, 1]
    with pytest.raises(ValueError, match="'Response 1' appears to hold answers"):
        ng.mark(key[:2], without_question)


@pytest.mark.parametrize(("board", "moves"), [("283/104/765", "DRUL"), ("123/084/765", "R")])
def test_short_moves_under_unrecognized_heading_are_not_ignored(tmp_path, board, moves):
    key = ng.worksheets(["Ann"], tmp_path, boards=board, goal="123/804/765")
    answers = key[["name", "trace", "order"]].assign(**{"Question 2": moves})
    with pytest.raises(ValueError, match="'Question 2': 'moves'"):
        ng.mark(key, answers)
    assert ng.mark(key, answers, {"Question 2": "moves"})["ok"][0] == (moves == key["moves"][0])
