"""The data of a practice question, as `templates/practice.js` reads it. All text is already translated."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ninegrid.problems.base import Tiles
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import N_

MAX_ROUNDING_ERROR = 0.05  # a sum of several terms that were each rounded to two decimals
MAX_RELATIVE_ROUNDING_ERROR = 0.02

ERROR_LABELS = {  # the rows of the summary, in order
    "selection": N_("wrong node selected"),
    "tie": N_("tie-breaking rule not applied"),
    "goal_test": N_("search stopped at the wrong step"),
    "duplicate_kept": N_("duplicate not recognised"),
    "child_dropped": N_("child wrongly dropped"),
    "cheaper_path": N_("cheaper path dropped"),
    "cost_ignored": N_("g: edge cost ignored"),
    "cost_counted": N_("g: cost used instead of the number of moves"),
    "parent_g_omitted": N_("g: parent's g omitted"),
    "parent_f_used": N_("g: parent's f used"),
    "g": N_("g: other error"),
    "blank_counted": N_("h: blank counted"),
    "blank_omitted": N_("h: blank omitted"),
    "other_heuristic": N_("h: another heuristic used"),
    "parent_h_used": N_("h: parent's h used"),
    "h": N_("h: other error"),
    "g_omitted": N_("f: g omitted"),
    "h_omitted": N_("f: h omitted"),
    "weight": N_("f: weight misapplied"),
    "other_formula": N_("f: another formula used"),
    "propagated": N_("f: computed from a wrong g or h"),
    "f": N_("f: other error"),
}


@dataclass(frozen=True)
class Card:
    """A state as the student sees it."""

    title: str
    tiles: Tiles | None
    lines: Sequence[str] = ()
    bounds: Sequence[float] | None = None  # x, y, width and height, as fractions of the question's picture


@dataclass(frozen=True)
class Option:
    """A card that the student can select. `card` is an index into `Question.cards`."""

    card: int
    is_expected: bool
    explanation: str
    error: str = ""  # a key of ERROR_LABELS, for a wrong decision on this option


@dataclass
class Misconception:
    value: float  # the entry that identifies it
    error: str
    explanation: str
    tolerance: float = field(init=False)

    def __post_init__(self) -> None:
        self.tolerance = get_tolerance(self.value)


@dataclass(frozen=True)
class Field:
    """A number that the student enters."""

    name: str
    expected: float
    tolerance: float
    derivation: str
    misconceptions: Sequence[Misconception]
    # For f: the factors of g and h, and a constant. They identify an error that only follows from g or h.
    coefficients: Sequence[float] | None = None


@dataclass(frozen=True)
class Table:
    title: str
    role: Literal["open", "closed", "pruned"]
    cards: Sequence[int]


@dataclass(frozen=True)
class Prompt:
    """One request for input: "select" one option, "mark" any number of options, or "enter" the fields."""

    kind: Literal["select", "mark", "enter"]
    heading: str
    text: str
    tables: Sequence[Table]
    parent: int | None = None  # the card of the node that is being expanded
    subject: int | None = None  # the card whose values are entered
    options: Sequence[Option] = ()
    fields: Sequence[Field] = ()


@dataclass(frozen=True)
class Question:
    title: str
    rules: str
    goal: Card | None  # for a problem that is drawn as tiles
    picture: str  # the state space as SVG, or ""
    picture_width: float  # in em
    cards: Sequence[Card]
    prompts: Sequence[Prompt]
    ending: str


def format_value(value: float) -> str:
    """Round as a student is asked to: to two decimals, or to three significant figures below 1."""
    return format_number(round(value, 2) if abs(value) >= 1 else float(f"{value:.3g}"))


def get_tolerance(value: float) -> float:
    """A value with at most two decimals must be entered exactly. Any other may be rounded."""
    if abs(value - round(value, 2)) <= 1e-9 * abs(value):
        return 1e-9 * abs(value)
    return min(MAX_ROUNDING_ERROR, MAX_RELATIVE_ROUNDING_ERROR * abs(value))
