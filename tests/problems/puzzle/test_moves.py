from itertools import permutations

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ninegrid as ng
from ninegrid.problems.puzzle.moves import (
    SWAP,
    evaluation_rows,
    expansion_rows,
    get_neighbors,
    get_symmetries,
)

SHAPES = [(2, 2), (2, 3), (3, 2), (3, 3), (3, 5), (4, 4), (5, 2), (10, 10)]


def test_expansion_and_evaluation_matrices_match_the_lab():
    assert expansion_rows((3, 3))[0] == [1, 3, 9, 9]
    assert expansion_rows((3, 3))[4] == [1, 3, 5, 7]
    assert evaluation_rows((3, 3))[0] == [0, 1, 2, 1, 2, 3, 2, 3, 4]
    assert evaluation_rows((2, 3))[5] == [3, 2, 1, 2, 1, 0]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("order", ["ULRD", "DRUL"])
def test_moves_from_every_cell_match_the_oracle(shape, order):
    for blank, row in enumerate(get_neighbors(shape, order)):
        tiles = list(range(1, shape[0] * shape[1]))
        tiles.insert(blank, 0)
        actual = [(move, tuple(bytes(tiles).translate(SWAP[tiles[cell]]))) for move, cell in row.items()]
        assert actual == list(oracle.get_children(tiles, shape[1], order).items())


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize("goal", [(1, 2, 3, 4, 5, 0), (0, 1, 2, 3, 4, 5), (5, 1, 0, 3, 4, 2)])
def test_solvable_boards_are_exactly_the_reachable_boards(goal, width):
    goal_rows = oracle.split_rows(goal, width)
    solvable = {
        tiles for tiles in permutations(goal) if ng.solvable(oracle.split_rows(tiles, width), goal_rows)
    }
    assert solvable == set(oracle.compute_depths(goal, width))


@given(oracle.puzzles(SHAPES, walk=40), st.data())
def test_moves_preserve_solvability_and_a_tile_swap_does_not(puzzle, data):
    start, goal, width = puzzle
    assert ng.solvable(oracle.split_rows(start, width), oracle.split_rows(goal, width))
    a, b = data.draw(st.lists(st.integers(1, len(goal) - 1), min_size=2, max_size=2, unique=True))
    swapped = [{a: b, b: a}.get(tile, tile) for tile in start]
    assert not ng.solvable(oracle.split_rows(swapped, width), oracle.split_rows(goal, width))


def test_inversions_exclude_the_blank():
    assert [ng.inversions(board) for board in ["012/345/678", "123/456/870", "876/543/210"]] == [0, 1, 28]


@pytest.mark.parametrize(("shape", "count"), [((3, 3), 8), ((4, 4), 8), ((2, 3), 4)])
def test_symmetries_preserve_distances(shape, count):
    distance = evaluation_rows(shape)
    assert len(set(map(tuple, get_symmetries(shape)))) == count
    for permutation in get_symmetries(shape):
        assert [[distance[i][j] for j in permutation] for i in permutation] == distance


def test_solvable_rejects_different_shapes():
    with pytest.raises(ValueError, match="wrong shape"):
        ng.solvable("123/450", "12/34/50")
