"""Parse moves: directions with optional repeat counts, or the numbers of the moved tiles.

A number among the moves is never ignored: unless it is list numbering, a count or a tile, it is an error.
"""

import re
from itertools import groupby

from ninegrid.parsing.move_tokens import (
    DIRECTION,
    DIRECTION_LETTERS,
    PATH_LABEL,
    Token,
    find_indexes,
    make_move_error,
    reject_unknown_tokens,
    tokenize_moves,
)
from ninegrid.problems.puzzle.board_text import MAX_SIDE
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.utils.i18n import _

TILE_LABELS = ("tile", "数码", "数字")
CLAUSE_END = re.compile(r"[\n,;:=.。、\]]")


def read_moves(text: str, shape: Shape) -> list[str] | list[int]:
    """Return the letters U, L, R and D, or the numbers of the moved tiles."""
    tokens = tokenize_moves(text)
    unlabelled = [token for token in tokens if token.text not in TILE_LABELS] or tokens
    if not find_indexes("direction", tokens):
        return parse_tile_moves(unlabelled, shape) if tokens else []
    if has_tile_before_each(unlabelled, shape, has_tile_label=len(unlabelled) < len(tokens)):
        return parse_tile_moves([token for token in unlabelled if token.kind != "direction"], shape)
    return parse_directions(tokens, shape)


def has_tile_before_each(tokens: list[Token], shape: Shape, has_tile_label: bool) -> bool:
    """Match an answer such as "6 down, 8 down", whose numbers cannot be repeat counts."""
    indexes = find_indexes("direction", tokens)
    numbers = [tokens[i - 1] for i in indexes if is_count(tokens, i - 1, tokens[i].before)]
    if not len(numbers) == len(indexes) > 1 or any(number.unit for number in numbers):
        return False
    return has_tile_label or max(number.value for number in numbers) > max(shape)


def is_count(tokens: list[Token], i: int, gap: str) -> bool:
    """Return whether tokens[i] is a number that `gap` does not separate from its direction's clause."""
    return 0 <= i < len(tokens) and tokens[i].kind == "number" and not CLAUSE_END.search(gap)


def parse_directions(tokens: list[Token], shape: Shape) -> list[str]:
    groups = {}  # The letters of each direction token; UULDR is one token.
    for i in find_indexes("direction", tokens):
        groups[i] = [DIRECTION_LETTERS[word] for word in re.findall(DIRECTION, tokens[i].text)]
    counts = find_counts(tokens, groups, max_count=max(shape) - 1)
    reject_unknown_tokens(tokens, min([*groups, *counts]), max([*groups, *counts]))
    for count_index, direction_index in counts.items():
        group, repeat_count = groups[direction_index], min(tokens[count_index].value, MAX_SIDE) - 1
        if count_index < direction_index:  # A count is capped at MAX_SIDE, which already leaves the board.
            groups[direction_index] = [group[0]] * repeat_count + group
        else:
            groups[direction_index] = group + [group[-1]] * repeat_count
    by_notation = groupby(groups, lambda i: classify_notation(tokens[i].text))
    parts = [[letter for i in indexes for letter in groups[i]] for _notation, indexes in by_notation]
    if len(parts) == 2 and parts[0] == parts[1] and len(parts[0]) > 1:  # UULDR (up, up, left, ...)
        return parts[0]
    return [letter for part in parts for letter in part]


def classify_notation(direction: str) -> str:
    if direction.isascii():
        return "words" if direction.strip("ulrd") else "letters"
    return "Chinese" if direction.isalpha() else "arrows"


def find_counts(tokens: list[Token], groups: dict[int, list[str]], max_count: int) -> dict[int, int]:
    """Map the index of each count to that of its direction. Counts must all precede, or all follow."""
    first, last = min(groups), max(groups)
    total = sum(map(len, groups.values()))
    counts = [i for i in find_indexes("number", tokens) if first < i < last]
    are_leading = all(i + 1 in groups and is_count(tokens, i, tokens[i].after) for i in counts)
    are_trailing = all(i - 1 in groups and is_count(tokens, i, tokens[i].before) for i in counts)

    if are_leading and is_count(tokens, first - 1, tokens[first].before):
        opening = tokens[first - 1]
        is_total = opening.value == total and opening.after and not counts
        if not is_total and not opening.unit.startswith("move"):
            counts, are_trailing = [first - 1, *counts], False
    elif are_leading and counts and all(tokens[i].before and not tokens[i].after for i in counts):
        are_trailing = False  # L 2U

    if are_trailing and is_count(tokens, last + 1, tokens[last].after):
        closing = tokens[last + 1]
        continues_series = closing.value <= max_count and (counts or re.search("[,;、]", tokens[last].before))
        ends_string = len(groups[last]) > 1 and closing.value > max_count  # UULDR 6: a wrong length.
        is_total = closing.before and (closing.value == total or ends_string)
        if continues_series or not is_total:
            counts.append(last + 1)

    for i in counts:
        is_explicit = tokens[i].unit and i < last  # "left 3 steps, down" is a count, even if illegal.
        is_plausible = tokens[i].value > 0 and (tokens[i].value <= max_count or is_explicit)
        is_tile = i > 0 and tokens[i - 1].text in TILE_LABELS
        if is_tile or not is_plausible or not (are_leading or are_trailing):
            raise ValueError(_("The answer mixes directions and numbers. Write one or the other."))
    return {i: i - 1 if are_trailing else i + 1 for i in counts}


def parse_tile_moves(tokens: list[Token], shape: Shape) -> list[int]:
    """Return the only run of numbers that is neither a statistic nor the path length."""
    tile = re.compile("[1-9]" if shape[0] * shape[1] <= 10 else "[1-9][0-9]?")
    tiles = {i: tile.findall(tokens[i].text) for i in find_indexes("number", tokens) if not tokens[i].unit}
    runs = [list(run) for is_number, run in groupby(range(len(tokens)), lambda i: i in tiles) if is_number]
    runs = [remove_length(run, tokens, tiles) for run in runs]
    runs = [run for run in runs if len(run) > 1 or run[0] == 0 or not is_statistic_label(tokens[run[0] - 1])]
    if len(runs) > 1:  # "moves: 5, path: 68218"
        lengths = {sum(len(tiles[i]) for i in run) for run in runs}
        runs = [run for run in runs if len(run) > 1 or tokens[run[0]].value not in lengths]
    if len(runs) != 1:
        rest = tokens[runs[0][0] :] if runs else tokens
        raise make_move_error(
            next((token for token in rest if token.kind == "word" or token.unit), rest[0]).text
        )
    (run,) = runs
    reject_unknown_tokens(tokens, run[0], run[-1])
    for i in run:
        if "".join(tiles[i]) != tokens[i].text:
            raise make_move_error(tokens[i].text)
    return [int(number) for i in run for number in tiles[i]]


def is_statistic_label(token: Token) -> bool:
    is_measure = re.search("cost|len|depth|长度|代价|数$", token.text)
    return token.kind == "word" and bool(is_measure or not PATH_LABEL.search(token.text))


def remove_length(run: list[int], tokens: list[Token], tiles: dict[int, list[str]]) -> list[int]:
    """Remove a first or last number that equals the tile count and has a distinct separator."""
    first, last = run[0], run[-1]
    for end, rest, gap in ((first, run[1:], tokens[first].after), (last, run[:-1], tokens[last].before)):
        is_separated = re.search(r"[\n:(\[]", gap) and gap not in {tokens[i].before for i in rest[1:]}
        if is_separated and 1 < tokens[end].value == sum(len(tiles[i]) for i in rest):
            return rest
    return run
