"""The scene of two runs at the same step and scale, with an explanation of their first difference."""

from functools import cached_property
from itertools import zip_longest

from ninegrid.plotting.runs.excerpts import get_open_excerpt
from ninegrid.plotting.runs.expansion_text import format_node
from ninegrid.plotting.runs.layouts import PageLayout, list_pictures, resolve_layout, resolve_picture
from ninegrid.plotting.runs.narration import describe_step
from ninegrid.plotting.runs.panels import (
    HEADING_HEIGHT,
    add_frame,
    add_margin,
    compute_reduced_height,
    create_column,
    create_row,
    draw_heading,
    draw_text_box,
)
from ninegrid.plotting.runs.pictures import GAP, PictureDrawing, StepPicture
from ninegrid.plotting.runs.quiz import describe_priority
from ninegrid.plotting.runs.tables import ROW_HEIGHT, draw_node_list
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.legend import LINE_HEIGHT, draw_legend
from ninegrid.plotting.tree.node_style import get_board_shape
from ninegrid.plotting.tree.overview import Overview, TreeExtent
from ninegrid.plotting.tree.pane import TreePane
from ninegrid.rendering.scene import Scene
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text
from ninegrid.solver.run import Run
from ninegrid.solver.summary import describe_outcome, describe_settings
from ninegrid.utils.i18n import _, join_sentences
from ninegrid.utils.palette import CURRENT, EDGE, MUTED_TEXT, PANEL_BACKGROUND, WARNING_BACKGROUND

# Sizes are in pixels.
BANNER_HEIGHT, TEXT_HEIGHT, FONT_SIZE = 20, 46, 15
MARGIN, PANEL_GAP = 2, 6
OVERVIEW_WIDTH = 130
OPEN_LINE_COUNT, MINIMAL_OPEN_LINE_COUNT = 3, 2


def find_first_difference(run_a: Run, run_b: Run) -> int | None:
    """Return the first step at which the runs close different states, or only one of them continues."""
    pairs = enumerate(zip_longest(run_a.trace.closed, run_b.trace.closed), 1)
    return next((step for step, (a, b) in pairs if not (a and b and a.state == b.state)), None)


class RunPanel:
    """The half of a race that shows `run`."""

    def __init__(self, run: Run, other_run: Run, picture: StepPicture) -> None:
        self.run, self.other_run, self.picture = run, other_run, picture

    @cached_property
    def overview(self) -> Overview:
        return Overview(self.run)

    def get_snapshot(self, step: int, is_difference: bool) -> SearchSnapshot:
        """At the first difference, mark the node in OPEN that has the state which the other run closed."""
        if not is_difference or step > min(self.run.steps, self.other_run.steps):
            return SearchSnapshot(self.run, min(step, self.run.steps))
        state, nodes = self.other_run.trace.closed[step - 1].state, self.run.timeline.nodes
        open_nodes = self.run.timeline.get_open(step - 1).tolist()
        alternative = next((number for number in open_nodes if nodes[number].state == state), None)
        return SearchSnapshot(self.run, step, alternative_node=alternative)

    def describe_difference(self, snapshot: SearchSnapshot, step: int) -> str:
        run, current, alternative = self.run, snapshot.current_node, snapshot.alternative_node
        if step > run.steps or current is None:
            return join_sentences(_("This search has ended."), describe_outcome(run))
        node = format_node(run, current)
        if step > self.other_run.steps:
            return _("This search continues and selects {node}.", node=node)
        if alternative is None:
            return _("It selects {node}. The state that the other search selected is not in OPEN.", node=node)
        choice = _("It selects {node} instead of {other}.", node=node, other=format_node(run, alternative))
        return join_sentences(choice, "" if run.is_recorded else describe_priority(run, current, alternative))


