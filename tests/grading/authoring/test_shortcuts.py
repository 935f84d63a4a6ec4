from itertools import product

import pytest

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


@pytest.mark.parametrize(
    ("strategy", "other_strategies"), [("astar", "greedy local"), ("local", "global greedy")]
)
def test_simpler_strategies_give_illegal_traces(tmp_path, strategy, other_strategies):
    for row in ng.worksheets(range(10), tmp_path, strategy=strategy).itertuples():
        for ties, order in product(["oldest", "newest"], ["ULRD", "DRLU"]):
            options = {"goal": row.goal, "ties": ties, "order": order}
            runs = [
                ng.search(row.board, other, max_closed=30, **options) for other in other_strategies.split()
            ]
            traces = [ng.search(row.board, **options).path, *(run.closed_table() for run in runs)]
            assert not any(ng.check_trace(row.board, trace, strategy, row.goal).ok for trace in traces)


@pytest.mark.parametrize("strategy", ["lab-local", "dfs"])
def test_shortest_path_scores_low_on_local_search_sheets(tmp_path, strategy):
    key = ng.worksheets(range(12), tmp_path, strategy=strategy)
    paths = [ng.search(row.board, goal=row.goal).path for row in key.itertuples()]
    marks = ng.mark(key, key[["sheet"]].assign(trace=[", ".join(map(str, path)) for path in paths]))
    assert marks["score"].max() <= 0.25 and key["moves"][:10].is_unique
    for row in key.itertuples():  # the key is what the lessons' own search gives
        assert ", ".join(ng.search(row.board, strategy, row.goal).closed_table()["board"]) == row.trace


def test_every_tie_rule_fits_on_a_sheet_that_allows_any_ties(tmp_path):
    for row in ng.worksheets(range(20), tmp_path, strategy="lab-local", ties="lab").itertuples():
        for ties, order in product(["oldest", "newest"], ["ULRD", "LURD", "UDLR"]):
            assert ng.search(row.board, "lab-local", row.goal, ties=ties, order=order).steps <= 20


@pytest.mark.parametrize(
    "options", [{}, {"h": "manhattan+blank"}, {"h": "manhattan+blank", "ties": "newest"}]
)
def test_greedy_search_scores_low_on_lab_local_sheets(tmp_path, options):
    key = ng.worksheets(range(12), tmp_path, strategy="lab-local")
    runs = [ng.search(row.board, "greedy", row.goal, **options) for row in key.itertuples()]
    answers = key[["sheet", "moves"]].assign(trace=[", ".join(run.closed_table()["board"]) for run in runs])
    assert ng.mark(key, answers)["score"].max() <= 0.3
