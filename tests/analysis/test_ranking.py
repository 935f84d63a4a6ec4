import pytest

import ninegrid as ng


def test_failure_during_astar_is_reported_once_and_output_is_captured(capsys):
    def fail_far_from_goal(board):
        print("evaluating")
        return 2 * ng.score(board) if ng.score(board) < 9 else {}[0]

    fault = ng.leaderboard({"mine": fail_far_from_goal})["fault"]["mine"]
    assert fault.count("h failed on") == 1 and "KeyError" in fault
    assert "evaluating" not in capsys.readouterr().out


@pytest.mark.parametrize("entries", [{}, ["manhattan"]])
def test_leaderboard_rejects_anything_but_a_non_empty_dict(entries):
    with pytest.raises(ValueError, match="entries must be a non-empty dict"):
        ng.leaderboard(entries)


def test_entries_are_ranked_and_failing_entries_come_last():
    entries = {
        "raises": lambda board: board[9],
        "raises later": lambda board: 2 * ng.score(board) if ng.score(board) < 9 else {}[0],
        "doubled": lambda board: 2 * ng.score(board),
        "blank": lambda board, goal: None,
        "manhattan": "manhattan",
        "perfect": "perfect",
    }
    table = ng.leaderboard(entries)
    assert list(table.index) == ["perfect", "manhattan", "doubled", "raises", "raises later", "blank"]
    assert list(table.admissible) == [True, True, False, False, False, False]
    assert "IndexError" in table.fault["raises"] and "KeyError" in table.fault["raises later"]
    runs = ng.compare({"doubled": entries["doubled"]}, depths=[16, 20, 24], boards=8)
    assert table.expanded["doubled"] == round(runs.expanded.mean(), 1)
    assert table.extra_moves["doubled"] == round((runs.length - runs.depth).mean(), 1)
    assert "fault" not in ng.leaderboard({"perfect": "perfect"})
