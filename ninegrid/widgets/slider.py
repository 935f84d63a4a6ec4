"""`slider`: a user's plot, redrawn for the value that a slider selects."""

from collections.abc import Callable, Iterable

import ipywidgets as w
from matplotlib.axes import Axes

from ninegrid.rendering.player import Frame, Track, render_player
from ninegrid.rendering.scene import HEIGHT
from ninegrid.utils.i18n import _, translate_title
from ninegrid.utils.validation import collect_limited
from ninegrid.widgets.base import (
    FULL_LABEL_STYLE,
    View,
    create_image,
    create_row,
    make_layout,
    observe_values,
    render_chart_png,
    render_text_html,
)
from ninegrid.widgets.chart_images import CHART_SCALE, discard_output, render_chart_html

MAX_VALUE_COUNT = 1000
MAX_FRAME_COUNT = 40  # on a saved page, which embeds every frame
PRESENTATION_HEIGHT = 430  # fills the width of a 1280×720 window, where 13-pixel text becomes 20 pixels


class Slider[T](View):
    def __init__(self, draw: Callable[[Axes, T], object], label: str, values: list[T], index: int) -> None:
        self.draw, self.values = draw, values
        self.image = create_image(HEIGHT, control_row_count=1)
        self.image.value = self.render_chart(index, HEIGHT)  # an exception here propagates to the cell
        options = [(str(value), position) for position, value in enumerate(values)]
        self.slider = w.SelectionSlider(
            options=options, value=index, description=label, layout=make_layout(), style=FULL_LABEL_STYLE
        )
        self.slider.add_class("ninegrid-step-target")
        self.status = w.HTML()
        observe_values(self.update_image, self.slider)
        super().__init__(create_row(self.slider), self.status, self.image)

    def render_chart(self, index: int, height: int) -> bytes:
        return render_chart_png(lambda ax: self.draw(ax, self.values[index]), height, CHART_SCALE)

    def on_presentation_change(self) -> None:
        self.update_image()

    def update_image(self) -> None:
        height = PRESENTATION_HEIGHT if self.is_presenting else HEIGHT
        try:
            with discard_output():
                self.image.value = self.render_chart(self.slider.value, height)
        except Exception as error:  # raised by the user's function; Jupyter hides exceptions in callbacks
            self.status.value, self.image.layout.display = render_error_html(error), "none"
        else:
            self.status.value, self.image.layout.display = "", None

    def render_png(self) -> bytes:
        return bytes(self.image.value)

    def page(self) -> str:
        """Return HTML with the current value and up to MAX_FRAME_COUNT evenly spaced values."""
        spacing = (len(self.values) - 1) / (MAX_FRAME_COUNT - 1)
        indexes = sorted({self.slider.value, *(round(spacing * frame) for frame in range(MAX_FRAME_COUNT))})
        frames = [Frame(self.render_frame(index), str(self.values[index])) for index in indexes]
        track = Track("", frames, indexes.index(self.slider.value))
        return render_player([track], slider_label=self.slider.description)

    def render_frame(self, index: int) -> str:
        try:
            return render_chart_html(self.render_chart(index, PRESENTATION_HEIGHT))
        except Exception as error:
            return render_error_html(error)


def render_error_html(error: Exception) -> str:
    return render_text_html(f"{type(error).__name__}: {error}", highlighted=True)


def slider[T](draw: Callable[[Axes, T], object], start: T | None = None, **named: Iterable[T]) -> Slider[T]:
    """Show a plot that is redrawn for the value that a slider selects.

    Args:
        draw: A function `draw(ax, value)`.
        start: The initial value. The default is the first.
        **named: Exactly one keyword, which labels the slider and gives its 1 to 1,000 values.

    Returns:
        A widget.

    Raises:
        ValueError: `draw` is not callable, the values are missing or too many, or `start` is not among them.

    Examples:
        >>> view = ng.slider(lambda ax, depth: ng.plot_board(ng.scramble(depth), ax), depth=range(9), start=5)
    """
    if not callable(draw) or len(named) != 1:
        raise ValueError(
            _("slider requires a function draw(ax, value) and one keyword, such as depth=range(9).")
        )
    name, iterable = named.popitem()
    values = collect_limited(MAX_VALUE_COUNT, iterable, _("values"))
    if not values:
        raise ValueError(_("{name} must have 1 to 1,000 values; got none.", name=name))
    if start is not None and start not in values:
        raise ValueError(_("start must be one of the slider's values; got {value!r}.", value=start))
    return Slider(draw, translate_title(name), values, 0 if start is None else values.index(start))
