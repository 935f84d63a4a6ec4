"""The matplotlib backend: a whole scene as one artist.

A separate artist per rectangle or label costs about a millisecond, so all shapes are drawn as one
collection. In raster output that includes the glyph outlines; PDF and SVG files get real text.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Bbox

from ninegrid.rendering.pdf_text import PdfTextWriter
from ninegrid.rendering.scene import (
    GRID_LINE_WIDTH,
    Box,
    Dots,
    Lines,
    Mark,
    Polygons,
    Raster,
    Scene,
    Text,
    Tiles,
)
from ninegrid.rendering.style import get_font_families
from ninegrid.rendering.text import TOKEN_PATTERN

UNIT_SQUARE, UNIT_CIRCLE = Path.unit_rectangle(), Path.circle(radius=0.5)
DASH_PATTERN = (4, 3)
GLYPH_FONT_SIZE = 100  # large enough that rounding to pixels does not affect the measurements


class Shape(NamedTuple):
    path: Path
    fill_color: str = "none"
    stroke_color: str = "none"
    stroke_width: float = 0
    dashed: bool = False


class Glyph(NamedTuple):
    """A character at font size 1, with y increasing downwards."""

    outline: Path
    width: float


@lru_cache(maxsize=256)
def get_font(families: tuple[str, ...], bold: bool, size: float) -> FontProperties:
    return FontProperties(
        family=list(families), style="normal", weight="bold" if bold else "normal", size=size
    )


@lru_cache(maxsize=4096)
def get_glyph(char: str, families: tuple[str, ...], bold: bool) -> Glyph:
    font = get_font(families, bold, GLYPH_FONT_SIZE)
    if char.isspace():
        char, outline = " ", Path(np.empty((0, 2)), [])
    else:
        outline = TextPath((0, 0), char, prop=font, usetex=False)
    # Measuring between two bars includes the side bearings.
    outer_width = text_to_path.get_text_width_height_descent(f"|{char}|", font, False)[0]
    bars_width = text_to_path.get_text_width_height_descent("||", font, False)[0]
    vertices = np.asarray(outline.vertices) * [1, -1] / GLYPH_FONT_SIZE
    return Glyph(Path(vertices, outline.codes), (outer_width - bars_width) / GLYPH_FONT_SIZE)


def make_box_path(box: Box) -> Path:
    if box.radius:
        return BoxStyle.Round(pad=0, rounding_size=box.radius)(box.x, box.y, box.width, box.height, 1)
    vertices = np.asarray(UNIT_SQUARE.vertices) * [box.width, box.height] + [box.x, box.y]
    return Path(vertices, UNIT_SQUARE.codes)


def iter_shapes(mark: Mark) -> Iterator[Shape]:
    match mark:
        case Box():
            yield Shape(make_box_path(mark), mark.fill, mark.stroke_color, mark.frame, mark.dashed)
        case Lines() if mark.ends:
            path = Path(np.reshape(mark.ends, (-1, 2)), [Path.MOVETO, Path.LINETO] * len(mark.ends))
            yield Shape(path, "none", mark.stroke_color, mark.width, mark.dashed)
        case Dots() if mark.centers:
            vertices = np.asarray(UNIT_CIRCLE.vertices) * mark.size + np.reshape(mark.centers, (-1, 1, 2))
            codes = np.tile(np.asarray(UNIT_CIRCLE.codes), len(mark.centers))
            yield Shape(Path(vertices.reshape(-1, 2), codes), mark.fill)
        case Polygons() if mark.outlines:
            paths = [Path([*corners, corners[0]], closed=True) for corners in mark.outlines]
            yield Shape(Path.make_compound_path(*paths), mark.fill)
        case Tiles(role=role):
            box, (xs, ys) = mark.get_bounds(), mark.get_grid_lines()
            yield Shape(make_box_path(box.add_margin(mark.frame)), role.stroke_color)
            yield Shape(make_box_path(box), role.fill_color)
            yield from (Shape(make_box_path(blank), "white") for blank in mark.iter_blanks())
            horizontal = [((box.x, y), (box.x + box.width, y)) for y in ys]
            vertical = [((x, box.y), (x, box.y + box.height)) for x in xs]
            yield from iter_shapes(Lines([*horizontal, *vertical], role.stroke_color, GRID_LINE_WIDTH))


class SceneArtist(Artist):
    """Draws a scene. Its transform maps scene pixels to the canvas, and also scales strokes and text."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene, self.font_families = scene, get_font_families()
        self.shapes = list(iter_shapes(Box(0, 0, scene.width, scene.height, "white")))
        self.texts: list[Text] = []
        self.rasters: list[tuple[int, Raster]] = []  # each with the number of shapes below it
        for mark, x, y in scene.flatten():
            if isinstance(mark, Raster):
                self.rasters.append((len(self.shapes), mark._replace(x=mark.x + x, y=mark.y + y)))
            for shape in iter_shapes(mark):
                path = Path(np.add(shape.path.vertices, [x, y]), shape.path.codes) if x or y else shape.path
                self.shapes.append(shape._replace(path=path))
            for text in mark.iter_digits() if isinstance(mark, Tiles) else [mark]:
                if isinstance(text, Text):
                    self.texts.append(text._replace(x=text.x + x, y=text.y + y))

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        return Bbox(self.get_transform().transform([(0, self.scene.height), (self.scene.width, 0)]))

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        # Points per scene pixel.
        scale = self.get_window_extent().width / self.scene.width / cast(float, renderer.points_to_pixels(1))
        start = 0
        for stop, raster in self.rasters:
            self.draw_shapes(renderer, self.shapes[start:stop], scale)
            self.draw_raster(renderer, raster)
            start = stop
        if isinstance(renderer, RendererAgg):
            self.draw_shapes(renderer, self.shapes[start:] + self.glyph_shapes, scale)
        else:
            self.draw_shapes(renderer, self.shapes[start:], scale)
            is_pdf = hasattr(renderer, "check_gc")  # savefig wraps the RendererPdf in a proxy
            (self.write_pdf_texts if is_pdf else self.draw_texts)(renderer, scale)

    def draw_raster(self, renderer: RendererBase, raster: Raster) -> None:
        corners = [(raster.x, raster.y + raster.height), (raster.x + raster.width, raster.y)]
        image = BboxImage(Bbox(self.get_transform().transform(corners)), interpolation="auto", origin="upper")
        image.set_data(np.asarray(raster.image.convert("RGB")))
        image.set_figure(self.figure)
        image.draw(renderer)

    def draw_shapes(self, renderer: RendererBase, shapes: list[Shape], scale: float) -> None:
        collection = PathCollection(
            [shape.path for shape in shapes],
            facecolors=[shape.fill_color for shape in shapes],
            edgecolors=[shape.stroke_color for shape in shapes],
            linewidths=[shape.stroke_width * scale for shape in shapes],
            linestyles=[
                (0, np.divide(DASH_PATTERN, shape.stroke_width).tolist()) if shape.dashed else "solid"
                for shape in shapes
            ],
            transform=self.get_transform(),
            snap=False,
        )
        collection.set_figure(self.figure)
        collection.draw(renderer)

    def measure_text(self, text: Text) -> float:
        return text.size * sum(get_glyph(char, self.font_families, text.bold).width for char in text.text)

    def locate_text(self, text: Text) -> tuple[float, float]:
        """Return the left end of the baseline."""
        return text.x - text.align * self.measure_text(text), text.baseline

    @cached_property
    def glyph_shapes(self) -> list[Shape]:
        """One compound path for all the text of each colour."""
        outlines, placements = defaultdict(list), defaultdict(list)
        for text in self.texts:
            x, y = self.locate_text(text)
            for char in text.text:
                outline, width = get_glyph(char, self.font_families, text.bold)
                if len(outline):
                    outlines[text.stroke_color].append(outline)
                    placements[text.stroke_color].append((x, y, text.size))
                x += width * text.size
        shapes = []
        for color, paths in outlines.items():
            placement = np.repeat(placements[color], [len(path) for path in paths], axis=0)
            vertices = np.concatenate([path.vertices for path in paths]) * placement[:, 2:] + placement[:, :2]
            codes = np.concatenate([np.asarray(path.codes) for path in paths])
            shapes.append(Shape(Path(vertices, codes), color))
        return shapes

    def write_pdf_texts(self, renderer: RendererBase, scale: float) -> None:
        writer, color = PdfTextWriter(renderer), ""
        origins = self.get_transform().transform(np.reshape([*map(self.locate_text, self.texts)], (-1, 2)))
        for text, (x, y) in zip(self.texts, origins.tolist()):
            if text.stroke_color != color:
                writer.set_color(color := text.stroke_color)
            style = self.font_families, text.bold, text.size * scale
            for word in TOKEN_PATTERN.findall(text.text):
                writer.write_word(x, y, (word, *style), get_font(*style))
                x += scale * self.measure_text(text._replace(text=word))

    def draw_texts(self, renderer: RendererBase, scale: float) -> None:
        context = renderer.new_gc()
        origins = self.get_transform().transform(np.reshape([*map(self.locate_text, self.texts)], (-1, 2)))
        if renderer.flipy():
            origins[:, 1] = renderer.get_canvas_width_height()[1] - origins[:, 1]
        for text, (x, y) in zip(self.texts, origins.tolist()):
            context.set_foreground(text.stroke_color)
            font = get_font(self.font_families, text.bold, text.size * scale)
            renderer.draw_text(context, x, y, text.text, font, 0)
        context.restore()
