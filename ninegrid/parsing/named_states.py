"""Find the states in an answer that writes them by name, such as "S → A(5) → G" or "(0,0) (0,1)"."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from ninegrid.parsing.f_values import find_labelled_values
from ninegrid.parsing.labels import ITERATION_LABEL, LABEL_WORD
from ninegrid.parsing.lines import NUMBER_PATTERN, make_step_error, normalize_answer
from ninegrid.parsing.state_index import BRACKETED, TOKEN, StateIndex
from ninegrid.problems.base import SearchProblem
from ninegrid.utils.i18n import _
from ninegrid.utils.text import MAX_ITEM_COUNT

SUM = rf"{NUMBER_PATTERN}(?: *[+=] *{NUMBER_PATTERN})*"
LABELLED_VALUE = re.compile(rf"[fgh](?:\(\w+\))? *= *(?:g *\+ *h *= *)?{SUM}", re.I)
VALUE_SUFFIX = re.compile(rf" *[:=] *({SUM})")  # "A: 5"
F_IN_BRACKETS = re.compile(rf"[(\[] *(?:{SUM} *= *)?({NUMBER_PATTERN}) *[)\]]")  # "(5)" or "(2+3=5)"
STEP_NUMBER = re.compile(r"(?:step *|第 *)\d+ *[步轮]?:?|\d+[.):](?= )(?! *(?:\n|$))", re.I)
STATISTIC = re.compile(
    rf"(?:(?:total|path)[ _]?)*(?:cost|length|distance|总?代价|长度)[ :=为]*{NUMBER_PATTERN}(?: *km)?", re.I
)
FREE_LABEL = re.compile(r"\w[\w *()'-]{0,40}:(?! *\d)")  # Any words before a colon.
FILLER_WORD = re.compile(r"(?:and|then|to|the|my|answer|is|are|was)\b|然后|答案|[到为是的]", re.I)


@dataclass(slots=True)
class NamedState:
    state: Hashable
    label: str  # The words between it and the previous state.
    section: str  # The last label on its line, or else the heading above it.
    margin: str = ""  # The indentation of its line, or "+" if it is not the first state on the line.
    f: float | None = None


class NameScanner:
    """Reads names from left to right, so that each state's children are known before the next name."""

    def __init__(self, problem: SearchProblem) -> None:
        self.index = StateIndex(problem)
        self.states: list[NamedState] = []
        self.label = self.section = self.heading = ""

    def add_states(self, states: Iterable[Hashable]) -> None:
        for state in states:
            self.states.append(NamedState(state, self.label, self.section or self.heading, "+"))
            self.label = ""
            self.index.add_children(state)
        if len(self.states) > MAX_ITEM_COUNT:
            message = _(
                "There are too many {label}. The limit is {limit:,}.", label=_("steps"), limit=MAX_ITEM_COUNT
            )
            raise ValueError(message)

    def scan_item(self, item: object) -> None:
        """Read an item of a list: a state, or text with any number of states."""
        if isinstance(item, str) and item not in self.index.states:
            for line in normalize_answer(item).splitlines():
                self.scan_line(line)
            return
        try:
            state = self.index.convert_value(item)
        except ValueError as error:
            raise make_step_error(len(self.states) + 1, str(item), error) from None
        self.add_states([state])

    def scan_line(self, line: str) -> None:
        position, first_index = 0, len(self.states)
        while token := TOKEN.search(line, position):
            previous = self.states[-1] if len(self.states) > first_index else None
            position = self.scan_token(line, token, previous)
        if self.section:
            self.heading = self.section if len(self.states) == first_index else ""
        if len(self.states) > first_index:  # Words after the last state belong to it.
            self.states[first_index].margin = line[: len(line) - len(line.lstrip())]
            self.states[-1].label = f"{self.states[-1].label} {self.label}".strip()
            self.label = ""
        self.section = ""

    def scan_token(self, line: str, token: re.Match[str], previous: NamedState | None) -> int:
        """Read what starts at `token`, and return its end. `previous` is the last state on this line."""
        start, index = token.start(), self.index
        name = index.match_name(line, start) or index.match_tuple(line, start)
        if match := ITERATION_LABEL.match(line, start) or STATISTIC.match(line, start):
            return match.end()
        if (match := LABELLED_VALUE.match(line, start)) and not (name and token[0].isupper()):
            self.set_f_value(previous, match[0])
            return match.end()
        if (match := STEP_NUMBER.match(line, start)) and not (name and previous):
            self.heading = ""
            return match.end()
        if name:
            self.add_states([name[0]])
            return name[1]
        if previous and (match := BRACKETED.match(line, start)) and self.is_annotation(line, match):
            self.set_f_value(previous, match[0])
            return match.end()
        if previous and (match := VALUE_SUFFIX.match(line, start)) and not index.has_numeric_names:
            self.set_f_value(previous, f"({match[1]})")
            return match.end()
        if match := LABEL_WORD.match(line, start) or FREE_LABEL.match(line, start):
            self.section = f"{self.section} {match[0]}" if self.label and self.section else match[0]
            self.label = f"{self.label} {match[0]}".strip()
            return match.end()
        if match := FILLER_WORD.match(line, start):
            return match.end()
        is_value = re.fullmatch(NUMBER_PATTERN, token[0]) and not index.has_numeric_names
        if re.search(r"[^\W_]", token[0]) and not is_value:
            try:
                states = index.split_word(token[0])
            except ValueError as error:
                raise make_step_error(len(self.states) + 1, token[0], error) from None
            self.add_states(states)
        return token.end()

    def is_annotation(self, line: str, group: re.Match[str]) -> bool:
        """Return whether a bracketed group describes the state before it, instead of listing states."""
        if line[group.start() - 1] not in " :,;|)]" or re.match(r".\s*[fgh]\s*=", group[0]):
            return True
        has_name = self.index.match_name(line, group.start() + 1) and not F_IN_BRACKETS.fullmatch(group[0])
        return not has_name and bool(re.search(r"\d", group[0]))

    @staticmethod
    def set_f_value(target: NamedState | None, text: str) -> None:
        match = F_IN_BRACKETS.fullmatch(text)
        values = [float(match[1])] if match else find_labelled_values(text)
        if target and len(values) == 1:
            target.f = values[0]


def find_named_states(problem: SearchProblem, items: Iterable[object]) -> list[NamedState]:
    """Return the states in a list of states, of lines, or of one text."""
    scanner = NameScanner(problem)
    for item in items:
        scanner.scan_item(item)
    return scanner.states
