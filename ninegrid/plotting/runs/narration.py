"""Sentences that describe a step of a run, or one phase of a step."""

from ninegrid.plotting.runs.expansion_text import (
    describe_expansion,
    format_list,
    format_node,
    format_state_name,
)
from ninegrid.plotting.snapshot import EXPAND, SELECT, START, TEST_GOAL, TEST_OPEN, SearchSnapshot
from ninegrid.plotting.tree.node_text import (
    format_node_name,
    format_short_number,
)
from ninegrid.solver.options import format_strategy_label
from ninegrid.solver.run import Run
from ninegrid.solver.summary import describe_outcome
from ninegrid.utils.i18n import N_, _, join_sentences

PHASE_LABELS = {
    START: N_("Put the start in OPEN"),
    TEST_OPEN: N_("If OPEN is empty, fail"),
    SELECT: N_("Move the best to CLOSED"),
    TEST_GOAL: N_("If it is the goal, succeed"),
    EXPAND: N_("Expand it, order OPEN"),
}
PHASE_LABELS_BY_KIND = {
    "recorded": {SELECT: N_("Move a node to CLOSED"), EXPAND: N_("Expand it")},
    "iterative": {SELECT: N_("Move the first to CLOSED"), EXPAND: N_("Expand it within the bound")},
    "bidirectional": {
        START: N_("Put start and goal in OPEN"),
        TEST_GOAL: N_("No goal test here"),
        EXPAND: N_("Expand it, test for a meeting"),
    },
}
MAX_LISTED_PATH_LENGTH = 12


def format_run_name(run: Run) -> str:
    weight = run.settings.weight
    name = run.strategy if run.is_recorded else format_strategy_label(run.strategy)
    return name if weight == 1 else f"{name} (weight={weight:g})"


def format_step_title(snapshot: SearchSnapshot) -> str:
    name, step_count = format_run_name(snapshot.run), snapshot.run.steps
    if snapshot.bound is not None:
        name = _("{strategy}, bound {bound}", strategy=name, bound=format_short_number(snapshot.bound))
    if snapshot.step > step_count:
        return _("{strategy}, after step {step:,}", strategy=name, step=step_count)
    return _("{strategy}, step {step:,} of {steps:,}", strategy=name, step=snapshot.step, steps=step_count)


def get_phase_labels(snapshot: SearchSnapshot) -> dict[int, str]:
    """Return the five lines of the loop. If the search fails with a non-empty OPEN, line 2 says why."""
    run = snapshot.run
    labels = PHASE_LABELS | PHASE_LABELS_BY_KIND.get(run.settings.kind, {})
    if run.settings.goal_test == "generated":
        labels |= {TEST_GOAL: N_("No goal test here"), EXPAND: N_("Expand it, test each child")}
    if snapshot.step > run.steps and run.outcome == "limit":
        labels[TEST_OPEN] = N_("Limit reached: stop")
    elif snapshot.step > run.steps and (run.is_recorded or run.outcome != "stuck"):
        labels[TEST_OPEN] = N_("Stop, with no solution")
    return {phase: _(label) for phase, label in labels.items()}


def describe_step(snapshot: SearchSnapshot) -> str:
    selection = describe_selection(snapshot) if snapshot.step else ""
    outcome = describe_ending(snapshot) if snapshot.is_finished else ""
    return join_sentences(selection, describe_action(snapshot), outcome)


def describe_phase(snapshot: SearchSnapshot) -> str:
    """Describe one phase. A failure is reported only at TEST_OPEN, where the loop detects it."""
    run = snapshot.run
    if snapshot.step > run.steps:
        return describe_outcome(run)
    is_solved = snapshot.is_finished and run.outcome == "solved"
    return join_sentences(describe_action(snapshot), describe_ending(snapshot) if is_solved else "")


def describe_ending(snapshot: SearchSnapshot) -> str:
    run = snapshot.run
    if not snapshot.meeting_nodes:
        return describe_outcome(run)
    state = format_state_name(run, run.timeline.nodes[snapshot.meeting_nodes[0]].state)
    meeting = _("The two searches meet at {state}, and no cheaper path can exist.", state=state)
    path = (
        run.problem.describe_path(run.result.path) if len(run.result.path) <= MAX_LISTED_PATH_LENGTH else ""
    )
    return join_sentences(meeting, describe_outcome(run), path)


def describe_selection(snapshot: SearchSnapshot) -> str:
    run, number = snapshot.run, snapshot.timeline.get_current(snapshot.step)
    if run.is_recorded:
        message = N_("The search selects {node}.")
    elif run.timeline.is_backward(number):
        message = N_("The backward search moves {node} from OPEN to CLOSED.")
    elif run.timeline.is_bidirectional:
        message = N_("The forward search moves {node} from OPEN to CLOSED.")
    else:
        message = N_("{node} moves from OPEN to CLOSED.")
    return _(message, node=format_node(run, number))


def describe_action(snapshot: SearchSnapshot) -> str:
    """Describe the snapshot's phase, without the outcome of the run."""
    run, number = snapshot.run, snapshot.current_node
    if snapshot.phase == START:
        roots = [format_node(run, root) for root in snapshot.new_nodes]
        if roots[1:]:
            return _("The root nodes {node} enter OPEN.", node=format_list(roots))
        return _("The start node, {node}, enters OPEN.", node=format_list(roots))
    if number is None:
        return _("OPEN is not empty, so the search continues.")
    if snapshot.phase == SELECT:
        return describe_selection(snapshot)
    if number == run.goal_node:
        message = N_("{node} is the goal.")
    elif snapshot.phase == EXPAND:
        return describe_expansion(snapshot, number)
    elif run.is_recorded or run.timeline.is_bidirectional:
        message = N_("The search continues by expanding {node}.")
    elif run.settings.goal_test == "generated":
        message = N_("{node} was tested when it was generated.")
    else:
        message = N_("{node} is not the goal.")
    return _(message, node=format_node_name(run, number))
