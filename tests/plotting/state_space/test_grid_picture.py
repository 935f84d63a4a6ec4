"""The picture of a Grid."""

from itertools import pairwise

import pytest
from pictures import assert_legible, get_scene
from state_spaces import contains, get_cell_color, get_center, list_marks, list_texts

import ninegrid as ng
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.state_space.grid import WALL_COLOR
from ninegrid.plotting.state_space.registry import create_renderer
from ninegrid.rendering.scene import Lines, Raster, Text
from ninegrid.rendering.svg import render_svg
from ninegrid.utils.palette import CLOSED, CURRENT, OPEN, PATH

GRID = ng.Grid(["S.#..", ".7#.3", "....G"])


def test_cells_show_walls_costs_and_h():
    renderer = create_renderer(GRID, 600, 400)
    scene = renderer.draw()[0]
    assert [get_cell_color(scene, cell) for cell in [(0, 2), (0, 1)]] == [WALL_COLOR, "#FFFFFF"]
    for cell, expected in {
        (0, 0): ["h=6", "S"],
        (1, 1): ["h=4", "7"],
        (2, 4): ["h=0", "G"],
        (0, 2): [],
    }.items():
        assert [
            mark.text for mark in list_marks(scene, Text) if contains(renderer.locate(cell), mark)
        ] == expected


def test_colors_match_open_and_closed_tables_at_every_step():
    run = ng.search(GRID, "ucs")
    renderer = create_renderer(run.problem, 600, 400)
    for step in range(1, run.steps):
        scene = renderer.draw(SearchSnapshot(run, step))[0]
        *closed, current = run.closed_table(step)["state"]
        expected = dict.fromkeys(closed, CLOSED) | dict.fromkeys(run.open_table(step)["state"], OPEN)
        for cell, role in (expected | {current: CURRENT}).items():
            assert get_cell_color(scene, cell) == role.fill_color
    scene = renderer.draw(SearchSnapshot(run, run.steps))[0]
    (path,) = (
        mark for mark in list_marks(scene, Lines) if mark.stroke_color == PATH.stroke_color and mark.ends
    )
    assert path.ends == list(pairwise(get_center(renderer.locate(cell)) for cell in run.path))


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (1, 300), (300, 1), (6, 9), (25, 40), (60, 60)])
def test_grid_of_any_shape_is_legible(shape):
    rows, columns = shape
    lines = [
        "".join("9" if (row + column) % 7 == 3 else "." for column in range(columns)) for row in range(rows)
    ]
    assert_legible(ng.plot_state_space(ng.search(ng.Grid(lines, (0, 0), (rows - 1, columns - 1)))))


def test_512_grid_is_one_image_that_keeps_thin_walls():
    grid = ng.Grid(["." * 512] + ["." * 255 + "#" + "." * 256] * 511, (0, 0), (511, 511))
    scene = get_scene(ng.plot_state_space(grid))
    (raster,) = list_marks(scene, Raster)
    assert len(scene.marks) < 50 and len(render_svg(scene)) < 30_000 and "black: wall" in list_texts(scene)
    assert min(raster.image.getpixel((x, 100))[0] for x in range(raster.image.width)) < 160
