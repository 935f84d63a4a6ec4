"""Inferring the role of each column of the answers. A column that holds answers is never ignored silently."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from openpyxl.utils import get_column_letter
from openpyxl.xml.constants import MAX_COLUMN

from ninegrid.grading.headings import MOVE_ORDER_HEADING, classify_heading, normalize_heading
from ninegrid.grading.marking.notations import DIRECTIONS
from ninegrid.grading.marking.sheet_index import SheetIndex, parse_sheet_number
from ninegrid.grading.marking.trace_scoring import is_path
from ninegrid.parsing.node_numbers import is_numbered_trace
from ninegrid.problems.base import SearchProblem
from ninegrid.utils.formatting import truncate_text
from ninegrid.utils.i18n import _
from ninegrid.utils.tables import Row, Table

QUESTIONS = ("trace", "moves")
ACCEPTED_ROLES = {
    "sheet": ["sheet", "number"],
    "name": ["name"],
    "trace": ["trace"],
    "moves": ["moves", "answer"],
}
SAMPLE_LENGTH = 2000  # Characters of each cell that are inspected.
MIN_CONCLUSIVE_MOVE_COUNT = 6
RESPONSE_HEADING = re.compile(r"(?:response|回答|作答) ?(\d+)")
QUESTION_HEADING = re.compile(r"(?:question|问题|试题) ?(\d+)")


@dataclass(eq=False)
class Column:
    position: int
    heading: str  # The column's letter if it has no heading.
    cells: list[str]  # Nonempty cells only.
    index: SheetIndex
    role: str | None
    is_overridden: bool = False  # Whether `columns=` set the role.

    def is_majority(self, cell_count: int) -> bool:
        return 2 * cell_count > len(self.cells)

    @cached_property
    def state_lists(self) -> list[tuple[SearchProblem, list[Hashable]]]:
        """The states of each cell that contains any, with a problem to which they belong."""
        return [
            (notation.problem, states)
            for notation, cell in product(self.index.notations, self.cells)
            if (states := notation.find_states(cell[:SAMPLE_LENGTH]))
        ]

    @cached_property
    def path_flags(self) -> list[bool]:
        """For each cell that contains several states, whether they form a path."""
        return [
            is_path(problem, states) and tuple(states) not in self.index.detour_traces
            for problem, states in self.state_lists
            if len(states) > 1
        ]

    @cached_property
    def has_steps(self) -> bool:
        """Whether a cell has several states, or most cells have a state that no sheet prints."""
        printed = {
            state
            for sheet in self.index.sheets
            for state in (sheet.problem.start, *sheet.problem.get_goal_states())
        }
        unprinted_count = sum(states[0] not in printed for _problem, states in self.state_lists)
        has_node_numbers = any(
            "#0" in cell and is_numbered_trace(cell[:SAMPLE_LENGTH]) for cell in self.cells
        )
        return bool(self.path_flags) or self.is_majority(unprinted_count) or has_node_numbers

    @cached_property
    def has_answers(self) -> bool:
        """States or one long path are conclusive. Short paths must be frequent, since names resemble them."""
        paths = [self.index.find_moves(cell[:SAMPLE_LENGTH]) for cell in self.cells]
        if MOVE_ORDER_HEADING.search(normalize_heading(self.heading)):
            paths = [
                moves for moves in paths if not (len(moves) == len(DIRECTIONS) and set(moves) == DIRECTIONS)
            ]
        lengths = [len(moves) for moves in paths if moves and self.index.is_plausible_path(moves)]
        has_long_path = max(lengths, default=0) >= MIN_CONCLUSIVE_MOVE_COUNT
        return has_long_path or 3 * len(lengths) > len(self.cells) or self.has_steps

    @cached_property
    def known_name_count(self) -> int:
        return sum(bool(self.index.find_by_name(cell)) for cell in self.cells)

    @property
    def is_identifier(self) -> bool:
        """Whether the column identifies students. An answer in it is then one student's input error."""
        if self.role not in ("name", *ACCEPTED_ROLES["sheet"]):
            return False
        return (
            self.is_overridden or self.known_name_count > 0 or any(map(self.index.find_by_number, self.cells))
        )

    @property
    def is_monotonic(self) -> bool:
        """Whether the numbers all rise, all fall or are all equal, as a form's serial numbers would."""
        numbers = [parse_sheet_number(cell) or 0 for cell in self.cells]
        return len({(a < b, a > b) for a, b in pairwise(numbers)}) == 1


