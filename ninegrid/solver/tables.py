"""The tables of a run, as DataFrames."""

from collections.abc import Hashable, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from ninegrid.core.trace import Node
from ninegrid.solver.run import Run
from ninegrid.solver.timeline import IntArray
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import N_, _

MAX_COLUMN_ENTRIES = 1_000_000  # in a step table, which truncates no list up to about 700 steps
TRANSLATED_HEADINGS = {
    N_("step"),
    N_("node"),
    N_("board"),
    N_("state"),
    N_("parent"),
    N_("move"),
    N_("bound"),
    N_("direction"),
}


def translate_heading(heading: Hashable) -> Hashable:
    return _(str(heading)) if heading in TRANSLATED_HEADINGS else heading


class RunTable(pd.DataFrame):
    """A DataFrame with English column names, which a notebook displays with translated headings."""

    @property
    def _constructor(self) -> type[Self]:
        return type(self)

    def _repr_html_(self) -> str:
        table = pd.DataFrame(self).rename(columns=translate_heading).rename_axis(index=translate_heading)
        return table._repr_html_() or ""  # type: ignore[operator]


def build_state_column(run: Run, nodes: Sequence[Node]) -> pd.Series[Any]:
    cells = run.problem.format_column([node.state for node in nodes])
    return pd.Series(np.fromiter(cells, object, len(cells)), dtype=object)


def build_tree_columns(run: Run, numbers: list[int]) -> dict[str, list[Any]]:
    """Return the column that tells a search's trees apart, if it has several."""
    if run.result.iterations:
        return {"bound": list(map(run.get_bound, numbers))}
    if run.timeline.is_bidirectional:
        return {"direction": ["backward" if run.timeline.is_backward(n) else "forward" for n in numbers]}
    return {}


def build_node_table(run: Run, numbers: IntArray) -> pd.DataFrame:
    timeline = run.timeline
    nodes = [timeline.nodes[number] for number in numbers.tolist()]
    table = RunTable({run.problem.state_column: build_state_column(run, nodes)})
    table["parent"] = timeline.parent[numbers]  # -1 for the start, as in the lab
    if run.problem.has_move_names:
        table["move"] = pd.array([timeline.get_move(node.number) for node in nodes], dtype="string")
    for name in ["g"] if run.is_recorded else ["g", "h", "f"]:
        table[name] = [getattr(node, name) for node in nodes] or np.array([], np.int64)
    return table.assign(**build_tree_columns(run, numbers.tolist())).set_axis(pd.Index(numbers, name="node"))


def build_iteration_table(run: Run) -> pd.DataFrame:
    index = pd.RangeIndex(1, len(run.result.iterations) + 1, name="iteration")
    return pd.DataFrame(list(run.result.iterations), index, ["bound", "expanded", "generated"])


class StepTable(RunTable):
    """A DataFrame that a notebook displays left-aligned and without truncating its lists."""

    def to_latex(self, *args: Any, **options: Any) -> Any:
        """Escape by default, since # and _ are special in LaTeX."""
        return super().to_latex(*args, **{"escape": True, **options})

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", 400):
            html = super()._repr_html_()
        for tag in ("td", "th"):
            html = html.replace(f"<{tag}>", f'<{tag} style="text-align:left">')
        return f'<div style="--jp-ui-font-size1:15px;font-size:15px">{html}</div>'


def build_step_table(run: Run) -> StepTable:
    """In a long run, each row keeps the front of OPEN and the end of CLOSED, and counts the rest."""
    timeline = run.timeline
    max_length = max(MAX_COLUMN_ENTRIES // (run.steps + 1), 2)
    labels = [run.problem.format_node(node) for node in timeline.nodes]
    if not run.is_recorded:
        labels = [f"{label}({format_number(node.f)})" for label, node in zip(labels, timeline.nodes)]
    open_cells = []
    for prefix, size in zip(timeline.iter_open_prefixes(max_length), timeline.get_open_sizes().tolist()):
        omitted = [f"... +{size - max_length}"] if size > max_length else []
        open_cells.append(" ".join([labels[number] for number in prefix] + omitted))
    closed = [labels[number] for number in timeline.closed.tolist()]
    closed_cells = []
    for step in range(run.steps + 1):
        first = timeline.get_iteration_start(step)  # each iteration has its own CLOSED
        omitted_count = max(step - first - max_length, 0)
        omitted = [f"+{omitted_count} ..."] if omitted_count else []
        closed_cells.append(" ".join(omitted + closed[first + omitted_count : step]))
    columns = {
        **build_tree_columns(run, [0, *timeline.closed.tolist()]),
        "node": ["", *closed],
        run.problem.state_column: ["", *(run.problem.format_state(node.state) for node in run.trace.closed)],
        "OPEN": open_cells,
        "CLOSED": closed_cells,
    }
    return StepTable(columns, pd.RangeIndex(run.steps + 1, name="step"))
