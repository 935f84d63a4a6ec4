"""The derivation of h for each problem type, and the values that typical mistakes produce."""

from collections.abc import Callable, Hashable, Sequence
from functools import singledispatch
from typing import NamedTuple

from ninegrid.core.strategies import Strategy
from ninegrid.plotting.practice.model import Misconception, format_value
from ninegrid.plotting.practice.picture import is_legible_graph
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.graph import Graph
from ninegrid.problems.grid import DISTANCES, GoalDistance, Grid
from ninegrid.problems.puzzle.heuristics import HEURISTICS
from ninegrid.problems.puzzle.moves import evaluation_rows
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.solver.run import Run
from ninegrid.utils.i18n import N_, _

DISTANCE_TITLES = {
    "manhattan": N_("Manhattan distance"),
    "octile": N_("octile distance"),
    "euclidean": N_("Euclidean distance"),
}
DISTANCE_FORMULAS = {
    "manhattan": "{rows} + {columns}",
    "octile": "|{rows} − {columns}| + √2 × min({rows}, {columns})",
    "euclidean": "√({rows}² + {columns}²)",
}


class Derivation(NamedTuple):
    text: str
    misconceptions: Sequence[Misconception] = ()


class HeuristicGuide(NamedTuple):
    definition: str  # shown among the rules
    describe_h: Callable[..., Derivation]  # from a state
    is_in_picture: bool = False  # h is data that the student reads, not a value to compute


@singledispatch
def find_heuristic_guide(problem: SearchProblem, settings: Strategy) -> HeuristicGuide | None:
    """Return how a student obtains h, or None if the prompt must state its value."""
    return None


def is_h_given(run: Run) -> bool:
    """Return whether h is data, which a picture may show, instead of a value that the student computes."""
    guide = find_heuristic_guide(run.problem, run.settings)
    return guide is None or guide.is_in_picture


@find_heuristic_guide.register
def find_graph_guide(problem: Graph, settings: Strategy) -> HeuristicGuide | None:
    def describe_h(state: Hashable) -> Derivation:
        vertex, h = problem.format_state(state), format_value(problem.h(state))
        return Derivation(_("h = {h}, as the graph shows at {vertex}.", h=h, vertex=vertex))

    definition = _("The graph shows each edge's cost and each vertex's h.")
    return HeuristicGuide(definition, describe_h, is_in_picture=True) if is_legible_graph(problem) else None


@find_heuristic_guide.register
def find_grid_guide(problem: Grid, settings: Strategy) -> HeuristicGuide | None:
    if not isinstance(settings.h, GoalDistance) or (name := settings.h.__name__) not in DISTANCE_TITLES:
        return None

    def describe_h(cell: tuple[int, int]) -> Derivation:
        rows, columns = abs(cell[0] - problem.goal[0]), abs(cell[1] - problem.goal[1])
        text = _(
            "h = {formula} = {h}, from the row and column differences to the goal.",
            formula=DISTANCE_FORMULAS[name].format(rows=rows, columns=columns),
            h=format_value(problem.h(cell)),
        )
        others = [
            report_other_heuristic(DISTANCES[other](rows, columns), title)
            for other, title in DISTANCE_TITLES.items()
        ]
        return Derivation(text, others)

    definition = _(
        "Cells are (row, column). h is the {distance} to the goal {goal}.",
        distance=_(DISTANCE_TITLES[name]),
        goal=problem.format_state(problem.goal),
    )
    return HeuristicGuide(definition, describe_h)


@find_heuristic_guide.register
def find_puzzle_guide(problem: Puzzle, settings: Strategy) -> HeuristicGuide | None:
    name = settings.h
    if not isinstance(name, str) or name not in PUZZLE_DERIVATIONS:
        return None

    def describe_h(board: bytes) -> Derivation:
        rows, goal = evaluation_rows(problem.shape), bytes(problem.goal_board)
        distances = [rows[board.index(tile)][goal.index(tile)] for tile in range(len(board))]
        nonzero = {tile: distance for tile, distance in enumerate(distances) if tile and distance}
        return PUZZLE_DERIVATIONS[name](nonzero, distances[0], int(problem.h(board)))

    return HeuristicGuide(_(HEURISTICS[name].definition), describe_h)


def report_other_heuristic(value: float, title: str) -> Misconception:
    return Misconception(
        value, "other_heuristic", _("Your value is another heuristic: {name}.", name=_(title))
    )


def report_blank_counted(value: float) -> Misconception:
    return Misconception(value, "blank_counted", _("You counted the blank, which is not a tile."))


def format_distances(distances: dict[int, int]) -> str:
    terms = [_("{distance} (tile {tile})", distance=d, tile=tile) for tile, d in distances.items()]
    return " + ".join(terms) or "0"


def describe_misplaced(distances: dict[int, int], blank_distance: int, h: int) -> Derivation:
    tiles = _(", ").join(map(str, distances)) or _("none")
    manhattan = report_other_heuristic(sum(distances.values()), HEURISTICS["manhattan"].title)
    text = _("h = {h}. Misplaced tiles: {tiles}.", h=h, tiles=tiles)
    return Derivation(text, [report_blank_counted(h + min(blank_distance, 1)), manhattan])


def describe_manhattan(distances: dict[int, int], blank_distance: int, h: int) -> Derivation:
    misplaced = report_other_heuristic(len(distances), HEURISTICS["misplaced"].title)
    text = _("h = {terms} = {h}.", terms=format_distances(distances), h=h)
    return Derivation(text, [report_blank_counted(h + blank_distance), misplaced])


def describe_manhattan_with_blank(distances: dict[int, int], blank_distance: int, h: int) -> Derivation:
    terms = _("{terms} + {distance} (blank)", terms=format_distances(distances), distance=blank_distance)
    omitted = Misconception(h - blank_distance, "blank_omitted", _("This heuristic also counts the blank."))
    return Derivation(_("h = {terms} = {h}.", terms=terms, h=h), [omitted])


def describe_linear_conflict(distances: dict[int, int], blank_distance: int, h: int) -> Derivation:
    manhattan = sum(distances.values())
    terms = _(
        "{terms} + 2 × {n} (tiles that must leave their row or column)",
        terms=format_distances(distances),
        n=(h - manhattan) // 2,
    )
    misconceptions = [
        report_other_heuristic(manhattan, HEURISTICS["manhattan"].title),
        report_blank_counted(h + blank_distance),
    ]
    return Derivation(_("h = {terms} = {h}.", terms=terms, h=h), misconceptions)


PUZZLE_DERIVATIONS = {
    "misplaced": describe_misplaced,
    "manhattan": describe_manhattan,
    "manhattan+blank": describe_manhattan_with_blank,
    "linear_conflict": describe_linear_conflict,
}
