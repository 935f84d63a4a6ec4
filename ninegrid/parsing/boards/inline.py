"""Find the boards that are written within one line, among other boards, numbers and prose."""

import re
from collections.abc import Iterable
from math import isqrt

from ninegrid.parsing.boards.candidates import Candidate, find_candidates, select_candidates
from ninegrid.parsing.boards.masking import find_segments, trim_segment
from ninegrid.parsing.boards.match import BoardMatch, match_board
from ninegrid.parsing.lines import DIGIT, NUMBER
from ninegrid.problems.puzzle.board_text import MAX_SIDE
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.utils.i18n import N_, _

OUTER_COMMA = re.compile(r"""^[,\s]++(?=[\[({"'])|(?<=[\])}"'])[,\s]++$""")  # Not an empty cell.
DETACHED_SYMBOL = re.compile(r"^[-.*a-z]\s+\d\d|\d\d\s+[-.*a-z]$", re.I)  # Not the blank: "- 23145786".
MAX_EXTRA_NUMBER_COUNT = 4  # With more numbers beside it, a board of unknown shape is part of a larger one.
AMBIGUOUS_TILES = N_("It is not clear which of these numbers are the tiles. Mark the rows with /.")


def find_inline_boards(masked: str, shape: Shape | None, nearby_lines: Iterable[str]) -> list[BoardMatch]:
    """Return the valid and malformed boards in a masked line. The masked `nearby_lines` resolve ties."""
    min_digit_count = 2 * shape[0] * shape[1] // 3 if shape else 3
    matches = []
    for segment in find_segments(masked):
        text = OUTER_COMMA.sub("", masked[segment].strip())
        if len(DIGIT.findall(text)) < min_digit_count:
            continue
        if not re.search(r"\d\s*+,[\s,]*+\d", text):
            text = text.strip(", ")  # Commas separate no tiles here, so an outer one is not an empty cell.
        if masked[segment] == masked and re.search("[/\t]", text) and not is_inline_board(text, shape):
            text = masked  # Whitespace at either end may be the blank.
        if is_inline_board(text, shape):
            matches.append(match_board(text, shape, [trim_segment(masked, segment)]))
            continue
        if shape:
            boards = find_boards_of_shape(masked, segment, shape, nearby_lines)
        else:
            boards = find_square_boards(masked, segment, nearby_lines)
        errors = find_malformed_boards(masked, segment, boards, shape)
        matches += sorted([*boards, *errors], key=lambda match: match.spans[0].start)
    return matches


def is_inline_board(text: str, shape: Shape | None) -> bool:
    tiles = match_board(text, shape).tiles
    return bool(tiles) and not (len(tiles) <= 10 and DETACHED_SYMBOL.search(text))


def find_square_boards(masked: str, segment: slice, nearby_lines: Iterable[str]) -> list[BoardMatch]:
    """Return the boards of the largest square shape that occurs in the segment."""
    numbers = NUMBER.findall(masked[segment])
    for side in range(MAX_SIDE, 2, -1):
        is_possible = side == 3 or (side <= isqrt(len(numbers) + 1) and str(side * side - 1) in numbers)
        if is_possible and (boards := find_boards_of_shape(masked, segment, (side, side), nearby_lines)):
            extra_count = len(numbers) - len(NUMBER.findall(masked[boards[0].spans[0]]))
            is_permutation = set(numbers) == set(map(str, range(len(numbers))))
            is_partial = extra_count > MAX_EXTRA_NUMBER_COUNT or (extra_count > 1 and is_permutation)
            return [] if len(boards) == 1 and is_partial else boards
    return []


def find_boards_of_shape(
    masked: str, segment: slice, shape: Shape, nearby_lines: Iterable[str]
) -> list[BoardMatch]:
    candidates = find_candidates(masked, segment, shape, shape[0] * shape[1])
    selected = select_candidates(candidates, lambda span: is_inline_board(masked[span], shape))
    if len(selected) == 1:  # Among evenly spaced numbers, a run at an end is no likelier than an inner run.
        rank = bool(selected[0].joined_end_count), selected[0].irregularity
        tied = [each for each in candidates if (bool(each.joined_end_count), each.irregularity) == rank]
        valid = [each for each in tied if is_inline_board(masked[each.span], shape)]
        selected = resolve_tie(valid, nearby_lines, shape)
        if len(selected) > 1:
            return [BoardMatch(b"", shape, [trim_segment(masked, segment)], _(AMBIGUOUS_TILES))]
    boards = [match_board(masked[each.span], shape, [each.span]) for each in selected]
    for board, candidate in zip(boards, selected):
        board.touches_numbers = candidate.joined_end_count > 0
    return boards


