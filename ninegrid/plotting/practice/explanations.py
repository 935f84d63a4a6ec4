"""Why a node is selected, why a child is kept or dropped, and what else changes OPEN in a step."""

from collections import Counter

from ninegrid.core.trace import Node
from ninegrid.plotting.practice.model import format_value
from ninegrid.solver.run import Run
from ninegrid.solver.summary import TIE_DESCRIPTIONS
from ninegrid.solver.timeline import ChildRecord
from ninegrid.utils.i18n import N_, _, join_sentences

DROP_REASONS = {
    "all": N_("{child} is a duplicate: its state was already reached as {earlier}."),
    "closed": N_("{child} is a duplicate: its state is in CLOSED, as {earlier}."),
    "path": N_("{child} is a duplicate: its state is on its own path, as {earlier}."),
    "parent": N_("{child} is a duplicate: it returns to the parent, {earlier}."),
}
KEEP_REASONS = {  # for a state that was already reached
    "all": N_("{child} is kept: its state was already reached, but this path is cheaper."),
    "closed": N_("{child} is kept: its state was already reached, but it is not in CLOSED."),
    "path": N_("{child} is kept: its state was already reached, but not on this path."),
    "parent": N_("{child} is kept: its state was already reached, but it is not the parent."),
    "none": N_("{child} is kept: tree search drops no child."),
}
REMOVAL_REASONS = {  # by the kind of frontier
    "beam": N_("Pruned, because the beam is full: {nodes}."),
    "hill": N_("Pruned, because only the best child is kept, and only if its h is lower: {nodes}."),
    "iterative": N_("Pruned, because f exceeds the bound: {nodes}."),
}


