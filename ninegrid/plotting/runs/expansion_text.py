"""Sentences that describe an expansion: what happened to each child, and to the rest of OPEN."""

import numpy as np

from ninegrid.core.rounding import is_same_cost
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.node_text import (
    MAX_NAME_LENGTH,
    MOVE_LABELS,
    format_node_entry,
    format_node_name,
    format_short_number,
)
from ninegrid.solver.run import Run
from ninegrid.solver.timeline import ChildRecord
from ninegrid.utils.formatting import format_number, truncate_text
from ninegrid.utils.i18n import N_, _, join_sentences

DUPLICATE_MESSAGES = {  # by duplicate rule; "none" drops no child
    "all": N_("Duplicates: {nodes}."),
    "closed": N_("Duplicates, already in CLOSED: {nodes}."),
    "path": N_("Duplicates, already on this path: {nodes}."),
    "parent": N_("Duplicates, back to the parent: {nodes}."),
}
MAX_LISTED_NODE_COUNT = 8  # the neighbours of a cell


def format_node(run: Run, number: int) -> str:
    """Return a node's name, with its f value if that is known."""
    name, f = format_node_name(run, number), run.timeline.nodes[number].f
    return name if f is None else _("{node} (f = {f})", node=name, f=format_short_number(f))


def format_short_node(run: Run, number: int) -> str:
    """Return a node's number, or else its name with the f value that tells repeated states apart."""
    return format_node_entry(run, number) if run.problem.has_state_names else format_node_name(run, number)


def describe_expansion(snapshot: SearchSnapshot, number: int) -> str:
    run, restart = snapshot.run, describe_restart(snapshot)
    removed = np.flatnonzero(run.timeline.removed_at[: snapshot.node_count] == snapshot.step).tolist()
    removed = [] if run.is_recorded else sorted(set(removed) - {number, *snapshot.matched_nodes})
    skipped = find_skipped_nodes(snapshot, removed)
    pruned = [node for node in removed if node not in skipped]
    if run.is_expandable(number):
        sentences = [describe_children(snapshot, pruned)]
    elif snapshot.bound is not None and run.settings.count_moves:
        message = N_("{node} is at the depth bound, so it is not expanded.")
        sentences = [_(message, node=format_node_name(run, number))]
    else:
        sentences = [_("{node} is at max_depth, so it is not expanded.", node=format_node_name(run, number))]
    if skipped:
        message = N_("Skipped at the front of OPEN, because the state is in CLOSED: {nodes}.")
        sentences.append(_(message, nodes=format_list([format_short_node(run, node) for node in skipped])))
    if run.timeline.is_bidirectional and not snapshot.is_finished:
        sentences.append(describe_contact(snapshot, number))
    if run.goal_node is not None and run.goal_node in snapshot.new_nodes and snapshot.is_finished:
        sentences.append(_("{node} is the goal.", node=format_node_name(run, run.goal_node)))
    return join_sentences(*sentences, restart)


def find_skipped_nodes(snapshot: SearchSnapshot, removed: list[int]) -> list[int]:
    """Return the nodes of `removed` that left OPEN because their state had been closed."""
    if not removed or snapshot.run.settings.duplicates != "closed":
        return []
    closed_states = {node.state for node in snapshot.run.trace.closed[: snapshot.step]}
    return [node for node in removed if snapshot.timeline.nodes[node].state in closed_states]


def describe_children(snapshot: SearchSnapshot, pruned: list[int]) -> str:
    run = snapshot.run
    added = [child for child in snapshot.children if child.node is not None and child.node not in pruned]
    message = N_("Generated: {nodes}.") if run.is_recorded else N_("Added to OPEN: {nodes}.")
    sentences = [_(message, nodes=format_list([format_child(run, child) for child in added]))]
    if pruned and snapshot.bound is not None:
        names = format_list([format_node(run, node) for node in pruned])
        sentences.append(_("Pruned, because f exceeds the bound: {nodes}.", nodes=names))
    elif pruned:
        names = format_list([format_short_node(run, node) for node in pruned])
        sentences.append(_("Pruned from OPEN: {nodes}.", nodes=names))
    if duplicates := [format_child(run, child) for child in snapshot.duplicates]:
        rule = "all" if run.is_recorded else run.settings.duplicates
        sentences.append(_(DUPLICATE_MESSAGES[rule], nodes=format_list(duplicates)))
    return join_sentences(*sentences)


def describe_contact(snapshot: SearchSnapshot, number: int) -> str:
    """Describe the cheapest path that joins a child of node `number` to the opposite search, if any."""
    timeline = snapshot.timeline
    costs = {timeline.nodes[child].state: timeline.nodes[child].g for child in snapshot.new_nodes}
    is_opposite = timeline.tree_index[: snapshot.node_count] != timeline.tree_index[number]
    opposite = map(timeline.nodes.__getitem__, np.flatnonzero(is_opposite).tolist())
    if not (contacts := [node for node in opposite if node.state in costs]):
        return ""
    best = min(contacts, key=lambda node: node.g + costs[node.state])
    message = N_("Both searches have reached {state}, for a total cost of {cost}; a cheaper path may exist.")
    cost = format_short_number(best.g + costs[best.state])
    return _(message, state=format_state_name(snapshot.run, best.state), cost=cost)


def describe_restart(snapshot: SearchSnapshot) -> str:
    """Describe the iteration that starts after this step, if there is one."""
    run = snapshot.run
    if not (roots := [root.number for root in run.timeline.roots if root.entered_at == snapshot.step]):
        return ""
    names = format_list([format_node_name(run, root) for root in roots])
    if (bound := run.get_bound(roots[0])) is None:
        return _("The search restarts from {node}.", node=names)
    message = N_("OPEN is empty, so the search restarts from {node} with the bound {bound}.")
    return _(message, node=names, bound=format_short_number(bound))


def format_state_name(run: Run, state: object) -> str:
    return truncate_text(run.problem.format_state(state), MAX_NAME_LENGTH)


def format_child(run: Run, child: ChildRecord) -> str:
    """Name a child by its node, or a dropped child by its move or state, and add its match."""
    move = _(MOVE_LABELS.get(child.move, child.move)) if child.move else ""
    if child.node is None:
        name, notes = move or format_state_name(run, child.state), []
    else:
        name, notes = format_short_node(run, child.node), [move] if move else []
    if child.earlier_node is not None:
        notes += describe_match(run, child, child.earlier_node)
    return _("{name} ({notes})", name=name, notes=_(", ").join(notes)) if notes else name


def describe_match(run: Run, child: ChildRecord, earlier_node: int) -> list[str]:
    """Compare `child` with the earlier node of its state. A state's name already shows which that is."""
    old_g, is_named = run.timeline.nodes[earlier_node].g, run.problem.has_state_names
    fields = {"n": earlier_node, "g": format_number(child.g), "old": format_number(old_g)}
    if child.g >= old_g or is_same_cost(child.g, old_g):
        return [] if is_named else [_("same as #{n}", **fields)]
    if child.node is not None:
        message = N_("a shorter path: g = {g} < {old}") if is_named else N_("a shorter path to #{n}")
    elif is_named:
        message = N_("although g = {g} < {old}")
    else:
        message = N_("same as #{n}, although g = {g} < {old}")
    return [_(message, **fields)]


def format_list(names: list[str]) -> str:
    if len(names) > MAX_LISTED_NODE_COUNT + 1:
        names = [*names[:MAX_LISTED_NODE_COUNT], _("and {n:,} more", n=len(names) - MAX_LISTED_NODE_COUNT)]
    return _(", ").join(names) or _("none")
