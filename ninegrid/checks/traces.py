"""Validate the order in which a student closed states and their values of f, and explain the first error."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from ninegrid.checks.bidirectional import BidirectionalValidator
from ninegrid.checks.rules import build_rules, iter_correct_variants
from ninegrid.checks.validator import TraceNode, TraceValidator, is_less
from ninegrid.checks.verdict import Verdict, make_captioned_boards
from ninegrid.core.strategies import Strategy
from ninegrid.problems.base import SearchProblem
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import N_, _, format_step_count, join_sentences

MAX_LISTED_NODES, MAX_DRAWN_NODES = 12, 4  # of OPEN, in a verdict
F_TOLERANCE = 0.051  # f may be rounded to one decimal place
OUTCOME_MESSAGES = {
    "solved": N_("The search ends after {steps}, at the goal."),
    "limit": N_("The search ends after {steps}, at a node limit."),
    "stuck": N_("The search ends after {steps}, with OPEN empty."),
}
MEETING_MESSAGE = N_("The search ends after {steps}, when no unknown path can cost less than the best one.")

type Entries[S] = Sequence[tuple[S, float | None]]  # each closed state, with its f if the trace gives one


class TraceResult[S: Hashable](NamedTuple):
    verdict: Verdict
    is_order_right: bool  # the states form a complete legal trace, whatever their values of f
    wrong_f_steps: list[int]
    iterations: list[TraceValidator[S]]  # after the legal steps; only an iterative search has several

    @property
    def validator(self) -> TraceValidator[S]:
        return self.iterations[-1]

    @property
    def closed(self) -> list[TraceNode[S]]:
        """The nodes of the legal steps, in all iterations."""
        return [node for iteration in self.iterations for node in iteration.closed]


def rank_result[S: Hashable](result: TraceResult[S]) -> tuple[float, int, int]:
    """Prefer the reading of an answer whose first error is latest."""
    return result.verdict.step or inf, len(result.closed), -len(result.wrong_f_steps)


def validate_trace[S: Hashable](
    problem: SearchProblem[S], settings: Strategy, entries: Entries[S], any_variant: bool = False
) -> TraceResult[S]:
    """Validate a trace under the rules of `settings`, or under the correct variant that fits it best."""
    if settings.kind == "bidirectional":
        return validate_entries(BidirectionalValidator(problem, build_rules(settings)), entries)
    results = []
    for rules in iter_correct_variants(problem, settings) if any_variant else [build_rules(settings)]:
        results.append(validate_entries(TraceValidator(problem, rules), entries))
        if results[-1].verdict.ok:
            break
    return max(results, key=rank_result)


def validate_entries[S: Hashable](validator: TraceValidator[S], entries: Entries[S]) -> TraceResult[S]:
    states, f_values = [state for state, _f in entries], [f for _state, f in entries]
    iterations, earlier_count = [validator], 0  # the number of steps before the last iteration
    validator.follow(states, f_values=f_values)
    while next_iteration := validator.create_next_iteration():
        earlier_count += len(validator.closed)
        iterations.append(validator := next_iteration)
        validator.follow(states[earlier_count:], f_values=f_values[earlier_count:])
    verdict = make_order_verdict(validator, states, earlier_count)
    is_order_right, number = verdict.ok, len(iterations)
    steps = [(number, node) for number, iteration in enumerate(iterations, 1) for node in iteration.closed]
    wrong_values = {
        step: f
        for step, ((_number, node), (_state, f)) in enumerate(zip(steps, entries), 1)
        if f is not None and abs(f - node.f) > min(F_TOLERANCE, abs(node.f) / 2)
    }
    if wrong_values:  # it belongs to a legal step, so it precedes any error in the order
        step = min(wrong_values)
        number, node = steps[step - 1]
        message = _(
            "Step {step} closes a right state, but {state} has f = {f}, not {given}.",
            step=step,
            state=validator.problem.format_state(node.state),
            f=format_number(node.f),
            given=format_number(wrong_values[step]),
        )
        verdict = Verdict("wrong", message, step)
    if validator.rules.is_iterative:
        template = N_("That is in iteration {number}, whose bound is {bound}.")
        remark = _(template, number=number, bound=format_number(iterations[number - 1].bound))
        verdict = replace(verdict, message=join_sentences(verdict.message, remark))
    return TraceResult(verdict, is_order_right, list(wrong_values), iterations)


def make_order_verdict[S: Hashable](
    validator: TraceValidator[S], states: list[S], earlier_count: int
) -> Verdict:
    problem, outcome = validator.problem, validator.outcome
    step_count = earlier_count + len(validator.closed)
    remaining, step = states[step_count:], step_count + 1
    if outcome is None:
        return make_open_verdict(validator, remaining[:1], earlier_count)
    if outcome == "solved" and validator.rules.tests_goal_on_generation and len(remaining) == 1:
        remaining = [] if problem.is_goal(remaining[0]) else remaining  # the goal may be listed last
    has_met = outcome == "solved" and isinstance(validator, BidirectionalValidator)
    ending = _(MEETING_MESSAGE if has_met else OUTCOME_MESSAGES[outcome], steps=format_step_count(step_count))
    if remaining:
        return Verdict("wrong", join_sentences(_("Step {step} is one too many.", step=step), ending), step)
    return Verdict("right", join_sentences(_("Right: every step is legal."), ending))


def make_open_verdict[S: Hashable](
    validator: TraceValidator[S], illegal_states: list[S], earlier_count: int
) -> Verdict:
    """Report the illegal step, or the missing step if there is none, with the contents of OPEN."""
    problem, step = validator.problem, earlier_count + len(validator.closed) + 1
    if illegal_states:
        status, fault = "wrong", describe_illegal_step(validator, illegal_states[0], earlier_count)
    else:
        status, fault = "unfinished", _("The trace is unfinished: step {step} is missing.", step=step)
    open_nodes = sorted(
        validator.list_open_nodes(), key=lambda node: (node.group, node.sort_key, node.tie_key)
    )
    legal_states = list(dict.fromkeys(node.state for node in validator.list_legal_nodes()))[:MAX_DRAWN_NODES]
    texts = [format_node(problem, node) for node in open_nodes[:MAX_LISTED_NODES]]
    if len(open_nodes) > MAX_LISTED_NODES:
        texts.append(_("and {n:,} more", n=len(open_nodes) - MAX_LISTED_NODES))
    explanation = _(
        "Expected {states}. OPEN holds {nodes}.",
        states=_(" or ").join(map(problem.format_state, legal_states)),
        nodes=_(", ").join(texts),
    )
    boards = make_captioned_boards(problem, list_captioned_states(step, illegal_states, legal_states))
    return Verdict(status, join_sentences(fault, explanation), step, boards=boards)


def describe_illegal_step[S: Hashable](validator: TraceValidator[S], state: S, earlier_count: int = 0) -> str:
    """Explain why the next step cannot close `state`. Earlier iterations took `earlier_count` steps."""
    problem, step = validator.problem, earlier_count + len(validator.closed) + 1
    nodes, best_node = validator.find_open_nodes(state), validator.find_best_node()
    if nodes and best_node:
        node = min(nodes, key=lambda node: (node.group, node.sort_key))
        if node.group != best_node.group:
            template = N_(
                "Step {step} is wrong: it selects {node}, but the newer child {best} precedes it in OPEN."
            )
        elif is_less(best_node.sort_key, node.sort_key):
            template = N_("Step {step} is wrong: it selects {node}, but {best} has a lower f.")
        else:
            template = N_(
                "Step {step} is wrong: it selects {node}, but {best} is tied and comes first alphabetically."
            )
        return _(template, step=step, node=format_node(problem, node), best=format_node(problem, best_node))
    closed_states, text = [node.state for node in validator.closed], problem.format_state(state)
    if state in closed_states:
        template = N_("Step {step} is wrong: {state} has been in CLOSED since step {earlier_step}.")
        return _(template, step=step, state=text, earlier_step=earlier_count + closed_states.index(state) + 1)
    if validator.rules.is_iterative and state in validator.best_g:
        return _(
            "Step {step} is wrong: {state} was pruned, because it exceeds the bound.", step=step, state=text
        )
    return _("Step {step} is wrong: {state} is not in OPEN.", step=step, state=text)


def format_node[S: Hashable](problem: SearchProblem[S], node: TraceNode[S]) -> str:
    return f"{problem.format_state(node.state)} (g = {format_number(node.g)}, f = {format_number(node.f)})"


def list_captioned_states[S](step: int, selected: Sequence[S], expected: Sequence[S]) -> list[tuple[str, S]]:
    pairs = [(_("Selected at step {step}", step=step), state) for state in selected]
    return pairs + [(_("Expected"), state) for state in expected]
