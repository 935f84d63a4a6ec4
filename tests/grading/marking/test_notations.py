"""Grading the answers to graph worksheets."""

import pandas as pd
import pytest

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")

TIED_GRAPH = ng.Graph("S B 1, S C 3, B A 2, A G 5, C G 5, S G 9", "S", "G")


@pytest.fixture(scope="module")
def graph_key(tmp_path_factory):
    return ng.worksheets(["Ann", "Ben", "Sam", "Sade"], tmp_path_factory.mktemp("graphs"), 1, problem="graph")


@pytest.mark.parametrize("separator", [" ", ", ", "-", "→", " -> ", "", "\n"])
def test_each_notation_is_graded(graph_key, separator):
    answers = {
        "Name": graph_key["name"],
        "Email": "sam@example.edu",
        "Group": "A",
        "Expansion order": graph_key["trace"].str.replace(", ", separator),
        "Path": graph_key["moves"].str.replace(" ", separator).str.lower(),
    }
    marks = ng.mark(graph_key, pd.DataFrame(answers))
    assert marks["ok"].all() and not marks["review"].any()


def test_unknown_letter_in_unseparated_trace_is_one_error(graph_key):
    traces = [f"SZ{text[2:]}" for text in graph_key["trace"].str.replace(", ", "")]
    marks = ng.mark(graph_key, graph_key[["name"]].assign(trace=traces))
    assert set(marks["score"]) == {0.8} and marks["review"].all()


@pytest.mark.parametrize(("heading", "role"), [("Question 2", "trace"), ("Answer", "trace"), ("Q3", "moves")])
def test_unrecognized_answer_column_raises(graph_key, heading, role):
    with pytest.raises(ValueError, match=f"'{heading}': '{role}'"):
        ng.mark(graph_key, graph_key[["name", role]].rename(columns={role: heading}))


def test_only_the_path_that_the_search_returns_is_right(tmp_path):
    key = ng.worksheets(list("abc"), tmp_path, problem=TIED_GRAPH, strategy="ucs", ties="alphabetical")
    answers = key[["name"]].assign(moves=["S B A G", "S C G", "S G"], trace=["SBACG", "SBCAG", "SBCAG"])
    marks = ng.mark(tmp_path / "key.xlsx", answers)
    assert list(marks["moves"]) == ["right", "wrong", "wrong"]
    assert list(marks["trace"]) == ["right", "other_ties", "other_ties"]
    assert list(ng.mark(key, answers, any_ties=True)["ok"]) == [True, True, False]


def test_different_answers_under_one_sheet_number_need_review(graph_key):
    answers = graph_key[["trace"]][:2].assign(sheet=1, Timestamp=["2026/3/8", "2026/3/9"])
    assert list(ng.mark(graph_key, answers)["review"]) == [True, False, False, False]


def test_keys_of_graphs_and_boards_can_be_concatenated(graph_key, key):
    both = pd.concat([key[:2], graph_key]).assign(sheet=range(6))
    assert ng.mark(both, both[["name", "trace", "moves"]])["ok"].all()
