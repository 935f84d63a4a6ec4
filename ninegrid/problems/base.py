"""The interface between a problem type and the solver, the views, the checks and grading."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from reprlib import repr as abbreviate
from typing import Any, cast

from ninegrid.core.problem import Problem, estimate_zero, get_unit_cost
from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Node
from ninegrid.problems.walker import Walker
from ninegrid.utils.formatting import format_value, truncate_text
from ninegrid.utils.i18n import N_, _

type Tiles = Sequence[Sequence[int]]

MAX_PATH_TEXT_LENGTH = 300


class SearchProblem[S: Hashable = Any](Problem[S]):
    """A Problem that also formats, parses and draws its states, and selects its default options.

    The algorithms use an internal state, which may be more compact than the value that users see.
    `parse_state` and `export_state` convert between the two.
    """

    state_column = N_("state")  # the heading of the states in a table
    has_move_names = False
    has_state_names = False  # whether tables name a node by its state instead of its number
    has_integer_costs = False  # if not, costs are compared with a tolerance
    iterative_duplicates = "path"  # the default duplicate rule of iterative deepening
    runs_user_code = False

    @property
    def has_unit_costs(self) -> bool:
        return self.cost is get_unit_cost

    def resolve_settings(self, settings: Strategy, options: Mapping[str, object]) -> Strategy:
        """Apply this problem's defaults to `settings`, and reject the `options` that it cannot use."""
        if "order" in options or (isinstance(options.get("h"), str) and options["h"] != "zero"):
            message = _("order and the named heuristics apply only to the puzzle. Pass h as a function.")
            raise ValueError(message)
        if settings.max_depth is not None and not (self.has_unit_costs or settings.count_moves):
            raise ValueError(_("max_depth counts moves, so with move costs only bfs and dfs support it."))
        h = settings.h
        if "h" not in options and h != "zero":
            h = "zero" if self.h is estimate_zero else self.h
        has_float_costs = not (self.has_integer_costs or self.has_unit_costs or settings.count_moves)
        return replace(settings, h=h, has_float_costs=has_float_costs)

    def configure(self, settings: Strategy) -> SearchProblem[S]:
        """Return this problem with the heuristic, move order and costs of resolved `settings`."""
        raise NotImplementedError

    def create_walker(self, settings: Strategy, check_limits: Callable[[int], float]) -> Walker:
        return Walker(self, settings, check_limits)

    def get_true_cost(self, state: S, child: S) -> float:
        """Return the cost of a move, even if `cost` was configured to count moves."""
        return self.cost(state, child)

    def list_known_states(self) -> list[S]:
        """Return the states that are known without a search, which the start may not reach."""
        return [self.start]

    def get_goal_states(self) -> list[S]:
        """Return the states from which a backward search starts."""
        return [cast(S, self.goal)]

    def get_predecessors(self, state: S) -> Iterable[S]:
        raise NotImplementedError

    def create_reverse(self) -> Problem[S]:
        """Return the problem whose moves lead backwards, from the first goal state."""
        if type(self).get_predecessors is SearchProblem.get_predecessors:
            raise ValueError(_("bidirectional needs the moves into a state. Use a board, a Graph or a Grid."))

        def get_reverse_cost(state: S, predecessor: S) -> float:
            return self.cost(predecessor, state)

        return Problem(self.get_goal_states()[0], self.start, self.get_predecessors, cost=get_reverse_cost)

    def parse_state(self, value: object) -> S:
        """Convert a user's value to an internal state, or raise ValueError."""
        return cast(S, validate_hashable(value))

    def export_state(self, state: S) -> Any:
        """Convert an internal state to the value that users see."""
        return state

    def export_goal(self) -> Any:
        return self.goal if callable(self.goal) else self.export_state(self.goal)

    def format_state(self, state: S) -> str:
        return format_value(state)

    def format_node(self, node: Node[S]) -> str:
        """Return the name by which tables and sentences refer to a node."""
        return self.format_state(node.state) if self.has_state_names else f"#{node.number}"

    def format_column(self, states: Sequence[S]) -> Sequence[object]:
        """Return the cells of a table's state column."""
        return states

    def get_tiles(self, state: S) -> Tiles | None:
        """Return the rows of tiles that depict a state, or None if it is drawn as text."""
        return None

    def get_move_name(self, state: S, child: S) -> str:
        return ""

    def is_unsolvable(self) -> bool:
        """Return whether the goal is known, without a search, to be unreachable."""
        return False

    def get_optimal_length(self) -> int | None:
        """Return the length of an optimal solution, if it is known without a search."""
        return None

    def describe_path(self, path: Sequence[S]) -> str:
        states = " → ".join(map(self.format_state, path[:MAX_PATH_TEXT_LENGTH]))
        return _("Path: {states}", states=truncate_text(states, MAX_PATH_TEXT_LENGTH))

    def describe_settings(self, settings: Strategy) -> list[str]:
        """Return the clauses that this problem type adds to a run's list of settings."""
        return [_("g counts moves, not cost")] if settings.count_moves else []

    def describe_failure(self, settings: Strategy) -> list[str]:
        """Return explanations or advice for a search that found no solution."""
        return []


def validate_hashable[T](state: T) -> T:
    try:
        hash(state)
    except TypeError:
        message = _(
            "The state {state} is not hashable, so it cannot be looked up in CLOSED. "
            "Use a tuple instead of a list, and a frozenset instead of a set.",
            state=abbreviate(state),
        )
        raise ValueError(message) from None
    return state
