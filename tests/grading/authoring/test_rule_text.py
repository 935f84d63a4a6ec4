import pytest
from classroom import RING_GOAL, START, read_pages

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES, Strategy
from ninegrid.problems.puzzle.heuristics import HEURISTICS, HeuristicEntry, from_distance

pytestmark = pytest.mark.xdist_group("grading")


@pytest.mark.parametrize(
    ("options", "expected_text"),
    [
        ({"strategy": "dfs", "max_depth": 5, "order": "URDL", "max_closed": 12}, "g = 5 moves to CLOSED"),
        ({"strategy": "dfs", "max_depth": 2, "reopen": False}, "state is in OPEN or CLOSED."),
        ({"weight": 1.5, "h": "misplaced"}, "f = g + 1.5 × h"),
        ({"reopen": True, "h": "linear_conflict"}, "unless its new path is cheaper"),
        ({"goal_test": "generated"}, "as soon as the goal is generated"),
        (
            {"duplicates": "parent", "ties": "deepest-newest"},
            "Discard only the child that reverses the last move",
        ),
        ({"strategy": "bfs", "max_open": 8}, "OPEN holds 8 nodes"),
        ({"strategy": "bfs", "budget": 9}, "9 children or more"),
        ({"strategy": "lab-local", "max_closed": None}, "the parent's f is 0"),
    ],
    ids=str,
)
def test_each_option_is_printed_and_stored_in_key(tmp_path, options, expected_text):
    key = ng.worksheets(["A"], tmp_path, boards=[START], goal=RING_GOAL, **options)
    run = ng.search(START, goal=RING_GOAL, **{"strategy": "global"} | options)
    assert key["trace"][0] == ", ".join(run.closed_table()["board"]) and set(options) <= set(key)
    assert expected_text in read_pages(tmp_path / "worksheets.html")[0].text
    trace_text = ", ".join(f"{row.board} f={row.f}" for row in run.closed_table().itertuples())
    assert ng.mark(tmp_path / "key.xlsx", key.assign(trace=trace_text))["ok"].all()


def test_strategy_needs_only_a_registry_entry(tmp_path, monkeypatch):
    monkeypatch.setitem(STRATEGIES, "weighted", Strategy("global", weight=2, ties="deepest", reopen=True))
    key = ng.worksheets(["A", "B"], tmp_path, strategy="weighted", steps=(6, 8))
    page = read_pages(tmp_path / "worksheets.html")[0]
    assert "weighted" in page.h1.text and "f = g + 2 × h" in page.text
    assert list(ng.mark(tmp_path / "key.xlsx", key)["ok"]) == [True, True]


@pytest.mark.parametrize(
    ("definition", "expected_text"),
    [("", "h(n) is the heuristic capped."), ("Each tile counts at most 2.", "Each tile counts at most 2.")],
)
def test_heuristic_needs_only_a_registry_entry(tmp_path, monkeypatch, definition, expected_text):
    def build_capped(goal, shape):
        return from_distance(goal, shape, lambda distance: min(distance, 2))

    monkeypatch.setitem(HEURISTICS, "capped", HeuristicEntry(build_capped, definition=definition))
    key = ng.worksheets(["A", "B"], tmp_path, h="capped", steps=(6, 8))
    assert expected_text in read_pages(tmp_path / "worksheets.html")[0].text
    assert list(ng.mark(tmp_path / "key.xlsx", key)["ok"]) == [True, True]


@pytest.mark.parametrize(
    ("options", "expected_text"),
    [
        ({"strategy": "ucs", "ties": "alphabetical"}, "first in alphabetical order"),
        ({"duplicates": "all"}, "unless its new path is cheaper"),
        ({"duplicates": "closed"}, "skip a node whose state is already in CLOSED"),
        ({"strategy": "dfs"}, "skip a node whose state is already in CLOSED"),
        ({"duplicates": "path"}, "on its own path"),
        ({"duplicates": "parent"}, "reverses the last move"),
        ({"duplicates": "none"}, "Tree search"),
        ({"h": "zero"}, "Generate the children in alphabetical order"),
    ],
    ids=str,
)
def test_graph_sheet_prints_its_conventions_and_key_shows_each_step(tmp_path, options, expected_text):
    graph = ng.Graph("S A 1, S B 4, A B 1, B G 4", "S", "G", {"S": 0, "A": 5, "B": 0, "G": 0}, directed=True)
    key = ng.worksheets(["A"], tmp_path, problem=graph, **options)
    run = ng.search(graph, **options)
    (page,), (answer,) = read_pages(tmp_path / "worksheets.html"), read_pages(tmp_path / "answer_key.html")
    assert expected_text in page.text and "blank" not in page.text + answer.text
    assert key["moves"][0] == " ".join(run.path) and len(answer.select("tr")) == run.steps + 1
    assert ng.mark(tmp_path / "key.xlsx", key.assign(trace=" ".join(run.closed_table()["state"])))["ok"].all()


def test_children_in_edge_order_are_printed_and_stored(tmp_path):
    graph = ng.Graph([(1, 10), (1, 2), (2, 3), (10, 3), (3, 4)], 1, [3, 4], sort_children=False)
    key = ng.worksheets(["A"], tmp_path, problem=graph, strategy="bfs")
    text = read_pages(tmp_path / "worksheets.html")[0].text
    assert "1: 10, 2;" in text and "from 1 to 3 or 4" in text and key["trace"][0] == "1, 10, 2, 3"
    assert ng.mark(tmp_path / "key.xlsx", key)["ok"].all()
