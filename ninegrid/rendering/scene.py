"""A drawing as a list of marks, which `svg.py` and `artist.py` render.

Coordinates are pixels from the top left corner. Later marks cover earlier ones, and text covers all.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

lazy from PIL.Image import Image

from ninegrid.rendering.text import MIN_FONT_SIZE, wrap_text
from ninegrid.utils.palette import PLAIN, TEXT, Role

WIDTH = 820  # of a notebook's output area in a 1280×720 window with the sidebar open
HEIGHT = 500  # available in that window below a one-line cell and a row of controls
LINE_HEIGHT = 1.3  # in em
BASELINE_OFFSET = 0.36  # in em, from the vertical centre of a line to its baseline
DIGIT_ADVANCE = 0.57  # in em, between the digits of one tile
GRID_LINE_WIDTH = 0.7  # between tiles
LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0

type Point = Sequence[float]
type Rows = Sequence[Sequence[int]]
type Mark = Box | Lines | Dots | Polygons | Raster | Text | Tiles | Tooltip | Target | Inset


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = "none"
    stroke_color: str = "none"
    frame: float = 1  # stroke width, centred on the edge
    radius: float = 0  # of the corners
    dashed: bool = False

    def add_margin(self, margin: float) -> Box:
        """Return a copy extended by `margin` on every side."""
        width, height = self.width + 2 * margin, self.height + 2 * margin
        return self._replace(x=self.x - margin, y=self.y - margin, width=width, height=height)


class Lines(NamedTuple):
    ends: list[tuple[Point, Point]]
    stroke_color: str
    width: float = 1
    dashed: bool = False


class Dots(NamedTuple):
    centers: list[Point]
    size: float  # diameter
    fill: str


class Polygons(NamedTuple):
    outlines: list[Sequence[Point]]  # the corners of each polygon
    fill: str


class Raster(NamedTuple):
    """An image, scaled to the rectangle without smoothing."""

    x: float
    y: float
    width: float
    height: float
    image: Image


class Text(NamedTuple):
    x: float
    y: float  # the vertical centre of the line
    text: str
    size: float = 14
    align: float = LEFT
    stroke_color: str = TEXT
    bold: bool = False

    @property
    def baseline(self) -> int:
        return round(self.y + BASELINE_OFFSET * self.size)


class Tiles(NamedTuple):
    """A board of numbered tiles, with 0 for the blank."""

    x: int
    y: int
    rows: Rows
    tile: int  # side length
    role: Role = PLAIN
    frame: float = 1  # border width, outside the tiles

    def get_bounds(self) -> Box:
        return Box(self.x, self.y, len(self.rows[0]) * self.tile, len(self.rows) * self.tile)

    def iter_blanks(self) -> Iterator[Box]:
        for y, row in zip(count(self.y, self.tile), self.rows):
            if 0 in row:
                yield Box(self.x + row.index(0) * self.tile, y, self.tile, self.tile)

    def get_grid_lines(self) -> tuple[range, range]:
        """Return the x of each vertical line between tiles, and the y of each horizontal one."""
        right, bottom = self.x + len(self.rows[0]) * self.tile, self.y + len(self.rows) * self.tile
        return range(self.x + self.tile, right, self.tile), range(self.y + self.tile, bottom, self.tile)

    def iter_digits(self) -> Iterator[Text]:
        """Yield one mark per digit, so that two digits can be closer than the font's spacing."""
        default_ratio, max_ratio = (0.56, 0.74) if max(map(max, self.rows)) > 9 else (0.66, 0.95)
        size = round(min(max(default_ratio * self.tile, MIN_FONT_SIZE), max_ratio * self.tile))
        for y, row in zip(count(self.y + self.tile / 2, self.tile), self.rows):
            for x, number in zip(count(self.x + self.tile / 2, self.tile), row):
                digits = str(number or "")
                for index, digit in enumerate(digits):
                    offset = (index - (len(digits) - 1) / 2) * DIGIT_ADVANCE * size
                    yield Text(x + offset, y, digit, size, CENTER)


class Tooltip(NamedTuple):
    """A rectangle with a tooltip. Only the SVG backend renders it."""

    x: float
    y: float
    width: float
    height: float
    text: str


class Target(NamedTuple):
    """A transparent rectangle that a script can make clickable. Only the SVG backend renders it."""

    x: float
    y: float
    width: float
    height: float
    key: str  # the data-target attribute
    label: str  # the accessible name


class Inset(NamedTuple):
    """A nested scene."""

    x: float
    y: float
    scene: Scene
    slide_offset: Point = (0, 0)  # the offset from which a live view animates it after a forward step


class Scene:
    """A white canvas and its marks."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.marks: list[Mark] = []

    def add(self, *marks: Mark) -> None:
        self.marks.extend(marks)

    def draw_box(self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0) -> None:
        self.add(Box(x, y, width, height, fill, radius=radius))

    def draw_framed_box(
        self, x: float, y: float, width: float, height: float, role: Role, frame: float = 1
    ) -> None:
        self.add(Box(x, y, width, height, role.fill_color, role.stroke_color, frame))

    def draw_dots(self, centers: Iterable[Point], size: float, fill: str) -> None:
        self.add(Dots(list(centers), size, fill))

    def draw_lines(
        self, ends: Iterable[tuple[Point, Point]], stroke_color: str, width: float = 1, dashed: bool = False
    ) -> None:
        self.add(Lines(list(ends), stroke_color, width, dashed))

    def draw_text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 14,
        align: float = LEFT,
        stroke_color: str = TEXT,
        bold: bool = False,
    ) -> None:
        """Draw one line, vertically centred on `y`."""
        if text:
            self.add(Text(x, y, text, size, align, stroke_color, bold))

    def draw_paragraph(self, x: float, y: float, text: str, width: float, size: float = 15) -> None:
        """Draw wrapped text with its first line centred on `y`."""
        for index, line in enumerate(wrap_text(text, width, size)):
            self.draw_text(x, y + index * LINE_HEIGHT * size, line, size)

    def draw_board(
        self, x: float, y: float, rows: Rows, tile: int, role: Role = PLAIN, frame: float = 1
    ) -> None:
        self.add(Tiles(round(x), round(y), rows, tile, role, frame))

    def draw_tooltip(self, x: float, y: float, width: float, height: float, text: str) -> None:
        self.add(Tooltip(x, y, width, height, text))

    def draw_inset(self, x: float, y: float, scene: Scene, slide_offset: Point = (0, 0)) -> None:
        self.add(Inset(x, y, scene, slide_offset))

    def flatten(self, x: float = 0, y: float = 0) -> Iterator[tuple[Mark, float, float]]:
        """Yield every mark, including those of insets, with the origin of its coordinates."""
        for mark in self.marks:
            if isinstance(mark, Inset):
                yield from mark.scene.flatten(x + mark.x, y + mark.y)
            else:
                yield mark, x, y
