"""Scene components that the step page and the race page share."""

from math import ceil

from ninegrid.plotting.runs.narration import format_step_title
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.rendering.scene import CENTER, Box, Scene
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text, truncate_to_width, wrap_text
from ninegrid.solver.run import Run
from ninegrid.solver.summary import describe_outcome
from ninegrid.utils.i18n import _, format_move_count
from ninegrid.utils.palette import EDGE, FAILURE, SUCCESS, TEXT

HEADING_HEIGHT = 25  # pixels
MAX_FONT_SIZE = 16
LINE_HEIGHT = 1.17  # in units of the font size
PADDING = 3  # pixels, at each side of a text
MIN_PICTURE_HEIGHT, SHRINK_STEP = 150, 24  # pixels


def draw_heading(width: float, snapshot: SearchSnapshot, show_outcome: bool) -> Scene:
    """Draw the strategy and the step number, and with `show_outcome` a badge for the run's outcome."""
    scene, title = Scene(width, HEADING_HEIGHT), format_step_title(snapshot)
    if show_outcome:
        max_badge_width = width - measure_text(title, MIN_FONT_SIZE + 1, True) - 20
        width -= draw_outcome_badge(scene, snapshot.run, max_badge_width) + 8
    sizes = range(MAX_FONT_SIZE, MIN_FONT_SIZE, -1)
    size = next((size for size in sizes if measure_text(title, size, True) <= width), MIN_FONT_SIZE)
    scene.draw_text(0, HEADING_HEIGHT / 2, truncate_to_width(title, width, size, True), size, bold=True)
    return scene


def draw_outcome_badge(scene: Scene, run: Run, max_width: float) -> float:
    """Draw the outcome at the right of `scene`, abbreviated if it exceeds `max_width`. Return its width."""
    if run.length is None:
        symbol, fill, short_text = "✗", FAILURE, _("Failed")
    else:
        symbol, fill, short_text = "✓", SUCCESS, format_move_count(run.length)
    texts = [f"{symbol} {describe_outcome(run).rstrip('.。')}", f"{symbol} {short_text}"]
    text = next((text for text in texts if measure_text(text, MAX_FONT_SIZE, True) + 12 <= max_width), symbol)
    width, right = measure_text(text, MAX_FONT_SIZE, True) + 12, scene.width
    scene.draw_box(right - width, 1, width, HEADING_HEIGHT - 2, fill, radius=5)
    scene.draw_text(right - width / 2, HEADING_HEIGHT / 2, text, MAX_FONT_SIZE, CENTER, "white", True)
    return width


def draw_text_box(
    text: str,
    width: float,
    height: float = 0,
    max_size: int = MAX_FONT_SIZE,
    color: str = TEXT,
    fill: str = "none",
) -> Scene:
    """Draw all of `text` at the largest font size that fits `height`. If none fits, the scene is higher."""
    for size in range(max_size, MIN_FONT_SIZE - 1, -1):
        lines = wrap_text(text, width - 2 * PADDING, size)
        if (text_height := ceil(len(lines) * LINE_HEIGHT * size)) <= height:
            break
    scene, top = Scene(width, max(height, text_height)), 0.0
    if fill != "none":
        scene.draw_box(0, 0, width, scene.height, fill, radius=3)
        top = (scene.height - text_height) / 2
    for index, line in enumerate(lines):
        scene.draw_text(PADDING, top + (index + 0.5) * LINE_HEIGHT * size, line, size, stroke_color=color)
    return scene


def compute_reduced_height(height: float, excess: float) -> float:
    """Return a picture's height without `excess`, in coarse steps because each height needs a layout."""
    return max(height - SHRINK_STEP * ceil(excess / SHRINK_STEP), min(height, MIN_PICTURE_HEIGHT))


def add_frame(inset: Scene) -> Scene:
    inset.add(Box(0, 0, inset.width, inset.height, "none", EDGE, radius=4).add_margin(-0.5))
    return inset


def create_column(*scenes: Scene) -> Scene:
    """Return `scenes` in one column, aligned at the left."""
    column = Scene(max((scene.width for scene in scenes), default=0), 0)
    for scene in scenes:
        column.draw_inset(0, column.height, scene)
        column.height += scene.height
    return column


def create_row(width: float, *scenes: Scene) -> Scene:
    """Return `scenes` in one row of `width`, aligned at the top, with equal gaps between them."""
    row, x = Scene(width, max(scene.height for scene in scenes)), 0.0
    gap = (width - sum(scene.width for scene in scenes)) / max(len(scenes) - 1, 1)
    for scene in scenes:
        row.draw_inset(x, 0, scene)
        x += scene.width + gap
    return row


def add_margin(content: Scene, margin: float) -> Scene:
    """Return `content` with `margin` at its left and its right."""
    scene = Scene(content.width + 2 * margin, content.height)
    scene.draw_inset(margin, 0, content)
    return scene
