"""The `columns` argument of `mark`, which overrides the roles inferred from the headings."""

from collections.abc import Mapping

from ninegrid.grading.headings import normalize_heading
from ninegrid.grading.marking.columns import ACCEPTED_ROLES, Column, format_headings
from ninegrid.utils.i18n import _, join_sentences
from ninegrid.utils.validation import collect_limited

ROLES = (*ACCEPTED_ROLES, "ignore")
MAX_OVERRIDE_COUNT = 1000

type Override = tuple[str, str]  # A heading and a role, in either order.


def parse_overrides(columns: object) -> list[Override]:
    """Flatten `columns` into pairs. None and False mean "ignore", and a list gives a pair for each item."""
    if columns is None:
        return []
    if not isinstance(columns, Mapping):
        message = _(
            'columns must be a dict, such as {{"CLOSED table": "trace", "Notes": None}}; got {type}.',
            type=type(columns).__name__,
        )
        raise ValueError(message)
    overrides = []
    for key, value in columns.items():
        items = value if isinstance(value, (list, tuple, set)) else [value]
        for item in collect_limited(MAX_OVERRIDE_COUNT, items, _("columns")):
            first, second = ("ignore" if side is None or side is False else str(side) for side in (key, item))
            overrides.append((first, second))
    return overrides


def apply_override(override: Override, tables: list[list[Column]]) -> None:
    columns, role = resolve_override(override, tables)
    for column in columns:
        column.role, column.is_overridden = role, True


def resolve_override(override: Override, tables: list[list[Column]]) -> tuple[list[Column], str]:
    """Return the columns that `override` names, and their new role."""
    first, second = override
    pairs = [(first, normalize_heading(second)), (second, normalize_heading(first))]
    pairs = [(heading, role) for heading, role in pairs if role in ROLES]
    if not pairs:
        message = _(
            "In columns=, {first!r} or {second!r} must be one of: {roles}.",
            first=first,
            second=second,
            roles=", ".join(ROLES),
        )
        raise ValueError(message)
    for heading, role in pairs:
        if matches := [column for table in tables for column in find_columns(table, heading)]:
            return matches, role
    heading, role = pairs[0]
    if role == "ignore" and heading in ACCEPTED_ROLES:  # {"sheet": None} means that no column has that role.
        return [
            column for table in tables for column in table if column.role in ACCEPTED_ROLES[heading]
        ], role
    message = _("The answers have no column {heading!r}.", heading=heading)
    raise ValueError(join_sentences(message, format_headings(tables)))


def find_columns(columns: list[Column], heading: str) -> list[Column]:
    """Match `heading` exactly, or else after normalization, or else as a substring of only one heading."""
    query = normalize_heading(heading).rstrip("…")
    exact = [column for column in columns if column.heading == heading]
    normalized = [column for column in columns if normalize_heading(column.heading) == query]
    partial = [column for column in columns if query in normalize_heading(column.heading)]
    return exact or normalized or (partial if len(partial) == 1 and heading not in ROLES else [])
