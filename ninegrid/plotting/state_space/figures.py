"""Figures of a state space: the problem alone, a step of a search, a solution, or an audit."""

from collections.abc import Hashable, Iterable
from functools import partial
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from ninegrid.analysis.problem_audit import ProblemAudit
from ninegrid.core.problem import Problem
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.state_space.base import CaptionFormatter, StateSpaceRenderer, format_label_number
from ninegrid.plotting.state_space.registry import create_captioned_renderer, get_h_formatter
from ninegrid.plotting.tree.legend import create_note, draw_legend
from ninegrid.problems.base import SearchProblem
from ninegrid.rendering.figures import TITLE_FONT_SIZE, plot_scene
from ninegrid.rendering.scene import Scene
from ninegrid.rendering.style import DPI, ensure_axes, use_supported_language
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text, truncate_to_width
from ninegrid.solver.run import Run
from ninegrid.solver.summary import describe_outcome
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import N_, _, format_move_count
from ninegrid.utils.palette import CURRENT, DUPLICATE, PATH, Role

PICTURE_SIZE = 796, 395  # with a title and a legend, the figure fits a 1280×720 window
MIN_PICTURE_SIZE = 240, 160
LEGEND_HEIGHT = 40  # reserved in a user's Axes
MAX_TITLE_NAME_WIDTH = 200
OVERESTIMATE = CURRENT._replace(name=N_("overestimate: h(n) > h*(n)"))
INCONSISTENT = Role(N_("inconsistent edge: h(n) > c(n, n′) + h(n′)"), *[DUPLICATE.stroke_color] * 2)


@use_supported_language
def plot_state_space(problem_or_run: Problem | Run, step: int | None = None, ax: Axes | None = None) -> Axes:
    """Plot a Graph with its costs and h values, or a Grid with its walls and costs.

    A run adds the colours of OPEN, CLOSED, the current node and the path. Labels that would overlap
    are omitted, and the legend says so.

    Args:
        problem_or_run: A Graph, a Grid, or a search of one.
        step: The step after which a run is shown. The default is its last step.
        ax: The Axes to draw on. By default, a new figure is created.

    Returns:
        The Axes.

    Raises:
        ValueError: If the problem has no picture, or `step` is not a step of the run.

    Examples:
        >>> ax = ng.plot_state_space(ng.search(ng.load_romania(), "astar"), step=3)
        >>> ax.get_title()
        'astar, step 3 of 6: Rimnicu is the current node'
    """
    if isinstance(problem_or_run, Run):
        return plot_step(problem_or_run.problem, problem_or_run, step, ax)
    if not isinstance(problem_or_run, SearchProblem):
        raise make_no_picture_error()
    if step is not None:
        raise ValueError(_("step={step!r} needs a Run returned by search(), not a problem.", step=step))
    return plot_problem(problem_or_run, format_problem_title(problem_or_run), ax)


def plot_problem(problem: SearchProblem, title: str, ax: Axes | None) -> Axes:
    renderer = create_figure_renderer(problem, get_h_formatter(problem), ax)
    return plot_picture(renderer, *renderer.draw(), title, ax)


def plot_step(problem: SearchProblem, run: Run, step: int | None, ax: Axes | None) -> Axes:
    """`problem` has the same states as `run.problem`."""
    renderer = create_figure_renderer(problem, get_h_formatter(problem), ax)
    snapshot = SearchSnapshot(run, run.validate_step(step))
    return plot_picture(renderer, *renderer.draw(snapshot), format_step_title(snapshot), ax)


def plot_solution_path(run: Run, ax: Axes | None) -> Axes:
    """Highlight only the solution, which needs no trace."""
    renderer, path = create_figure_renderer(run.problem, None, ax), run.result.path
    picture = renderer.draw_roles(dict.fromkeys(path, PATH), {PATH: list(pairwise(path))})
    return plot_picture(renderer, picture, [PATH] if path else [], format_result_title(run), ax)


