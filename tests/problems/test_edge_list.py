"""Tests of the forms in which the edges of a graph are given."""

from itertools import repeat

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import ninegrid as ng
from ninegrid.problems.edge_list import parse_edges

EDGES = [("S", "A", 3), ("A", "G", 2.5)]
UNDIRECTED = {"S": {"A": 3}, "A": {"S": 3, "G": 2.5}, "G": {"A": 2.5}}
DIRECTED = {"S": {"A": 3}, "A": {"G": 2.5}, "G": {}}


def create_networkx(graph_type, edges=EDGES, weight="weight"):
    graph = graph_type()
    graph.add_weighted_edges_from(edges, weight)
    return graph


@pytest.mark.parametrize("separator", ["\n", "\r\n\r\n", ", ", "; ", "；", "  # a comment\n"])
@pytest.mark.parametrize(
    "template",
    [
        "{} {} {}",
        "{}-{}: {}",
        "{}-{} {}",
        "{} - {} = {}",
        "{}—{}：{}",
        "{}-{}({})",
        "{} <-> {} {}",
        "{}-{}-{}",
        "({!r}, {!r}, {})",
    ],
)
def test_text_gives_undirected_edges(template, separator):
    assert parse_edges(separator.join(template.format(*edge) for edge in EDGES), False) == (UNDIRECTED, False)


@pytest.mark.parametrize(
    "template", ["{} -> {} {}", "{}->{}:{}", "{}→{} ({})", "{1} <- {0} {2}", "{} => {}, {}", "{}\t->\t{}\t{}"]
)
def test_arrows_make_the_graph_directed(template):
    assert parse_edges("\n".join(template.format(*edge) for edge in EDGES), False) == (DIRECTED, True)


@pytest.mark.parametrize(
    "edges",
    [
        *("S,A,3\nA,G,2.5", "S, A, 3; A, G, 2.5", "S;A;3\nA;G;2,5", "S\tA\t3\nA\tG\t2.5", "S A 3\nA G 2,5"),
        *(
            "Ｓ　Ａ　３，Ａ　Ｇ　２．５",
            "from to cost\nS A 3\nA G 2.5",
            "u v w\nS A 3\nA G 2.5",
            "3 2\nS A 3\nA G 2.5",
        ),
        *("| from | to | cost |\n|---|---|---|\n| S | A | 3 |\n| A | G | 2.5 |", "S A 3, A S 3.0, A G 25e-1"),
        *(
            str(EDGES),
            EDGES,
            ["S A 3", "A G 2.5"],
            np.array(EDGES),
            [("S", "A", {"weight": 3}), ("A", "G", "2.5")],
        ),
        *(UNDIRECTED, DIRECTED, {"S": [("A", 3)], "A": [["G", 2.5]]}, {("S", "A"): 3, ("A", "G"): 2.5}),
        pd.DataFrame(EDGES),
        pd.DataFrame(EDGES, columns=["From", "To", "minutes"]).assign(note="x").iloc[:, ::-1],
        create_networkx(nx.Graph),
        create_networkx(nx.Graph, weight="cost"),
        create_networkx(nx.MultiGraph, [("S", "A", 7), *EDGES, ("G", "A", 9)]),
    ],
)
def test_each_form_gives_the_same_graph(edges):
    assert parse_edges(edges, False) == (UNDIRECTED, False)


@pytest.mark.parametrize("graph_type", [nx.DiGraph, nx.MultiDiGraph])
def test_networkx_digraph_is_directed(graph_type):
    assert parse_edges(create_networkx(graph_type), False) == (DIRECTED, True)


@pytest.mark.parametrize("edges", ["S A", "S-A", [("S", "A")], {"S": ["A"]}, nx.Graph([("S", "A")])])
def test_missing_cost_is_one(edges):
    assert parse_edges(edges, False)[0] == {"S": {"A": 1}, "A": {"S": 1}}


def test_dash_leads_both_ways_among_arrows_unless_directed_is_set():
    assert parse_edges("S -> A, A - G", False)[0]["G"] == {"A": 1}
    assert parse_edges("S-A: 3, A-G: 2.5", True) == (DIRECTED, True)


@pytest.mark.parametrize(
    "template", ["{}, {}, {}", "{}\t{}\t{}", "{} - {}: {}", "{} -> {} {}", '"{}" "{}" {}']
)
def test_names_may_contain_spaces_and_hyphens(template):
    adjacency, _directed = parse_edges(template.format("Cluj-Napoca", "Rimnicu Vilcea", "1e-10"), False)
    assert adjacency["Cluj-Napoca"] == {"Rimnicu Vilcea": 1e-10}


