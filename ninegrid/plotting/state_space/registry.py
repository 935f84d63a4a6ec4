"""The renderer of each problem type that has a picture of its state space."""

from functools import singledispatch

from ninegrid.core.problem import estimate_zero
from ninegrid.plotting.state_space.base import CaptionFormatter, StateSpaceRenderer, format_label_number
from ninegrid.plotting.state_space.graph import create_graph_renderer
from ninegrid.plotting.state_space.grid import GridRenderer
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.graph import Graph
from ninegrid.problems.grid import Grid
from ninegrid.rendering.text import MIN_FONT_SIZE


@singledispatch
def create_captioned_renderer(
    problem: SearchProblem, width: float, height: float, font_size: float, caption: CaptionFormatter | None
) -> StateSpaceRenderer | None:
    """Like `create_renderer`, with `caption` as the text under each state's name."""
    return None


create_captioned_renderer.register(Graph, create_graph_renderer)
create_captioned_renderer.register(Grid, GridRenderer)


def create_renderer(
    problem: SearchProblem, width: float, height: float, font_size: float = MIN_FONT_SIZE, show_h: bool = True
) -> StateSpaceRenderer | None:
    """Lay out `problem` with no text smaller than `font_size`. Return None if it has no picture."""
    caption = get_h_formatter(problem) if show_h else None
    return create_captioned_renderer(problem, width, height, font_size, caption)


def has_state_space_picture(problem: SearchProblem) -> bool:
    dispatch = create_captioned_renderer.dispatch
    return dispatch(type(problem)) is not dispatch(object)


def get_h_formatter(problem: SearchProblem) -> CaptionFormatter | None:
    """Return None if the problem has no heuristic."""
    return None if problem.h is estimate_zero else lambda state: f"h={format_label_number(problem.h(state))}"
