"""The explorer of a Grid, in which a click or a drag edits the grid and repeats the search."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypedDict

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import List

from ninegrid.problems.grid import WALL, Cell, Grid
from ninegrid.problems.grid_editing import FREE, Brush, apply_stroke
from ninegrid.rendering.player import render_template
from ninegrid.solver.options import StrategyLike
from ninegrid.utils.i18n import N_, _, join_sentences
from ninegrid.widgets.base import CONTENT_WIDTH_LAYOUT, observe_values, render_text_html
from ninegrid.widgets.problem_explorer import ProblemExplorer

TOOL_LABELS = {"wall": N_("wall"), "cost": N_("costly cell"), "erase": N_("erase"), "start": "S", "goal": "G"}
DEFAULT_COST = 5
MAX_TEXT_ROW_COUNT = 12  # visible without scrolling


class StrokeSegment(TypedDict):
    is_new_stroke: bool
    cells: list[list[int]]


class PointerInput(AnyWidget):
    """An invisible widget that sends StrokeSegment lists, and waits for a reply to each."""

    _esm = render_template("grid_editor.js")
    _css = render_template("grid_editor.css")
    shape = List[int]().tag(sync=True)


class GridEditor(ProblemExplorer):
    problem: Grid
    is_writing_text = False  # the text area's observer ignores this view's own assignments

    def __init__(
        self, grid: Grid, strategy: StrategyLike, step: int | None, options: Mapping[str, Any]
    ) -> None:
        super().__init__(grid, strategy, step, options)
        self.stroke_grid, self.stroke = grid, list[Cell]()  # the grid before the current stroke
        self.tool = w.ToggleButtons(
            options=[(_(label), name) for name, label in TOOL_LABELS.items()],
            tooltips=["", "", "", _("move the start"), _("move the goal")],
            style={"button_width": "auto"},
            layout=CONTENT_WIDTH_LAYOUT,
        )
        self.cost = w.Dropdown(
            options=range(2, 10), value=DEFAULT_COST, description=_("cost"), layout=CONTENT_WIDTH_LAYOUT
        )
        self.pointer = PointerInput(shape=grid.shape, layout={"display": "none"})
        self.text_area = w.Textarea(
            self.text,
            rows=min(grid.shape[0], MAX_TEXT_ROW_COUNT),
            continuous_update=False,
            layout={"width": "auto", "flex": "none", "display": "none"},
        )
        self.text_button = w.ToggleButton(description=_("text"), layout=CONTENT_WIDTH_LAYOUT)

        self.pointer.on_msg(lambda _widget, segments, _buffers: self.apply_segments(segments))
        observe_values(self.apply_text, self.text_area)
        observe_values(self.toggle_text_area, self.text_button)
        observe_values(lambda: self.tool.set_trait("value", "cost"), self.cost)
        row = self.children[0]
        row.children = [self.strategy, self.tool, self.cost, self.text_button, self.pointer, self.shell]
        self.children = [row, self.status, self.text_area, self.stepper]
        self.add_class("ninegrid-grid-editor")

    @property
    def grid(self) -> Grid:
        """The edited grid."""
        return self.problem

    @property
    def text(self) -> str:
        """The edited grid as text, which `Grid` reads."""
        return str(self.problem)

    def toggle_text_area(self) -> None:
        self.text_area.layout.display = None if self.text_button.value else "none"

    def get_brush(self) -> Brush:
        tool: str = self.tool.value
        costs: dict[str, int] = {"wall": WALL, "cost": self.cost.value, "erase": FREE}
        return costs.get(tool, tool)

    def apply_segments(self, segments: list[StrokeSegment]) -> None:
        """Apply each stroke to the grid from before it, so that a dragged marker leaves no trail."""
        try:
            with self.report_invalid_grid():
                grid = self.grid
                for segment in segments:
                    if segment["is_new_stroke"]:
                        self.stroke_grid, self.stroke = grid, []
                    self.stroke += [(row, column) for row, column in segment["cells"]]
                    grid = apply_stroke(self.stroke_grid, self.get_brush(), self.stroke)
                self.show_grid(grid)
        finally:
            self.pointer.send("done")

    def apply_text(self) -> None:
        if self.is_writing_text:
            return
        with self.report_invalid_grid():
            self.show_grid(Grid(self.text_area.value, diagonal=self.grid.diagonal, h=self.grid.h_option))

    @contextmanager
    def report_invalid_grid(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            message = join_sentences(str(error), _("The previous grid is still shown."))
            self.status.value = render_text_html(message, highlighted=True)

    def show_grid(self, grid: Grid) -> None:
        self.problem = grid
        self.update(opens_at_end=True)
        self.is_writing_text = True
        self.pointer.shape, self.text_area.value = list(grid.shape), self.text
        self.is_writing_text = False

    def page(self) -> str:
        note = _("This saved page cannot edit the grid. To edit it, run the notebook.")
        return super().page() + render_template("grid_text.html", note=note, text=self.text)