def test_names_become_integers_only_if_all_are_integers():
    assert ng.Graph("1 10 5, 1 2 5", 1, "10").children(1) == [2, 10]
    assert ng.Graph("1 01 5", "1", "01").vertices == ["1", "01"]


def test_dict_keeps_isolated_vertices_tuple_vertices_and_child_order():
    assert parse_edges({(0, 0): [(0, 1), ((1, 0), 5)], (9, 9): []}, True)[0] == {
        (0, 0): {(0, 1): 1, (1, 0): 5},
        (9, 9): {},
        (0, 1): {},
        (1, 0): {},
    }
    assert list(parse_edges({"S": ["A"], "A": ["G", "S"]}, False)[0]["A"]) == ["G", "S"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *(
            (line, f"'{line}' is not an edge")
            for line in ["A", "A G 1 2", "A 4", "A ->", "A -> G -> S", "A G 1, B"]
        ),
        ("A -> G x", "'A G x' is not an edge"),
        *((f"A G {cost}", f"has the cost '{cost}'") for cost in ["x", "nan", "inf", "1,000", "3km"]),
        *((line, "negative cost -2") for line in ["A G -2", "A-G: -2", "A -> G -2", "A,G,-2"]),
        ("S A 4", "two costs, 3 and 4"),
        ("A S 4", "two costs, 3 and 4.*directed=True"),
    ],
)
def test_error_names_the_line_and_the_value(line, cause):
    with pytest.raises(ValueError, match=f"^Line 3: .*{cause}"):
        parse_edges(f"S A 3\n\n{line}\n", False)


@pytest.mark.parametrize(
    ("edges", "cause"),
    [
        ([("S", "A"), ("A",)], r"Edge 2: \('A',\) is not"),
        ([("S", ["A"], 1)], r"Edge 1: \['A'\] cannot be a vertex"),
        ([("S", "A", True)], "has the cost True"),
        ({"S": {"A": 1}, "A": {"S": 2}}, "two costs.*directed=True"),
        ({"S": 3}, r"edges\['S'\] must be a dict or a list"),
        (pd.DataFrame([("S", "A"), ("A", None)]), "Edge 2: None cannot be a vertex"),
        (pd.DataFrame([[0, 1], [1, 0]], ["S", "A"], ["S", "A"]), "columns source, target and cost; got S, A"),
        ("from,to,km,minutes\nS,A,1,2", "could be the cost: km, minutes"),
        ("roads.csv", r"pass Path\('roads.csv'\)"),
        ("source,cost\nArad,140", "Line 1: 'source cost' is not an edge"),
        ("Arad Sibiu 1\nARAD Zerind 2", "Line 2: 'Arad' and 'ARAD' would be different vertices"),
        ("S;A;80,5\nA;G;1.180", "Line 2: The cost 1.180 is ambiguous"),
        ("# nothing", "edges is empty"),
        (7, "got int"),
        (repeat(("S", "A")), "too many"),
    ],
)
def test_invalid_edges_are_rejected(edges, cause):
    with pytest.raises(ValueError, match=cause):
        parse_edges(edges, False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "# 第三周作业\nS A 3\nA G 2.5\n"),
        ("a.csv", "S,A,3\nA,G,2.5\n"),
        ("a.csv", 'Week 3,,\n,,\n"a","b","km"\nS,A,3\nA,G,2.5\n'),
        ("a.csv", "Week 3\n\n序号;权值;起点;终点;备注\n1;3;S;A;x\n2;2,5;A;G;\n"),
        ("a.csv", ",source,target,weight\n0,S,A,3.0\n1,A,G,2.5\n"),
    ],
)
def test_text_file_is_read(tmp_path, name, text, encoding):
    (tmp_path / name).write_text(text, encoding=encoding)
    assert parse_edges(tmp_path / name, False) == (UNDIRECTED, False)


@pytest.mark.parametrize("header", [False, ["source", "target", "cost"]])
def test_workbook_is_read(tmp_path, header):
    pd.DataFrame(EDGES).to_excel(tmp_path / "a.xlsx", header=header, index=False, startrow=2, startcol=1)
    assert parse_edges(tmp_path / "a.xlsx", False) == (UNDIRECTED, False)


def test_vertices_may_be_named_like_headings():
    assert parse_edges("Start,A,1\nStart,End,5", True)[0]["Start"] == {"A": 1, "End": 5}


def test_file_error_names_the_file_and_the_line(tmp_path):
    (tmp_path / "a.csv").write_text("source,target,cost\nS,A,3\nA,,2\n")
    with pytest.raises(ValueError, match=r"^a\.csv: Line 3: 'A, , 2' is not an edge"):
        parse_edges(tmp_path / "a.csv", False)
    with pytest.raises(ValueError, match=r"Cannot read .*b\.csv"):
        parse_edges(tmp_path / "b.csv", False)