class Explainer:
    """Explains the step that follows `step`. The explanation of a decision comes with its type of error."""

    def __init__(self, run: Run, step: int) -> None:
        self.run, self.settings, self.timeline = run, run.settings, run.timeline
        self.step = step
        start = self.timeline.get_iteration_start(step + 1)
        first = min(root.number for root in self.timeline.roots if root.entered_at == start)
        self.nodes = self.timeline.nodes[first : self.timeline.count_nodes(step)]  # of this iteration
        self.name_counts = Counter(map(run.problem.format_node, self.nodes))

    def format_name(self, node: Node) -> str:
        """Add the node's number if its name alone is ambiguous."""
        name = self.run.problem.format_node(node)
        return f"{name} #{node.number}" if self.name_counts[name] > 1 else name

    def describe_selection_error(
        self, expected: Node, guess: Node, open_nodes: list[Node]
    ) -> tuple[str, str]:
        """Explain why `expected` leaves OPEN before `guess`."""
        f, guess_f = format_value(expected.f), format_value(guess.f)
        if f == guess_f and expected.f != guess.f:
            f, guess_f = repr(expected.f), repr(guess.f)
        fields = {"node": self.format_name(expected), "guess": self.format_name(guess), "f": f}
        is_depth_first = self.settings.kind in ("local", "iterative")
        if is_depth_first and expected.parent is not guess.parent:
            message = N_("{node} is next. The newest children come first, whatever the f of older nodes.")
            return _(message, **fields), "selection"
        rule = _(TIE_DESCRIPTIONS[self.settings.ties])
        if expected.f == guess.f:
            message = N_(
                "{guess} ties with {node} at f = {f}, so another tie-breaking rule could select it. "
                "Here {rule}, so {node} is next."
            )
            return _(message, rule=rule, **fields), "tie"
        if self.settings.kind == "iterative":
            message = N_("{node} is next. f only prunes here, and siblings are ordered as ties: {rule}.")
            return _(message, rule=rule, **fields), "selection"
        text = _(
            "{node} is next: its f = {f} is less than the {other_f} of {guess}.", other_f=guess_f, **fields
        )
        return join_sentences(text, self.diagnose_selection(expected, guess, open_nodes)), "selection"

    def diagnose_selection(self, expected: Node, guess: Node, open_nodes: list[Node]) -> str:
        if self.run.problem.is_goal(guess.state) and not self.timeline.is_bidirectional:
            return _("A goal in OPEN has no priority over other nodes.")
        if guess.h < expected.h and guess.h == min(node.h for node in open_nodes):
            return _("You selected the smallest h, as greedy search does.")
        if guess.g < expected.g and guess.g == min(node.g for node in open_nodes):
            return _("You selected the smallest g, as uniform-cost search does.")
        if self.timeline.entered_at[guess.number] == self.step > self.timeline.entered_at[expected.number]:
            return _("Compare all of OPEN, not only the newest children.")
        return ""

    def describe_selected_node(self, node: Node) -> str:
        """Give the result of the goal test, and the reason if the node has no children."""
        name = self.format_name(node)
        if node.number == self.run.goal_node:
            return _("{node} moves to CLOSED. It passes the goal test, so the search ends.", node=name)
        if not self.run.is_expandable(node.number):
            return _("{node} moves to CLOSED. It is at the depth limit, so it is not expanded.", node=name)
        if not any(self.timeline.iter_children(self.step + 1)):
            return _("{node} moves to CLOSED. It has no children.", node=name)
        return _("{node} moves to CLOSED and is expanded.", node=name)

    def describe_continuation(self, expected: Node, open_nodes: list[Node]) -> str:
        name = self.format_name(expected)
        if self.timeline.is_bidirectional:
            return _("A cheaper path may still exist, so the search continues with {node}.", node=name)
        if any(self.run.problem.is_goal(node.state) for node in open_nodes):
            message = N_("A node is tested when it leaves OPEN, not when it is generated. {node} is next.")
            return _(message, node=name)
        return _("No goal has been found and OPEN is not empty. {node} is next.", node=name)

    def describe_child(self, child: ChildRecord, name: str, parent: Node) -> tuple[str, str]:
        """Explain why a child is kept or dropped, without revealing the values of one that is kept."""
        rule = self.settings.duplicates
        if child.node is None and child.earlier_node is not None:
            earlier = self.timeline.nodes[child.earlier_node]
            text = _(DROP_REASONS[rule], child=name, earlier=f"#{earlier.number}")
            if rule == "all" and self.settings.reopen:
                message = N_("Its g = {g} is not less than the earlier {earlier_g}.")
                text = join_sentences(
                    text, _(message, g=format_value(child.g), earlier_g=format_value(earlier.g))
                )
            elif rule == "all" and child.g < earlier.g:
                text = join_sentences(text, _("This strategy drops it even though the new path is cheaper."))
            return text, "duplicate_kept"
        tree_index = self.timeline.tree_index
        if any(
            node.state == child.state and tree_index[node.number] == tree_index[parent.number]
            for node in self.nodes
        ):
            return _(KEEP_REASONS[rule], child=name), "cheaper_path" if rule == "all" else "child_dropped"
        return _("{child} is kept: its state is new.", child=name), "child_dropped"

    def describe_changes(self) -> str:
        """Report the nodes that left OPEN in the latest step without being closed, and a new iteration."""
        timeline, step = self.timeline, self.step
        if step and timeline.get_iteration_start(step + 1) == step:
            bound = self.run.get_bound(timeline.get_current(step + 1)) or 0
            return _(
                "OPEN is empty, so a new iteration starts with bound {bound}.", bound=format_value(bound)
            )
        names_by_reason: dict[str, list[str]] = {}
        for node in self.nodes:
            if node.removed_at == step != timeline.closed_at[node.number]:
                names_by_reason.setdefault(self.get_removal_reason(node), []).append(self.format_name(node))
        return join_sentences(
            *(_(reason, nodes=_(", ").join(names)) for reason, names in names_by_reason.items())
        )

    def get_removal_reason(self, node: Node) -> str:
        same_state = [other for other in self.nodes if other.state == node.state]
        is_closed = any(self.timeline.closed_at[other.number] <= self.step for other in same_state)
        if self.settings.duplicates == "closed" and is_closed:
            return N_("Skipped, because the state is already in CLOSED: {nodes}.")
        if self.settings.duplicates == "all" and node is not same_state[-1]:
            return N_("Replaced by a cheaper path: {nodes}.")
        return REMOVAL_REASONS[self.settings.kind]
