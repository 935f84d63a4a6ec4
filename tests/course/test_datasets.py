import pandas as pd
import pytest
import regenerate

import ninegrid as ng


def test_classroom_boards_list_their_optimal_solution_lengths():
    boards = ng.classroom_boards()
    assert list(boards) == ["name", "start", "goal", "depth", "shows"]
    assert boards["name"].is_unique
    assert boards["shows"].notna().all()
    actual = ng.compare("astar", boards=boards)
    assert actual["board"].tolist() == boards["start"].tolist()
    assert actual["length"].tolist() == actual["depth"].tolist() == boards["depth"].tolist()


def test_stored_comparison_has_every_strategy_and_depth():
    sizes = ng.stored_comparison().groupby(["strategy", "depth"]).size().to_dict()
    assert sizes == {
        (s, depth): regenerate.BOARD_COUNT for s in regenerate.STRATEGIES for depth in range(1, 32)
    }


def test_stored_comparison_matches_recomputed_runs():
    stored = ng.stored_comparison()
    for depths, count in [(range(1, 13), regenerate.BOARD_COUNT), (range(13, 32, 3), 1)]:
        actual = ng.compare(regenerate.STRATEGIES, depths, count, regenerate.SEED).drop(columns="seconds")
        expected = stored[stored["depth"].isin(depths)].groupby(["strategy", "depth"]).head(count)
        pd.testing.assert_frame_equal(actual, expected[actual.columns].reset_index(drop=True))


def test_romania_has_textbook_routes_and_consistent_h():
    graph = ng.load_romania()
    assert (len(graph.vertices), len(list(graph.iter_edges()))) == (20, 23) and ng.audit(graph).consistent
    costs = {
        name: ng.search(graph, name).cost
        for name in ["astar", "ucs", "bidirectional", "bfs", "greedy", "ids"]
    }
    assert list(costs.values()) == [418, 418, 418, 450, 450, 450]
    assert ng.search(ng.load_romania("lugoj")).cost == 504


def test_romania_suggests_misspelled_start():
    with pytest.raises(ValueError, match=r"Invalid start: 'Sibu'\. Did you mean 'Sibiu'"):
        ng.load_romania("Sibu")
