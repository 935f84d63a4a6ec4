"""The answer key: a row for each sheet, from which `mark` reconstructs the sheet."""

import re
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from os import PathLike
from pathlib import Path

import pandas as pd

from ninegrid.core.strategies import ALL_OPTIONS, Strategy
from ninegrid.grading.key_columns import PROBLEM_COLUMNS, export_problem, parse_problem
from ninegrid.grading.search_config import SearchConfig, list_closed_states
from ninegrid.problems.base import SearchProblem
from ninegrid.solver.run import Run
from ninegrid.utils.i18n import _, join_sentences
from ninegrid.utils.tables import Table, read_tables
from ninegrid.utils.validation import validate_path

type TableSource = pd.DataFrame | str | PathLike[str]

KEY_FILE_NAME, SHEETS_FILE_NAME = "key.xlsx", "worksheets.html"
REQUIRED_COLUMNS = {"sheet", "name", "strategy", "f", "ties"}
KNOWN_COLUMNS = {
    name: name for name in REQUIRED_COLUMNS.union(ALL_OPTIONS, *PROBLEM_COLUMNS, ["seed", "set_id"])
}
SET_ID_ATTRIBUTE = re.compile(rb'data-set-id="([\w-]+)"')
OPTION_CONSTANTS = {"none": None, "true": True, "false": False}


@dataclass(frozen=True, eq=False)
class Sheet:
    """One student's worksheet."""

    number: int
    name: str
    problem: SearchProblem
    config: SearchConfig

    @cached_property
    def run(self) -> Run:
        return self.config.search(self.problem)

    @cached_property
    def free_settings(self) -> Strategy:
        """The settings under which the validator allows every tie-break."""
        return replace(self.run.settings, ties="oldest")

    @property
    def asks_for_returned_path(self) -> bool:
        """Whether only the path that the search returns is right. On a graph, other paths are easy to see."""
        return self.problem.has_state_names

    @property
    def goal_text(self) -> str:
        return _(" or ").join(map(self.problem.format_state, self.problem.get_goal_states()))

    @property
    def solution_text(self) -> str:
        """The solution's moves, or its states if moves have no names. Empty if the search fails."""
        return self.run.moves or " ".join(map(self.problem.format_state, self.run.result.path))

    def build_key_row(self, optimal_cost: float | None) -> dict[str, object]:
        cells, option_names = export_problem(self.problem)
        options = {name: getattr(self.run.settings, name) for name in option_names} | self.config.options
        return {
            "sheet": self.number,
            "name": self.name,
            **cells,
            "depth": optimal_cost,
            "steps": self.run.steps,
            "strategy": self.config.strategy,
            **{name: "none" if value is None else value for name, value in options.items()},
            "moves": self.solution_text or "none",
            "trace": ", ".join(map(self.problem.format_state, list_closed_states(self.run))),
        }


def compute_set_id(*content: object) -> str:
    """Return the identifier that the key and the pages of one call of `worksheets` share."""
    digits = sha256(repr(content).encode()).hexdigest().upper()
    return f"{digits[:4]}-{digits[4:8]}"


def has_key_columns(headings: Set[str]) -> bool:
    return headings >= REQUIRED_COLUMNS and any(headings >= columns for columns in PROBLEM_COLUMNS)


def read_key_table(key: object) -> Table:
    requirement = _(
        "The first argument must be the key: the result of worksheets(), or the path of key.xlsx."
    )
    if not isinstance(key, (pd.DataFrame, str, PathLike)):
        raise ValueError(requirement)
    for table in read_tables(key, KNOWN_COLUMNS.get):
        if table.rows and has_key_columns(table.columns.keys()):
            return table
    cause = "" if isinstance(key, pd.DataFrame) else _("Cannot read {path} as a key.", path=key)
    raise ValueError(join_sentences(cause, requirement))


def list_cells(table: Table, heading: str) -> list[str]:
    return [row.cell(index) for row in table.rows for index in table.columns.get(heading, [])]


def read_seed(directory: Path) -> int | None:
    """Return the seed that the key in `directory` records, if there is one."""
    with suppress(ValueError, IndexError):
        return int(list_cells(read_key_table(directory / KEY_FILE_NAME), "seed")[0])
    return None


def validate_set_id(key_path: Path, table: Table) -> None:
    """Raise ValueError if the worksheets beside the key were written by another call."""
    sheets_path = key_path.with_name(SHEETS_FILE_NAME)
    if key_path.name != KEY_FILE_NAME or not sheets_path.is_file():
        return
    match = SET_ID_ATTRIBUTE.search(sheets_path.read_bytes())
    sheets_id, key_ids = match[1].decode() if match else "", list_cells(table, "set_id") or [""]
    if sheets_id not in key_ids:
        message = _(
            "{key} belongs to set {key_id}, but the {sheets} beside it belongs to set {sheets_id}. "
            "Use the key whose set_id is printed on the sheets. If it is this one, delete {sheets}.",
            key=key_path,
            key_id=key_ids[0] or "?",
            sheets=SHEETS_FILE_NAME,
            sheets_id=sheets_id or "?",
        )
        raise ValueError(message)


def read_key(key: object) -> list[Sheet]:
    table = read_key_table(key)
    if not isinstance(key, pd.DataFrame):
        validate_set_id(validate_path(key), table)
    sheets = []
    for row in table.rows:
        cells = {heading: row.cell(indexes[0]).strip() for heading, indexes in table.columns.items()}
        try:
            sheets.append(parse_key_row(cells))
        except ValueError as error:
            raise ValueError(
                _("Row {row} of the key is invalid: {error}", row=row.number, error=error)
            ) from None
    return sheets


def parse_key_row(cells: Mapping[str, str]) -> Sheet:
    # In concatenated keys, an option's cell is empty in the rows of the keys that lack it.
    options = {name: parse_option(cells[name]) for name in ALL_OPTIONS if cells.get(name)}
    problem = parse_problem(cells)
    return Sheet(
        int(cells["sheet"]), cells["name"], problem, SearchConfig.validate(cells["strategy"], options)
    )


def parse_option(cell: str) -> object:
    with suppress(ValueError):
        return float(cell)
    return OPTION_CONSTANTS.get(cell.lower(), cell)
