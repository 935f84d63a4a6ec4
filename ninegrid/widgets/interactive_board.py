"""A 3×3 board with clickable tiles, its goal, and a count of the user's moves."""

from functools import partial

import ipywidgets as w

from ninegrid.plotting.runs.explorer_page import describe_optimal_length
from ninegrid.problems.puzzle.board import Board
from ninegrid.problems.puzzle.moves import get_neighbors
from ninegrid.rendering.scene import Scene
from ninegrid.rendering.svg import render_svg
from ninegrid.utils.i18n import _, format_move_count
from ninegrid.utils.palette import EDGE, PLAIN
from ninegrid.widgets.base import create_button, render_text_html

SHAPE = (3, 3)
GOAL_TILE_SIZE = 29  # pixels
BLANK_LABEL = "\xa0"  # Button ignores an empty description


def render_goal_html(goal: Board) -> str:
    """Return the labelled goal board, sized in em so that it scales with the controls."""
    scene = Scene(3 * GOAL_TILE_SIZE + 2, 3 * GOAL_TILE_SIZE + 2)
    scene.draw_board(1, 1, goal.rows, GOAL_TILE_SIZE)
    style = "display:flex;gap:0.6em;align-items:center;justify-content:center"
    return f'<div style="{style}">{_("goal")}<span>{render_svg(scene, "width:7em;height:7em")}</span></div>'


class InteractiveBoard(w.VBox):
    def __init__(self) -> None:
        self.tile_buttons = [
            create_button(BLANK_LABEL, partial(self.slide, cell)).add_class("ninegrid-tile")
            for cell in range(9)
        ]
        self.goal_display, self.status = w.HTML(), w.HTML()
        self.endpoints: tuple[Board, Board] | None = None
        grid = w.GridBox(self.tile_buttons).add_class("ninegrid-tiles")
        self.restart_button = create_button(_("restart"), self.reset)
        super().__init__([grid, self.restart_button, self.goal_display, self.status])
        self.add_class("ninegrid-board")

    def load(self, start: Board, goal: Board) -> None:
        """Show a puzzle. If `start` and `goal` are unchanged, the user's moves are kept."""
        if (start, goal) != self.endpoints:
            self.endpoints = self.start, self.goal = start, goal
            self.goal_display.value = render_goal_html(goal)
            self.board, self.move_count = start, 0
        self.set_error_state(False)
        self.redraw()

    def reset(self) -> None:
        if not self.has_error:
            self.board, self.move_count = self.start, 0
            self.redraw()

    def slide(self, cell: int) -> None:
        if not self.has_error and cell in get_neighbors(SHAPE)[self.board.blank].values():
            self.board, self.move_count = self.board.slide(cell), self.move_count + 1
            self.redraw()

    def redraw(self) -> None:
        for button, tile in zip(self.tile_buttons, self.board):
            button.description = str(tile or BLANK_LABEL)
            button.style.button_color = PLAIN.fill_color if tile else EDGE
        is_solved = self.move_count > 0 and self.board == self.goal
        if is_solved:
            progress = _("You solved it in {moves}.", moves=format_move_count(self.move_count))
        elif self.move_count:
            progress = _("You have made {moves}.", moves=format_move_count(self.move_count))
        else:
            progress = _("Click a tile to move it.")
        optimal_length = describe_optimal_length(self.start, self.goal)
        self.status.value = render_text_html(optimal_length) + render_text_html(progress, is_solved)

    def show_error(self, message: str) -> None:
        """Show `message` and disable the buttons, until a valid puzzle is loaded."""
        self.set_error_state(True)
        self.status.value = render_text_html(message, highlighted=True)

    def set_error_state(self, has_error: bool) -> None:
        self.has_error = has_error
        for button in [*self.tile_buttons, self.restart_button]:
            button.disabled = has_error