class RacePage:
    """Draws two runs side by side, or in a stacked layout one above the other."""

    def __init__(
        self, run_a: Run, run_b: Run, layout: str | PageLayout = "notebook", picture: str | None = None
    ) -> None:
        self.runs, self.layout = (run_a, run_b), resolve_layout(layout)
        self.pictures = (
            ["space", "tree"] if all("space" in list_pictures(run) for run in self.runs) else ["tree"]
        )
        self.picture = resolve_picture(picture, self.pictures)
        self.difference_step = find_first_difference(run_a, run_b)
        self.last_step = max(run_a.steps, run_b.steps)

        self.width = self.layout.width - 2 * MARGIN
        self.panel_width = self.width if self.layout.is_stacked else (self.width - PANEL_GAP) / 2
        self.open_line_count = MINIMAL_OPEN_LINE_COUNT if self.layout.is_minimal else OPEN_LINE_COUNT
        self.picture_height = self.layout.height
        if not self.layout.is_stacked:
            self.picture_height -= BANNER_HEIGHT + HEADING_HEIGHT + self.open_line_count * ROW_HEIGHT
            self.picture_height -= (
                TEXT_HEIGHT + LINE_HEIGHT + max(self.draw_settings(run).height for run in self.runs)
            )
        limits = [TreePane(run, self.panel_width, self.picture_height).limit for run in self.runs]
        if get_board_shape(run_a) == get_board_shape(run_b):
            limits = [min(limits)] * 2
        self.panels = [
            RunPanel(run, other_run, StepPicture(run, self.picture, state_limit=limit))
            for run, other_run, limit in zip(self.runs, self.runs[::-1], limits)
        ]

    def format_banner(self, step: int) -> str:
        if step == self.difference_step:
            return _("The first difference is here, at step {step:,}.", step=step)
        if self.difference_step and step > self.difference_step:
            return _("The first difference was at step {step:,}.", step=self.difference_step)
        return _("So far, both have closed the same states.") if step else _("Neither has closed a node yet.")

    def draw(self, step: int) -> Scene:
        """If the sentences need more space than the layout has, both pictures give it up."""
        fill = CURRENT.fill_color if step == self.difference_step else PANEL_BACKGROUND
        banner = draw_text_box(self.format_banner(step), self.width, BANNER_HEIGHT, FONT_SIZE, fill=fill)
        height = self.picture_height
        while True:
            scene = create_column(banner, *self.draw_panels(step, height))
            reduced_height = compute_reduced_height(height, scene.height - self.layout.height)
            if self.layout.is_stacked or reduced_height >= height:
                scene.height = max(scene.height, self.layout.height)
                return add_margin(scene, MARGIN)
            height = reduced_height

    def draw_panels(self, step: int, picture_height: float) -> list[Scene]:
        """Return the rows of the page below the banner."""
        is_difference, width = step == self.difference_step, self.panel_width
        snapshots = [panel.get_snapshot(step, is_difference) for panel in self.panels]
        pictures = [
            panel.picture.draw(snapshot, width, picture_height, animate=not snapshot.is_finished)
            for panel, snapshot in zip(self.panels, snapshots)
        ]
        columns = []
        for panel, snapshot, picture, open_list in zip(
            self.panels, snapshots, pictures, self.draw_open_lists(snapshots, pictures)
        ):
            text = panel.describe_difference(snapshot, step) if is_difference else describe_step(snapshot)
            fill = WARNING_BACKGROUND if is_difference else "none"
            narration = draw_text_box(text, width, TEXT_HEIGHT, FONT_SIZE, fill=fill)
            heading = draw_heading(width, snapshot, snapshot.is_finished)
            columns.append(
                create_column(heading, picture.scene, open_list, narration, self.draw_settings(panel.run))
            )
        roles = [role for picture in pictures for role in picture.legend_roles]
        legend = draw_legend(roles, self.width, self.layout.is_minimal)
        if self.layout.is_stacked:
            return [*columns, legend]
        row = create_row(self.width, *columns)
        row.draw_lines([((self.width / 2, 4), (self.width / 2, row.height - 4))], EDGE)
        return [row, legend]

    def draw_open_lists(self, snapshots: list[SearchSnapshot], pictures: list[PictureDrawing]) -> list[Scene]:
        """Draw each OPEN, beside a minimap if that tree is partial. The minimaps have the same scale."""
        has_overviews = [picture.is_tree_partial and not self.layout.is_minimal for picture in pictures]
        rows, sides = [], list(zip(self.panels, snapshots, has_overviews))
        extents = [panel.overview.get_extent(snapshot) for panel, snapshot, is_shown in sides if is_shown]
        excerpts = [get_open_excerpt(snapshot) for snapshot in snapshots]
        title_width = max(measure_text(excerpt.title, MIN_FONT_SIZE, True) for excerpt in excerpts)
        overview_width = min(OVERVIEW_WIDTH, int(self.panel_width - title_width - GAP))
        for (panel, snapshot, is_shown), excerpt in zip(sides, excerpts):
            width = self.panel_width - is_shown * (overview_width + GAP)
            row = draw_node_list(panel.run, excerpt, width, self.open_line_count)
            if is_shown:
                extent = TreeExtent(*map(max, zip(*extents)))
                overview = panel.overview.draw(snapshot, overview_width, row.height, extent)
                row = create_row(self.panel_width, row, add_frame(overview))
            rows.append(row)
        return rows

    def draw_settings(self, run: Run) -> Scene:
        if self.layout.is_minimal:
            return Scene(self.panel_width, 0)
        return draw_text_box(describe_settings(run), self.panel_width, 0, MIN_FONT_SIZE, MUTED_TEXT)
