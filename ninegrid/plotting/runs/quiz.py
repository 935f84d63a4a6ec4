"""The quiz on which node leaves OPEN next: its question, its choices and its feedback."""

from collections.abc import Sequence

from ninegrid.core.rounding import is_same_cost
from ninegrid.plotting.runs.excerpts import TableExcerpt
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.node_text import format_choice
from ninegrid.solver.run import Run
from ninegrid.solver.summary import TIE_DESCRIPTIONS
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import N_, _, join_sentences
from ninegrid.utils.palette import OPEN


def format_question(run: Run) -> str:
    if run.is_recorded:
        return _("Which node did this search select next? Its rule is unknown, so this is a guess.")
    if run.settings.kind == "iterative":
        message = N_("The newest children come first, whatever their f; {rule}.")
    elif run.settings.kind == "local":
        message = N_("The newest children come first, and among them the smallest f; {rule}.")
    else:
        message = N_("The smallest f in all of OPEN comes first; {rule}.")
    rule = _(message, rule=_(TIE_DESCRIPTIONS[run.settings.ties]))
    return join_sentences(_("Which node leaves OPEN next?"), rule)


def select_choices(snapshot: SearchSnapshot, max_count: int) -> list[int]:
    """Return OPEN in node order. If it exceeds `max_count`, keep its oldest, newest and front nodes."""
    by_age = snapshot.open_nodes.copy()
    by_age.sort()
    answer, end_count = snapshot.timeline.get_current(snapshot.step + 1), max(max_count // 4, 1)
    candidates = [answer, *by_age[:end_count], *by_age[-end_count:], *snapshot.open_nodes[:max_count]]
    return sorted(list(dict.fromkeys(map(int, candidates)))[:max_count])


def get_choice_excerpt(snapshot: SearchSnapshot, choices: Sequence[int]) -> TableExcerpt:
    title = _("OPEN: {n:,}, oldest first", n=len(snapshot.open_nodes))
    omitted_count = len(snapshot.open_nodes) - len(choices)
    footer = _("{n:,} nodes omitted; none is next", n=omitted_count) if omitted_count else ""
    return TableExcerpt(
        title, list(choices), snapshot.new_nodes, OPEN, footer, omitted_count, is_selectable=True
    )


def format_feedback(snapshot: SearchSnapshot, guess: int, choices: list[int]) -> str:
    """Say whether `guess` is the node that leaves OPEN after `snapshot`, and explain the answer."""
    run, timeline = snapshot.run, snapshot.timeline
    answer = timeline.get_current(snapshot.step + 1)
    name = format_choice(run, answer, choices)
    verdict = _("Correct.") if guess == answer else _("Incorrect: the next node is {node}.", node=name)
    if run.is_recorded:
        return verdict
    if guess != answer:
        return join_sentences(verdict, describe_priority(run, answer, guess))
    if len(snapshot.open_nodes) == 1:
        return join_sentences(verdict, _("{node} was the only node in OPEN.", node=name))
    # The explanation must hold against the second node in OPEN, and against the smallest visible f.
    second = int(snapshot.open_nodes[1])
    distractors = [node for node in choices if node != answer]
    smallest = min(distractors, key=lambda node: timeline.nodes[node].f, default=second)
    if timeline.are_comparable(answer, smallest):
        competitors = [second]
    else:
        competitors = [smallest, second] if timeline.are_comparable(answer, second) else [smallest]
    return join_sentences(
        verdict, *(describe_priority(run, answer, node) for node in dict.fromkeys(competitors))
    )


def describe_priority(run: Run, first: int, other: int) -> str:
    """Explain why node `first` leaves OPEN before node `other`."""
    node, other_node = run.timeline.nodes[first], run.timeline.nodes[other]
    fields = {
        "node": format_choice(run, first, [first, other]),
        "other": format_choice(run, other, [first, other]),
        "f": format_number(node.f),
        "other_f": format_number(other_node.f),
        "rule": _(TIE_DESCRIPTIONS[run.settings.ties]),
    }
    is_iterative = run.settings.kind == "iterative"
    if is_iterative and node.parent is other_node.parent:
        message = N_("{node} and {other} have the same parent, so they tie whatever their f, and {rule}.")
    elif is_iterative or not run.timeline.are_comparable(first, other):
        message = N_("The newest children come first, whatever their f: {node} is newer than {other}.")
    elif node.f == other_node.f or (run.settings.has_float_costs and is_same_cost(node.f, other_node.f)):
        message = N_("{node} and {other} both have f = {f}, and {rule}.")
    else:
        message = N_("{node} has f = {f}, which is less than the {other_f} of {other}.")
        if fields["f"] == fields["other_f"]:  # the values differ only beyond the displayed precision
            fields |= {"f": repr(node.f), "other_f": repr(other_node.f)}
    return _(message, **fields)
