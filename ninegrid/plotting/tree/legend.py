"""The legend shared by all drawings of a run."""

from collections.abc import Iterable

from ninegrid.rendering.scene import CENTER, Box, Scene
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.palette import DUPLICATE, FAILURE, PANEL_BACKGROUND, TEXT, Role


def create_note(text: str) -> Role:
    """Return a legend entry without a swatch."""
    return Role(text, "none", "none")


MATCHED = Role(N_("earlier node, same state"), "none", DUPLICATE.stroke_color)
NOT_SELECTED = Role(N_("not selected"), "none", FAILURE)
DETACHED = Role(N_("from another branch"), PANEL_BACKGROUND, "#CCCCCC")
CROPPED = create_note(N_("only cells near the blank"))
COMPACT_LABELS = create_note(N_("beside a board: node number, then f"))
CLOSING_STEP = Role(N_("step when closed"), TEXT, TEXT)
LINE_HEIGHT, SWATCH_SIZE = 18, 12  # pixels


def draw_legend(roles: Iterable[Role], width: float, is_minimal: bool = False) -> Scene:
    """Draw one entry for each distinct role, wrapped to `width`. A minimal legend omits the outlines."""
    scene, x = Scene(width, LINE_HEIGHT), 2.0
    for role in dict.fromkeys(role for role in roles if not (is_minimal and role in (MATCHED, DETACHED))):
        name = _(role.name)
        entry_width = SWATCH_SIZE + 5 + measure_text(name, MIN_FONT_SIZE)
        if x + entry_width > width:
            x, scene.height = 2, scene.height + LINE_HEIGHT
        y = scene.height - LINE_HEIGHT / 2
        if role == CLOSING_STEP:
            draw_step_badge(scene, x - 2, y, 1)
        else:
            swatch = Box(
                x, y - SWATCH_SIZE / 2, SWATCH_SIZE, SWATCH_SIZE, role.fill_color, role.stroke_color, 2
            )
            scene.add(swatch._replace(dashed=role == MATCHED))
        scene.draw_text(x + SWATCH_SIZE + 5, y, name, MIN_FONT_SIZE)
        x += entry_width + 10
    return scene


def draw_step_badge(scene: Scene, left: float, y: float, step: int) -> None:
    width = measure_text(str(step), MIN_FONT_SIZE) + 6
    scene.draw_box(left, y - 7, width, 14, CLOSING_STEP.fill_color, radius=7)
    scene.draw_text(left + width / 2, y, str(step), MIN_FONT_SIZE, CENTER, "white")
