"""Reading the rows that a class submitted, and looking up the sheets that each row refers to."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import datetime
from os import PathLike

import pandas as pd

from ninegrid.grading.headings import classify_heading, normalize_heading
from ninegrid.grading.keys import Sheet, has_key_columns
from ninegrid.grading.marking.column_overrides import apply_override, parse_overrides
from ninegrid.grading.marking.columns import (
    QUESTIONS,
    Column,
    build_columns,
    format_headings,
    select_column,
    select_name_columns,
    select_question_columns,
)
from ninegrid.grading.marking.scoring import grade_answer
from ninegrid.grading.marking.sheet_index import SheetIndex
from ninegrid.grading.marking.timestamps import Times, parse_time_column
from ninegrid.grading.tables import HEADINGS
from ninegrid.utils.files import prefix_errors
from ninegrid.utils.i18n import _, join_sentences, load_catalog
from ninegrid.utils.tables import Row, Table, read_tables
from ninegrid.utils.validation import validate_path

GRADEBOOK_COLUMNS = {"ok", "verdict"}


@dataclass(frozen=True, eq=False)
class Submission:
    """One row of the answers. Each `by_` field holds the sheets that match one of its identifiers."""

    row: str  # The row number, followed by the table's title if the workbook has several tables.
    name: str
    number: str
    times: Times
    answers: dict[str, str]  # By question.
    by_name: set[Sheet]
    by_number: set[Sheet]
    by_start: set[Sheet]
    by_moves: set[Sheet]  # Empty if the row has a name.


def read_submissions(
    source: object, columns: object, index: SheetIndex, encoding: str | None
) -> tuple[list[Submission], list[str]]:
    """Return the nonempty rows of `source`, and the questions for which it has a column."""
    if not isinstance(source, (pd.DataFrame, str, PathLike)):
        message = _(
            "answers must be a DataFrame or the path of a CSV or xlsx file; got {type}.",
            type=type(source).__name__,
        )
        raise ValueError(message)
    overrides = parse_overrides(columns)
    known = {normalize_heading(side): side for override in overrides for side in override}
    tables = read_tables(
        source, lambda text: known.get(normalize_heading(text)) or classify_heading(text), encoding=encoding
    )
    tables = [table for table in tables if not is_key_or_gradebook(table)] or tables

    submissions: list[Submission] = []
    questions: set[str] = set()
    with (
        nullcontext() if isinstance(source, pd.DataFrame) else prefix_errors(validate_path(source), encoding)
    ):
        columns_by_table = [build_columns(table, index) for table in tables]
        for override in overrides:
            apply_override(override, columns_by_table)
        for table, table_columns in zip(tables, columns_by_table):
            if question_columns := select_question_columns(table_columns):
                questions |= question_columns.keys()
                row_suffix = f" [{table.title}]" if len(tables) > 1 else ""
                submissions += parse_rows(table.rows, row_suffix, table_columns, question_columns, index)
        if not questions:
            raise make_missing_column_error(columns_by_table)
    return submissions, [question for question in QUESTIONS if question in questions]


def is_key_or_gradebook(table: Table) -> bool:
    """Detect the key or earlier results of `mark`, which a teacher may keep in the same workbook."""
    headings = set(table.header.cells.values()) if table.header else set()
    translated = {load_catalog("zh").gettext(HEADINGS[column]) for column in GRADEBOOK_COLUMNS}
    return has_key_columns(headings) or headings >= GRADEBOOK_COLUMNS or headings >= translated


def make_missing_column_error(tables: list[list[Column]]) -> ValueError:
    message = join_sentences(
        _("The answers need a column sheet or name, and a column trace or moves."),
        format_headings(tables),
        _('Specify their roles, as in columns={{"Who": "name", "Question 1": "trace"}}.'),
    )
    return ValueError(message)


def parse_rows(
    rows: list[Row], row_suffix: str, columns: list[Column], questions: dict[str, Column], index: SheetIndex
) -> list[Submission]:
    name_columns, number_column = select_name_columns(columns), select_column("sheet", columns)
    time_readings = list_time_readings(columns)

    def parse_row(row: Row) -> Submission:
        name = extract_name(row, name_columns, index)
        number = row.cell(number_column.position).strip() if number_column else ""
        answers = {question: row.cell(column.position) for question, column in questions.items()}
        return Submission(
            f"{row.number}{row_suffix}",
            name,
            number,
            {
                (column.heading, is_day_first): times[cell]
                for column, is_day_first, times in time_readings
                if (cell := row.cell(column.position)) in times
            },
            answers,
            by_name=index.find_by_name(name),
            by_number=index.find_by_number(number),
            by_start=index.find_by_start(answers.get("trace", "")),
            by_moves=set() if name else index.find_by_moves(answers.get("moves", "")),
        )

    submissions = [parse_row(row) for row in rows]
    has_other_identifier = bool(name_columns) or "trace" in questions
    if not (number_column or has_other_identifier):
        raise make_missing_column_error([columns])
    if number_column and number_column.role == "number" and has_serial_numbers(number_column, submissions):
        if not has_other_identifier:
            message = _(
                "Column {heading!r} appears to hold row numbers, and no other column identifies the "
                "students. If it holds sheet numbers, pass columns={{{heading!r}: 'sheet'}}.",
                heading=number_column.heading,
            )
            raise ValueError(message)
        submissions = [replace(submission, number="", by_number=set()) for submission in submissions]
    return [row for row in submissions if row.name or row.number or any(row.answers.values())]


def list_time_readings(columns: list[Column]) -> list[tuple[Column, bool, dict[str, datetime]]]:
    """Return each column of times in each date order that fits it. Prefer the time of submission."""
    readings = [
        (column, *reading)
        for column in columns
        if column.role in (None, "time")
        for reading in parse_time_column(column.cells).items()
    ]
    return [reading for reading in readings if reading[0].role == "time"] or readings


def extract_name(row: Row, columns: list[Column], index: SheetIndex) -> str:
    """Return the first name that is in the key: the name columns joined, or else one of them alone."""
    parts = [part for column in columns if (part := row.cell(column.position).strip())]
    joined = " ".join(row.cell(column.position).strip() for column in columns if column.role == "name")
    return next(filter(index.find_by_name, [joined.strip(), *parts]), parts[0] if parts else "")


def has_serial_numbers(column: Column, submissions: list[Submission]) -> bool:
    """Return whether the other cells contradict the sheet numbers under an ambiguous heading such as 编号."""
    agreement_count = conflict_count = wrong_path_count = 0
    for submission in submissions:
        if sheets := submission.by_name or submission.by_start:
            agreement_count += bool(sheets & submission.by_number)
            conflict_count += not sheets & submission.by_number
        elif moves := submission.answers.get("moves"):
            grades = (grade_answer(sheet, "moves", moves) for sheet in submission.by_number)
            wrong_path_count += not any(grade.verdict.ok for grade in grades)
    if column.is_monotonic:
        return conflict_count > 0 or column.is_majority(wrong_path_count)
    return conflict_count > max(agreement_count, 1)
