"""The picture of a Grid: an image with a pixel for each cell, under lines and labels where they fit."""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor

import numpy as np
from PIL import Image, ImageColor

from ninegrid.plotting.state_space.base import CaptionFormatter, Highlights, StateSpaceRenderer
from ninegrid.problems.grid import WALL, Cell, Grid
from ninegrid.rendering.scene import CENTER, LINE_HEIGHT, RIGHT, Box, Lines, Mark, Raster, Scene, Target, Text
from ninegrid.rendering.text import measure_text
from ninegrid.utils.i18n import _
from ninegrid.utils.palette import BACKWARD_OPEN, CURRENT, EDGE, MEETING, MUTED_TEXT, OPEN, PLAIN, TEXT, Role

WALL_COLOR, COSTLY_COLOR = "#2B2B2B", "#C9A066"
COST_COUNT = 10  # WALL, then the costs 1 to 9
MAX_CELL_SIZE = 90  # pixels
MIN_OUTLINED_CELL_SIZE = 7  # smaller cells have no grid lines and no borders
# These roles get a border or, in a cell too small for one, are filled with its colour.
EMPHASIZED_FILLS = {role.fill_color for role in (OPEN, BACKWARD_OPEN, MEETING, CURRENT)}
TICK_INTERVALS = [1, 2, 5, 10, 20, 50, 100, 200, 500]


