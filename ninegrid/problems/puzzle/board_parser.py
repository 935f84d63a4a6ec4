"""Parse one board from text, an integer, nested sequences or an array."""

import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from math import isqrt
from numbers import Real
from typing import cast

from ninegrid.problems.puzzle import board_text
from ninegrid.problems.puzzle.board_text import (
    BLANK_SYMBOLS,
    MAX_SIDE,
    Rows,
    make_board_error,
    normalize_cell,
)
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.utils.i18n import N_, _

MAX_TEXT_LENGTH = 5000  # A 10×10 grid with borders has about 1,300 characters.
TILE_STRINGS = {side * side: {str(tile) for tile in range(side * side)} for side in range(2, MAX_SIDE + 1)}


def parse_board(value: object, shape: Shape | None) -> tuple[list[int], Shape]:
    """Return the tiles in row-major order and the shape, which must equal `shape` if that is given."""
    if isinstance(value, str):
        if len(value) > MAX_TEXT_LENGTH:
            raise make_size_error()
        if (parsed := parse_plain_text(value)) and shape in (None, parsed[1]):
            return parsed
        rows = board_text.split_rows(value)
    elif parsed := parse_plain_sequence(value, shape):
        return parsed
    elif isinstance(value, Real) and not isinstance(value, bool):
        rows = split_number(cast(float, value), shape)
    else:
        rows = split_sequence(value)
    cells = [cell for row in rows for cell in row]
    if not cells:
        raise ValueError(_("The board is empty. Write its tiles row by row, like 283/164/705."))
    if len(cells) > MAX_SIDE**2:
        raise make_size_error()
    if not any(cell[:1].isdecimal() for cell in cells):
        raise make_board_error(value)
    tiles = [parse_tile(cell) for cell in cells]
    if isqrt(len(tiles)) ** 2 == len(tiles) and sorted(tiles) == list(range(1, len(tiles) + 1)):
        tiles[tiles.index(len(tiles))] = 0  # Some courses write the blank as 9 or 16.
    if len({len(row) for row in rows}) > 1:
        lengths = ", ".join(str(len(row)) for row in rows)
        raise ValueError(_("The rows have different lengths ({lengths}). Make them equal.", lengths=lengths))
    if 0 not in tiles and max(tiles) <= len(tiles) + 1:
        raise ValueError(_("The board has no blank. Write 0 where the blank is."))
    board_count = tiles.count(0)
    if 1 < board_count <= len(tiles) / 4 and set(Counter(tiles).values()) == {board_count}:
        raise ValueError(_("These are the tiles of {n} boards. Give one board at a time.", n=board_count))
    shape = infer_shape(rows, shape)
    validate_tiles(tiles)
    return tiles, shape


def parse_plain_text(text: str) -> tuple[list[int], Shape] | None:
    """Fast path for a valid square board in a common notation. Return None for any other text."""
    if text.startswith(("[", "(")) and text.endswith(("]", ")")):
        text = text[1:-1]
    lines = text.replace(", ", ",").replace("/", "\n").splitlines()
    if len(text) <= len("283/164/705"):
        rows = [list(line) for line in lines]
    else:
        rows = [line.split("," if "," in text else None) for line in lines]
    cells = [cell for row in rows for cell in row]
    side = isqrt(len(cells))
    if set(cells) == TILE_STRINGS.get(len(cells)) and set(map(len, rows)) in ({side}, {side * side}):
        return list(map(int, cells)), (side, side)
    return None


def parse_plain_sequence(value: object, shape: Shape | None) -> tuple[list[int], Shape] | None:
    """Fast path for a valid flat sequence of tiles, which a user's search passes for every node."""
    if not isinstance(value, (tuple, list, bytes)) or len(value) not in TILE_STRINGS:
        return None
    side = isqrt(len(value))
    is_permutation = set(map(type, value)) == {int} and sorted(value) == list(range(len(value)))
    if is_permutation and shape in (None, (side, side)):
        return list(value), (side, side)
    return None


def make_size_error() -> ValueError:
    return ValueError(_("The board is too large. Boards go from 2×2 to 10×10."))


