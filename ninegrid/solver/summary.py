"""The text summary of a run: its outcome, its settings and its counts."""

from ninegrid.core.strategies import Strategy
from ninegrid.solver.run import Run
from ninegrid.utils.formatting import format_number, get_name
from ninegrid.utils.i18n import N_, _, format_move_count, format_step_count, join_sentences

TIE_DESCRIPTIONS = {
    "oldest": N_("ties go to the oldest node"),
    "newest": N_("ties go to the newest node"),
    "deepest": N_("ties go to the deepest node, then the oldest"),
    "deepest-newest": N_("ties go to the deepest node, then the newest"),
    "alphabetical": N_("ties go to the state that is first in alphabetical order"),
    "lab": N_("the lab's selection sort decides ties"),
}

DUPLICATE_DESCRIPTIONS = {
    "closed": N_("a state in CLOSED is dropped or skipped"),
    "path": N_("only a state on the node's own path is dropped"),
    "parent": N_("only a move back to the parent is dropped"),
    "none": N_("tree search: no duplicate is dropped"),
}


def format_function_name(choice: object) -> str:
    """Return the name of f or h. Anonymous functions and `table.get` have no informative name."""
    name = get_name(choice)
    if isinstance(getattr(choice, "__self__", None), dict):
        return _("table lookup")
    return "lambda" if name == "<lambda>" else name


def format_evaluation_function(settings: Strategy) -> str:
    """Return f in terms of the g and h that the tables show."""
    h = "h" if settings.weight == 1 else f"{settings.weight:g} × h"
    if callable(settings.f):
        return f"{format_function_name(settings.f)}(g, {h})"
    return {"g+h": f"g + {h}", "h": h, "g": "g", "cumulative": _("parent's f + {h}", h=h)}[settings.f]


def describe_settings(run: Run) -> str:
    settings = run.settings
    if run.is_recorded:
        clauses = [_("f and the order of OPEN are unknown")]
    else:
        clauses = [f"f = {format_evaluation_function(settings)}", f"h = {format_function_name(settings.h)}"]
    clauses += run.problem.describe_settings(settings)
    if run.result.trace and not run.is_recorded:
        clauses.append(_(TIE_DESCRIPTIONS[settings.ties]))
    if settings.duplicates != "all":
        clauses.append(_(DUPLICATE_DESCRIPTIONS[settings.duplicates]))
    elif settings.reopen:
        clauses.append(_("a cheaper path replaces the earlier node"))
    if settings.goal_test == "generated":
        clauses.append(_("the goal is tested when generated"))
    for name in ("width", "max_open", "max_closed", "max_depth"):
        if (limit := getattr(settings, name)) is not None:
            clauses.append(f"{name} = {limit:,}")
    return _("{strategy}: {settings}.", strategy=run.strategy, settings=_("; ").join(clauses))


def describe_outcome(run: Run) -> str:
    if run.length is not None and run.cost is not None:
        moves = format_move_count(run.length)
        if run.cost == run.length:
            return _("Solved in {moves}.", moves=moves)
        return _("Solved in {moves}, at a cost of {cost}.", moves=moves, cost=format_number(run.cost))
    match run.outcome, run.result.limit:
        case "unsolvable", _limit:
            return _("Unsolvable: the start and the goal differ in parity.")
        case "invalid", _limit:
            return join_sentences(_("Not solved."), run.result.detail)
        case "stuck", _limit:
            return describe_exhaustion(run)
        case _outcome, "max_closed":
            return _("Stopped: CLOSED is full, with {n:,} nodes.", n=run.steps)
        case _outcome, "max_open":
            return _("Stopped: OPEN is full, with {n:,} nodes.", n=run.peak_open)
        case _outcome, "budget":
            return _("Stopped: the budget of {n:,} nodes was reached.", n=run.settings.budget)
        case _outcome, "memory":
            return _("Stopped: the memory limit was reached.")
    return _("Stopped: the path exceeded the recursion limit.")


def describe_exhaustion(run: Run) -> str:
    if run.is_recorded:
        return run.result.detail or _("No solution: the function returned no path.")
    if run.result.trace:
        return _("No solution found: OPEN is empty.")
    if run.settings.max_depth is None:
        return _("No solution: no path leads to a goal.")
    return _("No solution within max_depth.")


def describe_counts(run: Run) -> str:
    counts = {"expanded": run.expanded, "generated": run.generated}
    if not run.result.trace:
        template = N_("Iterations: {n}, with {expanded:,} expanded and {generated:,} generated.")
        return _(template, n=len(run.result.iterations), **counts)
    if run.is_recorded:
        template = N_("{steps}: {expanded:,} expanded, {generated:,} generated.")
    else:
        template = N_("{steps}: {expanded:,} expanded, {generated:,} generated, at most {peak:,} in OPEN.")
    return _(template, steps=format_step_count(run.steps), peak=run.peak_open, **counts)


def summarize_run(run: Run) -> list[str]:
    result, lines = run.result, [describe_outcome(run)]
    if (optimal_length := run.problem.get_optimal_length()) is not None:
        optimum = _("The shortest solution has {moves}.", moves=format_move_count(optimal_length))
        lines[0] = join_sentences(lines[0], optimum)
    lines += (
        [run.problem.describe_path(result.path)]
        if result.path
        else run.problem.describe_failure(run.settings)
    )
    if result.limit == "budget":
        lines.append(_("To continue, pass a larger budget=, or budget=None for no limit."))
    elif result.limit == "memory":
        lines += result.detail.splitlines()
        if not run.is_recorded:  # a user's search that exhausts memory is usually in a cycle
            lines.append(_("To remove the memory limit, pass budget=None."))
    if result.limit and result.iterations:
        lines.append(_("The bound had reached {bound:g}.", bound=result.iterations[-1].bound))
    return [*filter(None, lines), describe_settings(run), describe_counts(run)]
