"""Tokenize a list of moves into directions, numbers and words."""

import re
import reprlib
from collections import Counter
from difflib import get_close_matches
from typing import NamedTuple

from ninegrid.utils.i18n import N_, _
from ninegrid.utils.text import MAX_ITEM_COUNT
from ninegrid.utils.validation import collect_limited

DIRECTION_NAMES = {
    "U": "up u 上 ↑ ⬆ ⇧",
    "L": "left l 左 ← ⬅ ⇦",
    "R": "right r 右 → ➡ ⇨",
    "D": "down d 下 ↓ ⬇ ⇩",
}
DIRECTION_LETTERS = {word: letter for letter, names in DIRECTION_NAMES.items() for word in names.split()}
DIRECTION = "|".join(DIRECTION_LETTERS)
NUMERALS = {"once": "1", "twice": "2", "one": "1", "two": "2", "three": "3"}
NUMERALS |= {"一": "1", "二": "2", "两": "2", "三": "3"}
UNIT = r"(?:steps?|moves?|times?|squares?|cells?|spaces?)\b|[步格次]"

ANNOTATION = rf"""
      (?:\b[fgh](?:\(\w\))? | \bd\(\w\) | \bd(?=[ ]*=) | cost | depth)[ ]*[=:][ ]*\d+  # g=1
    | \b(?:step|move)[ ]*\d+[ ]*[:.)] | \bstep[ ]*\d+                             # Move 3:
    | 第[ ]*[\d一二三四五六七八九十]+[ ]*[步轮次]? | 步骤[ ]*\d+
    | (?:总共|一共|共计|共|\bin)[ ]*\d+[ ]*(?:{UNIT})?                 # a total
    | (?<!\d)\d++\.\d++(?!\.)                                                     # a duration
"""
STOP_WORD = r"""
      \b(?:then|and|moves?|moved|blank|start|goal|go|slide|the|to|by|first|next|finally)(?![a-z])
    | (?:\b|(?<=[uldrpnt]))x(?=[ ]?\d)                                            # U x2
    | 空格 | 然后 | 接着 | 最后 | 移动? | [向往再先走将把] | [如以]下 | 以上
    | (?:nodes|states)[ ]left | 从左[到至]右 | 从上[到至]下
"""
TOKEN = re.compile(
    rf"""(?P<skipped>{ANNOTATION}|{STOP_WORD})
    | (?P<number>\d+ | \b(?:once|twice|one|two|three)\b | [一二两三](?=[步格次])) (?:[ ]*(?P<unit>{UNIT}))?
    | (?P<direction>(?<![a-z])(?:up|left|right|down|[ulrd])++(?=x\d|[^a-z]|$) | (?![a-z])(?:{DIRECTION}))
    | (?P<word>[a-z]+(?:_[a-z]+)* | (?:(?![上下左右向往]|[如以]下)[^\W\d_a-z])+ | [?^↖-↙] | <(?![a-z]))
    """,
    re.VERBOSE,
)
LIST_PUNCTUATION = re.compile(r" ?[.):、]")
PATH_LABEL = re.compile(
    r"path|route|solution|answer|action|sequence|direction|tile|^(?:is|are|my)$|路径|路线|答|解|序列|走法|数码|[是为]$"
)
MOVE_VOCABULARY = [
    "up",
    "left",
    "right",
    "down",
    "north",
    "south",
    "east",
    "west",
    "back",
    "forward",
    "not",
    "or",
]


class Token(NamedTuple):
    kind: str  # "direction", "number" or "word".
    text: str
    unit: str  # The unit after a number, such as "steps".
    before: str  # The text since the previous token.
    after: str

    @property
    def value(self) -> int:
        return int(self.text[:9])


def tokenize_moves(text: str) -> list[Token]:
    text = text.lower()
    if not re.search("[↑←↓⬆⬅⬇]", text):
        text = re.sub(r"(?<=[\w)])\s*+→\s*+(?=\w)", " ", text)  # U→L→D has three moves, not five.
    all_matches = collect_limited(MAX_ITEM_COUNT, TOKEN.finditer(text), _("moves"))
    matches = [match for match in all_matches if not match["skipped"]]
    ends = [0, *(match.end() for match in matches)]
    starts = [*(match.start() for match in matches), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts)]
    tokens = []
    for match, before, after in zip(matches, gaps, gaps[1:]):
        kind = next(kind for kind in ("direction", "number", "word") if match[kind])
        word = NUMERALS.get(match[kind], match[kind])
        tokens.append(Token(kind, word, match["unit"] or "", before, after))
    return remove_numbering(tokens)


