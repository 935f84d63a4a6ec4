"""Parse a trace or a path of any problem type, from a student's answer or a program's output."""

from collections.abc import Hashable
from functools import singledispatch

from ninegrid.core.strategies import Strategy
from ninegrid.parsing.labels import ITERATION_LABEL
from ninegrid.parsing.lines import TraceEntry as TraceEntry
from ninegrid.parsing.lines import normalize_answer
from ninegrid.parsing.named_answers import parse_named_path, parse_named_trace
from ninegrid.parsing.node_numbers import is_numbered_trace, parse_numbered_trace
from ninegrid.parsing.paths import parse_board_path
from ninegrid.parsing.traces import parse_board_trace
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.problem import Puzzle


def parse_trace(problem: SearchProblem, answer: object, settings: Strategy | None = None) -> list[TraceEntry]:
    """Return the closed states in order, from text, a list, or a table with a state column.

    With the `settings` for which `problem` is configured, the answer may also name nodes by number,
    or list the iterations of an iterative search.
    """
    if is_numbered_trace(answer) and not str(problem.start).startswith("#"):
        return parse_numbered_trace(problem, str(answer), settings)
    return parse_state_trace(problem, answer, settings is not None and settings.kind == "iterative")


@singledispatch
def parse_state_trace(problem: SearchProblem, answer: object, is_iterative: bool) -> list[TraceEntry]:
    return parse_named_trace(problem, answer, is_iterative)


@singledispatch
def parse_path(problem: SearchProblem, answer: object) -> list[Hashable]:
    """Return the moves after the start. Each is the next state or, for the puzzle, a direction or a tile."""
    return parse_named_path(problem, answer)


def parse_bounds(answer: object) -> list[float]:
    """Return the values of the labels such as "bound 4:" in a text."""
    labels = ITERATION_LABEL.finditer(normalize_answer(answer)) if isinstance(answer, str) else []
    return [float(label["bound"]) for label in labels if label["bound"]]


parse_state_trace.register(Puzzle, parse_board_trace)
parse_path.register(Puzzle, parse_board_path)
