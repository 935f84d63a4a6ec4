"""The search that a sheet assigns: a strategy and its options."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, Unpack

from ninegrid.checks.rules import validate_traceable_strategy
from ninegrid.core.strategies import Strategy
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.heuristics import HEURISTICS
from ninegrid.solver.options import SearchOptions, resolve_options, validate_options
from ninegrid.solver.run import Run
from ninegrid.solver.searching import search
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import validate_choice


@dataclass(frozen=True)
class SearchConfig:
    strategy: str
    option_items: tuple[tuple[str, Any], ...]  # A tuple, so that the config is hashable.

    @classmethod
    def validate(cls, strategy: object, options: Mapping[str, object]) -> Self:
        """Return the config, or raise ValueError if a sheet cannot state it or a student cannot trace it."""
        config = cls(validate_traceable_strategy(strategy), tuple(sorted(validate_options(options).items())))
        if callable(config.settings.f):
            raise ValueError(_('A worksheet prints f, so f must be a name such as "g+h"; got a function.'))
        if config.settings.h is not None:
            names = [name for name, entry in HEURISTICS.items() if not entry.is_lookup]
            validate_choice(_("heuristic that can be computed by hand"), config.settings.h, names)
        return config

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.option_items)

    @cached_property
    def settings(self) -> Strategy:
        return resolve_options(self.strategy, self.options)

    @property
    def allows_any_ties(self) -> bool:
        """Students do not perform the lab's selection sort by hand, so its sheets accept any tie-break."""
        return self.settings.ties == "lab"

    def limit_steps(self, step_limit: int) -> dict[str, Any]:
        """Return the options of the same search, stopped after at most `step_limit` steps."""
        return self.options | {"max_closed": min(step_limit, self.settings.max_closed or step_limit)}

    def search(
        self, problem: SearchProblem, step_limit: int | None = None, **overrides: Unpack[SearchOptions]
    ) -> Run:
        options = self.options if step_limit is None else self.limit_steps(step_limit)
        options.update(overrides)
        return search(problem, self.strategy, **options)


def list_closed_states(run: Run) -> list[Hashable]:
    return [node.state for node in run.trace.closed]
