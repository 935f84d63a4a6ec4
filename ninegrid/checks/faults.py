"""The first fault in one attempt at a search."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import pairwise, starmap, takewhile
from reprlib import repr as abbreviate

from ninegrid.checks.attempts import Attempt
from ninegrid.checks.rules import SearchRules, TableSizes
from ninegrid.checks.traces import describe_illegal_step, format_node
from ninegrid.checks.validator import TraceNode, TraceValidator, is_less
from ninegrid.execution.monitor import LimitMonitor
from ninegrid.solver.recorder import find_path_error
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import N_, _, format_step_count, join_sentences

WRITE_THE_LOOP = N_("Write the loop yourself, and get each node's children from problem.children(state).")
MAX_LISTED_NODES = 4
LONG_SEARCH_STEP_COUNT = 310  # beyond this, recursion or a stored path for each node may run out of space


class FaultKind(Enum):
    ILLEGAL_STEP = auto()
    EARLY_GOAL = auto()  # the path was returned directly after its goal was generated
    MISSED_GOAL = auto()  # the goal left OPEN, and the search continued
    LATE_GOAL = auto()  # with goal_test="generated"
    NO_PATH = auto()
    NO_PATH_AT_GOAL = auto()
    ERROR_AT_GOAL = auto()
    ERROR_AT_EMPTY_OPEN = auto()
    WRONG_PARENT = auto()
    OTHER = auto()


@dataclass
class Fault:
    step: int
    observation: str
    kind: FaultKind = FaultKind.OTHER
    selected_states: Sequence[Hashable] = ()
    expected_states: Sequence[Hashable] = ()


def find_fault(attempt: Attempt, enforces_limits: bool) -> Fault | None:
    """Return None if a correct variant allows the attempt, else the fault that occurs latest."""

    def validate_attempt(rules: SearchRules) -> Fault | None:
        finder = LimitMonitor().run(partial(FaultFinder, attempt, rules, enforces_limits))
        return LimitMonitor(lambda: finder.step).run(finder.find_fault)  # h and f may be user code

    faults = []
    for fault in map(validate_attempt, attempt.case.variants):
        if fault is None:
            return None
        faults.append(fault)
    return max(faults, key=lambda fault: (not fault.expected_states, fault.step))


class FaultFinder:
    """Validates the steps of an attempt under one set of rules, then its result.

    The attempt may stop at the limits in `rules`, and must do so if `enforces_limits` is true.
    """

    def __init__(self, attempt: Attempt, rules: SearchRules, enforces_limits: bool) -> None:
        self.attempt, self.rules, self.enforces_limits = attempt, rules, enforces_limits
        self.problem, self.settings = attempt.case.problem, attempt.case.settings
        self.validator = TraceValidator(self.problem, replace(rules, limits=TableSizes()))

    @property
    def step(self) -> int:
        """The first step that is not known to be legal."""
        return len(self.validator.closed) + 1

    def find_fault(self) -> Fault | None:
        attempt = self.attempt
        if attempt.is_delegated:
            observation = _("The function calls ninegrid's own search.")
            return Fault(1, join_sentences(observation, _(WRITE_THE_LOOP)))
        return self.find_step_fault() or (None if attempt.is_truncated else self.find_result_fault())

    def find_step_fault(self) -> Fault | None:
        # A search may request the goal's children before testing it, so the goal may be among the steps.
        states = list(takewhile(lambda state: not self.problem.is_goal(state), self.attempt.states))
        self.validator.follow(states, self.attempt.source_steps)
        step_count = len(self.validator.closed)
        if self.validator.outcome == "solved" and step_count < len(states):
            observation = _("Step {step} generates the goal, but the search continues.", step=step_count)
            return Fault(self.step, observation, FaultKind.LATE_GOAL)
        limit_step = self.find_limit_step(tolerance=0) if self.enforces_limits else None
        if limit_step is not None and step_count > limit_step + 1:
            steps = format_step_count(limit_step)
            observation = _("A node limit is reached after {steps}, but the search continues.", steps=steps)
            return Fault(limit_step + 1, observation)
        remaining = self.attempt.states[step_count:]
        if remaining and not self.list_next_goal_nodes(remaining[0]):
            return self.make_illegal_step_fault(remaining[0])
        if len(remaining) > 1:
            observation = _(
                "Step {step} removes the goal from OPEN, but the search continues.", step=self.step
            )
            return Fault(self.step, observation, FaultKind.MISSED_GOAL)
        return None

    def find_result_fault(self) -> Fault | None:
        attempt = self.attempt
        if attempt.error:
            if self.is_goal_next():
                kind = FaultKind.ERROR_AT_GOAL
            elif attempt.exceeded_space and self.step > LONG_SEARCH_STEP_COUNT:
                return None
            else:
                kind = FaultKind.OTHER if self.validator.find_best_node() else FaultKind.ERROR_AT_EMPTY_OPEN
            return Fault(max(len(attempt.states), 1), attempt.error, kind)
        if attempt.path is None:
            observation = _(
                "The function returned {answer}. Return a list of the states from start to goal, or None.",
                answer=abbreviate(attempt.answer),
            )
            return Fault(self.step, observation)
        return self.find_path_fault(attempt.path) if attempt.path else self.find_missing_path_fault()

    def find_missing_path_fault(self) -> Fault | None:
        best_node = self.validator.find_best_node()
        used_parity = self.problem.is_unsolvable() and not self.attempt.states
        if not best_node or used_parity or self.find_limit_step(tolerance=1) is not None:
            return None
        if self.problem.is_goal(self.problem.start):
            return Fault(
                1, _("The start is the goal, so the path is [start], but the function returned no path.")
            )
        nodes = sorted(self.validator.list_open_nodes(), key=lambda node: (node.group, node.f))
        texts = [format_node(self.problem, node) for node in nodes[:MAX_LISTED_NODES]]
        if len(nodes) > MAX_LISTED_NODES:
            texts.append(_("and {n:,} more", n=len(nodes) - MAX_LISTED_NODES))
        observation = _(
            "The function returned no path after {steps}, although OPEN should still hold {nodes}.",
            steps=format_step_count(len(self.validator.closed)),
            nodes=_(", ").join(texts),
        )
        kind = FaultKind.NO_PATH_AT_GOAL if self.is_goal_next() else FaultKind.NO_PATH
        return Fault(self.step, observation, kind, expected_states=[best_node.state])

    def find_path_fault(self, path: list[Hashable]) -> Fault | None:
        validator = self.validator
        if len(path) > 1 and not self.attempt.states:
            observation = _("The function never called problem.children, so there is no step to check.")
            return Fault(1, join_sentences(observation, _(WRITE_THE_LOOP)))
        if observation := find_path_error(self.problem, path):
            return Fault(self.step, observation)
        if not all(state in validator.closed_g for state in path[:-1]):
            observation = _("The path passes through states that were never expanded.")
            return Fault(self.step, join_sentences(observation, _(WRITE_THE_LOOP)))
        if not validator.goal_nodes:
            return Fault(self.step, _("The path is longer than max_depth allows."))
        if goal_nodes := self.list_next_goal_nodes(path[-1]):
            return self.find_parent_fault(path, max(goal_nodes, key=lambda node: node.g))
        fault = self.make_illegal_step_fault(path[-1])
        if any(node.source_step == len(validator.closed) for node in validator.goal_nodes):
            fault.kind = FaultKind.EARLY_GOAL
        return fault

    def find_parent_fault(self, path: list[Hashable], goal_node: TraceNode[Hashable]) -> Fault | None:
        """Compare the returned path with the one by which the search reached the goal."""
        if self.rules.is_local and self.settings.duplicates == "closed":
            expected = list(goal_node.iter_path_states())[::-1]
            if path != expected:
                observation = _(
                    "The steps lead to the goal by another path. {path}",
                    path=self.problem.describe_path(expected),
                )
                return Fault(self.step, observation, FaultKind.WRONG_PARENT)
        elif not self.rules.is_local and self.settings.f != "h":
            cost = (
                len(path) - 1 if self.rules.count_moves else sum(starmap(self.problem.cost, pairwise(path)))
            )
            if is_less(goal_node.g, cost):
                observation = _(
                    "The returned path has g = {cost}, but the search had found one with g = {best_cost}.",
                    cost=format_number(cost),
                    best_cost=format_number(goal_node.g),
                )
                return Fault(self.step, observation, FaultKind.WRONG_PARENT)
        return None

    def make_illegal_step_fault(self, state: Hashable) -> Fault:
        best_node, observation = self.validator.find_best_node(), describe_illegal_step(self.validator, state)
        expected_states = [best_node.state] if best_node else []
        return Fault(self.step, observation, FaultKind.ILLEGAL_STEP, [state], expected_states)

    def find_limit_step(self, tolerance: int) -> int | None:
        """Return the first step that reaches a limit. Programs count nodes in slightly different ways."""
        steps = enumerate(self.validator.sizes)
        return next((step for step, sizes in steps if sizes.is_at_limit(self.rules.limits, tolerance)), None)

    def list_next_goal_nodes(self, state: Hashable) -> list[TraceNode[Hashable]]:
        """Return the goal nodes with this state at which the search may end now."""
        validator = self.validator
        nodes = [node for node in validator.goal_nodes if node.state == state]
        return nodes if validator.outcome == "solved" else list(filter(validator.is_legal, nodes))

    def is_goal_next(self) -> bool:
        return any(self.list_next_goal_nodes(node.state) for node in self.validator.goal_nodes)
