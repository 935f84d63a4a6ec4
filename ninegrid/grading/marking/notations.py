"""Recognizing states and paths in a cell before it is known which sheet the cell answers."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import singledispatch
from typing import Any

from ninegrid.core.strategies import Strategy
from ninegrid.parsing.answers import TraceEntry, parse_path, parse_trace
from ninegrid.parsing.finder import find_boards
from ninegrid.parsing.lines import RepeatedStartError
from ninegrid.parsing.moves import read_moves
from ninegrid.parsing.traces import find_first_board
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.graph import Graph
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.utils.text import normalize_text

type Moves = tuple[Hashable, ...]

DIRECTIONS = set("ULRD")
MAX_RECOVERY_LENGTH = 5000  # Characters.
MAX_RECOVERY_WORD_COUNT = 100


def parse_typed_trace(
    problem: SearchProblem, text: str, settings: Strategy | None = None
) -> list[TraceEntry]:
    """Parse a student's cell. It is not a program's output, so a repeated start is a repeated step."""
    try:
        return parse_trace(problem, text, settings)
    except RepeatedStartError as error:
        return error.entries


class Notation[P: SearchProblem = SearchProblem]:
    """How the answers to `problem`, and to the problems that it represents, are written."""

    def __init__(self, problem: P) -> None:
        self.problem = problem

    def find_states(self, text: str) -> list[Hashable]:
        """Return nothing unless the start comes first, since many words can be read as one-letter names."""
        if text.startswith("{"):  # The key's definition of a graph.
            return []
        with suppress(ValueError):
            states = [entry.state for entry in parse_typed_trace(self.problem, text)]
            return states if states[:1] == [self.problem.start] else []
        return []

    def find_first_state(self, text: str) -> Hashable:
        return next(iter(self.find_states(text)), None)

    def parse_legible_steps(self, text: str) -> list[TraceEntry]:
        """Return the other steps of a trace that cannot be parsed because of one mistyped word."""
        text = normalize_text(text[:MAX_RECOVERY_LENGTH])
        is_unseparated = text.strip().isalpha()  # Such as "SACG".
        for word in list(re.finditer(r"\w" if is_unseparated else r"\w+", text))[:MAX_RECOVERY_WORD_COUNT]:
            with suppress(ValueError):
                return parse_typed_trace(self.problem, text[: word.start()] + text[word.end() :])
        return []

    def parse_moves(self, text: str) -> Moves:
        return tuple(parse_path(self.problem, text))

    def is_plausible_path(self, moves: Moves, is_solution: bool) -> bool:
        """Return whether `moves` is evidence of an answer. `is_solution` is true if it solves some sheet."""
        return is_solution and len(moves) > 1


class BoardNotation(Notation[Puzzle]):
    def find_states(self, text: str) -> list[Hashable]:
        return [match.tiles for match in find_boards(text, self.problem.shape)[0] if match.tiles]

    def find_first_state(self, text: str) -> Hashable:
        return find_first_board(text, self.problem.shape)

    def parse_legible_steps(self, text: str) -> list[TraceEntry]:
        return [TraceEntry(state, None) for state in self.find_states(text[:MAX_RECOVERY_LENGTH])]

    def parse_moves(self, text: str) -> Moves:
        return tuple(read_moves(normalize_text(text), self.problem.shape))

    def is_plausible_path(self, moves: Moves, is_solution: bool) -> bool:
        is_long = len(moves) > 2  # Shorter sequences are often initials or small numbers.
        return (is_long or is_solution) if set(moves) <= DIRECTIONS else (is_long and is_solution)


@singledispatch
def get_notation_key(problem: SearchProblem) -> Hashable:
    """Return a value that is equal for problems whose answers one notation can read."""
    return type(problem).__name__, problem.start


@get_notation_key.register
def get_board_notation_key(problem: Puzzle) -> Hashable:
    return problem.shape


@singledispatch
def create_notation(problem: SearchProblem, similar_problems: Sequence[Any] = ()) -> Notation[Any]:
    return Notation(problem)


@create_notation.register
def create_board_notation(problem: Puzzle, similar_problems: Sequence[Puzzle] = ()) -> BoardNotation:
    return BoardNotation(problem)


@create_notation.register
def create_graph_notation(problem: Graph, similar_problems: Sequence[Graph] = ()) -> Notation[Graph]:
    """Use the union of the graphs, so that a cell is parsed once and not once for each sheet."""
    edges: dict[Hashable, dict[Hashable, float]] = defaultdict(dict)
    for graph in [problem, *similar_problems]:
        for vertex, row in graph.edges.items():
            edges[vertex] |= row
    return Notation(Graph(edges, problem.start, problem.goal, directed=True))


def create_notations(problems: Iterable[SearchProblem]) -> list[Notation[Any]]:
    groups: dict[Hashable, list[SearchProblem]] = defaultdict(list)
    for problem in problems:
        groups[get_notation_key(problem)].append(problem)
    return [create_notation(first, others) for first, *others in groups.values()]
