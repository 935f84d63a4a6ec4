"""Pathfinding on a grid with walls and terrain costs, as a problem type."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import dist, sqrt
from numbers import Integral
from reprlib import repr as abbreviate

from ninegrid.core.problem import Successor
from ninegrid.problems.custom import evaluate_cost
from ninegrid.problems.finite import FiniteProblem, LazyTable
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import collect_limited, validate_choice

type Cell = tuple[int, int]  # row, column

MAX_SIDE = 1024
WALL = 0
CELL_COSTS = {"#": WALL, ".": 1, "S": 1, "G": 1} | {str(cost): cost for cost in range(1, 10)}
DIAGONAL_FACTOR = sqrt(2)


def compute_octile_distance(rows: int, columns: int) -> float:
    return abs(rows - columns) + DIAGONAL_FACTOR * min(rows, columns)


DISTANCES: dict[str, Callable[[int, int], float]] = {  # from the row and column differences
    "manhattan": lambda rows, columns: rows + columns,
    "octile": compute_octile_distance,
    "euclidean": lambda rows, columns: dist((0, 0), (rows, columns)),
    "zero": lambda rows, columns: 0,
}


class GoalDistance:
    """A named heuristic: a distance from a cell to the goal."""

    def __init__(self, name: str, goal: Cell) -> None:
        self.__name__, self.goal = name, goal

    def __call__(self, cell: Cell) -> float:
        return DISTANCES[self.__name__](abs(cell[0] - self.goal[0]), abs(cell[1] - self.goal[1]))


class Grid(FiniteProblem[Cell]):
    """A Problem whose states are the (row, column) cells of a map.

    Args:
        rows: The map, as text or a list of strings. "#" is a wall, "." is free, a digit from 1 to 9 is
            the cost of entering the cell, and "S" and "G" mark the start and the goal.
        start: The start cell, instead of "S".
        goal: The goal cell, instead of "G".
        diagonal: Whether to allow diagonal moves. One costs √2 times as much, and cuts no corner.
        h: A function of a cell, a dict, or one of manhattan, octile, euclidean and zero. The default is
            Manhattan distance, or octile distance with diagonal moves.

    Raises:
        ValueError: If the map, the start, the goal or `h` is invalid.

    Examples:
        >>> grid = ng.Grid(["S9G", "..."])
        >>> ng.search(grid).path
        [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """

    goal: Cell

    def __init__(
        self,
        rows: str | Iterable[str],
        start: Cell | None = None,
        goal: Cell | None = None,
        diagonal: bool = False,
        h: str | Mapping[Cell, float] | Callable[[Cell], float] | None = None,
    ) -> None:
        lines = parse_rows(rows)
        self.shape, self.diagonal, self.h_option = (len(lines), len(lines[0])), bool(diagonal), h
        self.costs = [[CELL_COSTS[symbol] for symbol in line] for line in lines]  # WALL, or the entry cost
        start = self.parse_state(find_marker(lines, "S", "start") if start is None else start)
        goal = self.parse_state(find_marker(lines, "G", "goal") if goal is None else goal)
        if h is None or isinstance(h, str):
            default = "octile" if diagonal else "manhattan"
            estimate: Callable[[Cell], float] = GoalDistance(
                validate_choice("h", h or default, DISTANCES), goal
            )
        else:
            estimate = tabulate_heuristic(h, self.list_cells())
        is_uniform = not diagonal and all(max(row) <= 1 for row in self.costs)
        super().__init__(
            start, goal, self.list_children, estimate, None if is_uniform else self.get_true_cost
        )

        self.has_integer_costs = not diagonal
        self.edge_count = (8 if diagonal else 4) * len(lines) * len(lines[0])
        # The successor that enters each cell, or None. An extra row and column of walls form the border.
        self.entries = [
            [((r, c), cost, estimate((r, c))) if cost else None for c, cost in enumerate([*row, WALL])]
            for r, row in enumerate([*self.costs, [WALL] * len(lines[0])])
        ]
        self.successors = LazyTable(self.list_with_diagonals if diagonal else self.list_orthogonal_successors)

    def __str__(self) -> str:
        """The map as text, which Grid reads back. S and G hide the cost of their own cells."""
        lines = [["#.23456789"[cost] for cost in row] for row in self.costs]
        for (row, column), marker in [(self.start, "S"), (self.goal, "G")]:
            lines[row][column] = marker
        return "\n".join(map("".join, lines))

    def __repr__(self) -> str:
        return f"<Grid: {self.shape[0]}×{self.shape[1]} cells, {self.start} to {self.goal}>"

    def list_cells(self) -> list[Cell]:
        """Return the cells that are not walls, in row-major order."""
        return [(r, c) for r, row in enumerate(self.costs) for c, cost in enumerate(row) if cost]

    def list_orthogonal_successors(self, cell: Cell) -> list[Successor[Cell]]:
        """In the order up, left, right, down."""
        (r, c), entries = cell, self.entries
        row = entries[r]
        return [entry for entry in (entries[r - 1][c], row[c - 1], row[c + 1], entries[r + 1][c]) if entry]

    def list_with_diagonals(self, cell: Cell) -> list[Successor[Cell]]:
        """In row-major order."""
        (r, c), entries = cell, self.entries
        successors: list[Successor[Cell]] = []
        for row in (r - 1, r, r + 1):
            for column in (c - 1, c, c + 1):
                entry = entries[row][column]
                if entry and (row == r) != (column == c):
                    successors.append(entry)
                elif entry and row != r and entries[row][c] and entries[r][column]:
                    successors.append((entry[0], DIAGONAL_FACTOR * entry[1], entry[2]))
        return successors

    def is_goal(self, state: Cell) -> bool:
        return state == self.goal

    def list_known_states(self) -> list[Cell]:
        return self.list_cells()

    def get_predecessors(self, state: Cell) -> Iterable[Cell]:
        return self.children(state)

    def format_state(self, state: Cell) -> str:
        return f"({state[0]},{state[1]})"

    def parse_state(self, value: object) -> Cell:
        """Accept a pair of integers, or text such as "(2, 3)"."""
        pair = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, str) and (match := re.fullmatch(r"[(\[\s]*(\d+)[,\s]+(\d+)[)\]\s]*", value)):
            pair = int(match[1]), int(match[2])
        match pair:
            case [int() | Integral() as row, int() | Integral() as column]:
                if not (0 <= int(row) < self.shape[0] and 0 <= int(column) < self.shape[1]):
                    size = "×".join(map(str, self.shape))
                    raise ValueError(_("The cell {cell} is outside the {size} grid.", cell=value, size=size))
                if self.costs[row][column] == WALL:
                    raise ValueError(_("The cell {cell} is a wall.", cell=value))
                return int(row), int(column)
        raise ValueError(_("A cell must be (row, column); got {value}.", value=abbreviate(value)))


def parse_rows(rows: object) -> list[str]:
    """Return the non-blank rows without spaces, after validating their lengths and symbols."""
    if not isinstance(rows, Iterable):
        raise ValueError(_("rows must be text or a list of strings; got {kind}.", kind=type(rows).__name__))
    items = rows.strip().splitlines() if isinstance(rows, str) else rows
    lines = [line for row in collect_limited(MAX_SIDE, items, "rows") if (line := join_symbols(row))]
    if not lines:
        raise ValueError(_("rows is empty."))
    for index, line in enumerate(lines):
        if len(line) != len(lines[0]):
            message = _(
                "Row {row} has {n} cells, but row 0 has {first}.", row=index, n=len(line), first=len(lines[0])
            )
            raise ValueError(message)
        if unknown := re.search(r"[^#.SG1-9]", line):
            message = _(
                "Row {row}, column {column} has the symbol {symbol!r}. Use #, ., 1 to 9, S or G.",
                row=index,
                column=unknown.start(),
                symbol=unknown[0],
            )
            raise ValueError(message)
    return lines


def join_symbols(row: object) -> str:
    symbols = "".join(row.split()) if isinstance(row, str) else row
    if not isinstance(symbols, Iterable):
        raise ValueError(_("rows must be text or a list of strings; got {kind}.", kind=type(row).__name__))
    return "".join(map(str, collect_limited(MAX_SIDE, symbols, "columns"))).upper()


def find_marker(lines: list[str], marker: str, parameter: str) -> Cell:
    cells = [(row, match.start()) for row, line in enumerate(lines) for match in re.finditer(marker, line)]
    if len(cells) != 1:
        message = _(
            "The map must contain exactly one {marker}; it has {n}. Or pass {name}=(row, column).",
            marker=marker,
            n=len(cells),
            name=parameter,
        )
        raise ValueError(message)
    return cells[0]


def tabulate_heuristic(h: object, cells: list[Cell]) -> Callable[[Cell], float]:
    function = h.__getitem__ if isinstance(h, Mapping) else h
    if not callable(function):
        raise ValueError(_("h must be a dict or a function; got {kind}.", kind=type(h).__name__))
    return dict(zip(cells, map(partial(evaluate_cost, "h", function), cells))).__getitem__