def resolve_tie(tied: list[Candidate], nearby_lines: Iterable[str], shape: Shape) -> list[Candidate]:
    """In "3 1 2 4 5 6 0 8 7 3" either 3 may be a tile: prefer the cells that hold a board in nearby lines."""
    for masked in nearby_lines:
        if len(tied) == 1:
            break
        for segment in find_segments(masked):
            candidates = find_candidates(masked, segment, shape, shape[0] * shape[1])
            indexes = {each.cell_indexes for each in candidates if is_inline_board(masked[each.span], shape)}
            tied = [each for each in tied if each.cell_indexes in indexes] or tied
    return tied


def find_malformed_boards(
    masked: str, segment: slice, boards: list[BoardMatch], shape: Shape | None
) -> list[BoardMatch]:
    """Return the parts of the segment, outside `boards`, that resemble a board too closely to be ignored."""
    starts = [segment.start, *(board.spans[0].stop for board in boards)]
    stops = [*(board.spans[0].start for board in boards), segment.stop]
    remainders = [span for span in map(slice, starts, stops) if DIGIT.search(masked[span])]
    errors = [
        match_board(masked[span], shape, [span])
        for remainder in remainders
        if (
            span := find_packed_tiles(masked, remainder, shape) or find_spaced_tiles(masked, remainder, shape)
        )
    ]
    digit_count = sum(len(DIGIT.findall(masked[span])) for span in remainders)
    if not errors and 0 < len(remainders) < len(boards) - 1 and digit_count >= len(boards[0].tiles) - 2:
        return [BoardMatch(b"", boards[0].shape, remainders[:1], _(AMBIGUOUS_TILES))]  # A typo shifted them.
    return errors


def find_spaced_tiles(masked: str, span: slice, shape: Shape | None) -> slice | None:
    """Find nearly as many small, mostly distinct numbers as a board has."""
    height, width = shape or (3, 3)
    max_tile = height * width if shape else MAX_SIDE**2
    numbers = NUMBER.finditer(masked, span.start, span.stop)
    tiles = [number for number in numbers if len(number[0]) <= 2 and int(number[0]) <= max_tile]
    min_count = max(height * width - 2, 4)
    if len(tiles) < min_count or len({tile[0] for tile in tiles}) <= min_count / 2:
        return None
    return slice(tiles[0].start(), tiles[-1].end())


def find_packed_tiles(masked: str, span: slice, shape: Shape | None) -> slice | None:
    """Find digit groups that resemble the rows of a board, or one number of about a board's length."""
    height, width = shape or (3, 3)
    size = height * width
    if size > 10:
        return None
    delimited_rows = r"[_*a-zA-Z]?\d++(?:(?:[ _*a-zA-Z]?[-/|][ _*a-zA-Z]?|[_*a-zA-Z])\d++)+"
    row = rf"\b\d{{{width - 1},{width + 1}}}\b"
    spaced_rows = rf"{row}(?:[ ,]+{row}){{{height - 1}}}"
    for pattern in (delimited_rows, spaced_rows, r"[_*]?\d+[_*]?"):
        for match in re.compile(pattern).finditer(masked, span.start, span.stop):
            digits = DIGIT.findall(match[0])
            has_board_length, distinct_count = abs(len(digits) - size) <= 1, len(set(digits))
            if match[0].isdecimal():
                is_alone = match[0] == masked.strip()
                is_similar = has_board_length and (distinct_count >= max(size - 2, 4) or is_alone)
            elif re.fullmatch(spaced_rows, match[0]):
                is_similar = has_board_length and distinct_count >= size - 2
            else:
                is_similar = len(digits) >= 2 * size / 3 and distinct_count >= min(size / 2, 4)
            if is_similar:
                return slice(*match.span())
    return None
