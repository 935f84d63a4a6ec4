"""The `explorer` view: choose a board and a strategy, solve the board manually, and step through the run.

The controls hold the whole state. Every change reads all of them again, so an invalid value in one
field never discards the text of another.
"""

from typing import Any, Unpack

import ipywidgets as w

from ninegrid.core.problem import Problem
from ninegrid.plotting.runs.explorer_page import STEPPER_WIDTH, draw_boards_beside, render_explorer_player
from ninegrid.problems.grid import Grid
from ninegrid.problems.puzzle.board import Board, BoardLike, depth, get_state_space, parse_goal, solvable
from ninegrid.problems.puzzle.scrambles import random_walk, scramble
from ninegrid.rendering.figures import create_scene_figure, render_png
from ninegrid.rendering.style import use_supported_language
from ninegrid.solver.options import SearchOptions, StrategyLike, validate_options, validate_strategy
from ninegrid.solver.preparation import create_problem
from ninegrid.solver.run import Run
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import create_rng, validate_integer
from ninegrid.widgets.base import (
    CONTENT_WIDTH_LAYOUT,
    View,
    create_button,
    create_row,
    make_layout,
    nest_view,
    observe_values,
)
from ninegrid.widgets.grid_editor import GridEditor
from ninegrid.widgets.interactive_board import SHAPE, InteractiveBoard
from ninegrid.widgets.menus import create_f_menu, create_h_menu, create_strategy_menu
from ninegrid.widgets.player import ResizableSlider
from ninegrid.widgets.problem_explorer import (
    create_problem_explorer,
    search_steppable,
    search_with_supported_options,
)
from ninegrid.widgets.stepper import Stepper

MAX_DRAW_COUNT = 200  # of a random walk

create_problem_explorer.register(Grid, GridEditor)


def create_board_field(label: str, board: Board) -> w.Text:
    return w.Text(str(board), description=label, continuous_update=False, layout=make_layout(12))


def parse_board_field(field: w.Text) -> Board:
    try:
        return Board(field.value, SHAPE)
    except ValueError as error:
        raise ValueError(_("{name}: {cause}", name=field.description, cause=error)) from None


