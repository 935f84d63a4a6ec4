"""`mark`: from the answer key and a table of submissions to a table of verdicts and scores."""

from collections.abc import Mapping

import pandas as pd

from ninegrid.checks.verdict import Verdict
from ninegrid.grading.errors import hide_error_tracebacks
from ninegrid.grading.keys import Sheet, TableSource, read_key
from ninegrid.grading.marking.matching import describe_mismatches, describe_unmatched, match_submissions
from ninegrid.grading.marking.scoring import QUESTION_WEIGHTS, Grade, grade_answer, is_blank, normalize_answer
from ninegrid.grading.marking.sheet_index import SheetIndex, parse_sheet_number
from ninegrid.grading.marking.submissions import Submission, read_submissions
from ninegrid.grading.marking.timestamps import find_latest
from ninegrid.grading.tables import Gradebook
from ninegrid.utils.formatting import truncate_text
from ninegrid.utils.i18n import N_, _, join_sentences

COLUMN_DTYPES = {"sheet": "Int64", "trace_step": "Int64", "moves_step": "Int64", "shortest": "boolean"}
MAX_ROW_LIST_LENGTH = 100
MISSING_MESSAGES = {"trace": N_("No trace was submitted."), "moves": N_("No moves were submitted.")}
RESUBMISSION_MESSAGES = {
    "trace": N_("{n} different traces were submitted. The last, in row {row}, is graded."),
    "moves": N_("{n} different paths were submitted. The last, in row {row}, is graded."),
}


@hide_error_tracebacks
def mark(
    key: TableSource,
    answers: TableSource,
    columns: Mapping[str, str | list[str] | None] | None = None,
    any_ties: bool = False,
    *,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Grade the answers of a class against the key of its worksheets.

    A trace loses 0.2 for each mistyped, omitted or extra step, but keeps half the credit for its legal
    first steps. The start alone, a bare solution path or the trace of another strategy scores 0.

    Args:
        key: The DataFrame that `worksheets` returned, or the path of key.xlsx.
        answers: A DataFrame, or the path of a CSV or xlsx file. It needs a column `sheet` or `name`, and a
            column `trace` or `moves`.
        columns: The roles of columns whose headings are not recognized, such as
            `{"Question 2": "trace", "Notes": None}`. None ignores a column.
        any_ties: Whether to accept every tie-breaking rule and move order, not only those on the sheet.
        encoding: The encoding of `answers` if it is a text file. By default it is detected.

    Returns:
        A row for each student in the key, then one for each unmatched submission. The columns include
        `sheet`, `name`, `ok`, `verdict`, `score` (from 0 to 1), `comment`, and `review`, which is true
        in the rows that the teacher should check.

    Raises:
        ValueError: If a file cannot be read, the key is invalid, or the role of a column is ambiguous.

    Examples:
        >>> key = ng.worksheets(["Ann", "Bob"], "exam", boards="123/405/786")
        >>> ng.mark(key, key[["name", "moves"]].head(1))["verdict"].tolist()
        ['right', 'missing']
    """
    if any_ties not in (True, False):
        raise ValueError(_("{name} must be True or False; got {value!r}.", name="any_ties", value=any_ties))
    index = SheetIndex(read_key(key))
    submissions, questions = read_submissions(answers, columns, index, encoding)
    matches = match_submissions(submissions)

    def build_ungraded_row(number: int | None, name: str, status: str, message: str) -> dict[str, object]:
        grade = Grade(Verdict(status, message), needs_review=status != "missing")
        return build_row(number, name, dict.fromkeys(questions, grade))

    rows = []
    for sheet in index.sheets:
        if matched := matches.matched.get(sheet):
            grades = {
                question: grade_last_answer(sheet, question, matched, any_ties) for question in questions
            }
            rows.append(build_row(sheet.number, sheet.name, grades))
        elif ambiguous := matches.ambiguous.get(sheet):
            message = _(
                "Row {row} matches several students. Correct its sheet number and name.", row=ambiguous.row
            )
            rows.append(build_ungraded_row(sheet.number, sheet.name, "ambiguous", message))
        else:
            rows.append(
                build_ungraded_row(sheet.number, sheet.name, "missing", _("No answer was submitted."))
            )
    for submission in matches.unmatched:
        number, message = parse_sheet_number(submission.number), describe_unmatched(submission, index)
        rows.append(build_ungraded_row(number, submission.name, "unmatched", message))
    table = Gradebook(rows)
    return table.astype({column: dtype for column, dtype in COLUMN_DTYPES.items() if column in table})


def grade_last_answer(sheet: Sheet, question: str, submissions: list[Submission], any_ties: bool) -> Grade:
    answered = [row for row in submissions if not is_blank(sheet, question, row.answers.get(question, ""))]
    if not answered:
        return Grade(Verdict("missing", _(MISSING_MESSAGES[question])))
    last, order_remark, is_doubtful = select_last_submission(sheet, question, answered)
    mismatches = describe_mismatches(last, sheet)
    grade = grade_answer(sheet, question, last.answers[question], any_ties)
    needs_review = grade.needs_review or is_doubtful or bool(mismatches)
    return grade._replace(remarks=[*mismatches, order_remark], needs_review=needs_review)


def select_last_submission(
    sheet: Sheet, question: str, rows: list[Submission]
) -> tuple[Submission, str, bool]:
    """Return the submission to grade, a remark if there are different answers, and whether it is in doubt."""
    answers = [normalize_answer(sheet, question, row.answers[question]) for row in rows] if rows[1:] else []
    if (answer_count := len(set(answers))) <= 1:
        return rows[-1], "", False
    if (index := find_latest([row.times for row in rows], answers)) is None:
        remark = _(
            "Rows {rows} have different answers, and their order in time is unknown. Row {row} is graded.",
            rows=truncate_text(_(", ").join(row.row for row in rows), MAX_ROW_LIST_LENGTH),
            row=rows[-1].row,
        )
        return rows[-1], remark, True
    last = rows[index]
    may_be_another_student = not last.name and len(last.by_start) > 1
    return last, _(RESUBMISSION_MESSAGES[question], n=answer_count, row=last.row), may_be_another_student


def build_row(number: int | None, name: str, grades: dict[str, Grade]) -> dict[str, object]:
    verdicts = {question: grade.verdict for question, grade in grades.items()}
    failures = [verdict for verdict in verdicts.values() if not verdict.ok]
    points = sum(QUESTION_WEIGHTS[question] * grade.score for question, grade in grades.items())
    score = round(points / sum(QUESTION_WEIGHTS[question] for question in grades), 2)
    row: dict[str, object] = {
        "sheet": number,
        "name": name,
        "ok": not failures,
        "verdict": failures[0].status if failures else "right",
        "score": min(score, 0.99) if failures else 1.0,
        "review": any(grade.needs_review for grade in grades.values()),
    }
    for question, verdict in verdicts.items():
        row |= {question: verdict.status, f"{question}_step": verdict.step}
    if "moves" in verdicts:
        row["shortest"] = verdicts["moves"].shortest
    sentences = [remark for grade in grades.values() for remark in grade.remarks]
    sentences += [verdict.message for verdict in failures or verdicts.values()]
    return row | {"comment": join_sentences(*dict.fromkeys(sentences))}
