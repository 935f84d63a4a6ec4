"""The lab program's runs, the published figures and the classic mistakes.

The counts over all 181,440 boards take minutes, and are checked by benchmarks/all_boards.py.
"""

import json
import random
from itertools import combinations
from statistics import mean, median

import numpy as np
import oracle
import pytest
from locations import SUPPORT

import ninegrid as ng
from ninegrid.problems.puzzle.board import get_state_space

LAB_RUNS = json.loads((SUPPORT / "lab_runs.json").read_text(encoding="utf-8"))
GOAL, RING, BLANK_FIRST = "123/456/780", "123/804/765", "012/345/678"
A089473 = [1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878]
A089473 += [16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2]


def get_board_f_pairs(table):
    return [[board.replace("/", ""), f] for board, f in zip(table["board"], table["f"])]


@pytest.mark.parametrize("lab", LAB_RUNS, ids=lambda lab: f"{lab['strategy']}-{lab['start']}")
def test_lab_presets_match_the_lab_program_node_for_node(lab):
    run = ng.search(lab["start"], lab["strategy"], check_parity=False)
    assert (run.outcome, run.length) == (lab["outcome"], lab["length"])
    assert get_board_f_pairs(run.closed_table()) == lab["closed"]
    assert get_board_f_pairs(run.open_table()) == lab["open"]
    for step in range(1, run.steps, 7):  # Compare the replay with a run limited to that step.
        stopped = ng.search(lab["start"], lab["strategy"], check_parity=False, max_closed=step)
        assert run.open_table(step).equals(stopped.open_table())
        assert get_board_f_pairs(run.open_table(step))[0] == lab["closed"][step]


def test_depth_distribution_matches_the_published_sequence():
    depths = get_state_space(ng.Board(GOAL)).depths
    assert np.bincount(depths).tolist() == A089473
    assert round(depths.mean(), 2) == 21.97
    assert get_state_space(ng.Board(RING)).depths.max() == 30


@pytest.mark.parametrize(
    ("strategy", "nearest", "depth"), [("lab-global", "403/521/786", 11), ("lab-local", "123/460/758", 3)]
)
def test_lab_presets_solve_every_board_below_the_first_failure_depth(strategy, nearest, depth):
    assert (ng.search(nearest, strategy).outcome, ng.depth(nearest)) == ("limit", depth)
    for tiles in oracle.compute_depths(limit=depth - 1):
        assert ng.search(tiles, strategy).outcome == "solved"


def test_lab_examples_have_the_expected_counts():
    runs = [ng.search(b, s) for b in ["023/145/786", "123/506/478"] for s in ["lab-global", "lab-local"]]
    assert [(run.length, run.steps) for run in runs[:2]] == [(4, 7), (4, 5)]
    assert [(run.length, run.expanded) for run in runs[2:]] == [(4, 8), (50, 54)]


def test_random_walk_matches_the_lab_statistics():
    boards = [ng.random_walk(seed=seed) for seed in range(5000)]
    depths = [oracle.compute_depths()[board] for board in boards]
    assert mean(depths) == pytest.approx(7.4, abs=0.2)
    assert depths.count(0) / len(depths) == pytest.approx(0.013, abs=0.005)
    for strategy, expected_fraction in [("lab-global", 0.88), ("lab-local", 0.34)]:
        solved = mean(ng.search(board, strategy).outcome == "solved" for board in boards[:2000])
        assert solved == pytest.approx(expected_fraction, abs=0.03)


def test_lab_heuristic_and_tie_rule_together_multiply_the_step_count():
    boards = random.Random(0).sample(list(oracle.compute_depths()), 150)

    def compute_median_steps(**options):
        return median(ng.search(board, "lab-local", max_closed=None, **options).steps for board in boards)

    assert 5500 < compute_median_steps() < 11000
    assert 110 < compute_median_steps(h="manhattan") < 200
    assert 110 < compute_median_steps(ties="oldest") < 200


def test_unlimited_lab_global_is_slow_and_not_optimal():
    boards = random.Random(0).sample(list(oracle.compute_depths()), 25)
    runs = [ng.search(board, "lab-global", max_open=None, max_closed=None) for board in boards]
    assert median(run.steps for run in runs) > 2000
    assert any(run.length > oracle.compute_depths()[run.start] for run in runs)


