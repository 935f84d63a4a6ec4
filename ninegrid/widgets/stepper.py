"""The `stepper` view: one run, forwards and backwards."""

import ipywidgets as w

from ninegrid.plotting.runs.frames import FRAME_TYPES, StepFrames
from ninegrid.plotting.runs.layouts import list_pictures
from ninegrid.plotting.runs.playback import MODE_LABELS, render_stepper_player
from ninegrid.rendering.figures import create_scene_figure, render_png
from ninegrid.rendering.scene import WIDTH, Scene
from ninegrid.rendering.style import use_supported_language
from ninegrid.solver.run import Run, validate_run
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.validation import validate_choice
from ninegrid.widgets.base import (
    CONTENT_WIDTH_LAYOUT,
    View,
    close_recursively,
    nest_view,
    observe_values,
    render_text_html,
)
from ninegrid.widgets.menus import create_picture_menu
from ninegrid.widgets.player import Player
from ninegrid.widgets.practice import Practice

COLLAPSED_CLASS = "ninegrid-collapsed"  # of a player that shows only its mode menu


class Stepper(View):
    """An explorer nests a Stepper with a larger `control_row_count`, which leaves no room for practice."""

    def __init__(
        self,
        run: Run,
        step: int | None = 0,
        mode: str = "steps",
        width: int = WIDTH,
        control_row_count: int = 1,
        always_show_outcome: bool = False,
    ) -> None:
        step = validate_run(run).validate_step(step)
        self.width, self.control_row_count = width, control_row_count
        self.always_show_outcome = always_show_outcome
        labels = MODE_LABELS | ({"practice": N_("practice")} if control_row_count == 1 else {})
        self.mode = w.Dropdown(
            options=[(_(label), name) for name, label in labels.items()],
            value=validate_choice("mode", mode, labels),
            layout=CONTENT_WIDTH_LAYOUT,
        )
        self.picture = create_picture_menu(list_pictures(run))
        self.player = Player(self.mode.add_class("ninegrid-mode"), self.picture)
        self.load(run, step)
        observe_values(self.apply_menus, self.mode, self.picture)
        self.practice: Practice | None = None
        super().__init__(self.player)

    @property
    def slider(self) -> w.IntSlider:
        return self.player.slider

    @property
    def step(self) -> int:
        return self.player.step

    def create_frames(self, run: Run, mode: str) -> StepFrames:
        return FRAME_TYPES[mode](
            run, self.picture.value, self.width, self.control_row_count, self.always_show_outcome
        )

    def load(self, run: Run, step: int) -> None:
        """Show `step` of a run of the same problem type, in the selected mode and picture."""
        self.player.load(self.create_frames(run, self.mode.value), step)
        self.run = run

    def apply_menus(self) -> None:
        """Show the selected mode. Practice replaces the player, except for its mode menu."""
        for practice_widget in self.children[1:]:
            close_recursively(practice_widget)
        self.practice = None
        if self.mode.value != "practice":
            self.children = [self.player.remove_class(COLLAPSED_CLASS)]
            self.load(self.run, self.step)
            return
        try:
            panel = self.practice = nest_view(Practice(self.run, self.step))
        except ValueError as error:
            panel = w.HTML(render_text_html(str(error), highlighted=True))
        self.children = [self.player.add_class(COLLAPSED_CLASS), panel]

    def draw_static_scene(self) -> Scene:
        """Step 0 is uninformative as a static image, so it is replaced by the last step."""
        if self.mode.value == "quiz":
            return self.player.sequence.draw(self.step, "notebook")
        frames = self.player.sequence if self.mode.value == "steps" else self.create_frames(self.run, "steps")
        return frames.draw(self.step or self.run.steps, "notebook")

    @use_supported_language
    def render_png(self) -> bytes:
        if self.practice:
            return self.practice.render_png()
        return render_png(create_scene_figure(self.draw_static_scene()))

    def page(self) -> str:
        if self.practice:
            return self.practice.page()
        mode = self.mode.value if self.mode.value in MODE_LABELS else "steps"
        return render_stepper_player(self.run, self.step, mode, self.picture.value)


def stepper(run: Run, step: int | None = 0, mode: str = "steps") -> Stepper | Practice:
    """Step through a run, showing its search tree, OPEN and CLOSED.

    Args:
        run: A run from `search` or `replay`.
        step: The initial step, or None for the last step.
        mode: "steps" shows whole steps, "fine" shows each of the five lines of the search loop,
            "quiz" asks which node leaves OPEN next, and "practice" has the student perform each of
            the first 30 steps.

    Returns:
        A widget, to be the last line of a notebook cell.

    Raises:
        ValueError: If `run` is not a run or has no trace, `step` is out of range, or `mode` is unknown.

    Examples:
        >>> view = ng.stepper(ng.search("123/506/478"), step=2, mode="quiz")
    """
    if validate_choice("mode", mode, [*MODE_LABELS, "practice"]) == "practice":
        return Practice(run, step)
    return Stepper(run, step, mode)
