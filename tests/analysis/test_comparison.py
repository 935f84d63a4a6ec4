import numpy as np
import oracle
import pandas as pd
import pytest

import ninegrid as ng
from ninegrid.analysis import comparison
from ninegrid.core.strategies import STRATEGIES
from ninegrid.problems.puzzle.heuristics import HEURISTICS, HeuristicEntry

RUN_COLUMNS = ["outcome", "expanded", "generated", "peak_open"]
RING_GOAL = "123/804/765"


def test_each_row_is_a_run_and_every_strategy_gets_the_same_boards():
    frame = ng.compare(list(STRATEGIES), [3, 8], 2, budget=500)
    columns = "strategy depth board outcome length expanded generated peak_open seconds"
    columns += " cost effective_branching_factor"
    assert list(frame) == columns.split()
    assert len(frame) == len(STRATEGIES) * 4
    assert frame.groupby("strategy")["board"].agg(tuple).nunique() == 1
    for row in frame.itertuples():
        run = ng.search(row.board, row.strategy, budget=500)
        assert [getattr(row, name) for name in RUN_COLUMNS] == [getattr(run, name) for name in RUN_COLUMNS]
        assert pd.isna(row.length) if run.length is None else row.length == run.length
        assert row.depth == oracle.compute_depths()[run.start]


def test_boards_depend_only_on_seed_depth_and_goal():
    small, large = ng.compare("astar", 12, 3), ng.compare("greedy", [5, 12, 12], 9)
    assert large[large["depth"] == 12]["board"].tolist()[:3] == small["board"].tolist()
    assert large["board"].nunique() == len(large) == 18
    assert ng.compare("astar", 12, 3, seed=1)["board"].tolist() != small["board"].tolist()


def test_boards_repeat_when_a_depth_has_too_few():
    assert ng.compare("astar", 1, 6)["board"].value_counts().tolist() == [3, 3]


@pytest.mark.parametrize("goal", [RING_GOAL, "51/03/42"])
def test_compare_accepts_other_goals_and_shapes(goal):
    assert ng.compare("A*", np.array([7]), 3, goal=goal)["length"].tolist() == [7, 7, 7]


def test_variant_options_override_shared_options():
    variants = {
        "a": {},
        "b": {"h": "zero"},
        "c": "greedy",
        "d": oracle.compute_manhattan,
        "e": {"strategy": "local"},
    }
    frame = ng.compare(variants, 10, 1, h="misplaced")
    expected = [("astar", "misplaced"), ("astar", "zero"), ("greedy", "misplaced"), ("astar", "manhattan")]
    expected += [("local", "misplaced")]
    assert frame["strategy"].tolist() == list("abcde")
    assert frame["generated"].tolist() == [
        ng.search(frame["board"][0], s, h=h).generated for s, h in expected
    ]
    assert variants["e"] == {"strategy": "local"}


def test_given_boards_have_a_depth_where_it_is_known():
    boards = ["023145786", ng.Board("123/456/870"), [*range(1, 15), 0, 15], np.array([[1, 2], [0, 3]])]
    frame = ng.compare("astar", boards=boards)
    assert frame["board"][0] == "023/145/786"
    assert frame["depth"].fillna(-1).tolist() == [4, -1, -1, 1]
    assert frame["length"].fillna(-1).tolist() == [4, -1, 1, 1]


@pytest.mark.parametrize("boards", ["023/145/786", ng.Board("023/145/786"), [ng.Board("023/145/786")]])
def test_compare_accepts_a_single_board(boards):
    assert ng.compare("astar", boards=boards)["length"].tolist() == [4]


def test_goal_column_overrides_the_goal_argument():
    table = pd.DataFrame({"start": ["023/145/786", ng.Board("283/164/705")], "goal": ["123/456/780", None]})
    assert ng.compare("astar", boards=table, goal=RING_GOAL)["length"].tolist() == [4, 5]
    assert ng.compare("astar", boards=table[["start"]])["outcome"].tolist() == ["solved", "unsolvable"]


def test_length_column_is_numeric_when_all_runs_fail():
    assert ng.compare("hill", 31, 2)["length"].dtype == float


def test_seconds_exclude_building_tables(monkeypatch):
    build_calls = []
    entry = HeuristicEntry(lambda *goal: build_calls.append(1) or HEURISTICS["zero"].build(*goal))
    monkeypatch.setitem(HEURISTICS, "slow", entry)
    monkeypatch.setattr(comparison, "perf_counter", lambda: len(build_calls))
    assert ng.compare("astar", 2, 1, h="slow")["seconds"].tolist() == [0]
    assert build_calls == [1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"strategies": []}, "nothing to compare"),
        ({"depths": []}, "nothing to compare"),
        ({"boards": 0}, "nothing to compare"),
        ({"boards": []}, "nothing to compare"),
        ({"strategies": ["astar", "globl"]}, "Did you mean 'global'"),
        ({"strategies": {"a": {}, "b": {"h": "misplace"}}}, "Did you mean 'misplaced'"),
        ({"strategies": ["beam", "astar"], "width": 3}, "width=3"),
        ({"depths": [2, 40]}, "from 0 to 31"),
        ({"depths": 31, "goal": RING_GOAL}, "from 0 to 30"),
        ({"boards": 2.5}, "boards must"),
        ({"boards": ["023/145/786", "123"]}, "Board 2"),
        ({"boards": pd.DataFrame({"tiles": ["023/145/786"]})}, "no start column"),
        ({"seed": "x"}, "seed must"),
    ],
)
def test_invalid_arguments_are_rejected_before_any_search(monkeypatch, arguments, message):
    monkeypatch.setattr(comparison, "search", None)
    with pytest.raises(ValueError, match=message):
        ng.compare(**{"strategies": "astar"} | arguments)


@pytest.mark.parametrize(("start", "goal"), [("start", "target"), ("Initial state", "目标状态")])
def test_table_accepts_the_headings_of_read_puzzles(start, goal):
    table = pd.DataFrame({start: ["283/164/705"], goal: ["123/804/765"]})
    assert ng.compare("astar", boards=table)["length"].tolist() == [5]


def test_problems_get_one_row_per_run_with_cost_and_branching_factor():
    problems = [ng.load_romania(), ng.Grid(["S9G", "..."]), ng.Problem(1, 10, lambda n: [n + 1, 2 * n])]
    results = ng.compare(["bfs", "astar"], problems=problems, ties="alphabetical")
    assert list(results["problem"]) == list("112233") and list(results["cost"]) == [450, 418, 10, 4, 4, 4]
    for row in results.itertuples():
        run = ng.search(problems[int(row.problem) - 1], row.strategy, ties="alphabetical")
        assert (row.expanded, row.effective_branching_factor) == (
            run.expanded,
            run.effective_branching_factor,
        )


def test_problems_may_be_named_or_single():
    results = ng.compare("ucs", problems={"blocked": ng.Grid("S#G")})
    assert list(results["problem"]) == ["blocked"] and results["cost"].isna().all()
    assert list(ng.compare("ucs", problems=ng.load_romania())["cost"]) == [418]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"problems": []}, "nothing to compare"),
        ({"problems": [ng.Grid("SG"), 5]}, "Problem 2 of problems is invalid"),
        ({"problems": [ng.Grid("SG")], "boards": ["123/405/786"]}, "cannot be combined"),
        ({"problems": [ng.Grid("SG")], "order": "LURD"}, "only to the puzzle"),
    ],
)
def test_invalid_problems_are_rejected(arguments, message):
    with pytest.raises(ValueError, match=message):
        ng.compare("astar", **arguments)
