"""The size of a question's picture, and which of the problem's data a student can read in it."""

from collections import Counter
from functools import lru_cache, singledispatch

from ninegrid.core.problem import estimate_zero
from ninegrid.plotting.state_space.base import StateSpaceRenderer
from ninegrid.plotting.state_space.registry import create_renderer
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.graph import Graph
from ninegrid.problems.grid import Grid
from ninegrid.rendering.scene import Text
from ninegrid.utils.formatting import format_number

COMPACT_PICTURE_SIZE = 350, 210  # fits a phone, with the prompt below it
LARGE_PICTURE_SIZE = 410, 320  # fits beside the prompt at 1280×720
MAX_LEGIBLE_GRID_SIDE = 10


def create_picture_renderer(problem: SearchProblem, show_h: bool = True) -> StateSpaceRenderer | None:
    """Use the compact size unless it omits a label. Return None if `problem` has no picture."""
    renderer = create_renderer(problem, *COMPACT_PICTURE_SIZE, show_h=show_h)
    if renderer and renderer.omissions:
        return create_renderer(problem, *LARGE_PICTURE_SIZE, show_h=show_h)
    return renderer


@singledispatch
def has_visible_costs(problem: SearchProblem) -> bool:
    """Return whether a student knows the cost of a move without the prompt stating it."""
    return problem.has_unit_costs


@lru_cache(maxsize=1)
def is_legible_graph(graph: Graph) -> bool:
    """Return whether the picture has every name, cost and h. It omits or rounds those that do not fit."""
    labels = list(map(graph.format_state, graph.vertices))
    if not graph.original.has_unit_costs:
        labels += [format_number(cost) for _source, _target, cost in graph.iter_edges()]
    if graph.h is not estimate_zero:
        labels += [f"h={format_number(graph.h(vertex))}" for vertex in graph.vertices]
    renderer = create_picture_renderer(graph)
    marks = renderer.draw()[0].marks if renderer else []
    return Counter(labels) <= Counter(mark.text for mark in marks if isinstance(mark, Text))


def is_legible_grid(grid: Grid) -> bool:
    """The picture shows neither the cost under a marker nor the factor of a diagonal move."""
    hides_cost = any(grid.costs[row][column] > 1 for row, column in (grid.start, grid.goal))
    is_small = max(grid.shape) <= MAX_LEGIBLE_GRID_SIDE
    return grid.has_unit_costs or (is_small and not hides_cost and not grid.diagonal)


has_visible_costs.register(Graph, is_legible_graph)
has_visible_costs.register(Grid, is_legible_grid)
