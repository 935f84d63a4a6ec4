"""What lessons 1 to 5 say and no cell shows, the answers to sliders and exit questions included.

Names begin with the lesson's number. The figures that come from outside the course are in test_reference.py.
"""

from functools import cache
from itertools import combinations, pairwise
from statistics import mean, median

import numpy as np
import oracle
import pytest
from pytest import approx

import ninegrid as ng

GOAL, RING, EXAMPLE = ng.Board("123/456/780"), "123/804/765", "023/145/786"
TEXTBOOK = {"start": "283/164/705", "goal": RING, "h": "misplaced", "order": "LURD"}
all_boards = cache(ng.all_boards)


def get_boards_at_depth(depth):
    return all_boards().query("depth == @depth")["board"].tolist()


def sample_boards(count):
    return all_boards()["board"].sample(count, random_state=1).tolist()


@cache
def sample_moves():
    """(tiles, move, tiles afterwards), from boards all over the space."""
    boards = map(ng.Board, sample_boards(300))
    return [(board, move, after) for board in boards for move, after in oracle.get_children(board, 3).items()]


def compute_solved_fraction(boards, strategy):
    return mean(ng.search(board, strategy).outcome == "solved" for board in boards)


def get_closed_nodes(run):
    return run.closed_table().index.tolist()


def find_off_path_nodes(run):
    return [node for node, board in run.closed_table()["board"].items() if ng.Board(board) not in run.path]


def get_frontier(run, step, *columns):
    """OPEN after a step, front first, as (node, *columns)."""
    return list(run.open_table(step)[list(columns)].itertuples(name=None))


def test_1_the_captions_name_the_four_moves():
    assert ng.check_moves(EXAMPLE, "DRRD").shortest
    assert [board.blank for board in ng.search(EXAMPLE).path[1:]] == [3, 4, 5, 8]


def test_1_the_path_is_read_from_the_parents():
    run = ng.search("123/705/846", "global")
    assert run.closed_table()["parent"][[17, 14, 12, 10, 7, 4, 0]].tolist() == [14, 12, 10, 7, 4, 0, -1]
    assert (get_closed_nodes(run)[-1], run.moves, find_off_path_nodes(run)) == (17, "DLURRD", [3, 6])


def test_1_the_size_of_the_puzzle():
    depths = all_boards()["depth"]
    assert (len(depths), depths.median(), depths.max(), len(get_boards_at_depth(31))) == (181_440, 22, 31, 2)


def test_1_what_a_move_does_to_the_inversions():
    changes = {(move in "UD", ng.inversions(b) - ng.inversions(a)) for a, move, b in sample_moves()}
    assert changes == {(False, 0), (True, -2), (True, 0), (True, 2)}


def test_1_an_odd_board_is_five_moves_from_the_ring():
    assert [ng.inversions(board) for board in ["123/705/846", "812/043/765", GOAL, RING]] == [6, 11, 0, 7]
    assert ng.depth("812/043/765", RING) == 5


def test_1_with_the_blank_left_in_every_move_flips_the_parity():
    def count_inversions(tiles):
        return sum(a > b for a, b in combinations(tiles, 2))

    assert all(
        (count_inversions(after) - count_inversions(before)) % 2 for before, _move, after in sample_moves()
    )


def test_1_exit_one_exchange_is_unsolvable_and_two_are_solvable():
    def list_tile_swaps(board):
        return [[{a: b, b: a}.get(tile, tile) for tile in board] for a, b in combinations(range(1, 9), 2)]

    for once in list_tile_swaps(GOAL):
        assert not ng.solvable(once)
        assert all(map(ng.solvable, list_tile_swaps(once)))


def test_2_breadth_first_search_goes_level_by_level():
    run = ng.search("283/104/765", "bfs", RING)
    assert [run.open_table(step)["g"].tolist() for step in (1, 5)] == [[1] * 4, [2] * 8]
    g = run.closed_table()["g"]
    assert g.is_monotonic_increasing and (run.steps, run.length) == (22, 4)
    assert (g <= 3).sum() == (ng.all_boards(run.start)["depth"] <= 3).sum()


def test_2_breadth_first_search_expands_half_the_puzzle_for_a_typical_board():
    assert ng.search(ng.scramble(22, seed=1), "bfs").expanded / len(all_boards()) == approx(0.5, abs=0.1)


def test_2_a_corner_cycle_has_twelve_moves():
    one_way, other_way = (oracle.apply_moves(GOAL, 3, lap * 3) for lap in ["ULDR", "LURD"])
    assert (one_way.index(GOAL, 1), one_way[6]) == (12, other_way[6])
    assert ng.score(one_way[4], "misplaced") == 3


