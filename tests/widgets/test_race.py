"""The race's callbacks."""

from scenes import get_run
from views import get_frame_text

import ninegrid as ng


def test_jump_button_goes_to_first_difference():
    view = ng.race(get_run("detour"), get_run("direct"))
    view.jump_button.click()
    assert "The first difference is here, at step 3." in get_frame_text(view)
    assert ng.race(get_run("detour"), get_run("detour")).jump_button.disabled
