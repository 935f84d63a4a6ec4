"""What all live views share."""

from base64 import b64decode

import pytest
from scenes import get_run

import ninegrid as ng
from ninegrid.utils.mime_types import VIEW_MIME_TYPE

VIEWS = {
    "stepper": lambda: ng.stepper(get_run("textbook"), mode="quiz"),
    "race": lambda: ng.race(get_run("detour"), get_run("direct")),
    "explorer": lambda: ng.explorer(depth=6, step=None),
}


@pytest.mark.parametrize("name", VIEWS)
def test_mime_bundle_has_png_widget_and_marker(name):
    bundle = VIEWS[name]()._repr_mimebundle_()
    assert b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert VIEW_MIME_TYPE in bundle
