"""A user's Problem, with every result of its functions validated."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import inf
from reprlib import repr as abbreviate
from typing import Any

from ninegrid.core.problem import Problem, Successor, estimate_zero, get_unit_cost
from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Node
from ninegrid.problems.base import SearchProblem, validate_hashable
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import is_finite, normalize_number

MAX_CHILD_COUNT = 100_000
STORED_STATE_COUNT = 500  # a finished run still shows these states' children if the user's data changes
HEURISTIC_CACHE_SIZE = 20_000
SIZED_TYPES = frozenset([list, tuple, dict, set])


class CustomProblem[S: Hashable = Any](SearchProblem[S]):
    """Wraps `source`. Each error in its functions becomes a ValueError that names the call."""

    runs_user_code = True

    def __init__(self, source: Problem[S], h: Callable[[S], float], count_moves: bool = False) -> None:
        for name, function in {"children": source.children, "h": h, "cost": source.cost}.items():
            if not callable(function):
                message = _("{name} must be a function; got {kind}.", name=name, kind=type(function).__name__)
                raise ValueError(message)
        validate_hashable(source.start)
        if is_collection_of_states(source.goal, source.start):
            message = _(
                "goal must be one state or a function; got {goal}. "
                "For several goal states, use a function such as lambda state: state in goals.",
                goal=abbreviate(source.goal),
            )
            raise ValueError(message)
        if not callable(source.goal):
            validate_hashable(source.goal)
        self.source, self.count_moves = source, count_moves
        self.stored_successors: dict[S, list[Successor[S]]] = {}
        self.get_recent_edges = lru_cache(STORED_STATE_COUNT)(self.get_edges)
        self.has_goal_state = type(source).is_goal is Problem.is_goal and not callable(source.goal)
        self.h_values = HeuristicCache(h)
        super().__init__(
            source.start,
            source.goal,
            self.get_recent_edges,
            h if h is estimate_zero else self.h_values.__getitem__,
            None if source.cost is get_unit_cost or count_moves else self.get_true_cost,
        )

    def resolve_settings(self, settings: Strategy, options: Mapping[str, object]) -> Strategy:
        """The settings name the user's own h, not its wrapper."""
        settings = super().resolve_settings(settings, options)
        return replace(settings, h=self.h_values.h) if settings.h is self.h else settings

    def configure(self, settings: Strategy) -> CustomProblem[S]:
        h = settings.h if callable(settings.h) else estimate_zero
        return CustomProblem(self.source, h, settings.count_moves)

    def is_goal(self, state: S) -> bool:
        try:
            if self.has_goal_state:
                return bool(state == self.goal)
            return bool(self.source.is_goal(state))
        except Exception as error:
            raise make_call_error("goal", (state,), error) from error

    def get_true_cost(self, state: S, child: S) -> float:
        cost = self.get_recent_edges(state).get(child)
        return evaluate_cost("cost", self.source.cost, state, child) if cost is None else cost

    def get_successors(self, node: Node[S]) -> list[Successor[S]]:
        state, stored = node.state, self.stored_successors
        if len(stored) < STORED_STATE_COUNT:
            successors = stored[state] = self.evaluate_moves(state, self.h_values)
        else:
            successors = self.evaluate_moves(
                state, self.h_values, (node.parent.state,) if node.parent else ()
            )
        return [(child, 1, h) for child, _cost, h in successors] if self.count_moves else successors

    def get_edges(self, state: S) -> dict[S, float]:
        """Return each distinct child with the cost of the move to it."""
        successors = self.stored_successors.get(state)
        if successors is None:
            successors = self.evaluate_moves(state, defaultdict(int))
        return {child: cost for child, cost, _h in successors}

    def evaluate_moves(
        self, state: S, h_values: Mapping[Hashable, float], excluded: tuple[S, ...] = ()
    ) -> list[Successor[S]]:
        """Call and validate the user's functions, for each distinct child not in `excluded`."""
        try:
            children: Any = self.source.children(state)
            if type(children) not in SIZED_TYPES and isinstance(children, Iterable):
                children = list(islice(children, MAX_CHILD_COUNT + 1))
        except Exception as error:
            raise make_call_error("children", (state,), error) from error
        if type(children) not in SIZED_TYPES or len(children) > MAX_CHILD_COUNT:
            message = _(
                "children({state}) must return a list of at most {limit:,} states, which may be empty.",
                state=abbreviate(state),
                limit=MAX_CHILD_COUNT,
            )
            raise ValueError(message)
        successors, get_cost = {}, self.source.cost
        for child in children:
            try:
                if child in excluded or child in successors:
                    continue
                cost = get_cost(state, child)
            except Exception as error:
                validate_hashable(child)
                raise make_call_error("cost", (state, child), error) from error
            if type(cost) is not int or cost < 0:
                cost = validate_cost("cost", (state, child), cost)
            successors[child] = child, cost, h_values[child]
        return [*successors.values()]


class HeuristicCache(dict[Hashable, float]):
    """The validated values of a user's heuristic. It is emptied when full, to bound its memory."""

    def __init__(self, h: Callable[..., float]) -> None:
        self.h = h

    def __missing__(self, state: Hashable) -> float:
        if len(self) == HEURISTIC_CACHE_SIZE:
            self.clear()
        value = self[state] = evaluate_cost("h", self.h, state)
        return value


def is_collection_of_states(goal: object, start: object) -> bool:
    """Return whether `goal` holds values of the start's type, and so is not itself a state."""
    if not isinstance(goal, set | frozenset | list) or isinstance(start, frozenset):
        return False
    return len(goal) > 0 and all(type(item) is type(start) for item in goal)


def format_call(name: str, arguments: tuple[object, ...]) -> str:
    return f"{name}({', '.join(map(abbreviate, arguments))})"


def make_call_error(name: str, arguments: tuple[object, ...], error: Exception) -> ValueError:
    return ValueError(_("{call} raised {error!r}.", call=format_call(name, arguments), error=error))


def evaluate_cost(name: str, function: Callable[..., object], *arguments: object) -> float:
    """Call a user's cost function or heuristic, and validate its result."""
    try:
        value = function(*arguments)
    except Exception as error:
        raise make_call_error(name, arguments, error) from error
    return value if type(value) is int and value >= 0 else validate_cost(name, arguments, value)


def validate_cost(name: str, arguments: tuple[object, ...], value: object) -> float:
    if type(value) is float and 0 <= value < inf:  # the common case, without the general tests
        return int(value) if value.is_integer() else value
    if is_finite(value) and value >= 0:
        return normalize_number(value)
    message = _(
        "{call} returned {value}. It must return a finite number that is not negative.",
        call=format_call(name, arguments),
        value=abbreviate(value),
    )
    raise ValueError(message)
