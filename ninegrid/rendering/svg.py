"""The SVG backend. Text stays text, and marks with equal attributes share an element to reduce size."""

import base64
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import groupby

from ninegrid.rendering.scene import (
    GRID_LINE_WIDTH,
    Box,
    Dots,
    Inset,
    Lines,
    Mark,
    Polygons,
    Raster,
    Scene,
    Target,
    Text,
    Tiles,
    Tooltip,
)
from ninegrid.utils.palette import TEXT

FONT_FAMILY = "Arial,Helvetica,'Liberation Sans',sans-serif"
TEXT_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}  # by Text.align
DASHED = ' stroke-dasharray="4 3"'
ROUND_CAPS = ' stroke-linecap="round"'


def render_svg(scene: Scene, style: str = "max-width:100%;height:auto") -> str:
    """Return an inline <svg> element with `style` as its CSS."""
    width, height = format_length(scene.width), format_length(scene.height)
    start_tag = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        f' height="{height}" font-family="{FONT_FAMILY}" fill="{TEXT}" style="{style}">'
    )
    background = f'<rect width="{width}" height="{height}" fill="white"/>'
    return "\n".join([start_tag, background, *render_marks(scene.marks), "</svg>"])


def render_marks(marks: list[Mark]) -> Iterator[str]:
    for mark_type, group in groupby(marks, type):
        if mark_type is Tiles:
            yield from render_boards([mark for mark in group if isinstance(mark, Tiles)])
        else:
            for mark in group:
                yield from render_shape(mark)
    yield from render_texts(mark for mark in marks if isinstance(mark, Text))
    if tooltips := [render_tooltip(mark) for mark in marks if isinstance(mark, Tooltip)]:
        yield from ['<g fill="none" pointer-events="all">', *tooltips, "</g>"]
    yield from (render_target(mark) for mark in marks if isinstance(mark, Target))


def render_shape(mark: Mark) -> Iterator[str]:
    match mark:
        case Box():
            stroke = format_stroke(mark.stroke_color, mark.frame) if mark.stroke_color != "none" else ""
            radius = f' rx="{format_length(mark.radius)}"' if mark.radius else ""
            dashes = DASHED if mark.dashed else ""
            yield f'<rect {format_bounds(mark)} fill="{mark.fill}"{stroke}{radius}{dashes}/>'
        case Lines() if mark.ends:
            path = "".join(f"M{format_point(*start)} {format_point(*end)}" for start, end in mark.ends)
            stroke = format_stroke(mark.stroke_color, mark.width)
            yield f'<path d="{path}" fill="none"{stroke}{DASHED if mark.dashed else ROUND_CAPS}/>'
        case Dots() if mark.centers:  # each dot is a zero-length line with round caps
            path = "".join(f"M{format_point(*center)}h0" for center in mark.centers)
            yield f'<path d="{path}"{format_stroke(mark.fill, mark.size)}{ROUND_CAPS}/>'
        case Polygons() if mark.outlines:
            outlines = (" ".join(format_point(*corner) for corner in corners) for corners in mark.outlines)
            yield f'<path d="M{"zM".join(outlines)}z" fill="{mark.fill}"/>'
        case Raster():
            yield render_raster(mark)
        case Inset(x, y, scene, (dx, dy)):
            yield f"<svg {format_bounds(Box(x, y, scene.width, scene.height))}>"
            offset = f"translate({format_length(dx)}px,{format_length(dy)}px)"
            yield f'<g class="glide" style="--from:{offset}">' if dx or dy else "<g>"
            yield from render_marks(scene.marks)
            yield "</g></svg>"


def render_boards(boards: list[Tiles]) -> Iterator[str]:
    """Render consecutive boards grouped by style. They must not overlap, since grouping reorders them."""
    groups = defaultdict(list)
    for board in boards:
        groups[board.role, board.frame].append(board)
    for (role, border_width), group in groups.items():
        outlines = format_rectangles(board.get_bounds() for board in group)
        blanks = format_rectangles(blank for board in group for blank in board.iter_blanks())
        border = f'stroke-width="{2 * border_width:g}" paint-order="stroke"'
        yield f"<g{format_stroke(role.stroke_color, GRID_LINE_WIDTH)}>"
        yield f'<path d="{outlines}" fill="{role.fill_color}" {border}/>'
        yield f'<path d="{blanks}" fill="white"/><path d="{"".join(map(format_grid_lines, group))}"/></g>'
    yield '<g text-anchor="middle">'
    for board in boards:
        yield render_digits(board._replace(rows=tuple(map(tuple, board.rows))))  # hashable, for the cache
    yield "</g>"


@lru_cache(maxsize=1024)
def render_digits(board: Tiles) -> str:
    digits = list(board.iter_digits())
    xs = " ".join(format_length(digit.x) for digit in digits)
    ys = " ".join(str(digit.baseline) for digit in digits)
    text = "".join(digit.text for digit in digits)
    return f'<text x="{xs}" y="{ys}" font-size="{digits[0].size}">{text}</text>'


def render_texts(marks: Iterable[Text]) -> Iterator[str]:
    groups = defaultdict(list)
    for mark in marks:
        groups[mark.size, mark.align, mark.stroke_color, mark.bold].append(mark)
    for (size, align, color, bold), group in groups.items():
        weight = ' font-weight="bold"' if bold else ""
        anchor = TEXT_ANCHORS[align]
        yield f'<g font-size="{format_length(size)}" text-anchor="{anchor}" fill="{color}"{weight}>'
        for mark in group:
            yield f'<text x="{round(mark.x)}" y="{mark.baseline}">{escape_text(mark.text)}</text>'
        yield "</g>"


@lru_cache(maxsize=4096)
def render_tooltip(mark: Tooltip) -> str:
    return f"<rect {format_bounds(mark)}><title>{escape_text(mark.text)}</title></rect>"


def render_target(mark: Target) -> str:
    attributes = f'data-target="{escape(mark.key)}" aria-label="{escape(mark.label)}"'
    return f'<rect {format_bounds(mark)} fill="transparent" {attributes}/>'


def render_raster(mark: Raster) -> str:
    buffer = io.BytesIO()
    mark.image.save(buffer, "png", compress_level=1)
    uri = "data:image/png;base64," + base64.b64encode(buffer.getvalue()).decode()
    scaling = 'preserveAspectRatio="none" style="image-rendering:pixelated"'
    return f'<image {format_bounds(mark)} {scaling} href="{uri}"/>'


def escape_text(text: str) -> str:
    return escape(text, quote=False).replace("\n", "&#10;")


@lru_cache(maxsize=8192)
def format_length(value: float) -> str:
    return f"{round(float(value), 1):g}"


def format_point(x: float, y: float) -> str:
    return f"{format_length(x)} {format_length(y)}"


def format_stroke(color: str, width: float) -> str:
    return f' stroke="{color}" stroke-width="{format_length(width)}"'


def format_bounds(mark: Box | Raster | Target | Tooltip) -> str:
    x, y, width, height = map(format_length, mark[:4])
    return f'x="{x}" y="{y}" width="{width}" height="{height}"'


def format_rectangles(boxes: Iterable[Box]) -> str:
    return "".join(f"M{box.x} {box.y}h{box.width}v{box.height}H{box.x}z" for box in boxes)


def format_grid_lines(board: Tiles) -> str:
    box, (xs, ys) = board.get_bounds(), board.get_grid_lines()
    return "".join([f"M{box.x} {y}h{box.width}" for y in ys] + [f"M{x} {box.y}v{box.height}" for x in xs])
