"""The limits, patterns, types and errors that all parsers share."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from ninegrid.utils.i18n import N_, _
from ninegrid.utils.text import normalize_text

MAX_ANSWER_LENGTH = 10_000_000  # Characters: enough for every 3×3 board as a captioned grid.

NUMBER_PATTERN = r"\d{1,15}(?:\.\d+)?(?:e[-+]?\d+)?"
DIGIT = re.compile(r"\d")
NUMBER = re.compile(r"\d+")
BLANK_WORD = r"(?<![a-z])(?:none|null|nan|blank)(?![a-z])|<na>|空格?"
WORD = re.compile(rf"(?!{BLANK_WORD})(?:(?<![^\W\d_])[^\W\d_]{{2}}|(?<!空)[一-鿿])", re.I)


class TraceEntry(NamedTuple):
    state: Hashable
    f: float | None  # None if the answer gives no f for this step.


class RepeatedStartError(ValueError):
    """The first of two starts may be a heading or a step. `entries` include both."""

    def __init__(self, entries: list[TraceEntry]) -> None:
        super().__init__(_("The start appears twice. If the first is only a heading, write start above it."))
        self.entries = entries


def normalize_answer(text: str) -> str:
    return normalize_text(validate_answer_length(text))


def validate_answer_length(text: str) -> str:
    if len(text) > MAX_ANSWER_LENGTH:
        raise ValueError(_("The answer is too long: over {limit:,} characters.", limit=MAX_ANSWER_LENGTH))
    return text


def make_step_error(step: int, text: str, cause: object) -> ValueError:
    message = N_('Step {step} cannot be read from "{text}". {error}')
    return ValueError(_(message, step=step, text=" ".join(text.split())[:40], error=cause))
