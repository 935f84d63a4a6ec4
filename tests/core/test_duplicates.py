"""Each strategy under each duplicate rule and tie rule, against an independent implementation."""

import pytest
from reference_search import generate_edges, search_graph

import ninegrid as ng

MAX_STEPS = 40
DETOUR = "S A 2, S G 9, A B 2, B G 2"
INCONSISTENT = ng.Graph(
    "S A 1, S B 4, A B 1, B G 4", "S", "G", {"S": 0, "A": 5, "B": 0, "G": 0}, directed=True
)


@pytest.mark.parametrize("duplicates", ["all", "closed", "path", "parent", "none"])
@pytest.mark.parametrize("strategy", ["bfs", "dfs", "ucs", "greedy", "astar", "local"])
def test_expansion_order_matches_the_reference(strategy, duplicates):
    for seed in range(60):
        edges, h = generate_edges(seed)
        ties = ["oldest", "deepest", "alphabetical"][seed % 3]
        expected_closed, expected_path = search_graph(edges, h, strategy, duplicates, ties, MAX_STEPS)
        graph = ng.Graph(edges, "S", "G", h, directed=True)
        run = ng.search(graph, strategy, duplicates=duplicates, ties=ties, max_closed=MAX_STEPS)
        assert [node.state for node in run.trace.closed] == expected_closed, seed
        assert (run.path or None) == expected_path, seed
        for step in range(run.steps):
            assert run.timeline.get_open(step)[0] == run.timeline.get_current(step + 1), seed


@pytest.mark.parametrize(
    ("graph", "strategy", "options", "closed", "path"),
    [
        ("S B 1, S C 3, B A 2, A G 5, C G 5", "ucs", {}, "SBCAG", "SCG"),
        ("S B 1, S C 3, B A 2, A G 5, C G 5", "ucs", {"ties": "alphabetical"}, "SBACG", "SBAG"),
        (DETOUR, "dfs", {}, "SABG", "SABG"),
        (DETOUR, "dfs", {"duplicates": "all"}, "SABG", "SG"),
        (INCONSISTENT, "astar", {}, "SBABG", "SABG"),
        (INCONSISTENT, "astar", {"duplicates": "closed"}, "SBAG", "SBG"),
    ],
)
def test_worked_examples(graph, strategy, options, closed, path):
    run = ng.search(ng.Graph(graph, "S", "G") if isinstance(graph, str) else graph, strategy, **options)
    assert ("".join(run.closed_table()["state"]), "".join(run.path)) == (closed, path)


def test_tree_search_on_the_puzzle_generates_the_parent():
    run = ng.search("123/456/078", "bfs", duplicates="none", max_closed=2)
    assert "123/456/078" in run.open_table()["board"].tolist()


def test_depth_limited_dfs_on_a_graph_finds_a_goal_within_the_limit():
    graph = ng.Graph("S A, A B, S B, B C, C G", "S", "G")
    assert ng.search(graph, "dfs", max_depth=3).path == list("SBCG")


def test_path_rule_handles_a_very_deep_path():
    chain = ng.Problem(0, 50_000, lambda n: [n - 1, n + 1] if n else [1])
    assert ng.search(chain, "dfs", duplicates="path").length == 50_000


def test_dropped_children_name_the_node_that_the_rule_examined():
    run = ng.search(ng.Graph(DETOUR, "S", "G"), "dfs")
    records = [(child.state, child.node, child.earlier_node) for child in run.timeline.iter_children(3)]
    assert records == [("A", None, 1), ("G", 4, None)]
