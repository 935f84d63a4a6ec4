"""Look up the states of a problem by the names under which they are printed."""

import ast
import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import singledispatch
from itertools import islice

from ninegrid.problems.base import SearchProblem, validate_hashable
from ninegrid.problems.graph import Graph
from ninegrid.utils.text import normalize_text

# A number, a Chinese character, a word, or any other symbol. A name is a sequence of tokens.
TOKEN = re.compile(r"(?:(?<![\w)\]])-)?\d+(?:\.\d+)?(?![^\W_一-鿿])|[一-鿿]|[^\W_一-鿿]+\*?|[^ \t]")
BRACKETED = re.compile(r"[(\[](?:[^()\[\]\n]|[(\[][^()\[\]\n]*+[)\]])*+[)\]]")  # At most two levels.
NAME_JOINERS = frozenset("-_'\".")
AMBIGUOUS = object()

type NameKey = tuple[str, ...]


@singledispatch
def list_all_states(problem: SearchProblem) -> Sequence[Hashable]:
    """Return every state, or nothing if the states are known only as a search reaches them."""
    return []


@list_all_states.register
def list_vertices(problem: Graph) -> Sequence[Hashable]:
    return problem.vertices


def make_loose_key(tokens: Iterable[str]) -> NameKey:
    """Ignore letter case, accents, quotation marks, and the difference between a hyphen and a space."""
    return tuple(
        re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", token.casefold()))
        for token in tokens
        if token not in NAME_JOINERS
    )


def convert_to_tuples(value: object) -> object:
    """Convert nested lists and NumPy values to tuples and Python scalars."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return tuple(map(convert_to_tuples, value)) if isinstance(value, list) else value


class StateIndex:
    """The states of a graph, or else the start, the goal and the children of the states read so far."""

    def __init__(self, problem: SearchProblem) -> None:
        self.problem = problem
        self.states: set[Hashable] = set()
        self.expanded: set[Hashable] = set()
        self.exact: dict[NameKey, Hashable] = {}
        self.loose: dict[NameKey, Hashable] = {}
        self.max_token_count = self.max_name_length = 0
        self.has_numeric_names = False
        all_states = list_all_states(problem)
        self.is_complete = bool(all_states)
        self.add_states(all_states or [problem.start, *([] if callable(problem.goal) else [problem.goal])])

    def add_states(self, states: Iterable[Hashable]) -> None:
        for state in states:
            if state in self.states:
                continue
            self.states.add(state)
            name = normalize_text(self.problem.format_state(state)).strip()
            tokens = tuple(TOKEN.findall(name))
            for table, key in (self.exact, tokens), (self.loose, make_loose_key(tokens)):
                table[key] = AMBIGUOUS if key in table else state
            self.max_token_count = max(self.max_token_count, len(tokens))
            self.max_name_length = max(self.max_name_length, len(name))
            self.has_numeric_names |= name.lstrip("-")[:1].isdigit()

    def add_children(self, state: Hashable) -> None:
        """Call the problem's `children` only on states that it has produced itself."""
        if not self.is_complete and state in self.states and state not in self.expanded:
            self.expanded.add(state)
            if not self.problem.is_goal(state):
                self.add_states(self.problem.children(state))

    def match_name(self, text: str, position: int) -> tuple[Hashable, int] | None:
        """Return the state with the longest name that starts at `position`, and the end of that name."""
        matches = list(islice(TOKEN.finditer(text, position), 2 * self.max_token_count - 1))
        tokens = [match[0] for match in matches]
        for count in range(len(tokens), 0, -1):
            state = self.exact.get(tuple(tokens[:count]), AMBIGUOUS)
            if state is AMBIGUOUS and NAME_JOINERS.isdisjoint([tokens[0], tokens[count - 1]]):
                state = self.loose.get(make_loose_key(tokens[:count]), AMBIGUOUS)
            if state is not AMBIGUOUS:
                return state, matches[count - 1].end()
        return None

    def match_tuple(self, text: str, position: int) -> tuple[Hashable, int] | None:
        """Match a tuple or a list with the structure of the start, even if it is not a known state."""
        if (match := BRACKETED.match(text, position)) and isinstance(start := self.problem.start, tuple):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError):
                value = convert_to_tuples(ast.literal_eval(re.sub(r"(?<=\d) +(?=\d)", ",", match[0])))
                if isinstance(value, tuple) and list(map(type, value)) == list(map(type, start)):
                    return self.convert_value(value), match.end()
        return None

    def convert_value(self, value: object) -> Hashable:
        """Raise ValueError if `value` cannot be a state. An unreachable state is left to the checks."""
        if self.is_complete:
            state: Hashable = self.problem.parse_state(convert_to_tuples(value))
            return state
        is_tuple = isinstance(self.problem.start, tuple)
        return validate_hashable(convert_to_tuples(value) if is_tuple else value)

    def split_word(self, word: str) -> list[Hashable]:
        """Read a word that is no known name: one-letter names without separators, or an unknown state."""
        if self.max_name_length == 1 and (self.is_complete or word.isalpha()) and len(word) > 1:
            states: list[Hashable] = []
            for letter in word:
                match = self.match_name(letter, 0)
                states.append(match[0] if match else self.convert_value(word if self.is_complete else letter))
                self.add_children(states[-1])
            return states
        if not self.is_complete and not isinstance(self.problem.start, str):
            if re.fullmatch(r"-?\d+", word) and isinstance(self.problem.start, int):
                return [int(word)]
            self.problem.parse_state(word)  # A problem type with a state syntax explains it.
        return [self.convert_value(word)]
