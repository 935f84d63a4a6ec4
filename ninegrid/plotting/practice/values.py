"""The fields g, h and f of a node, with their derivations and misconceptions."""

from collections.abc import Iterable, Sequence

from ninegrid.core.trace import Node
from ninegrid.plotting.practice.heuristics import find_heuristic_guide
from ninegrid.plotting.practice.model import Field, Misconception, format_value, get_tolerance
from ninegrid.plotting.practice.picture import has_visible_costs
from ninegrid.solver.run import Run
from ninegrid.solver.summary import format_evaluation_function, format_function_name
from ninegrid.utils.i18n import _


def create_field(
    name: str,
    expected: float,
    derivation: str,
    candidates: Iterable[Misconception] = (),
    coefficients: Sequence[float] | None = None,
) -> Field:
    """Keep only the misconceptions whose value is not accepted as correct."""
    tolerance = get_tolerance(expected)
    misconceptions = [each for each in candidates if abs(each.value - expected) > tolerance]
    return Field(name, expected, tolerance, derivation, misconceptions, coefficients)


def create_fields(run: Run, node: Node) -> list[Field]:
    """Return g, h and f. The student does not enter an h that is 0 everywhere or that the prompt states."""
    h_field = create_h_field(run, node)
    fields = [create_g_field(run, node), h_field, create_f_field(run, node, bool(h_field))]
    return [field for field in fields if field]


def uses_heuristic(run: Run) -> bool:
    return format_function_name(run.settings.h) != "zero"


def get_move_cost(run: Run, parent: Node, state: object) -> float:
    """Return the true cost of a move, which a backward search makes in the opposite direction."""
    ends = (state, parent.state) if run.timeline.is_backward(parent.number) else (parent.state, state)
    return run.problem.get_true_cost(*ends)


def list_given_costs(run: Run, parent: Node, state: object) -> list[str]:
    if run.settings.count_moves or has_visible_costs(run.problem):
        return []
    return [_("edge cost {cost}", cost=format_value(get_move_cost(run, parent, state)))]


def list_given_values(run: Run, node: Node) -> list[str]:
    """Return the data for `node` that the student can neither compute nor read in the picture."""
    costs = list_given_costs(run, node.parent, node.state) if node.parent else []
    is_h_stated = uses_heuristic(run) and not find_heuristic_guide(run.problem, run.settings)
    return [*costs, f"h = {format_value(node.h)}"] if is_h_stated else costs


def create_g_field(run: Run, node: Node) -> Field:
    if not (parent := node.parent):
        return create_field("g", 0, _("g = 0, because a root is reached without a move."))
    true_cost = get_move_cost(run, parent, node.state)
    cost = 1 if run.settings.count_moves else true_cost
    derivation = _(
        "g = parent's g + cost of the move = {parent_g} + {cost} = {g}.",
        parent_g=format_value(parent.g),
        cost=format_value(cost),
        g=format_value(node.g),
    )
    candidates = [
        Misconception(parent.g + 1, "cost_ignored", _("You ignored the edge cost and added 1.")),
        Misconception(parent.g + true_cost, "cost_counted", _("In this strategy g counts moves, not cost.")),
        Misconception(cost, "parent_g_omitted", _("You omitted the parent's g. g covers the whole path.")),
        Misconception(parent.g, "cost_ignored", _("You ignored the edge cost and kept the parent's g.")),
        Misconception(parent.f + cost, "parent_f_used", _("You used the parent's f instead of its g.")),
    ]
    return create_field("g", node.g, derivation, candidates)


def create_h_field(run: Run, node: Node) -> Field | None:
    if not (uses_heuristic(run) and (guide := find_heuristic_guide(run.problem, run.settings))):
        return None
    text, candidates = guide.describe_h(node.state)
    if node.parent:
        explanation = _("Your value is the parent's h. Each state has its own h.")
        candidates = [*candidates, Misconception(node.parent.h, "parent_h_used", explanation)]
    return create_field("h", node.h, text, candidates)


def create_f_field(run: Run, node: Node, is_h_entered: bool) -> Field:
    settings, weight = run.settings, run.settings.weight
    parent_f = node.parent.f if node.parent else 0
    g, h = format_value(node.g), format_value(node.h)
    weighted_h = h if weight == 1 else f"{weight:g} × {h}"
    equation = [format_evaluation_function(settings)]
    if callable(settings.f):
        equation.append(f"{format_function_name(settings.f)}({g}, {weighted_h})")
        return create_field("f", node.f, format_f_derivation(equation, node.f))

    substitution, coefficients = {
        "g+h": (f"{g} + {weighted_h}", (1, weight, 0)),
        "h": (weighted_h, (0, weight, 0)),
        "g": (g, (1, 0, 0)),
        "cumulative": (f"{format_value(parent_f)} + {weighted_h}", (0, weight, parent_f)),
    }[settings.f]
    g_factor, h_factor, constant = coefficients
    if not uses_heuristic(run):
        h_factor = 0
    candidates = []
    if g_factor and h_factor:
        candidates += [
            Misconception(weight * node.h, "g_omitted", _("You omitted g, as greedy search does.")),
            Misconception(node.g, "h_omitted", _("You omitted h, as uniform-cost search does.")),
            Misconception(weight * (node.g + node.h), "weight", _("The weight multiplies only h, not g.")),
        ]
    if h_factor:
        unweighted = g_factor * node.g + node.h + constant
        candidates.append(Misconception(unweighted, "weight", _("You omitted the weight.")))
    if constant:
        candidates.append(Misconception(weight * node.h, "other_formula", _("You omitted the parent's f.")))
    if h_factor and node.parent and settings.f != "cumulative":
        explanation = _("You added h to the parent's f, but this f is not cumulative.")
        candidates.append(Misconception(parent_f + node.h, "other_formula", explanation))
    explanation = _("You computed g + h, which is not the f of this strategy.")
    candidates.append(Misconception(node.g + node.h, "other_formula", explanation))
    if not is_h_entered:
        coefficients = g_factor, 0, constant + h_factor * node.h
    derivation = format_f_derivation([*equation, substitution], node.f)
    return create_field("f", node.f, derivation, candidates, coefficients)


def format_f_derivation(expressions: list[str], f: float) -> str:
    return _("f = {equation}.", equation=" = ".join(dict.fromkeys([*expressions, format_value(f)])))
