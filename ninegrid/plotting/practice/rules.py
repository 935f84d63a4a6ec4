"""The rules of a run, as a student needs them to perform its steps."""

from ninegrid.plotting.practice.heuristics import find_heuristic_guide
from ninegrid.plotting.practice.values import uses_heuristic
from ninegrid.solver.options import get_strategy_title
from ninegrid.solver.run import Run
from ninegrid.solver.summary import DUPLICATE_DESCRIPTIONS, TIE_DESCRIPTIONS, format_evaluation_function
from ninegrid.utils.i18n import N_, _, join_sentences

SELECTION_RULES = {
    "local": N_("the newest children leave OPEN first, in order of f"),
    "iterative": N_("the newest children leave OPEN first, and f only prunes"),
}


def format_title(run: Run) -> str:
    title = get_strategy_title(run.strategy)
    return _("{title}:", title=title[:1].upper() + title[1:])


def describe_rules(run: Run) -> str:
    settings = run.settings
    clauses = [f"f = {format_evaluation_function(settings)}"]
    if settings.count_moves:
        clauses.append(_("g counts moves, not cost"))
    selection_rule = SELECTION_RULES.get(settings.kind, N_("the smallest f leaves OPEN first"))
    clauses.append(_(selection_rule))
    clauses.append(_(TIE_DESCRIPTIONS[settings.ties]))
    if settings.duplicates != "all":
        clauses.append(_(DUPLICATE_DESCRIPTIONS[settings.duplicates]))
    elif settings.reopen:
        clauses.append(_("a state that was already reached is dropped, unless the new path is cheaper"))
    else:
        clauses.append(_("a state that was already reached is dropped"))
    if settings.goal_test == "generated":
        clauses.append(_("the goal is tested when generated"))
    clauses += [f"{name} = {limit}" for name in ("width", "max_depth") if (limit := getattr(settings, name))]
    sentences = [_("{clauses}.", clauses=_("; ").join(clauses))]
    if settings.ties.startswith("deepest") and not run.problem.has_unit_costs:
        sentences.append(_("The deepest node has the largest g."))
    if uses_heuristic(run) and (guide := find_heuristic_guide(run.problem, settings)):
        sentences.append(guide.definition)
    return join_sentences(*sentences)
