"""The scene of one step: heading, picture, OPEN, CLOSED, legend and narration."""

from collections.abc import Sequence
from functools import cached_property

from ninegrid.plotting.runs import quiz
from ninegrid.plotting.runs.excerpts import get_closed_excerpt, get_open_excerpt
from ninegrid.plotting.runs.layouts import PageLayout, list_pictures, resolve_layout, resolve_picture
from ninegrid.plotting.runs.narration import describe_phase, describe_step, get_phase_labels
from ninegrid.plotting.runs.panels import (
    add_frame,
    add_margin,
    compute_reduced_height,
    create_column,
    create_row,
    draw_heading,
    draw_text_box,
)
from ninegrid.plotting.runs.pictures import GAP, PictureDrawing, StepPicture
from ninegrid.plotting.runs.tables import ROW_HEIGHT, NodeTable, count_rows, draw_node_list
from ninegrid.plotting.snapshot import SELECT, SearchSnapshot
from ninegrid.plotting.tree.legend import draw_legend
from ninegrid.plotting.tree.overview import Overview
from ninegrid.rendering.scene import WIDTH, Scene
from ninegrid.rendering.text import MIN_FONT_SIZE
from ninegrid.solver.run import Run
from ninegrid.solver.summary import describe_settings
from ninegrid.utils.palette import CURRENT, MUTED_TEXT, PANEL_BACKGROUND, TEXT, WARNING_BACKGROUND

# Sizes are in pixels.
MARGIN = 4
CAPTION_HEIGHT = 57  # one line of the legend, and two of the narration
FOOTER_HEIGHT = 32
STACKED_TEXT_HEIGHT, STACKED_TABLES_HEIGHT = 90, 390
MIN_OVERVIEW_HEIGHT, OVERVIEW_SHARE = 58, 0.3  # the share is of the height of the tables
MIN_TABLES_HEIGHT = 8 * ROW_HEIGHT
MAX_CHOICE_COUNT = 12


