import random
from collections import Counter

import numpy as np
import oracle
import pytest

import ninegrid as ng
from ninegrid.problems.puzzle.scrambles import sample_boards

GOAL = ng.Board(oracle.GOAL)


def test_scramble_has_the_exact_depth_and_is_reproducible():
    for depth in range(32):
        assert oracle.compute_depths()[ng.scramble(depth, seed=1)] == depth
        assert ng.scramble(depth, seed=1) == ng.scramble(depth, seed=1)
    assert oracle.compute_depths(oracle.RING, 3)[ng.scramble(30, seed=1, goal=oracle.RING)] == 30
    assert oracle.compute_depths((1, 2, 3, 4, 5, 0), 3)[ng.scramble(9, seed=1, shape=(2, 3))] == 9


def test_scramble_is_uniform():
    counts = Counter(ng.scramble(3, seed=seed) for seed in range(800))
    assert len(counts) == 8
    assert all(70 < n < 130 for n in counts.values())


@pytest.mark.parametrize("depth", [-1, 32, 2.5, "ten", None])
def test_scramble_rejects_depth_out_of_range(depth):
    with pytest.raises(ValueError, match="from 0 to 31"):
        ng.scramble(depth)


def test_sample_repeats_boards_only_when_the_depth_has_too_few():
    boards = sample_boards(2, GOAL, 10, random.Random(0))
    assert len(set(boards[:4])) == 4
    assert boards[4:] == boards[:6]


def test_random_walk_is_solvable_and_reproducible():
    assert ng.random_walk(0) == GOAL
    assert all(oracle.compute_depths()[ng.random_walk(5, seed=seed)] <= 5 for seed in range(50))
    assert ng.random_walk(seed=3) == ng.random_walk(seed=3)
    assert ng.solvable(ng.random_walk(999, seed=0, shape=(10, 7)))


def test_global_random_state_is_unchanged():
    before = random.getstate(), np.random.get_state()[1].tolist()
    ng.scramble(9), ng.random_walk(), ng.compare("astar", 2, 1, seed=None)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
