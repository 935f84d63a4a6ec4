"""The slider, driven from Python."""

import base64
import io
import re
from itertools import count

import matplotlib.pyplot as plt
import pytest
from pictures import MIN_FONT_SIZE
from PIL import Image
from views import read_player_tracks

import ninegrid as ng
from ninegrid.widgets.chart_images import CHART_SCALE


def get_background_color(png):
    return Image.open(io.BytesIO(png)).convert("RGB").getpixel((2, 2))


def fill_background(ax, red):
    ax.figure.set_facecolor((red / 255, 0, 0))
    ax.set_axis_off()


def test_image_follows_selected_value():
    view = ng.slider(fill_background, red=[10, 20, 30], start=20)
    assert (view.slider.label, get_background_color(view.render_png())) == ("20", (20, 0, 0))
    view.slider.value += 1
    assert (view.slider.label, get_background_color(view.render_png())) == ("30", (30, 0, 0))
    assert not plt.get_fignums()


def test_error_replaces_image_until_value_changes():
    view = ng.slider(fill_background, red=[10, "<b>", 30])
    view.slider.value = 1
    assert "TypeError" in view.status.value and view.image.layout.display == "none"
    assert "TypeError" in read_player_tracks(view.page())[0][2][1][1]
    view.slider.value = 2
    assert (view.status.value, view.image.layout.display) == ("", None)


def test_saved_page_includes_first_last_and_current_values():
    ((_name, start, frames),) = read_player_tracks(ng.slider(fill_background, red=range(200), start=7).page())
    assert (frames[0][0], frames[start][0], frames[-1][0]) == ("0", "7", "199") and len(frames) <= 41
    for label, html in frames:
        assert get_background_color(base64.b64decode(re.search(r"base64,([^\"]+)", html)[1])) == (
            int(label),
            0,
            0,
        )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ng.slider(fill_background, red=count()), "1,000"),
        (lambda: ng.slider(fill_background, red=[]), "1 to 1,000 values"),
        (lambda: ng.slider(fill_background, red=5), "int"),
        (lambda: ng.slider(fill_background, red=[1], start=2), "start must be"),
    ],
)
def test_invalid_arguments_are_rejected(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_presentation_chart_scales_smallest_text_to_20_pixels():
    view = ng.slider(fill_background, red=[10])
    view.shell.is_presenting = True
    width, height = Image.open(io.BytesIO(view.render_png())).size
    scale = min(1264 / width, 674 / height) * CHART_SCALE  # to the area below one row of controls
    assert MIN_FONT_SIZE * scale >= 20
