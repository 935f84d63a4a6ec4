"""The rows of OPEN and CLOSED that a view shows at one step, and the text of their cells."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.node_text import format_node_name, format_short_number, format_state_text
from ninegrid.solver.run import Run
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.palette import CURRENT, OPEN, Role

OPEN_TITLE, CLOSED_TITLE = N_("OPEN: {n:,}, in removal order"), N_("CLOSED: {n:,}, newest last")
MAX_LIST_LENGTH = 60  # more entries than fit a list of three lines


class TableExcerpt(NamedTuple):
    """The visible rows of OPEN or CLOSED."""

    title: str
    nodes: list[int]
    highlighted_nodes: Collection[int]
    highlight_role: Role
    footer: str  # describes the omitted rows
    omitted_count: int
    omits_first_rows: bool = False
    is_selectable: bool = False  # each row is a choice of the quiz


def get_open_excerpt(snapshot: SearchSnapshot, row_count: int = MAX_LIST_LENGTH) -> TableExcerpt:
    """Return the front of OPEN, or its newest nodes if the order is unknown, as in a user's search."""
    nodes, omitted, is_recorded = (
        snapshot.open_nodes,
        snapshot.open_nodes[row_count:],
        snapshot.run.is_recorded,
    )
    if is_recorded:
        title, visible = _("Not yet expanded: {n:,}", n=len(nodes)), nodes[-row_count:]
        footer = _("and {n:,} older; order unknown", n=len(omitted)) if len(omitted) else ""
    else:
        title, visible = _(OPEN_TITLE, n=len(nodes)), nodes[:row_count]
        footer = _("and {n:,} more", n=len(omitted)) if len(omitted) else ""
        if new_count := np.count_nonzero(omitted >= snapshot.new_nodes.start):
            footer = _("and {n:,} more, {new} of them new", n=len(omitted), new=new_count)
    return TableExcerpt(title, visible.tolist(), snapshot.new_nodes, OPEN, footer, len(omitted), is_recorded)


def get_closed_excerpt(snapshot: SearchSnapshot, row_count: int = MAX_LIST_LENGTH) -> TableExcerpt:
    """Return the most recently closed nodes."""
    nodes = snapshot.closed_nodes
    title, omitted_count = _(CLOSED_TITLE, n=len(nodes)), max(len(nodes) - row_count, 0)
    footer = _("and {n:,} earlier", n=omitted_count) if omitted_count else ""
    highlighted = [] if snapshot.current_node is None else [snapshot.current_node]
    return TableExcerpt(
        title, nodes[omitted_count:].tolist(), highlighted, CURRENT, footer, omitted_count, True
    )


def get_column_labels(run: Run) -> dict[str, str]:
    """Return the untranslated label of each column that applies to `run`."""
    labels = {"node": N_("node"), "state": run.problem.state_column, "parent": N_("parent")}
    if run.problem.has_state_names:
        del labels["state"]
    if run.problem.has_move_names:
        labels["move"] = N_("move")
    return labels | {name: name for name in ("g" if run.is_recorded else "ghf")}


def format_cell(run: Run, number: int, column: str) -> str:
    node = run.timeline.nodes[number]
    match column:
        case "node":
            return format_node_name(run, number)
        case "state":
            return format_state_text(run, node.state)
        case "parent":
            return format_node_name(run, node.parent.number) if node.parent else "–"
        case "move":
            return run.timeline.get_move(number)
    return format_short_number(getattr(node, column))