def find_indexes(kind: str, tokens: list[Token]) -> list[int]:
    return [i for i, token in enumerate(tokens) if token.kind == kind]


def remove_numbering(tokens: list[Token]) -> list[Token]:
    """Remove the numbering of a list, and replace it with line breaks."""
    numbering = find_numbering(tokens)
    if not numbering or not is_numbered_list(tokens, numbering):
        return tokens
    numbering_indexes = set(numbering)
    return [
        token._replace(before="\n") if i - 1 in numbering_indexes else token
        for i, token in enumerate(tokens)
        if i not in numbering_indexes
    ]


def find_numbering(tokens: list[Token]) -> list[int]:
    """Return the indexes of consecutive numbers from 0 or 1 that are positioned like list numbering."""
    indexes: list[int] = []
    expected = ["0", "1"]
    for i, token in enumerate(tokens[:-1]):
        if token.kind != "number" or token.unit or token.text not in expected or i - 1 in indexes[-1:]:
            continue
        if (
            LIST_PUNCTUATION.match(token.after)
            or tokens[i + 1].kind != "number"
            or "\n" in token.before
            or i == 0
        ):
            indexes.append(i)
            expected = [str(int(token.text) + 1)]
    return indexes


def is_numbered_list(tokens: list[Token], numbering: list[int]) -> bool:
    """Return whether a move follows each index in `numbering`, and none precedes the first."""
    head = tokens[: numbering[0]]
    items = [tokens[start + 1 : stop] for start, stop in zip(numbering, [*numbering[1:], len(tokens)])]
    if find_indexes("direction", tokens):
        is_punctuated = all(LIST_PUNCTUATION.match(tokens[i].after) for i in numbering)
        has_lines = len(items) > 1 and all("\n" in tokens[i].before for i in numbering[1:])
        is_long = len(items) > 2  # "1 up, 2 left" has repeat counts.
        has_one_each = all(find_indexes("direction", item) for item in items)
        return (
            (is_punctuated or has_lines or is_long) and has_one_each and not find_indexes("direction", head)
        )
    if any(token.kind == "number" and not token.unit and "\n" not in token.after for token in head):
        return False  # Only the path length may precede the list.
    has_distinct_separator = tokens[numbering[0]].after != items[0][0].after  # Excludes "1, 4, 2, 5".
    has_one_each = all(len(find_indexes("number", item)) == 1 for item in items[:-1])
    return has_distinct_separator and has_one_each and (len(items) > 1 or len(tokens) == 2)


def reject_unknown_tokens(tokens: list[Token], first: int, last: int) -> None:
    """Reject an inner word unless it labels every move, and an adjacent word that resembles a move."""
    move_count = len(find_indexes(tokens[first].kind, tokens[first : last + 1]))
    word_counts = Counter(token.text for token in tokens if token.kind == "word")
    for label in dict.fromkeys(token.text for token in tokens[first:last] if token.kind == "word"):
        if not word_counts[label] >= move_count > 1 or is_similar_to_move(
            label
        ):  # "action: up, action: left"
            raise make_move_error(label)
    for i in (first - 1, last + 1):
        if not 0 <= i < len(tokens) or tokens[i].kind != "word":
            continue
        word = tokens[i]
        is_label = re.match(r"""["' ]*[:=]""", word.after) or PATH_LABEL.search(word.text)
        is_statistic = i > last and find_indexes("number", tokens[i + 1 : i + 2])
        gap = word.after if i < first else word.before
        is_list_item = move_count > 1 and gap == tokens[last].before and i in (0, len(tokens) - 1)
        is_sentence = first == last and tokens[first].text in DIRECTION_LETTERS  # "I gave up"
        is_attached = (is_list_item or is_sentence) and "\n" not in gap
        if not is_label and not is_statistic and (is_attached or is_similar_to_move(word.text)):
            raise make_move_error(word.text)


def is_similar_to_move(word: str) -> bool:
    """Return whether the word may be a misspelt move, a synonym of a move, or a negation."""
    has_move_letters = sum(letter in "uldr" for letter in word) > 0.6 * len(word)
    is_anagram = any(sorted(word) == sorted(move) for move in MOVE_VOCABULARY)
    is_close = bool(get_close_matches(word, MOVE_VOCABULARY, cutoff=0.78))
    return len(word) == 1 or has_move_letters or is_anagram or is_close


def make_move_error(word: str) -> ValueError:
    message = N_("{word} is not a move. Write U, D, L and R, or the numbers of the tiles moved.")
    return ValueError(_(message, word=reprlib.repr(word)))
