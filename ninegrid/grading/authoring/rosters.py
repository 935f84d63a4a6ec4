"""Reading student names from a list, from text or from a roster file."""

import re
import reprlib
from collections.abc import Iterable, Mapping, Set
from itertools import filterfalse
from os import PathLike

import pandas as pd

from ninegrid.grading.headings import classify_heading, normalize_heading
from ninegrid.grading.spreadsheets import sanitize_cell
from ninegrid.utils.files import prefix_errors
from ninegrid.utils.i18n import _
from ninegrid.utils.tables import Row, Table, read_tables
from ninegrid.utils.text import normalize_text
from ninegrid.utils.validation import collect_limited, validate_integer, validate_path

MAX_NAME_COUNT = 5000
MAX_TITLE_ROW_COUNT = 3
FILE_NAME = re.compile(r"[^\n]*\.(?:txt|[ct]sv|xls[xm]?|ods)\s*", re.IGNORECASE)
NAME_SEPARATOR = re.compile(r"[,，、;；\t]|[一-鿿]{2}\s+[一-鿿]{2}")
SPACE_IN_CHINESE_NAME = re.compile("(?<=[一-鿿]) (?=[一-鿿])")
MAX_LISTED_NAME_COUNT = 200
# The rows that a grade book or a printed class list has besides its students.
NON_STUDENT_ROW = re.compile(
    r"""(?:points\ possible | (?:manual\ posting|muted) | student,\ test | test\ student
        | (?:(?:grand|sub|class|overall|group)\ ?)?(?:totals?|average|mean|median|sum|count)
          (?:\ (?:number\ )?(?:of\ )?students)? | number\ of\ students | \d+\ students(?:\ in\ total)?
        )[\W\d]*(?:students)?
    | (?:(?:class\ )?(?:teacher|instructor|lecturer|tutor)(?:'s)?\ )?signature\b.*
    | (?:teacher|instructor|lecturer|tutor|course|class|term|date|notes?|page|signed)\ ?:.*
    | (?:printed|exported|generated)\b.+ | page\ \d+(?:\ of\ \d+)? | .*:[\W_]*
    | (?:[合总共小]计|共\ ?\d|第\ ?\d+\ ?页|平均[分值]|总?人数|[应实]到|备注|制表|打印[日时]).*
    | .*(?:签[名字章]|[任授]课[教老]师).* | (?:[教老]师|班主任|辅导员|课程|班级|学期|日期|说明|注)\ ?:.*""",
    re.IGNORECASE | re.VERBOSE,
)
ROSTER_HEADINGS = {
    "given": re.compile(r"(?:first|given|fore) ?names?|名"),
    "family": re.compile(r"(?:last|family|sur) ?names?|姓"),
    # An id column is not read, but it identifies the header row.
    "id": re.compile(r"(?:student )?(?:id|number|no)|学号|[序编]号|e-?mail(?: address)?"),
}


def read_names(source: object, encoding: str | None) -> list[str]:
    """Return the students' names. Print them if they come from a file, or if any row was skipped."""
    names, is_file = source, False
    if isinstance(source, PathLike) or (isinstance(source, str) and FILE_NAME.fullmatch(source)):
        names, is_file = read_roster(source, encoding), True
    elif isinstance(source, str):
        lines = [line for line in source.splitlines() if line.strip()]
        names = None if len(lines) == 1 and NAME_SEPARATOR.search(lines[0].strip()) else lines
    if isinstance(names, Iterable) and not isinstance(names, (Set, Mapping, pd.DataFrame)):
        names = collect_limited(MAX_NAME_COUNT, names, _("names"))
    if not isinstance(names, list) or not all(map(pd.api.types.is_scalar, names)):
        message = _(
            "names must be a list, one column of a table, text with a name on each line, "
            "or the path of a roster; got {value}.",
            value=reprlib.repr(source),
        )
        raise ValueError(message)
    texts = [" ".join(sanitize_cell(name).split()) for name in names]
    if "" in texts:
        raise ValueError(_("Name {n} is empty. Fill it in or remove it.", n=texts.index("") + 1))
    students = list(filterfalse(is_non_student, texts))
    validate_integer(_("The number of names"), len(students), 1, MAX_NAME_COUNT)
    skipped = list(filter(is_non_student, texts))
    if is_file or skipped:
        print(_("Names read ({n:,}): {names}", n=len(students), names=format_names(students)))
    if skipped:
        print(_("Skipped, because they are not students: {names}", names=format_names(skipped)))
    return students


def is_non_student(text: str) -> bool:
    return bool(NON_STUDENT_ROW.fullmatch(normalize_text(text).strip()))


def format_names(names: list[str]) -> str:
    """Abbreviate the middle of a long list, since rows that are not students are usually at its ends."""
    half = MAX_LISTED_NAME_COUNT // 2
    return _("; ").join(
        names if len(names) <= MAX_LISTED_NAME_COUNT else [*names[:half], "…", *names[-half:]]
    )


def classify_roster_heading(heading: str) -> str | None:
    for role, pattern in ROSTER_HEADINGS.items():
        if pattern.fullmatch(normalize_heading(heading)):
            return role
    return "name" if classify_heading(heading) == "name" else None


def read_roster(path: str | PathLike[str], encoding: str | None) -> list[str]:
    """Return the names in every table that has a name heading, or else those in the first table."""
    tables = read_tables(path, classify_roster_heading, encoding=encoding)
    with prefix_errors(validate_path(path), encoding):
        name_tables = [table for table in tables if table.columns.keys() - {"id"}] or tables[:1]
        if not (names := [name for table in name_tables for name in extract_names(table)]):
            raise ValueError(_("The roster contains no names."))
    return names


def extract_names(table: Table) -> list[str]:
    column_indexes = find_name_columns(table)
    names: list[str] = []
    for row in table.rows:
        name = " ".join(row.cell(index).strip() for index in column_indexes).strip()
        if len(column_indexes) > 1:
            name = SPACE_IN_CHINESE_NAME.sub("", name)
        if name.casefold() in ("name", "姓名") and len(names) <= MAX_TITLE_ROW_COUNT:
            names.clear()  # This is the heading of a single column, so the rows above it are titles.
        elif name and not is_summary_row(row, column_indexes):
            names.append(name)
        elif labels := list(filter(is_non_student, row.cells.values())):
            names.append(labels[0])  # read_names skips and reports it.
        elif len(row.cells) > 1:  # A single cell is a note, or the serial number of an unused row.
            raise ValueError(_("Row {row} has no name. Fill it in or remove the row.", row=row.number))
    return names


def is_summary_row(row: Row, name_indexes: list[int]) -> bool:
    """Detect a row such as "Total, 30", whose value is in the column of names."""
    first_index = min(row.cells)
    return first_index < name_indexes[0] and is_non_student(row.cell(first_index))


def find_name_columns(table: Table) -> list[int]:
    """Return the indexes of the columns whose cells, joined, form a name."""
    full, given, family = (table.columns.get(role, []) for role in ("name", "given", "family"))
    if len(full) > 1:
        raise ValueError(_("Several columns have a name heading. Keep that heading on only one of them."))
    if full and bool(given) == bool(family):
        return full
    if name_parts := sorted(full + given + family):
        return name_parts
    nonempty_columns = sorted({index for row in table.rows for index in row.cells})
    if len(nonempty_columns) > 1:
        raise ValueError(_('The roster has no column of names. Give that column the heading "name".'))
    return nonempty_columns
