"""Enumerate and rank the runs of cells in a segment that could form a board, or one row of a board."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ninegrid.parsing.boards.masking import find_cells, parse_cell
from ninegrid.problems.puzzle.moves import Shape


class Candidate(NamedTuple):
    joined_end_count: int  # Ends at which the adjacent cell has the same separator as the run's own cells.
    irregularity: tuple[int, bool, int]  # Distinct separators; whether 0 is absent; non-numeric cells.
    span: slice
    cell_indexes: range


def find_candidates(masked: str, segment: slice, shape: Shape, size: int) -> list[Candidate]:
    """Return every run with `size` distinct tiles, or with one fewer and a position for the blank."""
    cells = find_cells(masked, segment)
    tiles = [parse_cell(cell[0], shape) for cell in cells]  # Empty for a symbol.
    separators = [masked[left.end() : right.start()] for left, right in pairwise(cells)]

    def is_joined(index: int, separator_index: int, own_separators: set[str]) -> bool:
        """A symbol that is spaced unlike a cell, such as the dot in "1. 2 8 3", is not joined."""
        if not 0 <= index < len(cells) or separators[separator_index] not in own_separators:
            return False
        adjacent = separators[max(index - 1, 0) : index + 1]
        return bool(tiles[index]) or len(adjacent) < 2 or own_separators.issuperset(adjacent)

    candidates = []
    for first in range(len(cells)):
        seen: set[int] = set()
        tile_count = symbol_count = 0
        for last in range(first, min(first + 2 * size, len(cells))):
            seen.update(tiles[last])
            tile_count += len(tiles[last])
            symbol_count += not tiles[last]
            if tile_count > min(size, len(seen)) or max(tiles[last], default=0) > shape[0] * shape[1]:
                break
            if tile_count < size - 1:
                continue
            own_separators = set(separators[first:last])
            has_empty_cell = last == first + 1 or len(own_separators) > 1  # 4137 6528, or 7,,6
            if tile_count == size or symbol_count or has_empty_cell:
                if tile_count + symbol_count > last - first + 1:  # Some cell holds several tiles.
                    own_separators.add("")
                is_joined_left = is_joined(first - 1, first - 1, own_separators)
                joined_end_count = is_joined_left + is_joined(last + 1, last, own_separators)
                irregularity = len(own_separators), 0 not in seen, symbol_count
                span = slice(cells[first].start(), cells[last].end())
                candidates.append(Candidate(joined_end_count, irregularity, span, range(first, last + 1)))
    return candidates


def select_candidates(candidates: list[Candidate], is_valid: Callable[[slice], bool]) -> list[Candidate]:
    """Greedily select the least joined, most regular valid candidates that share no cell, left to right."""
    selected = []
    used_indexes: set[int] = set()
    for candidate in sorted(candidates, key=lambda each: (each.joined_end_count, each.irregularity)):
        if used_indexes.isdisjoint(candidate.cell_indexes) and is_valid(candidate.span):
            selected.append(candidate)
            used_indexes.update(candidate.cell_indexes)
    return sorted(selected, key=lambda each: each.span.start)
