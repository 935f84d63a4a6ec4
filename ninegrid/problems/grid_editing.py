"""Edits to a Grid. A stroke is the sequence of cells that one click or drag visits."""

from collections.abc import Sequence

from ninegrid.problems.grid import WALL, Cell, Grid

FREE = 1  # the cost of entering a free cell
MARKERS = ("start", "goal")

type Brush = int | str  # the cost to paint, which may be WALL, or one of MARKERS


def apply_stroke(grid: Grid, brush: Brush, cells: Sequence[Cell]) -> Grid:
    """Return the edited grid.

    A stroke that begins on the start or the goal moves it, whatever the brush. One that begins on a cell
    that already has the brush's cost erases that cost.
    """
    costs, markers = [list(row) for row in grid.costs], {"start": grid.start, "goal": grid.goal}
    brush = next((name for name, cell in markers.items() if cell == cells[0]), brush)
    if isinstance(brush, str):
        other = markers["goal" if brush == "start" else "start"]
        candidates = [(r, c) for r, c in cells if costs[r][c] != WALL and (r, c) != other]
        if candidates and candidates[-1] != markers[brush]:
            row, column = markers[brush] = candidates[-1]
            costs[row][column] = FREE  # the text of a grid cannot give a cost under a marker
    else:
        is_erasing = costs[cells[0][0]][cells[0][1]] == brush != FREE
        for row, column in set(cells) - set(markers.values()):
            if not is_erasing or costs[row][column] == brush:
                costs[row][column] = FREE if is_erasing else brush
    rows = [[str(cost) if cost != WALL else "#" for cost in row] for row in costs]
    return Grid(
        ["".join(row) for row in rows], markers["start"], markers["goal"], grid.diagonal, grid.h_option
    )
