"""The page sizes in which a step is drawn, and the pictures that a page can show."""

from typing import NamedTuple

from ninegrid.plotting.state_space.registry import has_state_space_picture
from ninegrid.rendering.scene import HEIGHT, WIDTH
from ninegrid.solver.run import Run
from ninegrid.utils.i18n import N_
from ninegrid.utils.validation import validate_choice

PICTURE_LABELS = {"space": N_("state space"), "tree": N_("search tree"), "both": N_("both")}


class PageLayout(NamedTuple):
    width: float
    height: float  # of a stacked page: the height of its picture
    is_stacked: bool = False  # the page has one column, and is as high as its contents
    is_minimal: bool = False  # the page omits the settings, the minimap and the secondary columns


LAYOUTS = {
    "notebook": PageLayout(WIDTH, HEIGHT),
    "phone": PageLayout(340, 330, is_stacked=True),
    "presentation": PageLayout(820, 423, is_minimal=True),  # at 1280×660, MIN_FONT_SIZE becomes 20 pixels
}


def resolve_layout(layout: str | PageLayout) -> PageLayout:
    return layout if isinstance(layout, PageLayout) else LAYOUTS[validate_choice("layout", layout, LAYOUTS)]


def list_pictures(run: Run) -> list[str]:
    """Return the pictures that `run` offers, the default first."""
    return list(PICTURE_LABELS) if has_state_space_picture(run.problem) else ["tree"]


def resolve_picture(picture: str | None, pictures: list[str]) -> str:
    return pictures[0] if picture is None else validate_choice("picture", picture, pictures)