class GridRenderer(StateSpaceRenderer):
    def __init__(
        self, grid: Grid, width: float, height: float, font_size: float, caption: CaptionFormatter | None
    ) -> None:
        super().__init__(width, height)
        self.grid, self.font_size, self.costs = grid, font_size, np.array(grid.costs, np.uint8)
        rows, columns = grid.shape
        self.state_count = rows * columns
        margin = font_size * 0.7  # for a marker or a tick label that is larger than its cell
        left, top = measure_text(str(rows - 1), font_size) + margin, LINE_HEIGHT * font_size + margin / 2
        size = min((width - left - margin) / columns, (height - top - margin) / rows, MAX_CELL_SIZE)
        self.cell_size = size = floor(size) if size >= MIN_OUTLINED_CELL_SIZE else size
        x = round((width + left - margin - columns * size) / 2)
        y = round((height + top - margin - rows * size) / 2)
        self.bounds = Box(x, y, columns * size, rows * size, stroke_color=MUTED_TEXT)
        self.is_outlined, self.shows_costs = size >= MIN_OUTLINED_CELL_SIZE, size >= font_size

        self.notes = [_("black: wall")] if (self.costs == WALL).any() else []
        if self.costs.max() > 1:
            self.notes.append(_("number: cost of entering") if self.shows_costs else _("darker: higher cost"))
        self.captions = self.list_captions(caption) if caption and size >= 3.6 * font_size else {}
        self.grid_lines = self.create_grid_lines()
        self.labels = [*self.create_ticks(), *self.create_cell_labels()]

    def get_index(self, state: Cell) -> int:
        return state[0] * self.grid.shape[1] + state[1]

    def locate(self, state: Cell) -> Box:
        size = self.cell_size
        return Box(self.bounds.x + state[1] * size, self.bounds.y + state[0] * size, size, size)

    def get_center(self, cell: Cell) -> tuple[float, float]:
        size = self.cell_size
        return self.bounds.x + (cell[1] + 0.5) * size, self.bounds.y + (cell[0] + 0.5) * size

    def list_captions(self, caption: CaptionFormatter) -> dict[Cell, list[str]]:
        """Return every cell's caption, or none if one of them is wider than a cell."""
        captions = {cell: caption(cell).splitlines() for cell in self.grid.list_cells()}
        width = max(measure_text(line, self.font_size) for lines in captions.values() for line in lines)
        return captions if width + 2 <= self.cell_size else {}

    def create_grid_lines(self) -> Lines:
        if not self.is_outlined:
            return Lines([], EDGE)
        (rows, columns), (x, y, width, height), size = self.grid.shape, self.bounds[:4], self.cell_size
        horizontal = [((x, y + row * size), (x + width, y + row * size)) for row in range(1, rows)]
        vertical = [((x + column * size, y), (x + column * size, y + height)) for column in range(1, columns)]
        return Lines([*horizontal, *vertical], EDGE, 0.5)

    def create_ticks(self) -> list[Text]:
        """Number the rows and the columns, since they name the states."""
        (rows, columns), size = self.grid.shape, self.font_size
        spacing = measure_text(str(max(rows, columns) - 1), size) + size * 0.7
        interval = min(
            (n for n in TICK_INTERVALS if n * self.cell_size >= spacing), default=max(rows, columns)
        )
        x, y = self.bounds.x - size / 2, self.bounds.y - size * 0.9
        return [
            Text(x, self.get_center((row, 0))[1], str(row), size, RIGHT, MUTED_TEXT)
            for row in range(0, rows, interval)
        ] + [
            Text(self.get_center((0, column))[0], y, str(column), size, CENTER, MUTED_TEXT)
            for column in range(0, columns, interval)
        ]

    def create_cell_labels(self) -> list[Mark]:
        marks: list[Mark] = []
        size = max(self.font_size, min(round(self.cell_size * 0.32), 22))
        offset = max(self.cell_size / 2 - self.font_size * 0.7, 0)
        for cell, lines in self.captions.items():
            x, y = self.get_center(cell)
            for line, line_y in zip(lines, [y - offset, y + offset][-len(lines) :]):
                marks.append(Text(x, line_y, line, self.font_size, CENTER))
        markers = {self.grid.start: "S"}
        markers[self.grid.goal] = markers.get(self.grid.goal, "") + "G"
        costly_cells = np.argwhere(self.costs > 1).tolist() if self.shows_costs else []
        for row, column in costly_cells:
            if (row, column) not in markers:
                x, y = self.get_center((row, column))
                marks.append(Text(x, y, str(self.grid.costs[row][column]), size, CENTER))
        for cell, text in markers.items():
            (x, y), radius = self.get_center(cell), max(size * 0.66, self.font_size * 0.62)
            marks.append(Box(x, y, 0, 0, TEXT, "white", 1, radius).add_margin(radius))
            marks.append(Text(x, y, text, size, CENTER, "white", bold=True))
        return marks

    def draw_highlights(self, highlights: Highlights) -> Scene:
        scene = Scene(self.width, self.height)
        scene.add(Raster(*self.bounds[:4], self.create_image(highlights)), self.grid_lines, self.bounds)
        for index, role in enumerate(highlights.roles):
            if role.fill_color in EMPHASIZED_FILLS and self.is_outlined:
                scene.add(
                    self.create_borders(np.flatnonzero(highlights.role_indices == index).tolist(), role)
                )
        for role, edges in highlights.edges.items():
            ends = [(self.get_center(source), self.get_center(target)) for source, target in edges]
            scene.draw_lines(ends, role.stroke_color, 2 if self.cell_size < 30 else 3)
        scene.add(*self.iter_cost_backgrounds(highlights), *self.labels)
        scene.add(Target(*self.bounds[:4], "grid", _("grid")))  # the grid editor locates cells in it
        return scene

    def iter_cost_backgrounds(self, highlights: Highlights) -> Iterator[Box]:
        """Yield a disc under each cost label that a highlighted edge would strike through."""
        radius = self.font_size / 2
        cells = (cell for edges in highlights.edges.values() for edge in edges for cell in edge)
        for cell in dict.fromkeys(cells) if self.shows_costs else ():
            if self.costs[cell] > 1:
                role = highlights.roles[highlights.role_indices[self.get_index(cell)]]
                color = "#" + bytes(self.get_color(role, int(self.costs[cell]))).hex()
                yield Box(*self.get_center(cell), 0, 0, color, radius=radius).add_margin(radius)

    def create_borders(self, state_indices: list[int], role: Role) -> Lines:
        lines = Lines([], role.stroke_color, 2 if self.cell_size >= 16 else 1)
        for index in state_indices:
            x, y, size, *_style = self.locate(divmod(index, self.grid.shape[1])).add_margin(-1)
            corners = [(x, y), (x + size, y), (x + size, y + size), (x, y + size)]
            lines.ends.extend(zip(corners, corners[1:] + corners[:1]))
        return lines

    def create_image(self, highlights: Highlights) -> Image.Image:
        pixels = highlights.role_indices.reshape(self.grid.shape).astype(np.uint8) * COST_COUNT + self.costs
        image = Image.fromarray(pixels)
        colors = (self.get_color(*pair) for pair in product(highlights.roles, range(COST_COUNT)))
        image.putpalette([channel for color in colors for channel in color])
        if self.cell_size < 1:  # averaging keeps walls that are thinner than a pixel
            size = ceil(self.bounds.width), ceil(self.bounds.height)
            return image.convert("RGB").resize(size, Image.Resampling.BOX)
        return image

    def get_color(self, role: Role, cost: int) -> list[int]:
        """Shade by cost, except where a number gives the cost and the colour must match the legend."""
        if cost == WALL:
            return list(ImageColor.getrgb(WALL_COLOR))
        weight = 0 if cost == 1 else 0.2 + cost / 12
        if role == PLAIN:
            return interpolate_color("white", COSTLY_COLOR, weight)
        if not self.is_outlined and role.fill_color in EMPHASIZED_FILLS:
            return list(ImageColor.getrgb(role.stroke_color))
        return interpolate_color(role.fill_color, WALL_COLOR, 0 if self.shows_costs else weight * 0.35)


def interpolate_color(first: str, second: str, weight: float) -> list[int]:
    return [round(a + weight * (b - a)) for a, b in zip(ImageColor.getrgb(first), ImageColor.getrgb(second))]
