import pandas as pd
import pytest
from classroom import LARGE_CLASS_NAMES

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def test_60_students_get_distinct_boards_of_equal_difficulty(large_class):
    key, _ = large_class
    assert list(key["name"]) == LARGE_CLASS_NAMES and list(key["sheet"]) == list(range(1, 61))
    assert key["board"].is_unique
    assert set(key["depth"]) == {8} and set(key["steps"]) == {14}
    assert key["goal"].is_unique
    assert all(key["moves"][i : i + 16].is_unique for i in range(60))
    for row in key.itertuples():
        run = ng.search(row.board, "global", row.goal)
        assert (run.steps, run.moves, ng.depth(row.board, row.goal)) == (row.steps, row.moves, row.depth)


def test_astar_sheets_require_reopening_when_steps_allow(tmp_path):
    key = ng.worksheets(range(12), tmp_path, strategy="astar", steps=(6, 20))
    runs = [ng.search(row.board, goal=row.goal, reopen=False) for row in key.itertuples()]
    answers = key[["sheet"]].assign(trace=[", ".join(run.closed_table()["board"]) for run in runs])
    assert not ng.mark(key, answers)["ok"].any() and key["moves"].nunique() == 6


@pytest.mark.parametrize("seed", range(3))
def test_difficulty_is_independent_of_seed(tmp_path, seed):
    assert ng.worksheets(["A"], tmp_path, seed)[["depth", "steps"]].to_numpy().tolist() == [[8, 14]]


def test_appending_names_preserves_earlier_sheets(large_class, tmp_path):
    key = ng.worksheets(pd.Series(LARGE_CLASS_NAMES[:12]), tmp_path, seed=0)
    assert key.drop(columns="set_id").equals(large_class[0][:12].drop(columns="set_id"))
