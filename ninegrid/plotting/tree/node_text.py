"""Text for a node: its state, its g, h and f values, and its tooltip."""

from collections.abc import Callable, Hashable, Sequence

from ninegrid.core.trace import Node
from ninegrid.solver.run import Run
from ninegrid.utils.formatting import format_number, truncate_text
from ninegrid.utils.i18n import N_, _

MOVE_LABELS = {"U": N_("up"), "L": N_("left"), "R": N_("right"), "D": N_("down")}
MAX_STATE_LENGTH = 300  # characters
MAX_NAME_LENGTH = 40
BACKWARD_PREFIX = "←"  # marks the nodes of the backward half of a bidirectional search
FIGURE_SPACE = "\u2007"  # has the width of a digit


def format_state_text(run: Run, state: Hashable) -> str:
    return run.problem.format_state(state)[:MAX_STATE_LENGTH]


def format_node_name(run: Run, number: int) -> str:
    """Return the name of a node's state if the problem names its states, and otherwise its number."""
    name = truncate_text(run.problem.format_node(run.timeline.nodes[number]), MAX_NAME_LENGTH)
    return BACKWARD_PREFIX + name if run.timeline.is_backward(number) else name


def format_choice(run: Run, number: int, choices: Sequence[int]) -> str:
    """Return the shortest label that no other of `choices` has: the name, then with f, then the parent."""
    for format_label in (format_node_name, format_node_entry, format_node_origin):
        label = format_label(run, number)
        if all(other == number or format_label(run, other) != label for other in choices):
            return label
    return f"{format_node_name(run, number)} #{number}"


def format_node_origin(run: Run, number: int) -> str:
    name, parent = format_node_name(run, number), run.timeline.nodes[number].parent
    return (
        _("{node} via {parent}", node=name, parent=format_node_name(run, parent.number)) if parent else name
    )


def format_node_entry(run: Run, number: int) -> str:
    """Return a node as textbooks list it in OPEN: its name, and its f value if that is known."""
    name, f = format_node_name(run, number), run.timeline.nodes[number].f
    return name if f is None else f"{name}({format_short_number(f)})"


def get_edge_cost(run: Run, parent: Node, state: Hashable, g: float) -> float:
    """Return the cost of the move from `parent` to its child with `state` and path cost `g`."""
    return run.problem.get_true_cost(parent.state, state) if run.settings.count_moves else g - parent.g


def format_short_number(value: float) -> str:
    """Round `value` to five significant figures, or to an integer if that is more precise."""
    return format_number(round(value) if abs(value) >= 10_000 else float(f"{value:.5g}"))


def format_values(node: Node, names: str, formatter: Callable[[float], str]) -> list[str]:
    """Return "name=value" for each attribute in `names`, such as "ghf", that is not None."""
    return [f"{name}={formatter(value)}" for name in names if (value := getattr(node, name)) is not None]


def format_tooltip(run: Run, title: str, state: Hashable, values: Sequence[str]) -> str:
    if tiles := run.problem.get_tiles(state):
        width = len(str(max(map(max, tiles))))
        lines = [" ".join(str(tile or "_").rjust(width, FIGURE_SPACE) for tile in row) for row in tiles]
    else:
        lines = [format_state_text(run, state)]
    return "\n".join([title, *lines, "  ".join(values)])


def format_node_tooltip(run: Run, node: Node) -> str:
    return format_tooltip(run, f"#{node.number}", node.state, format_values(node, "ghf", format_number))
