"""The audit of a finite Problem's own heuristic."""

from collections.abc import Callable, Hashable, Sequence
from math import nan

import numpy as np
lazy from pandas import DataFrame, Series

from ninegrid.analysis.state_graph import enumerate_states
from ninegrid.analysis.violations import FloatArray, find_excess, find_inconsistent_edges
from ninegrid.problems.base import SearchProblem
from ninegrid.utils.formatting import format_number, truncate_text
from ninegrid.utils.html_cards import render_card
from ninegrid.utils.i18n import _

MAX_LISTED_COUNT = 40  # of states or edges, in each part of the summary
MAX_NAME_LENGTH = 80


class ProblemAudit:
    """The result of `audit(problem)`. Its summary names each overestimate and each inconsistent edge.

    Attributes:
        states: Every vertex or free cell; for another Problem, every state that the start reaches.
        depths: The optimal cost h* of each state, or inf if it reaches no goal.
        values: The value of h for each state.
    """

    def __init__(self, problem: SearchProblem) -> None:
        graph = enumerate_states(problem)
        self.problem, self.states = problem, graph.states
        self.depths, self.values = graph.compute_optimal_costs(), np.asarray(graph.h_values)
        costs = np.asarray(graph.edge_costs)
        min_cost = costs[costs > 0].min() if costs.any() else 0
        self.is_overestimated = find_excess(self.values, self.depths, min_cost)
        is_inconsistent = find_inconsistent_edges(self.values, graph.edges, costs, min_cost)
        self.violated_edges, self.violated_costs = graph.edges[is_inconsistent], costs[is_inconsistent]

    @property
    def overestimates(self) -> int:
        """The number of states with h > h*."""
        return int(self.is_overestimated.sum())

    @property
    def admissible(self) -> bool:
        return not self.overestimates

    @property
    def consistent(self) -> bool:
        """Whether h is 0 at every goal, and h(n) ≤ c(n, n′) + h(n′) on every edge."""
        return self.admissible and not len(self.violated_edges)

    @property
    def counterexample(self) -> Hashable | None:
        """The state nearest a goal at which h overestimates or, if there is none, is inconsistent."""
        indices = np.flatnonzero(self.is_overestimated) if self.overestimates else self.violated_edges[:, 0]
        return self.states[indices[self.depths[indices].argmin()]] if len(indices) else None

    @property
    def tightness(self) -> float:
        """The mean of h divided by the mean of h*, over the states that reach a goal; NaN if that is 0."""
        is_finite = np.isfinite(self.depths)
        total = self.depths[is_finite].sum()
        return float(self.values[is_finite].sum() / total) if total else nan

    @property
    def table(self) -> DataFrame:
        """One row per state, with the columns state, h, optimal_cost and overestimated."""
        columns = {"h": self.values, "optimal_cost": self.depths, "overestimated": self.is_overestimated}
        return build_table({"state": range(len(self.states))}, columns, self.states)

    @property
    def inconsistent_edges(self) -> DataFrame:
        """One row per edge with h(n) > c(n, n′) + h(n′): source, target, source_h, cost and target_h."""
        sources, targets = self.violated_edges.T.tolist()
        columns = {
            "source_h": self.values[sources],
            "cost": self.violated_costs,
            "target_h": self.values[targets],
        }
        return build_table({"source": sources, "target": targets}, columns, self.states)

    def describe_verdict(self) -> str:
        if self.consistent:
            return _("h is admissible and consistent")
        if self.admissible:
            return _("h is admissible but not consistent")
        return _("h is neither admissible nor consistent")

    def _format_name(self, index: int) -> str:
        return truncate_text(self.problem.format_state(self.states[index]), MAX_NAME_LENGTH)

    def _format_optimal_cost(self, index: int) -> str:
        cost = self.depths[index]
        return f"h*({self._format_name(index)}) = {format_number(cost) if np.isfinite(cost) else '∞'}"

    def _format_overestimate(self, index: int) -> str:
        value = format_number(self.values[index])
        return f"h({self._format_name(index)}) = {value} > {self._format_optimal_cost(index)}"

    def _format_violated_edge(self, row: int) -> str:
        source, target = map(self._format_name, self.violated_edges[row])
        source_h, target_h = map(format_number, self.values[self.violated_edges[row]])
        terms = (
            f"c({source}, {target}) + h({target}) = {format_number(self.violated_costs[row])} + {target_h}"
        )
        return f"{source} → {target}: h({source}) = {source_h} > {terms}"

    def _describe(self) -> list[str]:
        lines = [_("{verdict}. States checked: {n:,}.", verdict=self.describe_verdict(), n=len(self.states))]
        if not np.isfinite(self.depths[0]):
            lines.append(_("No goal can be reached from the start."))
        if dead_end_count := int(np.isinf(self.depths).sum()):
            lines.append(_("States that reach no goal, so that h*(n) = ∞: {n:,}.", n=dead_end_count))
        if indices := np.flatnonzero(self.is_overestimated).tolist():
            lines.append(_("Overestimates, where h(n) > h*(n): {n:,}.", n=len(indices)))
            lines += format_items(self._format_overestimate, indices, "table")
        if rows := range(len(self.violated_edges)):
            lines.append(_("Inconsistent edges, where h(n) > c(n, n′) + h(n′): {n:,}.", n=len(rows)))
            lines += format_items(self._format_violated_edge, rows, "inconsistent_edges")
        if len(self.states) <= MAX_LISTED_COUNT:
            return [*lines, ", ".join(map(self._format_optimal_cost, range(len(self.states))))]
        return [*lines, _("The attribute table gives h*(n) for each state.")]

    def __repr__(self) -> str:
        return "\n".join(self._describe())

    def _repr_html_(self) -> str:
        return render_card(self._describe())


def format_items(format_item: Callable[[int], str], items: Sequence[int], attribute: str) -> list[str]:
    lines = list(map(format_item, items[:MAX_LISTED_COUNT]))
    if omitted_count := len(items) - len(lines):
        lines.append(_("… and {n:,} more, in the attribute {name}.", n=omitted_count, name=attribute))
    return [f"    {line}" for line in lines]


def build_table(
    index_columns: dict[str, Sequence[int]], value_columns: dict[str, FloatArray], states: list[Hashable]
) -> DataFrame:
    """Replace the indices by their states, and give a column of whole numbers an integer type."""
    table = DataFrame(
        {name: Series([states[i] for i in indices], dtype=object) for name, indices in index_columns.items()}
    )
    for name, values in value_columns.items():
        is_integral = values.dtype == float and (values == np.rint(values)).all() and (values < 2**53).all()
        table[name] = values.astype(int) if is_integral else values
    return table
