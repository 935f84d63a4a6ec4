"""Scenes as matplotlib Axes, standalone figures and PNG images."""

import io

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D
from PIL import Image

from ninegrid.rendering.artist import SceneArtist
from ninegrid.rendering.scene import WIDTH, Scene
from ninegrid.rendering.style import DPI, ensure_axes, set_labels
from ninegrid.rendering.text import measure_text, wrap_lines

TITLE_FONT_SIZE, TITLE_LINE_HEIGHT = 20, 26  # pixels
MARGIN = 10  # total padding that constrained layout adds around an Axes


def plot_scene(scene: Scene, ax: Axes | None, title: str = "", zoom: float = 1) -> Axes:
    """Draw `scene` in `ax`, or in a new pyplot figure of `zoom` times the scene's size."""
    lines = wrap_lines(title, max(zoom * scene.width, WIDTH), TITLE_FONT_SIZE)
    width = max([zoom * scene.width, *(measure_text(line, TITLE_FONT_SIZE) for line in lines)])
    ax = ensure_axes(ax, width + MARGIN, zoom * scene.height + MARGIN + 6 + TITLE_LINE_HEIGHT * len(lines))
    ax.add_artist(SceneArtist(scene))
    ax.set(xlim=(0, scene.width), ylim=(scene.height, 0), aspect="equal")
    ax.set_axis_off()
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_visible(False)  # otherwise positioning the title lays out the hidden ticks
    set_labels(ax, "\n".join(lines))
    return ax


def create_scene_figure(scene: Scene, zoom: float = 1) -> Figure:
    """Return a figure that is not registered with pyplot, so it need not be closed."""
    figure = Figure((scene.width / DPI, scene.height / DPI), DPI * zoom)
    to_inches = Affine2D().translate(0, -scene.height).scale(1 / DPI, -1 / DPI)
    figure.add_artist(SceneArtist(scene)).set_transform(to_inches + figure.dpi_scale_trans)
    return figure


def render_image(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())
    del canvas.renderer  # frees the pixel buffer now; the figure has reference cycles
    return Image.fromarray(pixels).convert("RGB")


def render_png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    render_image(figure).save(buffer, "png", compress_level=1)
    return buffer.getvalue()