def split_number(number: float, shape: Shape | None) -> Rows:
    if abs(number) >= 10**10:
        raise ValueError(_("A number can hold a board of ten cells at most. Put spaces between the tiles."))
    if not (number >= 0 and number == int(number)):
        raise make_board_error(number)
    digits = str(int(number))
    rows, width = shape or (3, 3)
    if "0" not in digits and len(digits) + 1 == rows * width:
        digits = "0" + digits  # An integer has no leading zero.
    return [list(digits)]


def split_sequence(value: object) -> Rows:
    """Return the rows of a flat or nested sequence, an array or a DataFrame."""
    items = list_bounded_items(value.__array__() if hasattr(value, "__array__") else value)
    if any(isinstance(item, Iterable) and not isinstance(item, str) for item in items):
        return [[normalize_cell(cell) for cell in list_bounded_items(item)] for item in items]
    cells = [normalize_cell(item) for item in items]
    if len(cells) <= MAX_SIDE and all(len(cell) > 1 for cell in cells) and not isinstance(value, bytes):
        return board_text.split_rows("\n".join(map(str, items)))  # ["413", "706", "528"]
    return [cells]


def list_bounded_items(value: object) -> list[object]:
    if not isinstance(value, Iterable) or isinstance(value, (Set, Mapping)) or not getattr(value, "ndim", 1):
        raise make_board_error(value)
    items = list(islice(value, MAX_SIDE**2 + 1))
    if len(items) > MAX_SIDE**2:
        raise make_size_error()
    return items


def parse_tile(cell: str) -> int:
    if not cell or cell in BLANK_SYMBOLS:
        return 0
    if not cell.isdecimal() or len(cell) > 9:
        cell_text = cell if re.fullmatch(r"-?[\d.]{1,20}", cell) else reprlib.repr(cell)
        raise ValueError(_("{cell} is not a tile. Use whole numbers, and 0 for the blank.", cell=cell_text))
    return int(cell)


def validate_shape(shape: object) -> Shape:
    if not (isinstance(shape, (tuple, list)) and len(shape) == 2 and all(n in range(2, 11) for n in shape)):
        raise ValueError(_("shape must be (rows, columns), from 2×2 to 10×10; got {shape!r}.", shape=shape))
    return int(shape[0]), int(shape[1])


def infer_shape(rows: Rows, shape: Shape | None) -> Shape:
    count = sum(map(len, rows))
    written_shape = (len(rows), len(rows[0])) if len(rows) > 1 and len(rows[0]) > 1 else None
    inferred_shape = written_shape or shape or (isqrt(count), isqrt(count))
    if shape and (inferred_shape != shape or count != shape[0] * shape[1]):
        size = "{}×{}".format(*written_shape) if written_shape else _("{n} cells", n=count)
        message = N_("The board has the wrong shape: {size}, not {shape[0]}×{shape[1]}.")
        raise ValueError(_(message, size=size, shape=shape))
    if count != inferred_shape[0] * inferred_shape[1]:
        message = N_("{n} cells make no square. Mark the rows with /, or give shape= to Board.")
        raise ValueError(_(message, n=count))
    return validate_shape(inferred_shape)


def validate_tiles(tiles: list[int]) -> None:
    if not (missing := sorted(set(range(len(tiles))) - set(tiles))):
        return
    errors = [_("{tile} is not a tile", tile=tile) for tile in tiles if tile >= len(tiles)]
    for tile, n in Counter(tiles).items():
        if n > 1 and tile == 0:
            errors.append(_("there are two blanks") if n == 2 else _("there are {n} blanks", n=n))
        elif n > 1:
            times = _("twice") if n == 2 else _("{n} times", n=n)
            errors.append(_("{tile} appears {times}", tile=tile, times=times))
    errors = errors[:3] + [_("{tile} is missing", tile=tile) for tile in missing[:3]]
    message = _("Use each of 0 to {top} once: {errors}.", top=len(tiles) - 1, errors=_("; ").join(errors))
    raise ValueError(message)
