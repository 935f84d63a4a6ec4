"""Matching submissions to sheets. Consistent rows are matched first, so that no other row displaces them."""

from collections import defaultdict
from typing import NamedTuple

from ninegrid.grading.keys import Sheet
from ninegrid.grading.marking.sheet_index import SheetIndex, parse_sheet_number
from ninegrid.grading.marking.submissions import Submission
from ninegrid.utils.formatting import truncate_text
from ninegrid.utils.i18n import _, join_sentences

MAX_QUOTED_NAME_LENGTH = 60
MAX_LISTED_SHEET_COUNT = 3


class Matches(NamedTuple):
    matched: dict[Sheet, list[Submission]]  # In row order.
    ambiguous: dict[Sheet, Submission]  # The first unmatched submission that could belong to the sheet.
    unmatched: list[Submission]


def match_submissions(submissions: list[Submission]) -> Matches:
    consistent_sheets = {submission: find_consistent_sheets(submission) for submission in submissions}
    assigned = {sheet for sheets in consistent_sheets.values() if len(sheets) == 1 for sheet in sheets}
    matches = Matches(defaultdict(list), {}, [])
    for submission, consistent in consistent_sheets.items():
        sheets = consistent if len(consistent) == 1 else find_candidate_sheets(submission, assigned)
        if len(sheets) == 1:
            matches.matched[next(iter(sheets))].append(submission)
            continue
        matches.unmatched.append(submission)
        for sheet in sheets:
            matches.ambiguous.setdefault(sheet, submission)
    return matches


def find_consistent_sheets(submission: Submission) -> set[Sheet]:
    """Return the sheets on which two identifiers agree, or those of a name that nothing contradicts."""
    by_name, by_number, by_start = submission.by_name, submission.by_number, submission.by_start
    if not submission.name and "trace" in submission.answers:
        return by_number & by_start
    if not submission.name:
        return by_number & submission.by_moves if submission.by_moves else by_number
    if not (by_number or by_start):
        return by_name
    return by_name & by_number & by_start or by_name & by_start or by_name & by_number


def find_candidate_sheets(submission: Submission, assigned: set[Sheet]) -> set[Sheet]:
    """Return the sheets outside `assigned` to which an inconsistent submission could belong."""
    by_number, by_start = submission.by_number - assigned, submission.by_start - assigned
    if not submission.by_name:
        # A typing error is more likely to give another sheet's number than its start state.
        return (by_start or by_number) if len(submission.by_start) == 1 else (by_number or by_start)
    by_name = submission.by_name - assigned
    if not by_name or submission.by_name & submission.by_start:
        return by_name
    return by_name | by_number | by_start


def describe_mismatches(submission: Submission, sheet: Sheet) -> list[str]:
    """Return a sentence for each identifier of `submission` that does not match `sheet`."""
    remarks = []
    if submission.name and sheet not in submission.by_name:
        name = truncate_text(submission.name, MAX_QUOTED_NAME_LENGTH)
        remarks.append(_("This sheet was submitted under the name {name}.", name=name))
    if (number := parse_sheet_number(submission.number)) not in (None, sheet.number):
        remarks.append(_("Row {row} gives the sheet number {number}.", row=submission.row, number=number))
    if submission.by_start and sheet not in submission.by_start:
        number = min(other.number for other in submission.by_start)
        remarks.append(_("The trace begins with the start state of sheet {number}.", number=number))
    return remarks


def describe_unmatched(submission: Submission, index: SheetIndex) -> str:
    parts = [_("Row {row} matches no single student in the key, and was not graded.", row=submission.row)]
    if submission.name and not submission.by_name and (name := index.find_similar_name(submission.name)):
        parts.append(_("The most similar name is {name}.", name=name))
    if submission.by_name:
        parts.append(_("Its name matches {sheets}.", sheets=format_sheets(submission.by_name)))
    if submission.by_number:
        parts.append(_("Its sheet number matches {sheets}.", sheets=format_sheets(submission.by_number)))
    if submission.by_start:
        parts.append(_("Its start state matches {sheets}.", sheets=format_sheets(submission.by_start)))
    return join_sentences(*parts, _("Correct its sheet number and name."))


def format_sheets(sheets: set[Sheet]) -> str:
    if len(sheets) > MAX_LISTED_SHEET_COUNT:
        return _("{n:,} sheets", n=len(sheets))
    return _(", ").join(
        _("{name} (sheet {number})", name=sheet.name, number=sheet.number)
        for sheet in sorted(sheets, key=lambda sheet: sheet.number)
    )
