"""Chart images for the dashboard and the slider."""

import io
from contextlib import AbstractContextManager

from PIL import Image

from ninegrid.execution.capture import intercept_output
from ninegrid.rendering.player import render_png_html

CHART_SCALE = 1.5  # image pixels per layout pixel, so that a chart stays sharp in a larger window


def discard_output() -> AbstractContextManager[None]:
    """For callbacks: JupyterLab would log each update of a search's progress bar as a blank warning."""
    return intercept_output(lambda _text: None)


def render_chart_html(png: bytes) -> str:
    """Return an <img> for a saved page. Quantizing to 128 colours reduces the size to about a quarter."""
    image = Image.open(io.BytesIO(png)).quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    buffer = io.BytesIO()
    image.save(buffer, "png")
    return render_png_html(buffer.getvalue())
