"""The base class of the live views, and factories for their controls.

Callbacks only assign widget values, because pyplot and `ipywidgets.Output` flicker and leak memory.
"""

import asyncio
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from html import escape

import ipywidgets as w
from anywidget import AnyWidget
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotParams
from traitlets import Bool, Unicode

from ninegrid.rendering.figures import render_png
from ninegrid.rendering.player import render_controls, render_template
from ninegrid.rendering.scene import WIDTH
from ninegrid.rendering.style import DPI
from ninegrid.utils.i18n import _
from ninegrid.utils.mime_types import VIEW_MIME_TYPE
from ninegrid.utils.palette import CURRENT, TEXT
from ninegrid.widgets.cell_tracking import register_view, unregister_view

FULL_LABEL_STYLE = {"description_width": "initial"}
CONTENT_WIDTH_LAYOUT = {"width": "auto", "flex": "none"}
RESERVED_HEIGHT_PX = 190  # JupyterLab's own bars and a one-line cell
CONTROL_ROW_HEIGHT_VH = 4.2
ROW_CLASS = "ninegrid-row"


class Shell(AnyWidget):
    """The presentation button of a view. Its script also handles the keyboard."""

    _esm = render_template("live_shell.js")
    _css = render_template("widgets.css")
    button_html = Unicode().tag(sync=True)
    is_presenting = Bool().tag(sync=True)


class View(w.VBox):
    """A column of widgets. Subclasses implement `render_png` and `page` for readers with no kernel."""

    children: Sequence[w.Widget]

    def __init__(self, *rows: w.Widget) -> None:
        self.shell = Shell(button_html=render_controls("present_button.html")).add_class("ninegrid-shell")
        self.shell.observe(lambda _change: self.on_presentation_change(), "is_presenting")
        if ROW_CLASS not in rows[0]._dom_classes:
            rows = (create_row(), *rows)
        rows[0].children += (self.shell,)
        super().__init__(rows, layout={"width": "100%", "overflow": "hidden"})
        self.add_class("ninegrid").add_class("ninegrid-view")
        register_view(self)

    @property
    def is_presenting(self) -> bool:
        return bool(self.shell.is_presenting)

    def on_presentation_change(self) -> None:
        """Called when presentation mode starts or ends. A view whose picture is a PNG redraws it."""

    def render_png(self) -> bytes:
        """Return the static image that a saved notebook shows for this view."""
        raise NotImplementedError

    def page(self) -> str:
        """Return the view as an HTML fragment whose controls work without Python."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_options: object) -> dict[str, object]:
        bundle: dict[str, object] = {"text/plain": _("Run this cell to get the controls.")}
        if self.comm is None:
            return bundle
        register_view(self)
        png = b64encode(self.render_png()).decode()
        return {**super()._repr_mimebundle_(), **bundle, "image/png": png, VIEW_MIME_TYPE: {}}

    def close(self) -> None:
        """Close all child widgets and delete the public attributes, so that a run can be freed."""
        if self.comm is None:
            return
        super().close()
        for widget in [self.layout, *self.children]:
            close_recursively(widget)
        for name in [name for name in vars(self) if not name.startswith("_")]:
            if isinstance(attribute := self.__dict__.pop(name), Debouncer):
                attribute.cancel()


class Debouncer:
    """Runs the most recently scheduled job on the kernel's event loop, after `delay_seconds`."""

    def __init__(self, delay_seconds: float) -> None:
        self.delay_seconds = delay_seconds
        self.timer: asyncio.TimerHandle | None = None

    def schedule(self, job: Callable[[], object]) -> bool:
        """Replace the pending job. Return False, and schedule nothing, if no event loop is running."""
        self.cancel()
        with suppress(RuntimeError):
            self.timer = asyncio.get_running_loop().call_later(self.delay_seconds, job)
        return self.timer is not None

    def cancel(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = None


def nest_view[V: View](view: V) -> V:
    """Prepare `view` to be a part of another view, which presents it and closes it."""
    first_row = view.children[0]
    first_row.children = [child for child in first_row.children if child is not view.shell]
    close_recursively(view.shell)
    view.remove_class("ninegrid").remove_class("ninegrid-view")
    unregister_view(view)
    return view


def close_recursively(widget: w.Widget) -> None:
    """Close a widget with its children, layout and style."""
    widget.close()
    children = getattr(widget, "children", ())
    for dependency in [*children, getattr(widget, "layout", None), getattr(widget, "style", None)]:
        if isinstance(dependency, w.Widget):
            close_recursively(dependency)


def make_layout(width_em: float | None = None) -> dict[str, str]:
    """Return a layout of fixed width, or by default one that takes the free space in its row."""
    if width_em is None:
        return {"width": "auto", "flex": "1 1 0", "min_width": "0"}
    return {"width": f"{width_em}em", "flex": "none"}


def format_max_height(height: float, control_row_count: int) -> str:
    """Return the CSS max-height that fits an image and its controls in the window, at least `height`."""
    return f"max({height}px, {100 - CONTROL_ROW_HEIGHT_VH * control_row_count:g}vh - {RESERVED_HEIGHT_PX}px)"


def create_image(height: float, control_row_count: int) -> w.Image:
    """Return an Image widget for PNGs of the given `height`, which scales up with the window."""
    max_height = format_max_height(height, control_row_count)
    layout = {"width": "100%", "max_height": max_height, "object_fit": "contain"}
    return w.Image(layout=layout).add_class("ninegrid-picture")


def create_row(*widgets: w.Widget) -> w.HBox:
    return w.HBox(widgets).add_class(ROW_CLASS)


def create_button(label: str, callback: Callable[[], object]) -> w.Button:
    button = w.Button(description=label, layout=CONTENT_WIDTH_LAYOUT)
    button.on_click(lambda _button: callback())
    return button


def observe_values(callback: Callable[[], object], *controls: w.Widget) -> None:
    """Call `callback` whenever the value of one of the `controls` changes."""
    for control in controls:
        control.observe(lambda _change: callback(), "value")


def render_text_html(text: str, highlighted: bool = False) -> str:
    """Return escaped text for an HTML widget."""
    style = f"background:{CURRENT.fill_color};color:{TEXT};padding:0 6px" if highlighted else ""
    return f'<div style="overflow-wrap:anywhere;{style}">{escape(text)}</div>'


def render_chart_png(draw: Callable[[Axes], object], height: int, scale: float = 1) -> bytes:
    """Return a PNG of what `draw` plots, with `scale` image pixels per CSS pixel."""
    margins = SubplotParams(0.01, 0.02, 0.99, 0.92)  # plot_tree measures its Axes before layout runs
    figure = Figure((WIDTH / DPI, height / DPI), DPI * scale, subplotpars=margins, layout="constrained")
    draw(figure.add_subplot())
    return render_png(figure)