def test_2_the_labs_scrambles_are_seven_moves_deep_and_some_are_the_goal():
    depths = [ng.depth(ng.random_walk(seed=seed)) for seed in range(2000)]
    assert (round(mean(depths)), min(depths)) == (7, 0)


def test_2_a_third_of_a_scrambles_moves_undo_the_last():
    # With one seed, a walk of n + 1 draws carries on the walk of n.
    walks = [[ng.random_walk(draws, seed) for draws in range(41)] for seed in range(60)]
    paths = [[after for before, after in pairwise([None, *walk]) if after != before] for walk in walks]
    assert mean(a == b for path in paths for a, b in zip(path, path[2:])) == approx(1 / 3, abs=0.06)


def test_2_slider_a_hundred_draws_reach_fifteen_moves():
    @cache
    def sample_depths(draws):
        return [ng.depth(ng.random_walk(draws, seed)) for seed in range(200)]

    def compute_overlap(draws):
        shares = [
            np.bincount(d, minlength=32) / len(d) for d in (sample_depths(draws), all_boards()["depth"])
        ]
        return np.minimum(*shares).sum()

    assert mean(sample_depths(100)) == approx(15, abs=1)
    assert compute_overlap(None) < 0.1  # the lab's own scrambles
    assert compute_overlap(100) < 0.5
    assert compute_overlap(500) > 0.85


def test_2_exit_the_padding_of_the_4x4_matrix():
    padding = (ng.expansion_matrix((4, 4)) == 16).sum(axis="columns")
    assert sorted(padding) == [0] * 4 + [1] * 8 + [2] * 4


def test_3_the_worked_example():
    assert [ng.score("123/746/580", h) for h in ["misplaced", "manhattan"]] == [3, 4]


def test_3_slider_two_optimal_moves_increase_h():
    path = ng.search("431/762/058").path
    assert (len(path) - 1, str(path[1])) == (ng.depth(path[0]), "431/062/758")
    assert [ng.score(board) for board in path] == [10, 9, 10, *range(11, -1, -1)]


@pytest.mark.parametrize(("h", "changes"), [("manhattan", {-1, 1}), ("manhattan+blank", {-2, 0, 2})])
def test_3_change_of_h_in_one_move(h, changes):
    assert {ng.score(after, h) - ng.score(before, h) for before, _move, after in sample_moves()} == changes


def test_3_f_of_two_children():
    assert get_frontier(ng.search(EXAMPLE, "global"), 1, "move", "h", "f") == [(2, "D", 3, 4), (1, "R", 5, 6)]


def test_3_counting_the_blank_overestimates_and_loses_a_shortest_solution():
    assert ng.audit("manhattan+blank").overestimates == 4650
    assert (ng.depth("123/450/786"), ng.score("123/450/786", "manhattan+blank")) == (1, 2)
    lengths = [ng.search("123/708/564", "global", h=h).length for h in ["manhattan", "manhattan+blank"]]
    assert lengths == [ng.depth("123/708/564"), 12] == [10, 12]


def test_3_cumulative_f_reaches_twenty_where_g_plus_h_stays_at_four():
    lab, textbook = (ng.search(EXAMPLE, strategy).closed_table() for strategy in ["lab-local", "local"])
    assert ("".join(lab["move"]), lab["h"].tolist(), lab["f"].iloc[-1]) == ("DRRD", [8, 6, 4, 2, 0], 20)
    assert textbook["f"].tolist() == [4] * 5


def test_4_the_trace_by_hand():
    run = ng.search(strategy="local", **TEXTBOOK)
    assert get_frontier(run, 1, "move", "h", "f") == [(2, "U", 3, 4), (1, "L", 5, 6), (3, "R", 5, 6)]
    assert get_frontier(run, 2, "f")[:2] == [(4, 5), (5, 5)]
    assert get_frontier(run, 3, "f")[:3] == [(7, 6), (8, 7), (5, 5)]


def test_4_stepper_the_node_on_the_optimal_path_is_never_selected():
    run = ng.search(strategy="local", **TEXTBOOK)
    board, g = run.open_table().loc[5, ["board", "g"]]
    assert ng.Board(board) == oracle.apply_moves(run.start, 3, "UU")[-1]
    assert g + ng.depth(board, RING) == ng.depth(run.start, RING) == 5
    assert (run.length, run.steps, find_off_path_nodes(run)) == (9, 10, [])


def test_4_the_search_backtracks_to_a_sibling():
    run = ng.search("142/063/785", "local")
    assert get_closed_nodes(run)[15:17] == [29, 30]
    assert all(child.node is None for child in run.timeline.iter_children(16))
    assert run.timeline.parent[29] == run.timeline.parent[30]


