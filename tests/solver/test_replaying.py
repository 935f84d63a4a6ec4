import pytest

import ninegrid as ng

RING, REOPENING_BOARD = "123/804/765", "418/203/765"
BOARD = ng.scramble(9, seed=1)


@pytest.mark.parametrize(("strategy", "options"), [("astar", {}), ("global", {"reopen": False})])
def test_replay_reproduces_the_printed_run(strategy, options):
    expected = ng.search(REOPENING_BOARD, strategy, RING)
    boards = expected.closed_table()["board"].tolist()
    text = "\n".join(f"Step {n}: {board}" for n, board in enumerate(boards, 1))
    run = ng.replay(REOPENING_BOARD, text, RING, **options)
    assert (run.closed_table()["board"].tolist(), run.path) == (boards, expected.path)


def test_replay_handles_truncated_and_illegal_printouts():
    boards = ng.search(BOARD).closed_table()["board"].tolist()
    truncated = ng.replay(BOARD, boards[:-1])
    assert (truncated.steps, truncated.length) == (len(boards) - 1, None)
    assert "ends before the goal" in repr(truncated)
    assert ng.replay(BOARD, boards[:-1], goal_test="generated").length == 9
    illegal = ng.replay(BOARD, [*boards[:3], "876/543/210", *boards[3:]])
    assert (illegal.outcome, illegal.closed_table()["board"].tolist()) == ("invalid", boards[:3])
    assert "Step 4 expands 876/543/210" in repr(illegal)
