import ast

import pytest
from classroom import read_pages

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")

STANDARD_STRATEGIES = {"bfs", "dfs", "ucs", "greedy", "astar"}


def list_graphs(key):
    return [ng.Graph(**ast.literal_eval(text), directed=True) for text in key["graph"]]


def compute_trace(graph, strategy, **options):
    return ", ".join(ng.search(graph, strategy, **options).closed_table()["state"])


@pytest.mark.parametrize("strategy", sorted(STANDARD_STRATEGIES))
def test_graphs_have_equal_difficulty_and_distinct_answers(tmp_path, strategy):
    key = ng.worksheets(range(14), tmp_path, 3, problem="graph", strategy=strategy, ties="alphabetical")
    assert key["graph"].is_unique and key["moves"].is_unique and key["trace"].is_unique
    assert key["steps"].nunique() == key["moves"].str.len().nunique() == 1
    for graph, row in zip(list_graphs(key), key.itertuples()):
        assert row.trace == compute_trace(graph, strategy, ties="alphabetical")
        assert row.moves == " ".join(ng.search(graph, strategy, ties="alphabetical").path)
        for other in STANDARD_STRATEGIES - {strategy}:
            assert row.trace not in (
                compute_trace(graph, other),
                compute_trace(graph, other, ties="alphabetical"),
            )
    assert ng.mark(tmp_path / "key.xlsx", key)["ok"].all()


def test_default_sheets_are_astar_and_need_the_shorter_path_rule(tmp_path):
    key = ng.worksheets(range(5), tmp_path, problem="graph")
    assert set(key["strategy"]) == {"astar"}
    for graph, trace, page in zip(list_graphs(key), key["trace"], read_pages(tmp_path / "worksheets.html")):
        assert trace != compute_trace(graph, "astar", reopen=False)
        labels = {text.text for text in page.select(".picture text")}
        assert labels >= {*graph.vertices, *(f"h={h}" for h in graph.h_values.values())}
        assert labels >= {str(cost) for _source, _target, cost in graph.iter_edges()}


def test_impossible_step_count_is_rejected(tmp_path):
    with pytest.raises(ValueError, match=r"Too few generated graphs.*steps=\(15, 15\)"):
        ng.worksheets(["A"], tmp_path, problem="graph", steps=15)
