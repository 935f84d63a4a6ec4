"""The interface of a state space picture, and the colours that a search gives to its states."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import numpy as np

from ninegrid.plotting.snapshot import ROLES, SearchSnapshot
from ninegrid.plotting.tree.legend import create_note
from ninegrid.rendering.scene import Box, Scene
from ninegrid.solver.timeline import IntArray, Timeline
from ninegrid.utils.palette import CLOSED, CURRENT, OPEN, PATH, PLAIN, Role

type Edge = tuple[Any, Any]  # a state and its child
type CaptionFormatter = Callable[[Any], str]  # from a state to the text under its name


class Highlights(NamedTuple):
    """The colours of the states and the edges in one picture."""

    roles: Sequence[Role]  # PLAIN is first
    role_indices: IntArray  # into `roles`, for each state index
    edges: Mapping[Role, Sequence[Edge]]


class StateSpaceRenderer:
    """Draws one problem at one size. A subclass computes its layout once, in the constructor."""

    state_count: int  # the number of state indices
    notes: list[str]  # legend text that explains the labels and the markers

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.omissions: list[str] = []  # legend text that says which labels do not fit
        self._indexed_timeline: Timeline | None = None
        self._state_indices: IntArray = np.empty(0, np.int64)  # by node number

    def get_index(self, state: Any) -> int:
        raise NotImplementedError

    def locate(self, state: Any) -> Box:
        """Return the bounds of a state in the scene."""
        raise NotImplementedError

    def draw_highlights(self, highlights: Highlights) -> Scene:
        raise NotImplementedError

    def draw(self, snapshot: SearchSnapshot | None = None) -> tuple[Scene, list[Role]]:
        """Return the picture at a step of a search, or the problem alone, with the roles for its legend."""
        if snapshot is None:
            return self.draw_roles({}, {}), list(map(create_note, self.omissions))
        highlights = self.get_highlights(snapshot)
        used_indices = np.flatnonzero(np.bincount(highlights.role_indices)).tolist()
        legend_roles = [highlights.roles[index] for index in reversed(used_indices) if index]
        return self.draw_highlights(highlights), [*legend_roles, *map(create_note, self.omissions)]

    def draw_roles(self, states: Mapping[Hashable, Role], edges: Mapping[Role, Sequence[Edge]]) -> Scene:
        """Return the picture with the given states and edges coloured."""
        roles = list(dict.fromkeys([PLAIN, *states.values()]))
        role_indices = np.zeros(self.state_count, np.int64)
        role_indices[list(map(self.get_index, states))] = list(map(roles.index, states.values()))
        return self.draw_highlights(Highlights(roles, role_indices, edges))

    def get_highlights(self, snapshot: SearchSnapshot) -> Highlights:
        """Give each state the last of `roles` that one of its nodes has."""
        timeline = snapshot.timeline
        if timeline is not self._indexed_timeline:
            self._state_indices = np.fromiter((self.get_index(n.state) for n in timeline.nodes), np.int64)
            self._indexed_timeline = timeline
        nodes = np.arange(snapshot.tree_nodes.start, snapshot.tree_nodes.stop)
        node_roles, states = snapshot.get_role_indices(nodes), self._state_indices[nodes]

        order = list(ROLES)
        if snapshot.run.settings.duplicates == "closed":  # a closed state's repeats in OPEN are skipped
            order.remove(OPEN)
            order.insert(order.index(CLOSED), OPEN)
        role_indices = np.zeros(self.state_count, np.int64)
        for index, role in enumerate(order, 1):
            role_indices[states[node_roles == ROLES.index(role)]] = index
        names = [snapshot.get_legend_roles(np.array([ROLES.index(role)]))[0] for role in order]
        return Highlights([PLAIN, *names], role_indices, list_path_edges(snapshot))


def list_path_edges(snapshot: SearchSnapshot) -> dict[Role, list[Edge]]:
    """Return the edges of the solution or, before it is found, of the path to the current node."""
    timeline, current = snapshot.timeline, snapshot.current_node
    if snapshot.is_finished and snapshot.run.result.path:
        return {PATH: list(pairwise(snapshot.run.result.path))}
    if current is None:
        return {}
    states = [timeline.nodes[number].state for number in timeline.get_path(current)]
    return {CURRENT: list(pairwise(states[::-1] if timeline.is_backward(current) else states))}


def format_label_number(value: float) -> str:
    """Format with four significant digits, but never round the digits before the decimal point."""
    if value == inf:
        return "∞"
    return f"{value:.0f}" if 1e4 <= value < 1e12 else f"{value:.4g}"
