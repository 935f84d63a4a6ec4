"""Both backends render polygons, images and click targets."""

import base64
import io
from xml.etree import ElementTree

from PIL import Image

from ninegrid.rendering.figures import create_scene_figure, render_image
from ninegrid.rendering.scene import Box, Polygons, Raster, Scene, Target
from ninegrid.rendering.svg import render_svg

RED, BLUE, GREEN, WHITE = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)


def create_scene():
    image = Image.new("RGB", (1, 2), RED)
    image.putpixel((0, 1), BLUE)
    scene = Scene(100, 100)
    scene.add(Box(0, 0, 50, 100, "black"), Raster(0, 0, 50, 100, image))
    scene.add(Polygons([[(0, 0), (30, 0), (0, 30)]], "#00FF00"), Target(60, 60, 30, 30, "3", '<a> "b"'))
    return scene


def test_matplotlib_draws_marks_in_order_and_ignores_targets():
    image = render_image(create_scene_figure(create_scene()))
    points = [(5, 5), (40, 20), (40, 80), (75, 75)]
    assert [image.getpixel(point) for point in points] == [GREEN, RED, BLUE, WHITE]


def test_svg_embeds_image_and_escapes_target_label():
    root = ElementTree.fromstring(render_svg(create_scene()))
    data = base64.b64decode(root.find("{*}image").get("href").split(",")[1])
    assert Image.open(io.BytesIO(data)).getpixel((0, 1)) == BLUE
    assert root.find("{*}path").get("d") == "M0 0 30 0 0 30z"
    assert root.find("*[@data-target='3']").get("aria-label") == '<a> "b"'
