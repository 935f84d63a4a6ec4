"""A run or a race as a sequence of frames, which a live player fetches and a saved page embeds."""

from abc import ABC, abstractmethod

from ninegrid.plotting.runs import quiz
from ninegrid.plotting.runs.layouts import LAYOUTS
from ninegrid.plotting.runs.race_page import RacePage
from ninegrid.plotting.runs.step_page import StepPage
from ninegrid.plotting.snapshot import SearchSnapshot, count_phases, get_phase_snapshot
from ninegrid.plotting.tree.node_text import format_choice
from ninegrid.rendering.player import Choice, render_scene_frame
from ninegrid.rendering.scene import WIDTH, Scene
from ninegrid.solver.run import Run

CONTROL_ROW_HEIGHTS = {"notebook": 31, "presentation": 24}  # in scene pixels, in a 1280×720 window
PHASES_PER_STEP = 4  # lines 2 to 5 of the search loop


class FrameSequence(ABC):
    """Frames from 0 to `last_index`, each of which can be drawn in any of the LAYOUTS."""

    frames_per_step = 1
    control_row_count = 1
    choice_row_count = 0

    @property
    @abstractmethod
    def last_index(self) -> int: ...

    @abstractmethod
    def draw(self, index: int, layout: str) -> Scene: ...

    def get_step(self, index: int) -> int:
        return index

    def find_index(self, step: int) -> int:
        """Return the index of the last frame of `step`."""
        return min(self.frames_per_step * step, self.last_index)

    def list_choices(self, index: int) -> list[Choice]:
        return []

    def render_html(self, index: int, layout: str) -> str:
        return render_scene_frame(self.draw(index, layout), self.control_row_count)


class StepFrames(FrameSequence):
    """One frame for each step. The scenes shrink to leave room for `control_row_count` rows of controls."""

    def __init__(
        self,
        run: Run,
        picture: str | None = None,
        width: int = WIDTH,
        control_row_count: int = 1,
        always_show_outcome: bool = False,
    ) -> None:
        self.run, self.picture, self.width = run, picture, width
        self.control_row_count = control_row_count + self.choice_row_count
        self.always_show_outcome = always_show_outcome
        self.pages: dict[str, StepPage] = {}

    @property
    def last_index(self) -> int:
        return self.run.steps

    def get_page(self, layout_name: str) -> StepPage:
        if layout_name not in self.pages:
            layout = LAYOUTS[layout_name]
            if not layout.is_stacked:
                height = layout.height - CONTROL_ROW_HEIGHTS[layout_name] * (self.control_row_count - 1)
                layout = layout._replace(width=self.width, height=height)
            self.pages[layout_name] = StepPage(self.run, layout, self.picture, self.always_show_outcome)
        return self.pages[layout_name]

    def draw(self, index: int, layout: str) -> Scene:
        return self.get_page(layout).draw_step(index)


class PhaseFrames(StepFrames):
    """One frame for each line of the search loop."""

    frames_per_step = PHASES_PER_STEP

    @property
    def last_index(self) -> int:
        return count_phases(self.run) - 1

    def get_step(self, index: int) -> int:
        return min(-(-index // PHASES_PER_STEP), self.run.steps)

    def draw(self, index: int, layout: str) -> Scene:
        return self.get_page(layout).draw_phase(get_phase_snapshot(self.run, index))


class QuizFrames(StepFrames):
    """After each step, the question of which node leaves OPEN next."""

    choice_row_count = 1

    def draw(self, index: int, layout: str) -> Scene:
        page = self.get_page(layout)
        return page.draw_question(index, page.select_choices(index))

    def list_choices(self, index: int) -> list[Choice]:
        nodes, snapshot = self.get_page("notebook").select_choices(index), SearchSnapshot(self.run, index)
        return [
            Choice(
                key=str(node),
                label=format_choice(self.run, node, nodes),
                feedback=quiz.format_feedback(snapshot, node, nodes),
            )
            for node in nodes
        ]


class RaceFrames(FrameSequence):
    def __init__(self, run_a: Run, run_b: Run, picture: str | None = None) -> None:
        self.runs, self.picture = (run_a, run_b), picture
        self.pages: dict[str, RacePage] = {}

    @property
    def last_index(self) -> int:
        return max(run.steps for run in self.runs)

    def get_page(self, layout: str) -> RacePage:
        if layout not in self.pages:
            self.pages[layout] = RacePage(*self.runs, layout, self.picture)
        return self.pages[layout]

    def draw(self, index: int, layout: str) -> Scene:
        return self.get_page(layout).draw(index)


FRAME_TYPES: dict[str, type[StepFrames]] = {"steps": StepFrames, "fine": PhaseFrames, "quiz": QuizFrames}
