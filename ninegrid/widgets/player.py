"""The live player: a slider, and a script that fetches the selected frame from the kernel."""

from collections.abc import Callable
from typing import NotRequired, TypedDict

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Dict, Unicode

from ninegrid.plotting.runs.frames import FrameSequence
from ninegrid.rendering.player import render_controls, render_template
from ninegrid.widgets.base import ROW_CLASS, close_recursively, make_layout


class FrameRequest(TypedDict):
    version: int
    index: int
    layout: str
    isPrefetch: NotRequired[bool]


class ResizableSlider(w.HBox):
    """A slider that is replaced when its maximum changes, since the End key keeps the initial maximum."""

    def __init__(self, on_change: Callable[[], None] = lambda: None, readout: bool = True) -> None:
        super().__init__(layout=make_layout())
        self.observer, self.readout = lambda _change: on_change(), readout

    @property
    def slider(self) -> w.IntSlider:
        return self.children[0]

    def reset(self, maximum: int, value: int) -> None:
        """Set the range and the value without calling `on_change`."""
        old_sliders: tuple[w.IntSlider, ...] = self.children
        if old_sliders and self.slider.max == maximum:
            self.slider.unobserve(self.observer, "value")
            self.slider.value = value
        else:
            slider = w.IntSlider(value, max=maximum, readout=self.readout, layout=make_layout())
            self.set_trait("children", [slider])
            for old_slider in old_sliders:
                close_recursively(old_slider)
        self.slider.observe(self.observer, "value")


class PlayerFrontend(AnyWidget):
    """The buttons and the picture. `templates/live_player.js` reads these traits."""

    _esm = render_template("live_player.js")
    controls_html = Unicode().tag(sync=True)
    sequence = Dict().tag(sync=True)


class Player(w.HBox):
    """Shows a FrameSequence under a row of playback controls, which ends with `extra_controls`."""

    def __init__(self, *extra_controls: w.Widget) -> None:
        self.version, self.layout_name = 0, "notebook"
        self.slider_box = ResizableSlider(readout=False)  # the scene shows the step number
        self.slider_box.layout.min_width = "5em"
        self.frontend = PlayerFrontend(controls_html=render_controls("player_controls.html", has_steps=True))
        self.frontend.on_msg(lambda _widget, request, _buffers: self.handle_request(request))
        super().__init__([self.frontend, self.slider_box, *extra_controls])
        self.add_class(ROW_CLASS).add_class("ninegrid-player")
        self.frontend.add_class("ninegrid-contents")
        self.slider_box.add_class("ninegrid-slider")

    @property
    def slider(self) -> w.IntSlider:
        return self.slider_box.slider

    @property
    def step(self) -> int:
        return self.sequence.get_step(self.slider.value)

    def load(self, sequence: FrameSequence, step: int) -> None:
        """Show `step` of `sequence`. Its frame is sent now, so it appears even if the kernel stays busy."""
        index = sequence.find_index(step)
        frame = render_frame(sequence, index, self.layout_name)
        self.sequence, self.version = sequence, self.version + 1
        self.slider_box.reset(sequence.last_index, index)
        self.frontend.sequence = {
            "version": self.version,
            "sliderId": self.slider.model_id,
            "framesPerStep": sequence.frames_per_step,
            "frame": frame,
        }

    def handle_request(self, request: FrameRequest) -> None:
        """Reply with a frame, unless the request is for a sequence that has since been replaced."""
        if request["version"] == self.version:
            self.layout_name = request["layout"]
            self.frontend.send({**request, **render_frame(self.sequence, request["index"], self.layout_name)})

    def close(self) -> None:
        """Release the sequence, so that its run can be freed."""
        super().close()
        self.__dict__.pop("sequence", None)


def render_frame(sequence: FrameSequence, index: int, layout: str) -> dict[str, object]:
    html = sequence.render_html(index, layout)
    return {"index": index, "layout": layout, "html": html, "choices": sequence.list_choices(index)}