class Explorer(View):
    def __init__(
        self,
        board: BoardLike | None,
        strategy: StrategyLike,
        goal: Board,
        depth: int,
        seed: int | None,
        step: int | None,
        options: dict[str, Any],
    ) -> None:
        self.options, self.rng = options, create_rng(seed)
        self.seed = self.rng.getrandbits(32)
        start = scramble(depth, self.seed, goal) if board is None else Board(board)
        if start.shape != SHAPE:
            message = _(
                "board must be 3×3; got {board}. For other shapes, use stepper(search(board)).", board=start
            )
            raise ValueError(message)
        run = search_steppable(start, strategy, goal, options)
        self.stepper = nest_view(
            Stepper(run, step, width=STEPPER_WIDTH, control_row_count=3, always_show_outcome=True)
        )
        self.stepper.layout.flex, self.stepper.layout.min_width = "1 1 0", "0"
        self.scrambled_text = str(start) if board is None else None  # a new goal replaces only this board
        self.opens_at_end, self.is_updating = step != 0, False

        methods = [(_("exact depth"), "exact"), (_("random walk (draws)"), "walk")]
        self.scramble_menu = w.Dropdown(options=methods, layout=CONTENT_WIDTH_LAYOUT)
        self.depth_box = ResizableSlider(self.scramble_board)
        self.depth_box.reset(get_state_space(goal).max_depth, depth)
        self.reshuffle_button = create_button(_("reshuffle"), self.reset_seed)
        self.board, self.goal = create_board_field(_("board"), start), create_board_field(_("goal"), goal)
        self.strategy = create_strategy_menu(strategy)
        self.f, self.h = create_f_menu(options.pop("f", "")), create_h_menu(options.pop("h", ""))
        self.interactive_board = InteractiveBoard()
        self.show_puzzle(run)

        observe_values(self.scramble_board, self.scramble_menu)
        observe_values(self.update, self.board, self.goal, self.strategy, self.f, self.h)
        super().__init__(
            create_row(self.scramble_menu, self.depth_box, self.reshuffle_button, self.board, self.goal),
            create_row(self.strategy, self.f, self.h),
            w.HBox([self.interactive_board, self.stepper], layout={"flex": "none"}),
        )

    @property
    def depth(self) -> w.IntSlider:
        return self.depth_box.slider

    def reset_seed(self) -> None:
        self.seed = self.rng.getrandbits(32)
        self.scramble_board()

    def scramble_board(self) -> None:
        self.update(needs_new_board=True)

    def update(self, needs_new_board: bool = False) -> None:
        """Run the search again. If a field is invalid, show the error and hide the previous run."""
        if self.is_updating:  # this method assigns to the controls that it observes
            return
        self.is_updating = True
        try:
            goal = parse_board_field(self.goal) if self.goal.value.strip() else parse_goal(None)
            if needs_new_board or (self.board.value == self.scrambled_text and goal != self.stepper.run.goal):
                self.board.value = self.scrambled_text = str(self.generate_board(goal))
            run = self.search(parse_board_field(self.board), goal)
            self.stepper.load(run, run.steps if self.should_open_at_end() else 0)
            self.show_puzzle(run)
            self.stepper.layout.visibility = None
        except ValueError as error:
            self.interactive_board.show_error(str(error))
            self.stepper.layout.visibility = "hidden"
        finally:
            self.is_updating = False

    def should_open_at_end(self) -> bool:
        """Return whether the stepper is past step 0. A run with no steps keeps the previous answer."""
        if self.stepper.run.steps:
            self.opens_at_end = self.stepper.step > 0
        return self.opens_at_end

    def generate_board(self, goal: Board) -> Board:
        is_exact = self.scramble_menu.value == "exact"
        maximum = get_state_space(goal).max_depth if is_exact else MAX_DRAW_COUNT
        self.depth_box.reset(maximum, min(self.depth.value, maximum))
        return (scramble if is_exact else random_walk)(self.depth.value, self.seed, goal)

    def search(self, start: Board, goal: Board) -> Run:
        """Run the selected strategy with the subset of the options that it supports."""
        options = self.options | {"f": self.f.value or None, "h": self.h.value or None}
        return search_with_supported_options(start, self.strategy.value, goal, options)

    def show_puzzle(self, run: Run) -> None:
        """Update the depth slider and the interactive board for the start and the goal of `run`."""
        if self.scramble_menu.value == "exact" and solvable(run.start, run.goal):
            self.depth_box.reset(get_state_space(run.goal).max_depth, depth(run.start, run.goal))
        self.interactive_board.load(run.start, run.goal)

    @use_supported_language
    def render_png(self) -> bytes:
        scene = draw_boards_beside(self.stepper.run, self.stepper.draw_static_scene())
        return render_png(create_scene_figure(scene))

    def page(self) -> str:
        """Return a player with one run of the selected strategy for each depth."""
        run, goal = self.stepper.run, self.stepper.run.goal
        run_depth = depth(run.start, goal) if solvable(run.start, goal) else 0

        def get_run(depth: int) -> Run:
            return run if depth == run_depth else self.search(scramble(depth, self.seed, goal), goal)

        return render_explorer_player(
            get_run, get_state_space(goal).max_depth, run_depth, self.should_open_at_end()
        )


def explorer(
    board: BoardLike | Problem | None = None,
    strategy: StrategyLike = "astar",
    goal: BoardLike | None = None,
    depth: int = 4,
    seed: int | None = 0,
    step: int | None = 0,
    **options: Unpack[SearchOptions],
) -> View:
    """Show a stepper with controls for a 3×3 board, its goal and the search, and clickable tiles.

    A Grid gets a grid editor instead, and a Graph or another Problem gets a menu of strategies.
    The arguments are the initial values of the controls. When a control changes, a stepper at step 0
    stays there; from any other step it goes to the last step of the new run.

    Args:
        board: The start board, None for a random board, or a Problem.
        strategy: A strategy name or a search function, as for `search`.
        goal: The goal board, by default 123/456/780.
        depth: The optimal solution length of the random board.
        seed: The seed of the random boards, or None for different boards on each call.
        step: The initial step, or None for the last step.
        **options: Options of `search`. Each applies while the selected strategy supports it.

    Returns:
        A widget, to be the last line of a notebook cell.

    Raises:
        ValueError: If a board is not 3×3, or another argument is invalid.

    Examples:
        >>> view = ng.explorer("123/506/478", "beam", width=3)
    """
    strategy, validated_options = validate_strategy(strategy), validate_options(options)
    if isinstance(board, Problem):
        return create_problem_explorer(create_problem(board, goal), strategy, step, validated_options)
    goal = parse_goal(goal, SHAPE)
    depth = validate_integer("depth", depth, 0, get_state_space(goal).max_depth)
    return Explorer(board, strategy, goal, depth, seed, step, validated_options)
