"""Text measurement and line wrapping without loading a font.

The widths approximate DejaVu Sans, which matplotlib uses. Browsers' sans-serif fonts are no wider,
so text that fits by these widths fits in both backends.
"""

import re
from functools import lru_cache
from unicodedata import east_asian_width

MIN_FONT_SIZE = 13  # pixels
BOLD_WIDTH_FACTOR = 1.13
DEFAULT_WIDTH = 0.636  # in em, for digits and for every character not listed below
CHARACTERS_BY_WIDTH = {
    0.28: "ijl'",
    0.33: " ,.:;/|·IJ",
    0.40: "ftr()[]!-",
    0.55: 'cszL?"_*',
    0.61: "aekovxyEFPTY",
    0.76: "ABCDGHKNOQRUVXZ&",
    0.84: "w#=+<>×−←→↑↓✓✗",
    0.98: "mMW%@…",
}
WIDTHS = {char: width for width, chars in CHARACTERS_BY_WIDTH.items() for char in chars}
# An unbreakable token: a word, an equation such as "f = 4", or a CJK character with its punctuation.
TOKEN_PATTERN = re.compile(r"（?(?:(?: = |[^\s\u2e80-\uffef])+|\S)[\s，。；：、？）]*")


@lru_cache(maxsize=8192)
def measure_text(text: str, size: float, bold: bool = False) -> float:
    """Return the width of `text` in pixels at font size `size`."""
    em_width = sum(1 if east_asian_width(char) in "WF" else WIDTHS.get(char, DEFAULT_WIDTH) for char in text)
    return em_width * size * (BOLD_WIDTH_FACTOR if bold else 1)


def truncate_to_width(text: str, width: float, size: float, bold: bool = False) -> str:
    """Return `text`, shortened with an ellipsis if it is wider than `width`."""
    if measure_text(text, size, bold) <= width:
        return text
    return fit_prefix(text, width - measure_text("…", size, bold), size, bold).rstrip() + "…"


def fit_prefix(text: str, width: float, size: float, bold: bool = False) -> str:
    """Return the longest prefix that fits in `width`, but at least one character."""
    for index, char in enumerate(text):
        width -= measure_text(char, size, bold)
        if width < 0:
            return text[: max(index, 1)]
    return text


def wrap_text(text: str, width: float, size: float, max_lines: int | None = None) -> list[str]:
    """Split `text` into lines, collapsing whitespace. Text beyond `max_lines` becomes an ellipsis."""
    lines, remaining_width = [""], width
    for token in TOKEN_PATTERN.findall(" ".join(text.split())):
        if lines[-1] and measure_text(token.rstrip(), size) > remaining_width:
            lines.append("")
            remaining_width = width
        while measure_text(token.rstrip(), size) > width and len(token) > 1:
            lines[-1] = fit_prefix(token, width, size)
            token = token.removeprefix(lines[-1])
            lines.append("")
        lines[-1] += token
        remaining_width -= measure_text(token, size)
    if max_lines is not None and len(lines) > max_lines:
        lines[max_lines - 1 :] = [truncate_to_width("".join(lines[max_lines - 1 :]), width, size)]
    return [line.rstrip() for line in lines]


def wrap_lines(text: str, width: float, size: float, max_lines: int | None = None) -> list[str]:
    """Like `wrap_text`, but keep the line breaks in `text` unless that would exceed `max_lines`."""
    lines = [line for paragraph in text.splitlines() for line in wrap_text(paragraph, width, size)]
    return lines if max_lines is None or len(lines) <= max_lines else wrap_text(text, width, size, max_lines)
