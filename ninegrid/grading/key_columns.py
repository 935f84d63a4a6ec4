"""The columns in which the key stores each type of problem."""

import ast
from collections.abc import Mapping
from functools import singledispatch

from ninegrid.problems.base import SearchProblem
from ninegrid.problems.graph import Graph
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.solver.preparation import create_problem
from ninegrid.utils.formatting import truncate_text
from ninegrid.utils.i18n import _

PROBLEM_COLUMNS = ({"board", "goal", "h", "order"}, {"graph"})  # A key has one of these sets.


@singledispatch
def export_problem(problem: SearchProblem) -> tuple[dict[str, object], list[str]]:
    """Return the cells that define `problem`, and the options that the key always stores."""
    raise NotImplementedError


@export_problem.register
def export_puzzle(puzzle: Puzzle) -> tuple[dict[str, object], list[str]]:
    return {"board": str(puzzle.start_board), "goal": str(puzzle.goal_board)}, ["f", "h", "order", "ties"]


@export_problem.register
def export_graph(graph: Graph) -> tuple[dict[str, object], list[str]]:
    arguments = {"edges": graph.edges, "start": graph.start, "goal": graph.goal, "h": graph.h_values}

    cells: dict[str, object] = {"start": str(graph.start), "goal": ", ".join(map(str, graph.goals))}
    return cells | {"graph": repr(arguments)}, ["f", "ties", "duplicates"]


def parse_problem(cells: Mapping[str, str]) -> SearchProblem:
    return (
        parse_graph(cells["graph"])
        if cells.get("graph")
        else create_problem(cells.get("board"), cells.get("goal"))
    )


def parse_graph(text: str) -> Graph:
    try:
        arguments = ast.literal_eval(text)
        edges = {source: dict(row) for source, row in arguments["edges"].items()}
        # The adjacency has both directions of an undirected edge, each in the order of generation.
        return Graph(edges, arguments["start"], arguments["goal"], arguments["h"], True, sort_children=False)
    except SyntaxError, ValueError, TypeError, LookupError, AttributeError:
        message = _(
            "Cannot read the graph {text}. Its vertices must be strings, numbers or tuples of them.",
            text=truncate_text(text, 60),
        )
        raise ValueError(message) from None
