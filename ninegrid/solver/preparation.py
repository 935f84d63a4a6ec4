"""From the arguments of a public function to a configured problem and validated settings."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import singledispatch

from ninegrid.core.problem import Problem
from ninegrid.core.strategies import Strategy
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.custom import CustomProblem
from ninegrid.problems.puzzle.board import parse_start_and_goal
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.solver.options import StrategyLike, resolve_options, validate_options
from ninegrid.solver.user_heuristic import UserHeuristic
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import is_finite


def create_problem(start: object, goal: object = None) -> SearchProblem:
    """Convert a board and its goal, or any Problem, to a SearchProblem."""
    if not isinstance(start, Problem):
        return Puzzle(*parse_start_and_goal(start, goal))
    if goal is not None:
        raise ValueError(_("goal must be None when start is a Problem, which has its own goal."))
    return start if isinstance(start, SearchProblem) else CustomProblem(start, start.h)


def prepare_search(
    start: object, strategy: StrategyLike, goal: object, options: Mapping[str, object]
) -> tuple[SearchProblem, Strategy]:
    """Return the problem configured for a strategy, and the settings that the run reports."""
    settings = resolve_options(strategy, options)
    problem = create_problem(start, goal)
    settings = problem.resolve_settings(settings, validate_options(options))
    if settings.kind == "iterative" and settings.duplicates == "all":  # it stores no reached states
        settings = replace(settings, duplicates=problem.iterative_duplicates)
    if callable(settings.h):
        return problem.configure(replace(settings, h=adapt_heuristic(problem, settings.h))), settings
    return problem.configure(settings), settings


@singledispatch
def adapt_heuristic(problem: SearchProblem, h: Callable[..., float]) -> Callable[..., float]:
    """Convert a user's heuristic to a function of the problem's internal states."""
    return h


@adapt_heuristic.register
def adapt_board_heuristic(problem: Puzzle, h: Callable[..., float]) -> UserHeuristic:
    return UserHeuristic(h, problem.goal_board)


def wrap_evaluation_function(settings: Strategy) -> Strategy:
    """Return the settings with a user's f wrapped, so that its errors name the arguments."""
    f = settings.f
    if isinstance(f, str):
        return settings

    def evaluate_f(g: float, h: float) -> float:
        try:
            value = f(g, h)
        except Exception as error:
            raise ValueError(_("{call} raised {error!r}.", call=f"f({g}, {h})", error=error)) from error
        if not is_finite(value):
            message = _(
                "f({g}, {h}) returned {value!r}. It must return a finite number.", g=g, h=h, value=value
            )
            raise ValueError(message)
        return value

    return replace(settings, f=evaluate_f)
