"""Looking up sheets by name, sheet number, start state or solution."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise

from ninegrid.checks.moves import list_move_aliases
from ninegrid.grading.keys import Sheet
from ninegrid.grading.marking.notations import Moves, create_notations
from ninegrid.grading.marking.trace_scoring import is_path
from ninegrid.grading.search_config import list_closed_states
from ninegrid.utils.text import normalize_text

MAX_SIMILAR_NAME_COUNT = 8  # Candidates that difflib compares with an unknown name.
MAX_COMPARED_NAME_LENGTH = 99
STROKED_LETTERS = str.maketrans("øłđı", "oldi")  # NFKD does not decompose these.


class SheetIndex:
    def __init__(self, sheets: list[Sheet]) -> None:
        self.sheets = sheets
        self.notations = create_notations(sheet.problem for sheet in sheets)
        self.sheets_by_key: dict[Hashable, set[Sheet]] = {}
        self.names_by_ngram: dict[str, list[str]] = defaultdict(list)
        for sheet in sheets:
            for key in (
                ("number", sheet.number),
                ("start", sheet.problem.start),
                *iter_name_keys(sheet.name),
            ):
                self.sheets_by_key.setdefault(key, set()).add(sheet)
        for name in dict.fromkeys(sheet.name for sheet in sheets):
            for ngram in list_ngrams(name):
                self.names_by_ngram[ngram].append(name)

    @cached_property
    def sheets_by_solution(self) -> dict[Moves, set[Sheet]]:
        sheets: dict[Moves, set[Sheet]] = defaultdict(set)
        for sheet in self.sheets:
            aliases = (list_move_aliases(sheet.problem, *move) for move in pairwise(sheet.run.result.path))
            for moves in zip(*aliases):  # The solution in each notation.
                sheets[moves].add(sheet)
        return sheets

    @cached_property
    def detour_traces(self) -> set[tuple[Hashable, ...]]:
        """The traces in the key that are not paths."""
        traces = ((sheet.problem, list_closed_states(sheet.run)) for sheet in self.sheets)
        return {tuple(states) for problem, states in traces if not is_path(problem, states)}

    def find_first(self, keys: Iterable[Hashable]) -> set[Sheet]:
        return next((self.sheets_by_key[key] for key in keys if key in self.sheets_by_key), set())

    def find_by_name(self, name: str) -> set[Sheet]:
        return self.find_first(iter_name_keys(name))

    def find_by_number(self, text: str) -> set[Sheet]:
        return self.find_first([("number", parse_sheet_number(text))])

    def find_by_start(self, trace: str) -> set[Sheet]:
        return self.find_first(("start", notation.find_first_state(trace)) for notation in self.notations)

    def find_by_moves(self, text: str) -> set[Sheet]:
        """Return the sheets whose search finds this path. Several sheets usually share a solution."""
        return self.sheets_by_solution.get(self.find_moves(text), set())

    def find_moves(self, text: str) -> Moves:
        for notation in self.notations:
            with suppress(ValueError):
                return notation.parse_moves(text)
        return ()

    def is_plausible_path(self, moves: Moves) -> bool:
        is_solution = moves in self.sheets_by_solution
        return any(notation.is_plausible_path(moves, is_solution) for notation in self.notations)

    def find_similar_name(self, name: str) -> str | None:
        name = name[:MAX_COMPARED_NAME_LENGTH]
        counts = Counter(other for ngram in list_ngrams(name) for other in self.names_by_ngram.get(ngram, ()))
        candidates = {
            normalize_name(other): other for other, _count in counts.most_common(MAX_SIMILAR_NAME_COUNT)
        }
        matches = get_close_matches(normalize_name(name), candidates, n=1, cutoff=0)
        return candidates[matches[0]] if matches else None


def parse_sheet_number(text: str) -> int | None:
    """Return 13 for "13", "13.0", "#13", "Sheet 13" or "第13号"."""
    numbers = re.findall(r"\d+", re.sub(r"\.0+\b", "", normalize_text(text)))
    return int(numbers[0]) if len(numbers) == 1 and len(numbers[0]) < 10 else None


def normalize_name(name: str) -> str:
    """Fold the case, and remove spaces and the leading zeros that a spreadsheet drops."""
    return re.sub(r"^0+(?=\d+$)", "", "".join(normalize_text(name).casefold().split()))


def iter_name_keys(name: str) -> Iterator[Hashable]:
    """Yield lookup keys, strictest first: exact; without accents and punctuation; in any word order."""
    if name:
        yield "exact", normalize_name(name)
    letters = unicodedata.normalize("NFKD", normalize_text(name).casefold()).translate(STROKED_LETTERS)
    if tokens := re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", letters)):
        yield "letters", "".join(tokens)
        yield "tokens", *sorted(tokens)


def list_ngrams(name: str) -> list[str]:
    """Return the distinct unigrams and bigrams of a name."""
    letters = normalize_name(name)
    return sorted({*letters, *map("".join, pairwise(letters))})
