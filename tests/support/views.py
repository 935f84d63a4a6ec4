"""Reading the frames of live views and saved pages, and operating a view in a browser."""

import gzip
import json
import re
from base64 import b64decode
from contextlib import contextmanager
from itertools import accumulate, count

from lab import run_last_cell
from playwright.sync_api import expect
from scenes import extract_svg_text

from ninegrid.rendering.line_codec import FIRST_INDEX_CODE, NEW, PREDICTED

IMAGE_SELECTOR = "div > svg, img"
expect.set_options(timeout=30_000)


def get_frame_text(view):
    """Return the text of the frame that the slider of a stepper or a race selects."""
    return extract_svg_text(view.player.sequence.render_html(view.slider.value, "notebook"))


def decode_tracks(html):
    """Return the tracks of a saved player. Each frame has its HTML for each layout under `layouts`."""
    data = json.loads(gzip.decompress(b64decode(re.search(r'data-frames="([^"]*)"', html)[1])))
    lines_by_index = dict(zip(accumulate(data["indexDeltas"]), data["lines"]))
    new_indexes, successors = count(), {}

    def decode_lines(codes):
        index = None
        for code in codes:
            if code != PREDICTED:
                successors[index] = next(new_indexes) if code == NEW else code - FIRST_INDEX_CODE
            index = successors[index]
            yield lines_by_index[index]

    for track in data["tracks"]:
        for frame in track["frames"]:
            frame["layouts"] = {
                name: "\n".join(decode_lines(codes)) for name, codes in frame["layouts"].items()
            }
    return data["tracks"]


def get_saved_frame_text(frame):
    return extract_svg_text(frame["layouts"]["notebook"])


def read_player_tracks(page):
    """Return (name, start index, frames) for each track of a saved page. A frame is (label, html)."""
    return [
        (
            track["name"],
            track["startIndex"],
            [(frame["label"], frame["layouts"]["notebook"]) for frame in track["frames"]],
        )
        for track in decode_tracks(page)
    ]


def show_view(page, code):
    output = run_last_cell(page, code)
    expect(output.locator(".ninegrid").first.locator(IMAGE_SELECTOR).first).to_be_visible()
    return output


def click_button(container, name):
    container.get_by_role("button", name=name, exact=name[0] in "#12345678").click()


def submit_text(box, text):
    box.select_text()
    box.press_sequentially(text)
    box.press("Enter")


@contextmanager
def open_saved_page(browser, path, width=1280, height=720):
    """Open an HTML file. On exit, assert that no script error or network request occurred."""
    with browser.new_page(viewport={"width": width, "height": height}) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: request.url.startswith("http") and errors.append(request.url))
        page.goto(path.as_uri())
        yield page
        assert not errors