def test_2_depth_first_search_generates_the_goal_first_and_selects_it_last():
    run = ng.search("123/456/708", "dfs")
    assert run.open_table(1)["board"].tolist().index(str(GOAL)) == 2
    assert run.steps == len(all_boards())


def test_4_the_tie_three_moves_from_the_goal():
    run = ng.search("123/460/758", "lab-local")
    assert ng.check_moves(run.start, "LDR").shortest
    assert get_frontier(run, 1, "move", "f")[:2] == [(3, "D", 8), (2, "L", 8)]
    assert 2 in run.open_table().index
    textbook = ng.search(run.start, "local")
    assert (textbook.length, get_frontier(textbook, 1, "move", "f")[:2]) == (3, [(2, "L", 3), (1, "U", 5)])


@pytest.mark.parametrize("f", ["g+h", "cumulative"])
def test_4_exit_the_choice_of_f_changes_no_local_search(f):
    for board in sample_boards(10):
        assert get_closed_nodes(ng.search(board, "local", f=f)) == get_closed_nodes(
            ng.search(board, "local", f="h")
        )


def test_5_the_trace_by_hand_begins_as_local_search_did():
    local, run = (ng.search(strategy=strategy, **TEXTBOOK) for strategy in ["local", "global"])
    assert sorted(get_frontier(local, 3, "board", "f")) == sorted(get_frontier(run, 3, "board", "f"))
    assert (get_closed_nodes(local)[3], get_closed_nodes(run)[3]) == (7, 5)
    assert run.closed_table()["f"].tolist() == [4, 4, 5, 5, 5, 5, 5]
    assert (find_off_path_nodes(run), run.length) == ([4], 5)


def test_5_race_one_wrong_tie_costs_a_step_or_hundreds_of_moves():
    local, run = (ng.search("123/746/580", strategy) for strategy in ["local", "global"])
    assert get_frontier(local, 1, "f") == [(1, 6), (2, 6)]
    assert get_frontier(local, 2, "f") == [(3, 8), (4, 8), (2, 6)]
    assert (get_closed_nodes(local)[:3], get_closed_nodes(run)[:3]) == ([0, 1, 3], [0, 1, 2])
    assert (ng.depth(run.start), run.length, find_off_path_nodes(run)) == (6, 6, [1])
    assert local.length == 466 and 2 not in get_closed_nodes(local)


def test_5_global_search_seldom_misses_the_shortest_and_keeps_hundreds_in_open():
    runs = [ng.search(ng.scramble(22, seed), "global") for seed in range(40)]
    assert mean(run.length > 22 for run in runs) < 0.1
    assert 200 < median(run.peak_open for run in runs) < 1000


def test_5_the_labs_example_and_its_unstable_ties():
    run = ng.search(EXAMPLE, "lab-global")
    assert (get_closed_nodes(run)[2], get_closed_nodes(run)[4], run.steps) == (1, 4, 7)
    assert ng.search(EXAMPLE, "lab-local").steps == 5
    pairs = [[entry for entry in get_frontier(run, step, "f") if entry[0] in (5, 6)] for step in (4, 5)]
    assert pairs == [[(6, 24), (5, 24)], [(5, 24), (6, 24)]]


def test_5_the_lab_solves_nine_in_ten_of_its_own_scrambles():
    scrambles = [ng.random_walk(seed=seed) for seed in range(300)]
    assert compute_solved_fraction(scrambles, "lab-global") == approx(0.88, abs=0.04)


def test_5_the_labs_global_search_fails_when_open_is_full():
    """benchmarks/all_boards.py counts them all."""
    assert compute_solved_fraction(all_boards().query("depth <= 10")["board"], "lab-global") == 1
    results = ng.compare(["lab-global"], [11, 12, 13, 14, 15, 22], 40)
    solved = (results["outcome"] == "solved").groupby(results["depth"]).mean()
    assert 0.2 < solved[12] < 0.8 and solved.loc[13:].max() < 0.15
    assert results.query("outcome != 'solved'")["peak_open"].min() >= 100
    boards = all_boards()["depth"].value_counts().sort_index()
    assert (boards.loc[:10].sum() + (solved * boards).sum()) / boards.sum() < 0.01


def test_5_exit_without_h_global_is_breadth_first_and_local_depth_first():
    for strategy, name in [("global", "bfs"), ("local", "dfs")]:
        runs = [ng.search("102/754/863", s, h="zero", max_closed=300) for s in (strategy, name)]
        assert get_closed_nodes(runs[0]) == get_closed_nodes(runs[1])


def test_4_explorer_local_search_is_optimal_only_on_shallow_boards():
    shallow, deep = ([ng.search(ng.scramble(d, seed), "local").length for seed in range(20)] for d in (4, 20))
    assert mean(length == 4 for length in shallow) > 0.8
    assert mean(length > 100 for length in deep) > 1 / 3
