"""The matplotlib backend."""

import io

from pictures import build_nested_scene
from PIL.ImageColor import getrgb

from ninegrid.rendering.figures import create_scene_figure, render_image
from ninegrid.utils.palette import OPEN


def test_inset_tiles_are_drawn_at_their_scene_coordinates():
    image = render_image(create_scene_figure(build_nested_scene()))
    tile, blank = getrgb(OPEN.fill_color), getrgb("white")
    assert image.size == (300, 100)
    assert [image.getpixel((x, y)) for y in (23, 53) for x in (213, 243)] == [tile, blank, tile, tile]


def test_vector_output_contains_literal_text():
    buffer = io.StringIO()
    create_scene_figure(build_nested_scene()).savefig(buffer, format="svg")
    assert "$x_1$ &amp;" in buffer.getvalue()
