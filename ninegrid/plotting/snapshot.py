"""The state of a search at one step: the contents of OPEN and CLOSED, and what the step changed."""

from functools import cached_property

import numpy as np

from ninegrid.solver.run import Run
from ninegrid.solver.timeline import ChildRecord, IntArray
from ninegrid.utils.i18n import N_
from ninegrid.utils.palette import (
    BACKWARD_CLOSED,
    BACKWARD_OPEN,
    CLOSED,
    CURRENT,
    MEETING,
    OPEN,
    PATH,
    PRUNED,
    Role,
)

ROLES = [PRUNED, CLOSED, BACKWARD_CLOSED, OPEN, BACKWARD_OPEN, PATH, CURRENT, MEETING]  # in drawing order
START, TEST_OPEN, SELECT, TEST_GOAL, EXPAND = 1, 2, 3, 4, 5  # the phases of the search loop
MAX_SCANNED_OPEN_SIZE = 100


class SearchSnapshot:
    """The state of `run` after `phase` of `step`.

    `hide_next` withholds `next_node` while a quiz question is open. `alternative_node` is a node in
    OPEN to highlight, because the other run of a race selected its state at this step.
    """

    def __init__(
        self,
        run: Run,
        step: int,
        phase: int = EXPAND,
        hide_next: bool = False,
        alternative_node: int | None = None,
    ) -> None:
        self.run, self.timeline, self.step = run, run.timeline, step
        self.hide_next, self.alternative_node = hide_next, alternative_node
        self.phase = phase if step else START
        self.closed_count = step - 1 if self.phase == TEST_OPEN else step
        self.expansion_count = step if self.phase in (START, EXPAND) else step - 1
        self.node_count = self.timeline.count_nodes(self.expansion_count)
        self.current_node = self.timeline.get_current(step) if self.phase >= SELECT else None

        # Nodes are numbered in order of generation, so the nodes of one iteration are a range.
        first = self.timeline.get_active_roots(self.closed_count)[0]
        entered_at = self.timeline.entered_at[first]
        later_roots = (root.number for root in self.timeline.roots if root.entered_at > entered_at)
        self.iteration_nodes = range(first, next(later_roots, len(self.timeline.nodes)))
        self.tree_nodes = range(first, min(self.node_count, self.iteration_nodes.stop))
        self.new_nodes = range(self.timeline.count_nodes(step - 1), self.tree_nodes.stop)

    @property
    def is_finished(self) -> bool:
        if self.current_node is not None and self.current_node == self.run.goal_node:
            return self.phase >= TEST_GOAL
        return self.expansion_count == self.run.steps

    @cached_property
    def solution_path(self) -> list[int]:
        """The nodes from the start to the goal; empty until the search has found it."""
        return self.run.solution_nodes if self.is_finished else []

    @property
    def meeting_nodes(self) -> list[int]:
        """The forward and the backward node at which the solution joins; empty until it is found."""
        return list(self.run.result.meeting_nodes or ()) if self.is_finished else []

    @property
    def bound(self) -> float | None:
        """The bound of the current iteration of an iterative search."""
        return self.run.get_bound(self.iteration_nodes.start)

    @property
    def closed_nodes(self) -> IntArray:
        """CLOSED in the order of closing. Each iteration has its own."""
        first_index = self.timeline.get_iteration_start(self.closed_count)
        return self.timeline.closed[first_index : self.closed_count]

    @cached_property
    def open_nodes(self) -> IntArray:
        """The nodes in OPEN, in removal order if that order is known."""
        nodes = self.timeline.get_open(self.expansion_count)
        return nodes[nodes != self.current_node] if self.closed_count > self.expansion_count else nodes

    @cached_property
    def next_node(self) -> int | None:
        """The node that the next step selects; None if it is hidden or not yet determined."""
        is_undetermined = self.run.is_recorded or self.is_finished or self.closed_count > self.expansion_count
        return None if self.hide_next or is_undetermined else self.timeline.get_current(self.closed_count + 1)

    @cached_property
    def children(self) -> list[ChildRecord]:
        """The children generated at this step, including the discarded duplicates."""
        if self.phase != EXPAND or not self.run.is_expandable(self.timeline.get_current(self.step)):
            return []
        return list(self.timeline.iter_children(self.step))

    @cached_property
    def duplicates(self) -> list[ChildRecord]:
        return [child for child in self.children if child.node is None]

    @cached_property
    def matched_nodes(self) -> list[int]:
        """The earlier nodes that have the same state as one of `children`."""
        return [child.earlier_node for child in self.children if child.earlier_node is not None]

    @property
    def least_f_node(self) -> int | None:
        """In a local best-first search with a small OPEN, the node that global search would select."""
        settings = self.run.settings
        if settings.kind != "local" or settings.f == "g" or len(self.open_nodes) > MAX_SCANNED_OPEN_SIZE:
            return None
        candidates = sorted(self.open_nodes.tolist())
        return min(candidates, key=lambda node: self.timeline.nodes[node].f, default=None)

    @cached_property
    def highlighted_nodes(self) -> list[int]:
        """The nodes to show in addition to the current node and its children, in order of priority."""
        nodes = [self.alternative_node, self.next_node, *self.meeting_nodes, *self.matched_nodes]
        return [
            node
            for node in dict.fromkeys([*nodes, self.least_f_node])
            if node is not None and node in self.tree_nodes
        ]

    def get_child_nodes(self, node: int) -> range:
        """Return the children of `node` that exist in this snapshot."""
        step = int(self.timeline.closed_at[node])
        if step > self.expansion_count:
            return range(0)
        return range(
            self.timeline.count_nodes(step - 1), min(self.timeline.count_nodes(step), self.tree_nodes.stop)
        )

    def get_role_indices(self, nodes: IntArray) -> IntArray:
        """Return each node's index in ROLES."""
        indices = np.full(len(nodes), ROLES.index(OPEN))
        indices[self.timeline.removed_at[nodes] <= self.expansion_count] = ROLES.index(PRUNED)
        indices[self.timeline.closed_at[nodes] <= self.closed_count] = ROLES.index(CLOSED)
        if self.timeline.is_bidirectional:
            is_backward = self.timeline.tree_index[nodes] == 1
            for role, backward_role in [(OPEN, BACKWARD_OPEN), (CLOSED, BACKWARD_CLOSED)]:
                indices[is_backward & (indices == ROLES.index(role))] = ROLES.index(backward_role)
        if self.solution_path:
            indices[np.isin(nodes, self.solution_path)] = ROLES.index(PATH)
        if self.current_node is not None:
            indices[nodes == self.current_node] = ROLES.index(CURRENT)
        for node in self.meeting_nodes:
            indices[nodes == node] = ROLES.index(MEETING)
        return indices

    def get_legend_roles(self, role_indices: IntArray) -> list[Role]:
        """Return the distinct roles in legend order. Their names depend on the kind of search."""
        names = {OPEN: N_("not yet expanded")} if self.run.is_recorded else {}
        if self.run.settings.kind == "iterative":
            names[PRUNED] = N_("f exceeds the bound")
        elif self.run.settings.duplicates == "closed":
            names[PRUNED] = N_("skipped or pruned")
        roles = [ROLES[index] for index in sorted(set(role_indices.tolist()), reverse=True)]
        return [role._replace(name=names.get(role, role.name)) for role in roles]


def count_phases(run: Run) -> int:
    """Count START and four phases per step. A failed search ends with one more TEST_OPEN."""
    if run.outcome != "solved":
        return 4 * run.steps + 2
    is_goal_closed = run.steps and run.timeline.get_current(run.steps) == run.goal_node
    return 4 * run.steps if is_goal_closed else 4 * run.steps + 1


def get_phase_snapshot(run: Run, phase_index: int) -> SearchSnapshot:
    step, offset = divmod(phase_index + 3, 4)
    return SearchSnapshot(run, step, TEST_OPEN + offset)
