"""The common part of the problem types whose states can be listed and named: graphs and grids."""

from collections.abc import Callable, Hashable, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Self

from ninegrid.core.problem import Successor, estimate_zero, get_unit_cost
from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Node
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.custom import HeuristicCache
from ninegrid.utils.i18n import _


class LazyTable[K, V](dict[K, V]):
    """A dict that computes and stores a value on the first lookup of its key."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self.compute = compute

    def __missing__(self, key: K) -> V:
        value = self[key] = self.compute(key)
        return value


class FiniteProblem[S: Hashable = Any](SearchProblem[S]):
    """A subclass sets `successors`, with true costs and its own h, and `edge_count`."""

    has_state_names = True
    successors: Mapping[S, list[Successor[S]]]
    edge_count: int  # an upper bound, with each direction counted

    @property
    def original(self) -> Self:
        """This problem before `configure` replaced its heuristic or its costs."""
        original: Self = vars(self).get("_original", self)
        return original

    def get_successors(self, node: Node[S]) -> list[Successor[S]]:
        return self.successors[node.state]

    def list_children(self, state: S) -> list[S]:
        return [child for child, _cost, _h in self.successors[self.parse_state(state)]]

    def get_true_cost(self, state: S, child: S) -> float:
        for other, cost, _h in self.original.successors[state]:
            if other == child:
                return cost
        raise ValueError(_("There is no move from {a} to {b}.", a=state, b=child))

    def resolve_settings(self, settings: Strategy, options: Mapping[str, object]) -> Strategy:
        settings = SearchProblem.resolve_settings(self.original, settings, options)
        is_depth_first = settings.kind == "local" and settings.f == "g"
        if is_depth_first and "duplicates" not in options and not settings.reopen:
            settings = replace(settings, duplicates="closed")  # which gives true depth-first order
        if "budget" not in options and settings.budget and settings.budget <= self.edge_count:
            settings = replace(settings, budget=self.edge_count + 1)
        return settings

    def configure(self, settings: Strategy) -> Self:
        original = self.original
        h = settings.h if callable(settings.h) else estimate_zero
        if h is original.h and not settings.count_moves:
            return original
        variant = copy(original)
        variant.runs_user_code = h not in (original.h, estimate_zero)
        variant.h = HeuristicCache(h).__getitem__ if variant.runs_user_code else h
        variant.cost = get_unit_cost if settings.count_moves else original.cost
        variant.successors = LazyTable(partial(original.adjust_successors, variant.h, settings.count_moves))
        vars(variant)["_original"] = original
        return variant

    def adjust_successors(self, h: Callable[[S], float], count_moves: bool, state: S) -> list[Successor[S]]:
        return [(child, 1 if count_moves else cost, h(child)) for child, cost, _h in self.successors[state]]
