import oracle
import pytest

import ninegrid as ng
from ninegrid.problems.puzzle.board import get_state_space


@pytest.mark.parametrize(
    ("goal", "width"),
    [
        (oracle.GOAL, 3),
        (oracle.RING, 3),
        ((0, 3, 1, 2), 2),
        ((5, 1, 0, 3, 4, 2), 3),
        ((5, 1, 0, 3, 4, 2), 2),
        ((7, 0, 1, 6, 2, 5, 3, 4), 4),
    ],
)
def test_depths_match_the_oracle(goal, width):
    space, expected = (
        get_state_space(ng.Board(oracle.split_rows(goal, width))),
        oracle.compute_depths(goal, width),
    )
    assert dict(zip(map(tuple, space.get_boards()), space.depths.tolist())) == expected
    for tiles in list(expected)[::97]:
        assert ng.depth(oracle.split_rows(tiles, width), oracle.split_rows(goal, width)) == expected[tiles]


@pytest.mark.parametrize("board", ["123/456/870", "012/345/687", "876/543/120"])
def test_depth_rejects_unsolvable_board(board):
    with pytest.raises(ValueError, match="parity"):
        ng.depth(board)


def test_depth_rejects_large_board():
    with pytest.raises(ValueError, match="idastar"):
        ng.depth(range(16))
