"""Extracts the texts, boards and bounding boxes of a figure, and checks its legibility."""

import io
from dataclasses import dataclass
from itertools import combinations

from matplotlib.text import Text as Label
from PIL import Image

from ninegrid.rendering.artist import SceneArtist
from ninegrid.rendering.scene import Box, Scene, Text, Tiles
from ninegrid.rendering.text import measure_text
from ninegrid.utils.palette import OPEN

MAX_FIGURE_SIZE = 844, 520  # available in the smallest supported window, below a one-line cell
MIN_FONT_SIZE = 13
MARKUP_TEXT = '</text><script>$x_1$ & "y"'


@dataclass
class Element:
    value: object  # a text, a board's tiles, or a box's colour
    left: float
    top: float
    right: float
    bottom: float
    size: float = 0  # font size

    @property
    def x(self):
        return (self.left + self.right) / 2

    @property
    def y(self):
        return (self.top + self.bottom) / 2

    def contains(self, other):
        return self.left <= other.x <= self.right and self.top <= other.y <= self.bottom

    def has_overlap(self, other):
        overlap_x = min(self.right, other.right) - max(self.left, other.left)
        overlap_y = min(self.bottom, other.bottom) - max(self.top, other.top)
        return overlap_x > 0.5 and overlap_y > 0.5


def get_scene(ax):
    """Return the scene most recently drawn in `ax`."""
    return [artist.scene for artist in ax.artists if isinstance(artist, SceneArtist)][-1]


class Picture:
    """The scene in an Axes."""

    def __init__(self, ax):
        (self.artist,) = (artist for artist in ax.artists if isinstance(artist, SceneArtist))
        self.ax, self.title, self.scene = ax, ax.get_title(), self.artist.scene
        self.texts, self.boards, self.boxes = [], [], []
        for mark in self.scene.marks:
            if isinstance(mark, Text):
                width, half = measure_text(mark.text, mark.size, mark.bold), 0.4 * mark.size
                left = mark.x - mark.align * width
                self.texts.append(
                    Element(mark.text, left, mark.y - half, left + width, mark.y + half, mark.size)
                )
            elif isinstance(mark, Tiles):
                box, size = mark.get_bounds(), min(digit.size for digit in mark.iter_digits())
                tiles = tuple(tile for row in mark.rows for tile in row)
                self.boards.append(Element(tiles, box.x, box.y, box.x + box.width, box.y + box.height, size))
            elif isinstance(mark, Box):
                self.boxes.append(
                    Element(mark.fill, mark.x, mark.y, mark.x + mark.width, mark.y + mark.height)
                )

    def get_texts(self):
        return [text.value for text in self.texts]

    def find_text(self, value):
        return next(text for text in self.texts if text.value == value)

    def get_captioned_boards(self, above=False):
        """(tiles, caption) in reading order. A caption is the nearest text under its board, or above it."""
        pairs = []
        for board in sorted(self.boards, key=lambda board: (board.top, board.left)):
            column = [
                text for text in self.texts if abs(text.x - board.x) < 2 and (text.y < board.y) == above
            ]
            pairs.append((board.value, min(column, key=lambda text: abs(text.y - board.y)).value))
        return pairs

    def get_line(self, first):
        """Return the text `first` and the texts to its right."""
        start = self.find_text(first)
        beside = [text for text in self.texts if abs(text.y - start.y) < 1 and start.x <= text.x]
        return [text.value for text in sorted(beside, key=lambda text: text.x)]

    def get_texts_in(self, box):
        """The texts in a box, the largest first."""
        return [text.value for text in sorted(filter(box.contains, self.texts), key=lambda text: -text.size)]

    def get_cells(self, heading, count):
        """The boxes of the board under a heading, in reading order."""
        title = self.find_text(heading)
        below = [box for box in self.boxes if box.top > title.y and abs(box.x - title.x) < 125]
        square = [box for box in below if box.right - box.left == box.bottom - box.top]
        return sorted(square, key=lambda box: (box.top, box.left))[:count]


def assert_legible(ax, max_size=MAX_FIGURE_SIZE):
    """Assert that the figure fits the window, nothing overlaps, and no text is too small."""
    buffer = io.BytesIO()
    ax.figure.savefig(buffer, dpi=ax.figure.dpi, bbox_inches="tight", pil_kwargs={"compress_level": 0})
    width, height = Image.open(buffer).size
    assert width <= max_size[0] and height <= max_size[1], (width, height)
    ax.figure.draw_without_rendering()
    marks = get_chart_texts(ax)
    if any(isinstance(artist, SceneArtist) for artist in ax.artists):
        picture = Picture(ax)
        marks = picture.texts + picture.boards
        assert picture.artist.get_window_extent().width >= picture.scene.width - 1, "the scene has shrunk"
        canvas_size = picture.scene.width, picture.scene.height
    else:
        canvas_size = ax.figure.bbox.size
    for mark in marks:
        assert mark.size >= MIN_FONT_SIZE, mark
        assert min(mark.left, mark.top, canvas_size[0] - mark.right, canvas_size[1] - mark.bottom) > -1, mark
    for a, b in combinations(marks, 2):
        assert not a.has_overlap(b), (a, b)


def get_chart_texts(ax):
    """Return a chart's texts, excluding the labels of ticks outside the axis limits."""
    hidden = []
    for axis in (ax.xaxis, ax.yaxis):
        low, high = sorted(axis.get_view_interval())
        hidden += [tick.label1 for tick in axis.majorTicks if not low <= (tick.get_loc() or 0) <= high]
        hidden += [tick.label1 for tick in axis.majorTicks[len(axis.get_majorticklocs()) :]]
    visible = [
        text for text in ax.findobj(Label) if text.get_text() and text.get_visible() and text not in hidden
    ]
    pixels_per_point = ax.figure.dpi / 72
    return [
        Element(text.get_text(), *text.get_window_extent().extents, text.get_size() * pixels_per_point)
        for text in visible
    ]


def get_legend_texts(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def build_nested_scene():
    """Return a scene with MARKUP_TEXT, and an inset that holds a board and a tooltip."""
    inner, outer = Scene(80, 80), Scene(300, 100)
    inner.draw_board(10, 10, [(1, 0), (12, 3)], 30, OPEN)
    inner.draw_tooltip(10, 10, 60, 60, MARKUP_TEXT)
    outer.draw_inset(200, 10, inner)
    outer.draw_text(5, 50, MARKUP_TEXT, 13)
    return outer
