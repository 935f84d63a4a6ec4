"""The explorer of a Graph or another Problem, and the searches that every explorer runs."""

from collections.abc import Mapping
from functools import singledispatch
from typing import Any

import ipywidgets as w

from ninegrid.core.problem import Problem
from ninegrid.core.strategies import STRATEGIES, Strategy
from ninegrid.plotting.runs.explorer_page import render_strategy_player
from ninegrid.problems.puzzle.board import Board
from ninegrid.solver.options import RECORDED_STRATEGY, StrategyLike, supports_option
from ninegrid.solver.run import Run
from ninegrid.solver.searching import MAX_TRACED_NODE_COUNT, search
from ninegrid.widgets.base import View, create_row, make_layout, nest_view, observe_values, render_text_html
from ninegrid.widgets.menus import create_strategy_menu
from ninegrid.widgets.stepper import Stepper

# An iterative search can run for hours. The margin allows for the last expansion exceeding the budget.
ITERATIVE_BUDGET = MAX_TRACED_NODE_COUNT // 2


def get_strategy_entry(strategy: StrategyLike) -> Strategy:
    return RECORDED_STRATEGY if callable(strategy) else STRATEGIES[strategy]


def search_steppable(
    start: Board | Problem, strategy: StrategyLike, goal: Board | None, options: Mapping[str, Any]
) -> Run:
    """Search with `options`. By default, an iterative search stops while its steps can still be recorded."""
    if get_strategy_entry(strategy).kind == "iterative":
        options = {"budget": ITERATIVE_BUDGET, **options}
    return search(start, strategy, goal, **options)


def search_with_supported_options(
    start: Board | Problem, strategy: StrategyLike, goal: Board | None, options: Mapping[str, Any]
) -> Run:
    """Search with the subset of `options` that `strategy` supports."""
    entry = get_strategy_entry(strategy)
    supported = {name: value for name, value in options.items() if supports_option(entry, name, value)}
    return search_steppable(start, strategy, goal, supported)


class ProblemExplorer(View):
    def __init__(
        self, problem: Problem, strategy: StrategyLike, step: int | None, options: Mapping[str, Any]
    ) -> None:
        self.problem, self.options = problem, options
        run = search_steppable(problem, strategy, None, options)
        self.stepper = nest_view(Stepper(run, step, control_row_count=2, always_show_outcome=True))
        self.strategy, self.status = create_strategy_menu(strategy), w.HTML(layout=make_layout())
        self.strategy.layout.flex = "none"
        observe_values(self.update, self.strategy)
        super().__init__(create_row(self.strategy, self.status), self.stepper)

    def update(self, opens_at_end: bool = False) -> None:
        """Run the selected strategy. If it cannot search the problem, say why and hide the previous run."""
        try:
            run = search_with_supported_options(self.problem, self.strategy.value, None, self.options)
            self.stepper.load(run, run.steps if opens_at_end or self.stepper.step else 0)
        except ValueError as error:
            self.status.value = render_text_html(str(error), highlighted=True)
            self.stepper.layout.visibility = "hidden"
        else:
            self.status.value, self.stepper.layout.visibility = "", None

    def render_png(self) -> bytes:
        return self.stepper.render_png()

    def page(self) -> str:
        """Return a player with one run of each strategy in the menu."""
        strategies = dict(self.strategy.options)
        return render_strategy_player(
            lambda label: search_with_supported_options(self.problem, strategies[label], None, self.options),
            list(strategies),
            self.strategy.label,
            self.stepper.picture.value,
            opens_at_end=self.stepper.step > 0,
        )


@singledispatch
def create_problem_explorer(
    problem: Problem, strategy: StrategyLike, step: int | None, options: dict[str, Any]
) -> View:
    """Return the explorer for the type of `problem`."""
    return ProblemExplorer(problem, strategy, step, options)