def build_columns(table: Table, index: SheetIndex) -> list[Column]:
    header = table.header or Row(0, {})
    cells_by_position: dict[int, list[str]] = {position: [] for position in header.cells}
    for row in table.rows:
        for position, cell in row.cells.items():
            cells_by_position.setdefault(position, []).append(cell)
    columns = []
    for position, cells in sorted(cells_by_position.items()):
        heading = header.cell(position).strip()
        label = heading or (get_column_letter(position + 1) if position < MAX_COLUMN else str(position + 1))
        columns.append(Column(position, label, cells, index, classify_heading(heading)))
    classify_responses(columns)
    return columns


def classify_responses(columns: list[Column]) -> None:
    """In Moodle's report, the column "Question 1" holds the text that describes the column "Response 1"."""

    def index_by_number(pattern: re.Pattern[str]) -> dict[str, Column]:
        matches = ((pattern.fullmatch(column.heading.casefold()), column) for column in columns)
        return {match[1]: column for match, column in matches if match}

    questions = index_by_number(QUESTION_HEADING)
    for number, response in index_by_number(RESPONSE_HEADING).items():
        if (question := questions.get(number)) and question.cells:
            response.role, question.role = classify_heading(question.cells[0]), "ignore"


def format_headings(tables: list[list[Column]]) -> str:
    headings = [truncate_text(column.heading, 40) for columns in tables for column in columns]
    return _("The columns are {names}.", names=truncate_text(str(headings), 600))


def select_column(role: str, columns: list[Column]) -> Column | None:
    """Prefer an override; then a column that holds answers, or one whose heading names `role` exactly."""
    candidates = [column for column in columns if column.role in ACCEPTED_ROLES[role]]
    candidates = [column for column in candidates if column.is_overridden] or candidates
    if len(candidates) > 1 and role in QUESTIONS:
        candidates = [column for column in candidates if column.has_answers] or candidates
    elif len(candidates) > 1:
        candidates = [column for column in candidates if column.cells and column.role == role] or candidates
    if len(candidates) > 1:
        message = _(
            "The columns {names} have the same role. "
            "Select one, as in columns={{{role!r}: {first!r}, {second!r}: None}}.",
            names=[column.heading for column in candidates],
            role=role,
            first=candidates[0].heading,
            second=candidates[1].heading,
        )
        raise ValueError(message)
    return candidates[0] if candidates else None


def select_name_columns(columns: list[Column]) -> list[Column]:
    """Return the columns of names, or of student numbers that serve as names, with the best match first."""

    def has_names(column: Column) -> bool:
        if column.role is None:
            return column.is_majority(column.known_name_count) and not column.is_monotonic
        return column.role == "name"

    overridden = [column for column in columns if column.is_overridden and column.role == "name"]
    return sorted(overridden or filter(has_names, columns), key=lambda column: -column.known_name_count)


def select_question_columns(columns: list[Column]) -> dict[str, Column]:
    """Return the column of each question. Raise ValueError if a column of answers has no clear role."""
    selected = {question: column for question in QUESTIONS if (column := select_column(question, columns))}
    for column in columns:
        if column is selected.get("moves") and not column.is_overridden:
            has_traces = column.is_majority(column.path_flags.count(False))
            is_ambiguous = has_traces and not ("trace" in selected and selected["trace"].has_steps)
        else:
            is_resolved = column in selected.values() or column.role == "ignore" or column.is_identifier
            is_ambiguous = not is_resolved and column.has_answers
        if is_ambiguous:
            message = _(
                "Column {heading!r} appears to hold answers, but its heading does not identify the question. "
                "Pass columns={{{heading!r}: {role!r}}} to grade it, "
                "or columns={{{heading!r}: None}} to ignore it.",
                heading=column.heading,
                role="trace" if column.has_steps and not all(column.path_flags or [False]) else "moves",
            )
            raise ValueError(message)
    return selected
