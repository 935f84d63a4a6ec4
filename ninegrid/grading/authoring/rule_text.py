"""The rules of a search as a worksheet prints them. `mark` grades by these rules."""

from functools import singledispatch

from ninegrid.core.strategies import Strategy
from ninegrid.grading.keys import Sheet
from ninegrid.grading.search_config import SearchConfig
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.graph import Graph, sort_vertices
from ninegrid.problems.puzzle.heuristics import HEURISTICS
from ninegrid.solver.run import Run
from ninegrid.solver.summary import TIE_DESCRIPTIONS, format_evaluation_function
from ninegrid.utils.i18n import N_, _, join_sentences

GOAL_TEST_RULES = {
    "closed": N_(
        "At each step, move the first node of OPEN to CLOSED. Stop if it is the goal; otherwise expand it."
    ),
    "generated": N_(
        "At each step, move the first node of OPEN to CLOSED and expand it. "
        "Stop as soon as the goal is generated."
    ),
}
DUPLICATE_RULES = {
    "all": N_("Discard a child whose state is in OPEN or CLOSED."),
    "closed": N_(
        "Discard a child whose state is in CLOSED. OPEN may hold a state several times: "
        "skip a node whose state is already in CLOSED, and do not count it as a step."
    ),
    "path": N_(
        "Discard only a child whose state is on its own path from the start. Keep other repeated states."
    ),
    "parent": N_("Discard only the child that reverses the last move. Keep other repeated states."),
    "none": N_("Tree search: keep every child, even if its state is in OPEN or CLOSED."),
}
LIMIT_RULES = {
    "max_depth": N_("Depth limit (max_depth): a node with g = {n} moves to CLOSED, but is not expanded."),
    "max_closed": N_("Stop before a step if CLOSED holds {n} nodes (max_closed)."),
    "max_open": N_("Stop before a step if OPEN holds {n} nodes or more (max_open)."),
    "budget": N_("Stop before a step if {n} children or more have entered OPEN (budget)."),
}


def describe_rules(sheet: Sheet) -> list[str]:
    """Return a paragraph each for the loop, f, the children, the order of OPEN and any limits."""
    settings = sheet.run.settings
    paragraphs = [
        _(GOAL_TEST_RULES[settings.goal_test]),
        describe_evaluation(sheet.run),
        join_sentences(describe_child_order(sheet.problem, settings), describe_duplicates(settings)),
        describe_open_order(sheet.config),
        describe_limits(sheet.config),
    ]
    return list(filter(None, paragraphs))


@singledispatch
def describe_child_order(problem: SearchProblem, settings: Strategy) -> str:
    return _(
        "A move is the direction of the blank: U up, L left, R right, D down. "
        "Generate the children in the order {order}.",
        order=settings.order,
    )


@describe_child_order.register
def describe_vertex_order(graph: Graph, settings: Strategy) -> str:
    if all(list(row) == sort_vertices(row) for row in graph.edges.values()):
        if all(isinstance(vertex, str) for vertex in graph.vertices):
            return _("Generate the children in alphabetical order.")
        return _("Generate the children in increasing order.")
    orders = (f"{vertex}: {', '.join(map(str, row))}" for vertex, row in graph.edges.items() if len(row) > 1)
    return _("Generate the children in these orders: {orders}.", orders="; ".join(orders))


def uses_h(run: Run) -> bool:
    return run.settings.f != "g" and run.settings.h != "zero"


def describe_evaluation(run: Run) -> str:
    settings = run.settings
    sentences = [_("f = {formula}.", formula=format_evaluation_function(settings))]
    if settings.f == "cumulative":
        sentences.append(_("For the start node, the parent's f is 0."))
    if run.problem.has_unit_costs:
        sentences.append(_("g(n) is the number of moves from the start."))
    else:
        sentences.append(_("g(n) is the cost of the path from the start."))
    if isinstance(settings.h, str) and not run.problem.has_state_names:
        definition = HEURISTICS[settings.h].definition or N_("h(n) is the heuristic {name}.")
        sentences.append(_(definition, name=settings.h))
    elif uses_h(run):
        sentences.append(_("h(n) is printed at each vertex."))
    elif settings.f != "g":
        sentences.append("h(n) = 0.")
    return join_sentences(*sentences)


def describe_duplicates(settings: Strategy) -> str:
    if settings.duplicates == "all" and settings.reopen:
        return _(
            "Discard a child whose state is in OPEN or CLOSED, unless its new path is cheaper: "
            "then add it as a new node, and remove the old node from OPEN."
        )
    return _(DUPLICATE_RULES[settings.duplicates])


def describe_open_order(config: SearchConfig) -> str:
    if config.settings.kind == "local":
        sorting = _("Sort only the new children by increasing f, and put them at the front of OPEN.")
    else:
        sorting = _("Keep all of OPEN sorted by increasing f.")
    if config.allows_any_ties:
        return join_sentences(sorting, _("You may break ties in any order."))
    ties = _("If f is equal, {rule}.", rule=_(TIE_DESCRIPTIONS[config.settings.ties]))
    return join_sentences(sorting, ties, _("A node is older if it was generated earlier."))


def describe_limits(config: SearchConfig) -> str:
    """Describe the limits passed as options. A strategy's default limits exceed any worksheet's length."""
    limits = [
        (name, limit) for name, limit in config.option_items if name in LIMIT_RULES and limit is not None
    ]
    return join_sentences(*(_(LIMIT_RULES[name], n=limit) for name, limit in limits))
