"""Read edges from text, files and DataFrames: find the header, and detect misplaced fields."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

lazy import pandas as pd

from ninegrid.problems.edge_text import COMMENT, NUMBER, Edge, iter_text_edges, make_edge_error
from ninegrid.utils.files import read_file
from ninegrid.utils.i18n import _
from ninegrid.utils.tables import Table, detect_delimiter, parse_csv, parse_workbook
from ninegrid.utils.text import make_line_error, normalize_text

VERTEX_WORD = r"[ _]?(?:node|vertex|city|id|[节结顶]?点)?"
HEADINGS = {
    "source": re.compile(
        rf"(?:source|src|from|start|origin|起始?|始|源|出发){VERTEX_WORD}|(?:node|vertex|city)[ _]?[1a]"
    ),
    "target": re.compile(
        rf"(?:target|dst|to|end|dest(?:ination)?|终止?|目标|到达){VERTEX_WORD}|(?:node|vertex|city)[ _]?[2b]"
    ),
    "cost": re.compile(
        r"(?:(?:edge|step)[ _]?)?(?:cost|weight|distance|length|代价|权[重值]?|距离|长度)s?(?:[ _(\[].*)?"
    ),
    "index": re.compile(r"unnamed: \d+|index|id|no\.?|#|edge|序号|编号"),
}
PREVIEW_LENGTH = 20_000  # Characters in which to look for a header.
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def classify_edge_column(heading: object) -> str | None:
    name = str(heading).strip().lower()
    return next((role for role, pattern in HEADINGS.items() if pattern.fullmatch(name)), None)


def is_number(value: object) -> bool:
    return bool(NUMBER.fullmatch(str(value).strip()))


def read_edge_file(path: Path) -> list[Edge]:
    """In a workbook, read the sheets that have a header, or else the first sheet."""
    content = read_file(path, encoding=None)
    if isinstance(content, str):
        return read_edge_text(content, is_csv=path.suffix.lower() in (".csv", ".tsv"))
    tables = parse_workbook(content, classify_edge_column)
    tables = list(filter(has_header, tables)) or tables[:1]
    if len(tables) > 1:
        titles = ", ".join(table.title for table in tables)
        raise ValueError(_("Several sheets have edges: {titles}. Keep one graph in a file.", titles=titles))
    return normalize_edges(chain.from_iterable(map(list_table_edges, tables)))


def read_edge_text(text: str, is_csv: bool = False) -> list[Edge]:
    _delimiter, preview = detect_delimiter(text[:PREVIEW_LENGTH], classify_edge_column)
    is_table = is_csv and all(len(row.cells) <= 3 for row in preview.all_rows)
    if has_header(preview) or (is_table and any(len(row.cells) > 1 for row in preview.all_rows)):
        return normalize_edges(list_table_edges(parse_csv(text, classify_edge_column)))
    return normalize_edges(iter_text_edges(text))


def has_header(table: Table) -> bool:
    """An edge may join vertices named Start and End, but it has a cost, or other edges above it."""
    if not (table.header and {"source", "target"} <= table.columns.keys()):
        return False
    cells = table.header.cells
    is_below_edges = bool(table.above) and all(row.cells.keys() == cells.keys() for row in table.above)
    return not is_below_edges and not any(map(is_number, cells.values()))


def list_table_edges(table: Table) -> list[Edge]:
    rows = table.rows if has_header(table) else table.all_rows
    if table.header and has_header(table):
        columns = select_columns(table.header.cells, [row.cells for row in rows])
    else:  # Rows of one cell above the edges are titles.
        rows = rows[next((i for i, row in enumerate(rows) if len(row.cells) > 1), 0) :]
        first = min((min(row.cells) for row in rows), default=0)
        columns = [first, first + 1, first + 2]
    width = max([*columns, *(table.header.cells if table.header and has_header(table) else [])])
    edges: list[Edge] = []
    for row in rows:
        source, target, *costs = [normalize_cell(row.cell(column)) for column in columns]
        if source and target and max(row.cells) <= width and not source.startswith("#"):
            edges.append(Edge(row.number, source, target, costs[0] or None if costs else None))
        elif not COMMENT.match(text := " ".join(row.cells.values())):
            if len(row.cells) > 1:
                raise make_edge_error(
                    row.number, ", ".join(row.cell(i) for i in range(min(row.cells), max(row.cells) + 1))
                )
            edges += iter_text_edges(text, row.number)
    return edges


def normalize_cell(text: str) -> str:
    return (text if text.isalnum() and text.isascii() else normalize_text(text)).strip()


def select_columns(headings: Mapping[int, object], rows: Sequence[Mapping[int, object]]) -> list[int]:
    """Return the source, target and cost columns. Without a cost heading, a numeric column is the cost."""
    roles = {column: classify_edge_column(heading) for column, heading in headings.items()}
    costs = [column for column, role in roles.items() if role == "cost"] or [
        column
        for column, role in roles.items()
        if role is None and any(is_number(row.get(column)) for row in rows)
    ]
    if len(costs) > 1:
        names = ", ".join(str(headings[column]) for column in costs)
        raise ValueError(
            _("Several columns could be the cost: {names}. Name only one of them cost.", names=names)
        )
    first_columns = {role: column for column, role in reversed(roles.items())}
    return [first_columns["source"], first_columns["target"], *costs]


def list_dataframe_edges(frame: pd.DataFrame) -> list[Edge]:
    """The vertices keep their types. Rows are numbered from 1."""
    values = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    if {"source", "target"} <= set(map(classify_edge_column, frame.columns)):
        columns = select_columns(
            dict(enumerate(frame.columns)), [dict(enumerate(row)) for row in values[:100]]
        )
    elif len(frame.columns) in (2, 3) and not is_adjacency_matrix(frame):
        columns = list(range(len(frame.columns)))
    else:
        message = _(
            "edges must have the columns source, target and cost; got {columns}.",
            columns=", ".join(map(str, frame.columns[:10])),
        )
        raise ValueError(message)
    rows = ([row[column] for column in columns] for row in values)
    return [
        Edge(number, *[cell.strip() if isinstance(cell, str) else cell for cell in cells])
        for number, cells in enumerate(rows, 1)
        if cells.count(None) < len(cells)
    ]


def is_adjacency_matrix(frame: pd.DataFrame) -> bool:
    return not isinstance(frame.index, pd.RangeIndex) and set(frame.index) == set(frame.columns)


def normalize_edges(source_edges: Iterable[Edge]) -> list[Edge]:
    """Remove a header, reject a misplaced cost, and convert the names if all of them are integers."""
    edges = list(source_edges)
    degrees = Counter(name for edge in edges for name in (edge.source, edge.target))
    if len(edges) > 1 and is_header(edges[0], edges[1:], degrees):
        header = edges.pop(0)
        degrees -= Counter([header.source, header.target])
    reject_inconsistent_spelling(edges, map(str, degrees))
    if any(edge.cost is not None for edge in edges):
        for edge in edges:
            if edge.cost is None and has_misplaced_cost(edge, degrees):
                raise make_edge_error(edge.number, f"{edge.source} {edge.target}")
    if all(INTEGER.fullmatch(str(name)) for name in degrees):
        integers: dict[Hashable, int] = {name: int(str(name)) for name in degrees}
        return [Edge(number, integers[a], integers[b], cost, link) for number, a, b, cost, link in edges]
    return edges


def reject_inconsistent_spelling(edges: list[Edge], names: Iterable[str]) -> None:
    """Reject a header that lacks a column, "Arad" beside "ARAD", and the cost 1.180 beside 80,5."""
    for edge in edges[:1]:
        if (
            edge.cost is None
            and classify_edge_column(edge.source)
            and classify_edge_column(edge.target) == "cost"
        ):
            raise make_edge_error(edge.number, f"{edge.source} {edge.target}")
    spellings: dict[str, str] = {}
    for name in names:
        if len(name) > 2 and (other := spellings.setdefault(name.casefold().rstrip("."), name)) != name:
            number = next(edge.number for edge in edges if name in (edge.source, edge.target))
            message = _(
                "{first!r} and {second!r} would be different vertices. Use one spelling.",
                first=other,
                second=name,
            )
            raise make_line_error(number, message)
    if any("," in str(edge.cost) for edge in edges):
        for edge in edges:
            if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", str(edge.cost)):
                message = _(
                    "The cost {cost} is ambiguous among decimal commas. Omit the thousands separator.",
                    cost=edge.cost,
                )
                raise make_line_error(edge.number, message)


def is_header(first: Edge, others: list[Edge], degrees: Counter[Hashable]) -> bool:
    """Recognize "u v w", "from to", and the vertex and edge counts of programming exercises."""
    if first.cost is None and first.target == str(len(others)) and is_number(first.source):
        return all(edge.cost is not None for edge in others)
    if degrees[first.source] > 1 or degrees[first.target] > 1 or re.search(r"\d", str(first.cost)):
        return False
    roles = classify_edge_column(first.source), classify_edge_column(first.target)
    return roles == ("source", "target") or (first.cost is not None and is_number(others[0].cost))


def has_misplaced_cost(edge: Edge, degrees: Counter[Hashable]) -> bool:
    """Detect "S 3" and "S -> A x", which would otherwise add the vertices "3" and "A x"."""
    if degrees[edge.target] == 1 and is_number(edge.target) and not is_number(edge.source):
        return True
    names = [re.split("[ -]", str(name)) for name in (edge.source, edge.target) if degrees[name] == 1]
    return any(rest and (first in degrees or rest[-1].islower()) for first, *rest in names)
