"""A test case of `check_search`: a problem, the rules that apply to it, and how far to follow the search."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ninegrid.checks.rules import SearchRules, iter_correct_variants
from ninegrid.core.strategies import Strategy
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.board import list_boards
from ninegrid.solver.preparation import create_problem, prepare_search
from ninegrid.utils.i18n import _

MAX_GIVEN_STEPS = 20_000
MAX_TREE_SEARCH_STEPS = 2000  # a tree search need not terminate
GRAPH_SEARCH_DUPLICATES = ("all", "closed")


@dataclass(frozen=True, eq=False, kw_only=True)
class SearchCase:
    settings: Strategy
    variants: list[SearchRules]  # the correct ones, with the rules of `search` first
    max_steps: int

    @cached_property
    def problem(self) -> SearchProblem:
        raise NotImplementedError

    def format_heading(self, step: int) -> str:
        raise NotImplementedError

    def list_notes(self) -> list[str]:
        """Return the ways in which the problem differs from the one that the caller described."""
        return []

    def iter_simpler_cases(self) -> Iterator[SearchCase]:
        return iter(())


@dataclass(frozen=True, eq=False, kw_only=True)
class GivenCase(SearchCase):
    """One of the caller's `problems`."""

    index: int
    source: SearchProblem

    @cached_property
    def problem(self) -> SearchProblem:
        return self.source

    def format_heading(self, step: int) -> str:
        return _(
            "It fails on problems[{index}], which starts at {start}, at step {step}.",
            index=self.index,
            start=self.source.format_state(self.source.start),
            step=step,
        )


def list_given_cases(
    problems: object, strategy: str, goal: object, options: Mapping[str, object]
) -> list[SearchCase]:
    cases: list[SearchCase] = []
    for index, start in enumerate(list_boards(problems)):
        problem, settings = prepare_search(start, strategy, goal, options)
        if settings.count_moves and not create_problem(start, goal).has_unit_costs:
            problem = problem.configure(replace(settings, count_moves=False))  # the search must ignore them
        is_graph_search = settings.duplicates in GRAPH_SEARCH_DUPLICATES
        cases.append(
            GivenCase(
                settings=settings,
                variants=list(iter_correct_variants(problem, settings)),
                max_steps=MAX_GIVEN_STEPS if is_graph_search else MAX_TREE_SEARCH_STEPS,
                index=index,
                source=problem,
            )
        )
    if not cases:
        raise ValueError(_("problems is empty. Pass at least one problem, or None for the built-in boards."))
    return cases
