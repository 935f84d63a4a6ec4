"""Comparing a trace with the traces that the assigned search and the other strategies give."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from ninegrid.core.strategies import STRATEGIES, Strategy
from ninegrid.grading.search_config import SearchConfig, list_closed_states
from ninegrid.problems.base import SearchProblem

SHARED_OPTIONS = ("order", "ties", "max_closed")
get_algorithm = attrgetter("kind", "f", "weight", "count_moves")


def count_edits(first: Sequence[Hashable], second: Sequence[Hashable]) -> int:
    """Return the Levenshtein distance: the fewest steps to replace, insert or delete."""
    distances = list(range(len(second) + 1))
    for row, item in enumerate(first, 1):
        previous, distances = distances, [row]
        for diagonal, above, other in zip(previous, previous[1:], second):
            distances.append(min(diagonal + (item != other), above + 1, distances[-1] + 1))
    return distances[-1]


def list_other_configs(settings: Strategy) -> list[SearchConfig]:
    """Return the strategies that select nodes by another criterion than the resolved `settings` do.

    Each appears with its own defaults, with the conventions of `settings`, and with their heuristic too.
    """
    return build_other_configs(replace(settings, h=settings.h if isinstance(settings.h, str) else None))


@lru_cache(maxsize=32)
def build_other_configs(settings: Strategy) -> list[SearchConfig]:
    defaults = Strategy(settings.kind, ties="")
    values = {name: getattr(settings, name) for name in SHARED_OPTIONS}
    conventions = {name: value for name, value in values.items() if value != getattr(defaults, name)}
    heuristic = {} if settings.h in (None, "zero") else {"h": settings.h}
    configs = [
        SearchConfig(name, tuple(options.items()))
        for name, entry in sorted(
            STRATEGIES.items(), key=lambda item: item[1].ties == "lab"
        )  # Standard ones first.
        if entry.kind in ("local", "global")
        for options in [{}, conventions, conventions | heuristic if entry.f != "g" else {}]
    ]
    by_settings = {other.settings: other for other in configs}
    algorithm = get_algorithm(settings)
    return [other for other in by_settings.values() if get_algorithm(other.settings) != algorithm]


def is_near_other_trace(
    problem: SearchProblem, config: SearchConfig, must_differ: Collection[str] = ()
) -> bool:
    """Return whether one copying error can turn the trace into a solution path or another strategy's trace.

    A trace that equals that of a strategy in `must_differ` also resembles it.
    """
    run = config.search(problem)
    trace = list_closed_states(run)

    def is_similar(other: SearchConfig) -> bool:
        other_run = other.search(problem, len(trace) + 2)
        edit_count = count_edits(trace, list_closed_states(other_run))
        is_equal = edit_count == 0 and other.strategy in must_differ
        return is_equal or 1 in (edit_count, count_edits(trace, other_run.result.path))

    return count_edits(trace, run.result.path) == 1 or any(map(is_similar, list_other_configs(run.settings)))
