"""The rules that define a search for the validator, and the correct variants of each strategy."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import singledispatch
from math import inf
from typing import NamedTuple

from ninegrid.core.strategies import STRATEGIES, EvaluationFunction, Strategy
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.moves import MAX_TABULATED_CELLS
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.solver.preparation import wrap_evaluation_function
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import validate_choice
lazy from ninegrid.analysis.heuristic_audit import run_audit


class DuplicateRule(Enum):
    """What a search does with a child whose state has been generated before."""

    DROP_SEEN = auto()  # drop the child, whether the state is in OPEN or in CLOSED
    REPLACE_IF_CHEAPER = auto()  # drop it unless its g is lower; then it replaces the old node
    ADD_IF_CHEAPER = auto()  # as in AIMA: the old node stays in OPEN, and may be expanded to no effect
    SKIP_CLOSED = auto()  # add it, and skip it on removal from OPEN if its state is in CLOSED by then
    SKIP_CLOSED_UNLESS_CHEAPER = auto()
    DROP_IF_CLOSED = auto()  # add it unless its state is in CLOSED, and expand every node removed
    DROP_IF_OPEN = auto()
    DROP_IF_ON_PATH = auto()
    DROP_IF_GRANDPARENT = auto()
    KEEP_ALL = auto()


# The rule for each value of the option `duplicates`.
DUPLICATE_RULES = {
    "all": DuplicateRule.DROP_SEEN,
    "closed": DuplicateRule.SKIP_CLOSED,
    "path": DuplicateRule.DROP_IF_ON_PATH,
    "parent": DuplicateRule.DROP_IF_GRANDPARENT,
    "none": DuplicateRule.KEEP_ALL,
}
REOPENING_RULES = (
    DuplicateRule.REPLACE_IF_CHEAPER,
    DuplicateRule.ADD_IF_CHEAPER,
    DuplicateRule.SKIP_CLOSED_UNLESS_CHEAPER,
)


class TableSizes(NamedTuple):
    """Node counts, or limits on them."""

    closed: float = inf
    open: float = inf
    generated: float = inf

    def is_at_limit(self, limits: TableSizes, tolerance: int = 0) -> bool:
        return any(size + tolerance >= limit for size, limit in zip(self, limits))


@dataclass(frozen=True)
class SearchRules:
    """Everything that determines a trace, except the problem and the choices that are left free."""

    is_local: bool  # the children of the latest step precede all older nodes
    f: EvaluationFunction
    duplicates: DuplicateRule
    count_moves: bool
    tests_goal_on_generation: bool
    limits: TableSizes
    max_depth: int | None
    omits_depth_limit_steps: bool = False  # a node at max_depth has no children, and takes no step
    ignores_rounding: bool = True  # a path that is cheaper only by rounding counts as a duplicate
    is_alphabetical: bool = False  # the least state wins a tie; otherwise any tied node may
    is_iterative: bool = False  # f does not order the children; it prunes those that exceed a bound
    has_pruned_steps: bool = False  # a pruned node takes a step, in which it has no children


def validate_traceable_strategy(name: object) -> str:
    """Return the name of a strategy whose steps the validator can follow, or raise ValueError."""
    names = [name for name, strategy in STRATEGIES.items() if strategy.kind in ("local", "global")]
    if isinstance(name, str) and name in STRATEGIES and name not in names:
        message = _(
            "The strategy {name!r} is not supported here. Choose from: {names}.",
            name=name,
            names=", ".join(names),
        )
        raise ValueError(message)
    return validate_choice("strategy", name, names)


def build_rules(settings: Strategy) -> SearchRules:
    """Return the rules that `search` itself follows with these settings."""
    duplicates = DUPLICATE_RULES[settings.duplicates]
    if duplicates is DuplicateRule.DROP_SEEN and settings.reopen:
        duplicates = DuplicateRule.REPLACE_IF_CHEAPER
    return SearchRules(
        is_local=settings.kind in ("local", "iterative"),
        f=wrap_evaluation_function(settings).create_evaluation_function(),
        duplicates=duplicates,
        count_moves=settings.count_moves,
        tests_goal_on_generation=settings.goal_test == "generated",
        limits=TableSizes(settings.max_closed or inf, settings.max_open or inf, settings.budget or inf),
        max_depth=settings.max_depth,
        is_alphabetical=settings.ties == "alphabetical",
        is_iterative=settings.kind == "iterative",
    )


def iter_correct_variants(problem: SearchProblem, settings: Strategy) -> Iterator[SearchRules]:
    """Yield the rules of each correct implementation of a strategy, those of `search` first."""
    rules = build_rules(settings)
    yield from list_depth_limit_variants(rules)
    if rules.is_iterative and not rules.count_moves:
        yield replace(rules, has_pruned_steps=True)  # Korf's IDA* tests the bound on visiting a node
    for duplicates in iter_alternative_duplicate_rules(problem, settings, rules):
        yield from list_depth_limit_variants(replace(rules, duplicates=duplicates))
    if settings.has_float_costs and rules.duplicates is DuplicateRule.REPLACE_IF_CHEAPER:
        for duplicates in REOPENING_RULES:  # as the textbooks write them, with a plain <
            yield replace(rules, duplicates=duplicates, ignores_rounding=False)


def list_depth_limit_variants(rules: SearchRules) -> list[SearchRules]:
    return [rules] if rules.max_depth is None else [rules, replace(rules, omits_depth_limit_steps=True)]


def iter_alternative_duplicate_rules(
    problem: SearchProblem, settings: Strategy, rules: SearchRules
) -> Iterator[DuplicateRule]:
    if rules.duplicates is DuplicateRule.REPLACE_IF_CHEAPER:
        yield DuplicateRule.ADD_IF_CHEAPER
        yield DuplicateRule.SKIP_CLOSED_UNLESS_CHEAPER
        if rules.is_local and rules.max_depth is not None:
            yield DuplicateRule.DROP_IF_ON_PATH  # the textbooks' depth-limited search
        if not rules.is_local and not needs_reopening(problem, settings):
            yield DuplicateRule.SKIP_CLOSED
    elif rules.duplicates is DuplicateRule.DROP_SEEN:
        if rules.is_local and settings.f == "g":
            yield DuplicateRule.SKIP_CLOSED  # depth-first search may mark a state on insertion or removal
        if not rules.is_local and settings.f == "h":
            yield DuplicateRule.REPLACE_IF_CHEAPER  # AIMA's greedy search keeps a cheaper path
            yield DuplicateRule.ADD_IF_CHEAPER


def needs_reopening(problem: SearchProblem, settings: Strategy) -> bool:
    """Return whether the strategy has an optimality guarantee that reopening must preserve."""
    return settings.f == "g+h" and settings.weight <= 1 and can_be_admissible(problem, settings)


@singledispatch
def can_be_admissible(problem: SearchProblem, settings: Strategy) -> bool:
    """Return False only if h is known to overestimate."""
    return True


@can_be_admissible.register
def can_be_admissible_on_puzzle(problem: Puzzle, settings: Strategy) -> bool:
    goal = problem.goal_board
    return len(goal) > MAX_TABULATED_CELLS or run_audit(settings.h or problem.h_option, goal).admissible
