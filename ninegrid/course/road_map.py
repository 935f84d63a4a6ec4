"""The road map of lesson 10: a weighted graph on which the strategies return different paths."""

from math import dist

lazy from matplotlib.axes import Axes

from ninegrid.analysis.state_graph import StateLimitError, enumerate_states
from ninegrid.core.problem import estimate_zero
from ninegrid.plotting.state_space.registry import has_state_space_picture
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.edge_list import Adjacency
from ninegrid.problems.graph import Graph
from ninegrid.rendering.style import use_supported_language
from ninegrid.solver.run import Run, validate_run
from ninegrid.utils.i18n import _
lazy from ninegrid.plotting.state_space.figures import plot_problem, plot_step

TOWN_POSITIONS = {  # kilometres east and north
    "S": (5, 4),
    "A": (1, 7),
    "B": (0, 1),
    "C": (9, 8),
    "D": (12, 4),
    "E": (10, 0),
    "F": (16, 0),
    "G": (20, 4),
}
ROAD_LENGTHS = {  # kilometres, at least the straight-line distance
    ("S", "A"): 5,
    ("S", "B"): 6,
    ("S", "C"): 10,
    ("S", "D"): 8,
    ("S", "E"): 7,
    ("A", "B"): 7,
    ("A", "C"): 9,
    ("B", "E"): 11,
    ("C", "G"): 16,
    ("D", "F"): 9,
    ("E", "F"): 7,
    ("F", "G"): 6,
}


def road_map() -> tuple[dict[str, dict[str, int]], dict[str, int]]:
    """Return the road map of lesson 10.

    Returns:
        The road lengths, as `roads[town][next_town]`, and each town's straight-line distance to G,
        rounded down.

    Examples:
        >>> roads, distances = ng.road_map()
        >>> roads["S"]["A"], distances["S"]
        (5, 15)
    """
    roads: dict[str, dict[str, int]] = {town: {} for town in TOWN_POSITIONS}
    for (source, target), length in ROAD_LENGTHS.items():
        roads[source][target] = roads[target][source] = length
    return roads, {town: int(dist(point, TOWN_POSITIONS["G"])) for town, point in TOWN_POSITIONS.items()}


@use_supported_language
def plot_road_map(run: Run | None = None, ax: Axes | None = None) -> Axes:
    """Plot the graph that `road_map` returns, or the graph that a run searched.

    Args:
        run: A search of a Graph, or of a Problem whose states are the map's towns. The figure has the
            run's own edges, costs and h, with its path, OPEN and CLOSED highlighted.
        ax: The Axes to draw on. By default, a new figure is created.

    Returns:
        The Axes.

    Raises:
        ValueError: `run` is a search of another problem.

    Examples:
        >>> ax = ng.plot_road_map()
    """
    if run is None:
        roads, distances = road_map()
        graph = Graph(roads, "S", "G", dict(distances.items()), positions=dict(TOWN_POSITIONS.items()))
        return plot_problem(graph, _("Eight towns, and the roads from S to G"), ax)
    problem = validate_run(run).problem
    return plot_step(
        problem if has_state_space_picture(problem) else build_town_graph(problem), run, None, ax
    )


def build_town_graph(problem: SearchProblem) -> Graph:
    """Return the problem's own edges, costs and h, at the positions of the map's towns."""
    error = ValueError(_("run is not a search of the road map. Use plot_tree to draw it."))
    try:
        reached = enumerate_states(problem, len(TOWN_POSITIONS))
    except StateLimitError:
        raise error from None
    goals = [reached.states[index] for index in reached.goal_indices] or [problem.goal]
    if not all(town in TOWN_POSITIONS for town in [*reached.states, *goals]):
        raise error
    roads: Adjacency = {goal: {} for goal in goals} | {
        town: {child: problem.get_true_cost(town, child) for child in problem.children(town)}
        for town in reached.states
    }
    is_directed = any(roads[b].get(a) != cost for a in roads for b, cost in roads[a].items())
    h = None if problem.h is estimate_zero else problem.h
    return Graph(roads, problem.start, goals, h, is_directed, dict(TOWN_POSITIONS.items()))
