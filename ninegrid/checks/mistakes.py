"""Common mistakes in a search, each as the rules that a search with that mistake follows."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ninegrid.checks.rules import DUPLICATE_RULES, DuplicateRule, SearchRules
from ninegrid.checks.validator import TraceNode, TraceValidator, is_less
from ninegrid.core.strategies import EVALUATION_FUNCTIONS, Strategy
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.board import Board, parse_goal
from ninegrid.problems.puzzle.heuristics import Heuristic, build_heuristic
from ninegrid.utils.i18n import N_, _

CHEAPER_PATH_DROPPED = N_(
    "a shorter path is dropped. When a child's state has been generated before, compare the two values "
    "of g: if the new one is lower, the child replaces the old node, whether in OPEN or in CLOSED."
)
DUPLICATE_TEST_CAUSES = {
    DuplicateRule.KEEP_ALL: N_(
        "there is no duplicate test, or it lets states in CLOSED enter OPEN again. "
        "Record each generated state, and drop a child whose state is already recorded."
    ),
    DuplicateRule.DROP_IF_CLOSED: N_(
        "the duplicate test covers CLOSED but not OPEN, "
        "so a state can enter OPEN twice and be expanded twice."
    ),
    DuplicateRule.DROP_IF_OPEN: N_(
        "the duplicate test covers OPEN but not CLOSED, so expanded states enter OPEN again."
    ),
    DuplicateRule.DROP_IF_GRANDPARENT: N_(
        "the duplicate test drops only the move back to the parent. Test a child against every generated "
        'state. If your course uses this rule, check with duplicates="parent".'
    ),
    DuplicateRule.DROP_IF_ON_PATH: N_(
        "the duplicate test covers only the node's own path. Test a child against every generated state."
    ),
}


class Mistake(NamedTuple):
    cause: str
    rules: SearchRules
    h: Heuristic | None = None  # replaces the problem's
    shares_values: bool = False  # g and f are stored by state, so a new node overwrites those of its copies
    drop_test: Callable[[float, float], bool] | None = None  # of a duplicate, from the best g and its own


class MistakeValidator[S: Hashable](TraceValidator[S]):
    def __init__(self, problem: SearchProblem[S], mistake: Mistake) -> None:
        self.mistake = mistake
        super().__init__(problem, mistake.rules)

    def add_node(self, state: S, parent: TraceNode[S] | None, g: float) -> TraceNode[S]:
        if not self.mistake.shares_values:
            return super().add_node(state, parent, g)
        copies = self.find_open_nodes(state)
        for node in copies:
            del self.open[node]
        nodes = [TraceValidator.add_node(self, state, parent, g) for _index in range(len(copies) + 1)]
        for node in nodes:
            node.is_optional = False
        return nodes[-1]

    def should_drop(self, state: S, parent: TraceNode[S], g: float) -> bool:
        if self.mistake.drop_test:
            return state in self.best_g and self.mistake.drop_test(self.best_g[state], g)
        return super().should_drop(state, parent, g)


def iter_duplicate_mistakes(rules: SearchRules, settings: Strategy) -> Iterator[Mistake]:
    def make_mistake(cause: str, rule: DuplicateRule) -> Mistake:
        return Mistake(cause, replace(rules, duplicates=rule))

    if settings.duplicates != "all":
        for name, rule in [*DUPLICATE_RULES.items(), ("all", DuplicateRule.REPLACE_IF_CHEAPER)]:
            cause = _(
                'the steps follow the rule duplicates="{actual}", but the check uses "{expected}".',
                actual=name,
                expected=settings.duplicates,
            )
            yield make_mistake(cause, rule)
        return
    if rules.duplicates is DuplicateRule.REPLACE_IF_CHEAPER:
        yield make_mistake(_(CHEAPER_PATH_DROPPED), DuplicateRule.DROP_SEEN)
        cause = _(
            "a shorter path is dropped when its state is already in CLOSED. "
            "This h is not consistent, so such a state must be reopened."
        )
        yield make_mistake(cause, DuplicateRule.SKIP_CLOSED)
        cause = _(
            "a shorter path enters OPEN beside the old entry for its state, so that state is expanded twice. "
            "Remove the old entry, or skip it when it leaves OPEN."
        )
        old_entry = make_mistake(cause, DuplicateRule.ADD_IF_CHEAPER)._replace(shares_values=True)
        yield old_entry
        cause = _("the comparison of g treats a path of equal cost as shorter. Test new g < old g, not <=.")
        yield Mistake(cause, rules, drop_test=is_less)
        yield old_entry._replace(cause=cause, drop_test=is_less)
        cause = _(  # a reversed comparison takes the same steps as a test of OPEN alone
            "there is no duplicate test, or it lets a state in CLOSED enter OPEN again by a longer path. "
            "Keep a child only if its state is new, or if its g is lower than before."
        )
        yield Mistake(cause, rules, drop_test=lambda best_g, g: False)
        yield make_mistake(cause, DuplicateRule.DROP_IF_OPEN)
    else:
        cause = _(
            "a child whose state is already in OPEN is added again, or replaces the old node. "
            "This strategy drops every duplicate, in OPEN as well as in CLOSED."
        )
        yield make_mistake(cause, DuplicateRule.SKIP_CLOSED)
        yield make_mistake(cause, DuplicateRule.REPLACE_IF_CHEAPER)
        yield make_mistake(cause, DuplicateRule.ADD_IF_CHEAPER)
    for rule, cause in DUPLICATE_TEST_CAUSES.items():
        yield make_mistake(_(cause), rule)
        if rule in (DuplicateRule.KEEP_ALL, DuplicateRule.DROP_IF_CLOSED) and not rules.is_local:
            yield make_mistake(_(cause), rule)._replace(shares_values=True)


def iter_ordering_mistakes(rules: SearchRules, settings: Strategy, goal: Board | None) -> Iterator[Mistake]:
    """Yield the most specific first, since several may explain the same steps.

    Mistakes in h are known only for the puzzle, whose `goal` is given.
    """
    if rules.count_moves:
        cause = _("g adds problem.cost, but this strategy counts moves and ignores their costs.")
    else:
        cause = _("g counts moves. Add problem.cost(state, child) for each move, instead of 1.")
    yield Mistake(cause, replace(rules, count_moves=not rules.count_moves))
    stack = replace(rules, is_local=True, f=EVALUATION_FUNCTIONS["g"])
    queue = replace(rules, is_local=False, f=EVALUATION_FUNCTIONS["g"])
    if settings.f == "g":
        if rules.is_local:
            yield Mistake(_("OPEN is a queue where a stack is needed. Remove the newest node first."), queue)
        else:
            yield Mistake(_("OPEN is a stack where a queue is needed. Remove the oldest node first."), stack)
        return
    if rules.is_local:
        scope_cause = _(
            "all of OPEN is sorted, which is global search. "
            "Local search sorts only the new children, and puts them at the front."
        )
        queue_cause = _("OPEN acts as a queue. Remove nodes from the end at which the children are inserted.")
    else:
        scope_cause = _(
            "the new children go to the front of OPEN, which is local search. "
            "Sort all of OPEN, so that the node with the lowest f is removed first."
        )
        queue_cause = _("h is left out of f, or OPEN is never sorted: nodes are removed in order of g alone.")
    yield Mistake(scope_cause, replace(rules, is_local=not rules.is_local))
    cause = _(
        "the node with the highest f is removed first. "
        "Check the direction of the sort, the end from which nodes are removed, and the signs in f."
    )
    yield Mistake(cause, replace(rules, f=lambda g, h, parent_f: -rules.f(g, h, -parent_f)))
    for cause, h in iter_heuristic_mistakes(settings, goal) if goal else ():
        yield Mistake(cause, rules, h)
    for name, cause in list_evaluation_mistakes(settings):
        yield Mistake(cause, replace(rules, f=EVALUATION_FUNCTIONS[name]))
    yield Mistake(queue_cause, queue)
    yield Mistake(_("h is left out of f, or the children are not sorted: OPEN acts as a plain stack."), stack)


def iter_heuristic_mistakes(settings: Strategy, goal: Board) -> Iterator[tuple[str, Heuristic]]:
    def build_h(name: str, target: Board = goal) -> Heuristic:
        return build_heuristic(name, bytes(target), target.shape)

    if settings.h == "manhattan+blank":
        yield _("h leaves out the blank, but this strategy counts it."), build_h("manhattan")
    else:
        cause = _("h counts the blank, which is not a tile. Leave it out of the sum.")
        misplaced = build_h("misplaced")
        yield cause, build_h("manhattan+blank")
        yield cause, lambda state: misplaced(state) + (state[goal.blank] != 0)
    for name in ("manhattan", "misplaced", "linear_conflict"):
        cause = _('the steps match h = {name}. Use problem.h, or check with h="{name}".', name=name)
        yield cause, build_h(name)
    default_goal = parse_goal(None, goal.shape)
    if isinstance(settings.h, str) and goal != default_goal:
        cause = _(
            "h estimates the distance to {goal}, not to this goal. Use problem.h or problem.goal.",
            goal=default_goal,
        )
        yield cause, build_h(settings.h, default_goal)


def list_evaluation_mistakes(settings: Strategy) -> list[tuple[str, str]]:
    """Return (name of a wrong evaluation function, cause) pairs."""
    causes = {
        "g+h": _("f is plain g + h, not the f or the weight given in the options."),
        "h": _(
            "g is left out of f, or never increases: nodes are removed in order of h, as in greedy search."
        ),
        "cumulative": _(
            "f is a running total, the parent's f plus the child's h. Store g separately from f."
        ),
    }
    if settings.f == "h":
        causes["g+h"] = _("f includes g. Greedy search orders OPEN by h alone.")
    elif settings.f == "cumulative":
        causes["g+h"] = _("f is g + h, but it must be a running total: the parent's f plus the child's h.")
        causes["h"] = _("f is h alone, but it must be a running total: the parent's f plus the child's h.")
    return list(causes.items())