@pytest.mark.parametrize(
    ("start", "goal", "strategy", "h", "order", "counts"),
    [
        ("283/164/705", RING, "global", "misplaced", "LURD", (5, 6, 13)),
        ("283/164/705", RING, "local", "misplaced", "LURD", (9, 9, 19)),
        ("283/164/705", RING, "global", "manhattan", "LURD", (5, 5, 11)),
        ("283/164/705", RING, "bfs", None, "LURD", (5, 45, 77)),
        ("283/104/765", RING, "global", "misplaced", "LURD", (4, 5, 11)),
        ("204/138/765", RING, "global", "manhattan", "LURD", (7, 9, 17)),
        ("204/138/765", RING, "local", "manhattan", "LURD", (41, 41, 79)),
        ("418/203/765", RING, "global", "manhattan", None, (14, 84, 141)),
        ("125/340/678", BLANK_FIRST, "bfs", None, "UDLR", (3, 10, 21)),
        ("125/340/678", BLANK_FIRST, "dfs", None, "UDLR", (3, 181_437, 181_439)),
    ],
)
def test_classroom_examples_have_the_published_counts(start, goal, strategy, h, order, counts):
    run = ng.search(start, strategy, goal, h=h, order=order)
    assert (run.length, run.expanded, run.generated) == counts


def test_f_values_match_the_textbook():
    run = ng.search("283/164/705", "global", RING, h="misplaced", order="LURD")
    assert run.closed_table()["f"].tolist() == [4, 4, 5, 5, 5, 5, 5]
    assert run.moves == "UULDR"


def test_russell_and_norvig_board_has_the_published_values():
    assert [ng.score("724/506/831", h, BLANK_FIRST) for h in ["misplaced", "manhattan"]] == [8, 18]
    assert ng.search("724/506/831", goal=BLANK_FIRST).length == 26


def test_even_inversion_count_does_not_determine_solvability():
    assert not ng.solvable("812/043/765")
    assert (ng.inversions("812/043/765") % 2, ng.depth("812/043/765", RING)) == (1, 5)
    one_move = [*range(1, 12), 0, 13, 14, 15, 12]
    assert (ng.inversions(one_move) % 2, ng.solvable(one_move)) == (1, True)


def test_counting_the_blank_makes_manhattan_inadmissible():
    assert (ng.score("123/450/786", "manhattan+blank"), ng.depth("123/450/786")) == (2, 1)
    assert ng.audit("manhattan+blank").overestimates == 4650
    assert [ng.search("012/483/765", "idastar", h=h).length for h in ["manhattan+blank", "manhattan"]] == [
        10,
        8,
    ]
    fifteen = "1 6 2 7/5 4 11 3/9 10 0 12/13 14 8 15"
    assert [ng.search(fifteen, h=h).length for h in ["manhattan+blank", "manhattan"]] == [18, 16]


def test_dropping_every_duplicate_loses_optimality():
    assert [ng.search("418/203/765", s, RING).length for s in ["global", "astar"]] == [14, 12]


def test_greedy_differs_from_astar_and_hill_from_local():
    assert [ng.search("102/754/863", s).length for s in ["greedy", "astar"]] == [17, 11]
    assert [ng.search("867/254/301", s).outcome for s in ["local", "hill"]] == ["solved", "stuck"]


def test_depth_bound_without_reopening_is_incomplete():
    assert ng.search("283/704/615", "dfs", RING, max_depth=8).length == 8
    assert ng.search("283/704/615", "dfs", RING, max_depth=8, reopen=False).outcome == "stuck"


def test_counting_each_conflicting_pair_overestimates():
    board, goal = ng.Board("687/354/021"), ng.Board(GOAL)
    lines = zip([*board.rows, *zip(*board.rows)], [*goal.rows, *zip(*goal.rows)])
    goal_indexes = [
        [goal_line.index(tile) for tile in line if tile and tile in goal_line] for line, goal_line in lines
    ]
    conflicts = sum(a > b for line in goal_indexes for a, b in combinations(line, 2))
    assert (ng.score(board) + 2 * conflicts, ng.depth(board)) == (28, 26)
    assert ng.score(board, "linear_conflict") <= 26


def test_expansion_count_depends_on_move_order_and_tie_rule():
    variants = [{}, {"order": "DRLU"}, {"ties": "oldest"}]
    assert len({ng.search("724/506/831", goal=BLANK_FIRST, **options).expanded for options in variants}) == 3