def plot_violations(audit: ProblemAudit, ax: Axes | None) -> Axes:
    """Label each state with h and h*, and highlight the overestimates and the inconsistent edges."""
    indices = {state: index for index, state in enumerate(audit.states)}

    def format_caption(state: Hashable) -> str:
        h, optimal_cost = audit.values[indices[state]], audit.depths[indices[state]]
        return f"h={format_label_number(h)}\nh*={format_label_number(optimal_cost)}"

    renderer = create_figure_renderer(audit.problem, format_caption, ax)
    states = {audit.states[index]: OVERESTIMATE for index in np.flatnonzero(audit.is_overestimated)}
    edges = [(audit.states[source], audit.states[target]) for source, target in audit.violated_edges.tolist()]
    roles = [role for role, items in [(OVERESTIMATE, states), (INCONSISTENT, edges)] if items]
    picture = renderer.draw_roles(states, {INCONSISTENT: edges})
    return plot_picture(renderer, picture, roles, audit.describe_verdict(), ax)


def create_figure_renderer(
    problem: SearchProblem, caption: CaptionFormatter | None, ax: Axes | None
) -> StateSpaceRenderer:
    """Fit the layout to a user's Axes, so that the text is not scaled down."""
    size = np.array(PICTURE_SIZE)
    if ax is not None:
        fractions = ensure_axes(ax).get_position(original=True).size
        size = np.multiply(fractions, ax.figure.bbox.size) * DPI / ax.figure.dpi
        size = np.maximum(size - [0, LEGEND_HEIGHT], MIN_PICTURE_SIZE)
    width, height = map(int, size)
    renderer = create_captioned_renderer(problem, width, height, MIN_FONT_SIZE, caption)
    if renderer is None:
        raise make_no_picture_error()
    return renderer


def make_no_picture_error() -> ValueError:
    message = _(
        "Only a Graph or a Grid has a picture of its state space. For a board or another Problem, "
        "use plot_tree(run), or list its edges in a Graph."
    )
    return ValueError(message)


def plot_picture(
    renderer: StateSpaceRenderer, picture: Scene, roles: Iterable[Role], title: str, ax: Axes | None
) -> Axes:
    """Plot a renderer's picture above its legend."""
    legend = draw_legend([*roles, *map(create_note, renderer.omissions + renderer.notes)], picture.width)
    picture.draw_inset(0, picture.height + 4, legend)
    picture.height += 4 + legend.height
    return plot_scene(picture, ax, title)


def shorten_name(name: str) -> str:
    return truncate_to_width(name, MAX_TITLE_NAME_WIDTH, TITLE_FONT_SIZE)


def format_problem_title(problem: SearchProblem) -> str:
    start, *goals = [problem.start, *problem.get_goal_states()]
    start, goal = (shorten_name(problem.format_state(state)) for state in (start, goals[0]))
    if len(goals) > 1:
        return _("The state space, from {start} to any of {n} goals", start=start, n=len(goals))
    return _("The state space, from {start} to {goal}", start=start, goal=goal)


def format_step_title(snapshot: SearchSnapshot) -> str:
    run, node = snapshot.run, snapshot.current_node
    if snapshot.step == len(run.trace.closed):
        title = format_result_title(run)
    elif node is None:
        title = _("{strategy}, before step 1", strategy=shorten_name(run.strategy))
    else:
        title = _(
            "{strategy}, step {step:,} of {count:,}: {state} is the current node",
            strategy=shorten_name(run.strategy),
            step=snapshot.step,
            count=len(run.trace.closed),
            state=shorten_name(run.problem.format_state(run.trace.nodes[node].state)),
        )
    bound = run.get_bound(node or 0)
    return title if bound is None else _("{title} (bound {bound})", title=title, bound=format_number(bound))


def format_result_title(run: Run) -> str:
    """Give the path's states if they fit on one line, and otherwise its length."""
    if run.cost is None:
        return _("{strategy}: {outcome}", strategy=shorten_name(run.strategy), outcome=describe_outcome(run))
    format_title = partial(
        _,
        N_("{strategy}: {route}, at a cost of {cost}; {n} expanded"),
        strategy=shorten_name(run.strategy),
        cost=format_number(run.cost),
        n=f"{run.expanded:,}",
    )
    full_title = format_title(route=" → ".join(map(run.problem.format_state, run.result.path)))
    if measure_text(full_title, TITLE_FONT_SIZE) <= PICTURE_SIZE[0]:
        return full_title
    return format_title(route=_("a path of {moves}", moves=format_move_count(len(run.result.path) - 1)))