class StepPage:
    """Draws the steps of a run. By default the outcome badge appears only at the last step."""

    def __init__(
        self,
        run: Run,
        layout: str | PageLayout = "notebook",
        picture: str | None = None,
        always_show_outcome: bool = False,
    ) -> None:
        self.run, self.layout, self.always_show_outcome = run, resolve_layout(layout), always_show_outcome
        self.pictures = list_pictures(run)
        self.picture = resolve_picture(picture, self.pictures)
        self.step_picture = StepPicture(run, self.picture, self.layout.is_stacked)
        self.width = self.layout.width - 2 * MARGIN
        if self.layout.is_stacked:
            self.table = NodeTable(run, self.width, min_width=self.width)
        else:
            is_narrow = self.layout.is_minimal or self.layout.width < WIDTH or self.picture == "space"
            self.table = NodeTable(run, 0.42 * self.width, show_parents=not is_narrow)

    @cached_property
    def overview(self) -> Overview:
        return Overview(self.run)

    def draw_step(self, step: int, notice: str = "") -> Scene:
        """Draw a whole step. A `notice` replaces the settings in the footer."""
        snapshot = SearchSnapshot(self.run, step)
        footer = self.draw_settings()
        if notice:
            footer = draw_text_box(notice, self.width, FOOTER_HEIGHT, fill=WARNING_BACKGROUND)
        return self.draw_page(snapshot, describe_step(snapshot), footer, snapshot.is_finished)

    def draw_phase(self, snapshot: SearchSnapshot) -> Scene:
        """Draw one of the five phases of a step, highlighted in the footer."""
        has_ended = snapshot.is_finished and (self.run.outcome == "solved" or snapshot.step > self.run.steps)
        size = (self.width, ROW_HEIGHT) if self.layout.is_stacked else (self.width / 5 - 3, FOOTER_HEIGHT)
        boxes = []
        for phase, label in get_phase_labels(snapshot).items():
            fill = CURRENT.fill_color if phase == snapshot.phase else PANEL_BACKGROUND
            boxes.append(draw_text_box(f"{phase}. {label}", *size, MIN_FONT_SIZE, TEXT, fill))
        footer = create_column(*boxes) if self.layout.is_stacked else create_row(self.width, *boxes)
        animate = snapshot.phase == SELECT
        return self.draw_page(snapshot, describe_phase(snapshot), footer, has_ended, animate=animate)

    def select_choices(self, step: int) -> list[int]:
        """Return the nodes that the quiz offers after `step`."""
        if step == self.run.steps:
            return []
        return quiz.select_choices(SearchSnapshot(self.run, step), MAX_CHOICE_COUNT)

    def draw_question(self, step: int, choices: list[int]) -> Scene:
        """Draw the question that follows `step`, with a Target on each of `choices`."""
        if step == self.run.steps:
            return self.draw_step(step)
        snapshot = SearchSnapshot(self.run, step, hide_next=True)
        return self.draw_page(snapshot, quiz.format_question(self.run), self.draw_settings(), choices=choices)

    def draw_settings(self) -> Scene:
        if self.layout.is_minimal:
            return Scene(self.width, 0)
        return draw_text_box(describe_settings(self.run), self.width, 0, MIN_FONT_SIZE, MUTED_TEXT)

    def draw_page(
        self,
        snapshot: SearchSnapshot,
        narration: str,
        footer: Scene,
        has_ended: bool = False,
        choices: Sequence[int] = (),
        animate: bool = True,
    ) -> Scene:
        """Compose the page. If the legend and the narration need more space, the picture gives it up."""
        heading = draw_heading(self.width, snapshot, has_ended or self.always_show_outcome)
        fill = PANEL_BACKGROUND if choices else "none"
        if self.layout.is_stacked:
            picture = self.step_picture.draw(snapshot, self.width, self.layout.height, choices, animate)
            legend = draw_legend(picture.legend_roles, self.width)
            text = draw_text_box(narration, self.width, STACKED_TEXT_HEIGHT, fill=fill)
            tables = self.draw_tables(snapshot, STACKED_TABLES_HEIGHT, picture, choices)
            sections = [footer, tables, text] if choices else [text, footer, tables]
            return add_margin(create_column(heading, picture.scene, legend, *sections), MARGIN)
        available = self.layout.height - heading.height - footer.height
        height = (
            available
            - CAPTION_HEIGHT
            - (0 if self.layout.is_minimal else max(FOOTER_HEIGHT - footer.height, 0))
        )
        while True:
            body, picture = self.draw_body(snapshot, height, choices, animate)
            legend = draw_legend(picture.legend_roles, self.width, self.layout.is_minimal)
            text = draw_text_box(narration, self.width, available - body.height - legend.height, fill=fill)
            reduced_height = compute_reduced_height(
                height, body.height + legend.height + text.height - available
            )
            if reduced_height >= height:
                return add_margin(create_column(heading, body, legend, text, footer), MARGIN)
            height = reduced_height

    def draw_body(
        self, snapshot: SearchSnapshot, height: float, choices: Sequence[int], animate: bool
    ) -> tuple[Scene, PictureDrawing]:
        """Draw the picture beside the tables. Two pictures take the whole width, so lists go below them."""
        if self.picture != "both":
            width = self.width - self.table.width - GAP
            picture = self.step_picture.draw(snapshot, width, height, choices, animate)
            tables = self.draw_tables(snapshot, height - 2, picture, choices)
            return create_row(self.width, picture.scene, tables), picture
        if choices:
            lists = draw_node_list(self.run, quiz.get_choice_excerpt(snapshot, choices), self.width, 3)
        else:
            lists = create_column(
                draw_node_list(self.run, get_open_excerpt(snapshot), self.width, 2),
                draw_node_list(self.run, get_closed_excerpt(snapshot), self.width, 1),
            )
        picture = self.step_picture.draw(snapshot, self.width, height - lists.height, choices, animate)
        return create_column(picture.scene, lists), picture

    def draw_tables(
        self, snapshot: SearchSnapshot, height: float, picture: PictureDrawing, choices: Sequence[int]
    ) -> Scene:
        """Draw the choices, or OPEN and CLOSED, and below them the minimap if the tree is partial."""
        is_optional = self.layout.is_minimal and not snapshot.timeline.is_bidirectional
        has_overview = picture.is_tree_partial and not is_optional
        overview_height = max(OVERVIEW_SHARE * height, MIN_OVERVIEW_HEIGHT) if has_overview else 0
        if choices:
            tables = self.table.draw(quiz.get_choice_excerpt(snapshot, choices))
        else:
            tables = self.draw_open_and_closed(snapshot, height, overview_height)
        overview_height = min(overview_height, height - tables.height)
        if overview_height < MIN_OVERVIEW_HEIGHT:
            return tables
        overview = add_frame(self.overview.draw(snapshot, self.table.width, overview_height))
        if self.layout.is_stacked:
            return create_column(overview, tables) if choices else create_column(tables, overview)
        return create_column(tables, Scene(0, height - tables.height - overview.height), overview)

    def draw_open_and_closed(self, snapshot: SearchSnapshot, height: float, overview_height: float) -> Scene:
        """OPEN is complete if that leaves CLOSED one row. Otherwise they share what the minimap leaves."""
        shared_count = count_rows(max(height - overview_height, MIN_TABLES_HEIGHT), table_count=2)
        open_count, open_size = (shared_count + 1) // 2, len(snapshot.open_nodes)
        if open_count < open_size <= count_rows(height, table_count=2):
            open_count = open_size - 1  # the last node takes the row of the footer
        excerpt = get_open_excerpt(snapshot, open_count + (open_size == open_count + 1))
        open_table = self.table.draw(excerpt)
        open_table.height = max(open_table.height, (open_count + 3) * ROW_HEIGHT)
        closed_count = max(shared_count - open_count, 1)
        closed_count += len(snapshot.closed_nodes) == closed_count + 1
        return create_column(open_table, self.table.draw(get_closed_excerpt(snapshot, closed_count)))
