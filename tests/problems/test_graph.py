import pickle

import pytest

import ninegrid as ng

EDGES = "S A 1, S B 4, A B 1, B G 4"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"start": "X"}, "start='X'"),
        ({"goal": ["G", "Y"]}, "goal='Y'"),
        ({"goal": []}, "at least one"),
        ({"h": {"S": 1, "A": 1, "G": 0}}, "'B'"),
        ({"h": {"S": 1, "A": -2, "B": 1, "G": 0}}, "-2"),
        ({"h": 3}, "int"),
        ({"positions": {"S": (0, 0)}}, "'A'"),
        ({"positions": dict.fromkeys("SABG", "left")}, "left"),
    ],
)
def test_graph_rejects_invalid_arguments(arguments, expected):
    with pytest.raises(ValueError, match=expected):
        ng.Graph(**{"edges": EDGES, "start": "S", "goal": "G"} | arguments)


def test_search_stops_at_any_of_several_goals():
    assert ng.search(ng.Graph(EDGES, "S", {"G", "B"}), "ucs").path == list("SAB")


def test_children_are_sorted_unless_edge_order_is_requested():
    edges = [("S", "B"), ("S", "A"), ("S", 3)]
    assert ng.Graph(edges, "S", "A").children("S") == [3, "A", "B"]
    assert ng.Graph(edges, "S", "A", sort_children=False).children("S") == ["B", "A", 3]


def test_numbers_select_the_vertices_that_text_names():
    run = ng.search(ng.Graph("1 2 5, 2 3 5", 1, 3, h={1: 9, 2: 5, 3: 0}))
    assert (run.cost, run.closed_table()["h"].tolist()) == (10, [9, 5, 0])


def test_options_do_not_change_the_graph():
    graph = ng.Graph(EDGES, "S", "G", h={"S": 5, "A": 4, "B": 3, "G": 0})
    bfs = ng.search(graph, "bfs")
    assert (bfs.path, bfs.cost, bfs.closed_table()["g"].tolist()[-1]) == (list("SBG"), 8, 2)
    assert ng.search(graph, h=dict.fromkeys("SABG", 1)).closed_table()["h"].tolist() == [1] * 4
    assert ng.search(bfs.problem).step_table()["OPEN"][1] == "A(5) B(7)"


def test_run_survives_pickling():
    run = ng.search(ng.Graph(EDGES, "S", "G", h={"S": 5, "A": 4, "B": 3, "G": 0}), "ucs")
    assert pickle.loads(pickle.dumps(run)).closed_table().equals(run.closed_table())


def test_plain_problem_with_a_set_of_goals_is_told_to_use_a_function():
    for goal in ({"G"}, frozenset("G"), ["G"]):
        with pytest.raises(ValueError, match="use a function"):
            ng.search(ng.Problem("S", goal, lambda state: "G"))


def test_step_table_escapes_latex():
    latex = ng.search(ng.Graph([("a_1", "R&D")], "a_1", "R&D")).step_table().to_latex()
    assert r"R\&D(1)" in latex and r"a\_1" in latex
    assert r"\#0(1)" in ng.search("123/456/708").step_table().to_latex()


@pytest.mark.parametrize(
    ("name", "expected"), [("dijkstra", "ucs"), ("iterative deepening", "ids"), ("depth first", "dfs")]
)
def test_unknown_strategy_suggests_by_meaning(name, expected):
    with pytest.raises(ValueError, match=f"Did you mean '{expected}'"):
        ng.search(ng.Graph(EDGES, "S", "G"), name)


def test_effective_branching_factor_solves_its_equation():
    run = ng.search(ng.scramble(12, seed=1))
    assert sum(run.effective_branching_factor**i for i in range(1, 13)) == pytest.approx(run.generated)
    assert ng.search(ng.Graph("S A, A G", "S", "G")).effective_branching_factor == 1
    assert ng.search("123/456/780").effective_branching_factor is None


def test_set_and_none_states_are_readable_in_the_step_table():
    problem = ng.Problem(None, frozenset("ab"), lambda state: [frozenset("ba")])
    assert ng.search(problem).step_table()["state"].tolist() == ["", "None", "{a, b}"]


def test_replay_does_not_ask_for_the_children_of_the_goal():
    assert ng.replay(ng.Problem("S", "G", {"S": ["G"]}.get), ["S", "G"]).path == ["S", "G"]
