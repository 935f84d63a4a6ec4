"""The `race` view: two runs under one slider."""

import ipywidgets as w

from ninegrid.plotting.runs.frames import RaceFrames
from ninegrid.plotting.runs.playback import render_race_player
from ninegrid.rendering.figures import create_scene_figure, render_png
from ninegrid.rendering.style import use_supported_language
from ninegrid.solver.run import Run, validate_run
from ninegrid.utils.i18n import _
from ninegrid.widgets.base import View, create_button, observe_values
from ninegrid.widgets.menus import create_picture_menu
from ninegrid.widgets.player import Player


class Race(View):
    def __init__(self, run_a: Run, run_b: Run) -> None:
        self.frames = RaceFrames(validate_run(run_a), validate_run(run_b))
        page = self.frames.get_page("notebook")
        self.difference_step = page.difference_step
        self.jump_button = create_button(
            _("first difference") if self.difference_step else _("no difference"),
            lambda: self.slider.set_trait("value", self.difference_step or 0),
        )
        self.jump_button.disabled = not self.difference_step
        self.picture = create_picture_menu(page.pictures)
        self.player = Player(self.jump_button, self.picture)
        self.player.load(self.frames, 0)
        observe_values(self.change_picture, self.picture)
        super().__init__(self.player)

    @property
    def slider(self) -> w.IntSlider:
        return self.player.slider

    @property
    def step(self) -> int:
        return self.player.step

    def change_picture(self) -> None:
        self.frames = RaceFrames(*self.frames.runs, self.picture.value)
        self.player.load(self.frames, self.step)

    @use_supported_language
    def render_png(self) -> bytes:
        """Step 0 is uninformative as a static image, so it is replaced by the first difference."""
        step = self.step or self.difference_step or self.frames.last_index
        return render_png(create_scene_figure(self.frames.draw(step, "notebook")))

    def page(self) -> str:
        return render_race_player(self.frames, self.step)


def race(run_a: Run, run_b: Run) -> Race:
    """Show two runs side by side, at the same step and scale.

    The "first difference" button goes to the first step at which they close different states.

    Args:
        run_a: The run on the left, from `search` or `replay`.
        run_b: The run on the right.

    Returns:
        A widget, to be the last line of a notebook cell.

    Raises:
        ValueError: If an argument is not a run, or has no trace.

    Examples:
        >>> view = ng.race(ng.search("123/506/478", "local"), ng.search("123/506/478", "global"))
    """
    return Race(run_a, run_b)
