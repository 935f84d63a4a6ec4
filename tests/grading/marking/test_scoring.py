from itertools import cycle, permutations, product
from random import Random

import pandas as pd
import pytest
from classroom import RING_GOAL, get_verdicts

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def compute_trace(row, strategy=None, **options):
    run = ng.search(row.board, strategy or row.strategy, row.goal, **options)
    return list(run.closed_table()["board"])


def mark_trace(key, trace, **options):
    return ng.mark(key[:1], pd.DataFrame({"sheet": [1], "trace": [", ".join(trace)]}), **options).iloc[0]


def test_simpler_methods_score_low_under_every_tie_rule(tmp_path):
    """Each of the default sheets, under each move order with one of the tie rules, even if any_ties."""
    key = ng.worksheets(range(16), tmp_path, seed=0)
    assert key["moves"].is_unique and set(ng.worksheets(range(17), tmp_path / "more")["moves"]) == set(
        key["moves"]
    )
    orders = Random(0).sample(list(map("".join, permutations("ULRD"))), 24)
    rules = zip(cycle(["oldest", "newest", "deepest", "lab"]), orders)
    shortcuts = set()
    for (ties, order), row in product(rules, key.itertuples()):
        options = {"ties": ties, "order": order, "max_closed": 16}
        for strategy in ("greedy", "local", "global"):
            run = ng.search(row.board, strategy, row.goal, **options)
            boards = run.result.path if strategy == "global" else [node.state for node in run.trace.closed]
            shortcuts.add((row.Index, strategy == "global", ", ".join(map(run.problem.format_state, boards))))
    shortcuts = sorted(answer for answer in shortcuts if answer[2])
    sheets, is_path, traces = map(list, zip(*shortcuts))
    expanded_key = key.loc[sheets].assign(sheet=range(len(shortcuts)))
    answers = pd.DataFrame({"sheet": range(len(shortcuts)), "trace": traces})
    for any_ties in (False, True):
        marks = ng.mark(expanded_key, answers, any_ties=any_ties)
        assert set(marks["verdict"]) == {"wrong"} and marks["score"].max() < 0.2
        assert sum(is_path) >= 16 and not marks["score"][is_path].any()


def test_trivial_and_copied_answers_score_low(key):
    traces = [key["board"][0], f"{key['board'][1]}, {key['goal'][1]}", "", key["trace"][4], key["trace"][4]]
    moves = ["", "", key["moves"][2], key["moves"][4], key["moves"][4]]
    marks = ng.mark(key, key[["sheet", "name"]][:5].assign(trace=traces, moves=moves))
    assert list(marks["score"][:5]) == [0, 0, 0.2, 0, 1]
    assert "begins with the start state of sheet 5" in marks["comment"][3]


def test_other_tie_rule_gets_own_verdict_and_partial_credit(key):
    row = next(key.itertuples())
    other_trace, key_trace = compute_trace(row, ties="newest"), compute_trace(row)
    step = next(n for n, (a, b) in enumerate(zip(other_trace, key_trace), 1) if a != b)
    strict = mark_trace(key, other_trace)
    assert (strict.ok, strict.verdict, strict.trace_step) == (False, "other_ties", step)
    assert 0.5 <= strict.score < 1 and f"step {step} closes {key_trace[step - 1]}" in strict.comment
    assert mark_trace(key, other_trace, any_ties=True)[["ok", "score"]].tolist() == [True, 1]
    assert ng.check_trace(row.board, other_trace, "global", row.goal).ok
    assert f"step {step} closes {key_trace[step - 1]}" in mark_trace(key, key_trace[: step - 1]).comment


def test_score_grows_with_each_correct_step(key):
    trace = key["trace"][0].split(", ")
    scores = [mark_trace(key, trace[:n]).score for n in range(1, 15)]
    assert scores == [*(round(n / 26, 2) for n in range(10)), 0.4, 0.6, 0.8, 1]
    assert mark_trace(key, [*trace, trace[3]]).score == 0.8


def test_f_values_are_checked_when_given(key):
    table = ng.search(key["board"][0], "global", key["goal"][0]).closed_table()
    labelled = [f"{row.board} f={row.f}" for row in table.itertuples()]
    assert mark_trace(key, labelled).ok
    assert mark_trace(key, [f"{row.board} ({row.Index}, {row.f})" for row in table.itertuples()]).ok
    all_wrong = mark_trace(key, [f"{board} f=99" for board in table["board"]])
    assert (all_wrong.verdict, all_wrong.trace_step, all_wrong.score) == ("wrong", 1, 0.5)
    labelled[5] += "0"
    assert mark_trace(key, labelled)[["trace_step", "score"]].tolist() == [6, 0.8]


def test_lab_sheets_accept_any_tie_break(tmp_path):
    key = ng.worksheets(["A"], tmp_path, strategy="lab-global", boards="123/506/478")
    row = next(key.itertuples())
    traces = {tuple(compute_trace(row, ties=ties)) for ties in ("lab", "oldest", "newest")}
    assert len(traces) > 1 and all(mark_trace(key, trace).ok for trace in traces)
    assert "break ties in any order" in (tmp_path / "worksheets.html").read_text(encoding="utf-8")


def test_no_path_is_right_answer_when_search_fails(tmp_path):
    key = ng.worksheets(
        "A\nB\nC\nD", tmp_path, boards="283/164/705", goal=RING_GOAL, strategy="dfs", max_depth=2
    )
    marks = ng.mark(tmp_path / "key.xlsx", key.assign(moves=["none", "无", "UULDR", ""]))
    assert list(marks["moves"]) == ["right", "right", "wrong", "missing"] and set(marks["trace"]) == {"right"}
    sentences = ["No solution found.", "there is no path within depth 2", "The search fails", "找不到路径"]
    assert ng.mark(key, key.assign(moves=sentences))["ok"].all()


def test_dash_is_missing_and_repeated_answer_is_right(key):
    moves = ["-", "/", key["moves"][2], key["moves"][2].lower()]
    assert get_verdicts(key, sheet=[1, 2, 3, 3], moves=moves)[:3] == ["missing", "missing", "right"]
