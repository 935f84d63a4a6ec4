"""Additive pattern databases.

The tiles are partitioned into groups. For each arrangement of a group's tiles, its table holds the
least number of moves of those tiles that reaches the goal. No move is counted twice, so the sum over
the groups is admissible. An arrangement's index has one hexadecimal digit per tile: its cell.
"""

import zlib
from contextlib import suppress
from functools import lru_cache
from itertools import product
from math import perm
from operator import getitem
from struct import Struct

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ninegrid.problems.puzzle.moves import DIRECTIONS, Shape, get_neighbors, get_symmetries
from ninegrid.utils.atomic_write import write_files
from ninegrid.utils.i18n import _, create_progress_bar

# The goal cells of each group, for a goal with the blank in cell 0.
GROUPS: dict[Shape, list[tuple[int, ...]]] = {
    (3, 3): [(1, 2, 4, 5), (3, 6, 7, 8), ()],
    (4, 4): [(1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15)],
}
SIX_INDEXES = Struct("<6I")


class PatternDatabase:
    """A heuristic that looks up two symmetric images of the board, and returns the larger sum."""

    def __init__(self, goal: bytes, shape: Shape) -> None:
        if shape not in GROUPS:
            raise ValueError(_('h="pattern" supports only 3×3 and 4×4 boards. Use h="linear_conflict".'))
        blank = min(symmetry[goal.index(0)] for symmetry in get_symmetries(shape))
        symmetries = [symmetry for symmetry in get_symmetries(shape) if symmetry[goal.index(0)] == blank]
        groups = [tuple(0 if cell == blank else cell for cell in group) for group in GROUPS[shape]]
        self.tables = [load_or_build_table(shape, blank, group) for group in groups]

        # terms[cell, tile] is what that tile adds to each of the six indexes when it is in that cell.
        terms = self.terms = np.zeros((len(goal), len(goal), 6), np.int32)
        for lookup, (symmetry, group) in enumerate(product([symmetries[0], symmetries[-1]], groups)):
            for digit, goal_cell in enumerate(group):
                tile = goal[symmetry.index(goal_cell)]
                terms[:, tile, lookup] = np.array(symmetry) << 4 * digit
        # The six terms packed into one integer, so that a single sum computes all the indexes.
        self.packed_terms = [
            [int.from_bytes(SIX_INDEXES.pack(*six), "little") for six in row] for row in terms
        ]

    def get_indexes(self, board: bytes) -> tuple[int, ...]:
        packed = sum(map(getitem, self.packed_terms, board))
        return SIX_INDEXES.unpack(packed.to_bytes(SIX_INDEXES.size, "little"))

    def get_deltas(self, blank: int, cell: int) -> list[tuple[int, bytes, int, int, bytes, int]]:
        """For each tile that moves from `cell` into the blank, and for each image: the one lookup that
        changes, its table, and the change in its index."""
        deltas = []
        for changes in (self.terms[blank] - self.terms[cell]).tolist():
            i, j = (
                max(lookups, key=lambda lookup: abs(changes[lookup])) for lookups in (range(3), range(3, 6))
            )
            deltas.append((i, self.tables[i], changes[i], j, self.tables[j - 3], changes[j]))
        return deltas

    def compute_sums(self, board: bytes) -> tuple[int, int]:
        first, second, third = self.tables
        a, b, c, d, e, f = self.get_indexes(board)
        return first[a] + second[b] + third[c], first[d] + second[e] + third[f]

    def __call__(self, board: bytes) -> int:
        return max(self.compute_sums(board))


@lru_cache(maxsize=12)
def load_or_build_table(shape: Shape, blank: int, group: tuple[int, ...]) -> bytes:
    """Load a table from the user's cache directory if it is intact. Otherwise build and store it."""
    name = "-".join(map(str, ["pattern1", *shape, blank, *group]))
    path, size = user_cache_path("ninegrid") / f"{name}.zlib", 16 ** len(group)
    with suppress(OSError, zlib.error):
        if len(table := zlib.decompress(path.read_bytes(), bufsize=size)) == size:
            return table
    table = build_table(shape, blank, group)
    with suppress(ValueError):  # the directory is read-only, or another process wrote the file first
        write_files({path: zlib.compress(table, 1)}, replace=True)
    return table


@lru_cache(maxsize=2)
def compute_regions(shape: Shape) -> NDArray[np.uint16]:
    """regions[occupied, cell]: the cells that a blank in `cell` can reach. Sets of cells are bit masks."""
    neighbors = get_neighbors(shape)
    masks = np.arange(1 << len(neighbors), dtype=np.uint16)
    adjacent = np.zeros_like(masks)
    for cell, row in enumerate(neighbors):
        adjacent |= (masks >> cell & 1) * np.uint16(sum(1 << other for other in row.values()))
    regions: NDArray[np.uint16] = np.tile(1 << np.arange(16, dtype=np.uint16), (len(masks), 1)) & masks[-1]
    for _iteration in neighbors:
        regions |= adjacent[regions] & ~masks[:, None]
    return regions


def build_table(shape: Shape, blank: int, group: tuple[int, ...]) -> bytes:
    """Search breadth-first from the goal over (arrangement, blank's region). Other tiles move at no cost."""
    regions, one = compute_regions(shape), np.uint16(1)
    costs = np.full(16 ** len(group), 255, np.uint8)
    visited = np.zeros(len(costs), np.uint16)  # for each arrangement, the cells that the blank has reached
    index = np.array([sum(cell << 4 * digit for digit, cell in enumerate(group))], np.int32)
    occupied = np.array([sum(1 << cell for cell in group)], np.uint16)
    region = regions[occupied, blank]
    costs[index], visited[index] = 0, region
    arrangement_count = perm(shape[0] * shape[1], len(group))
    with create_progress_bar(_("Building a pattern database"), arrangement_count, position=0) as bar:
        for cost in range(1, 255):
            if not (len(index) and group):
                break
            layer = []
            for move, (down, right) in DIRECTIONS.items():
                offset = down * shape[1] + right
                allowed = sum(1 << cell for cell, row in enumerate(get_neighbors(shape)) if move in row)
                movable = (region >> offset if offset > 0 else region << -offset) & occupied & allowed
                for shift in range(0, 4 * len(group), 4):
                    cell = (index >> shift & 15).astype(np.uint16)
                    parents = np.flatnonzero(movable >> cell & 1 == 1)
                    child = index[parents] + (offset << shift)
                    unvisited = np.flatnonzero(visited[child] >> cell[parents] & 1 == 0)
                    parents, child = parents[unvisited], child[unvisited]
                    vacated = cell[parents]
                    child_occupied = (
                        occupied[parents] ^ one << vacated ^ one << (vacated + (16 + offset)) % 16
                    )
                    child_region = regions[child_occupied, vacated]
                    new_indexes = child[visited[child] == 0]
                    costs[new_indexes] = cost
                    visited[child] |= child_region
                    bar.update(len(new_indexes))
                    layer.append((child, child_occupied, child_region))
            index, occupied, region = map(np.concatenate, zip(*layer))
    return costs.tobytes()
