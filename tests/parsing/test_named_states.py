"""Tests of reading states that an answer writes by name."""

from dataclasses import dataclass

import pytest

import ninegrid as ng
from ninegrid.parsing.answers import parse_path, parse_trace
from ninegrid.solver.preparation import create_problem

GRAPH = ng.Graph([("S", "A", 1), ("S", "B", 4), ("A", "C", 2), ("C", "G", 2), ("B", "F", 9)], "S", "G")
CITIES = ng.Graph(
    [("Arad", "Rimnicu Vilcea"), ("Rimnicu Vilcea", "Cluj-Napoca"), ("Cluj-Napoca", "Iași")], "Arad", "Iași"
)


def read_states(problem, answer):
    return [entry.state for entry in parse_trace(create_problem(problem), answer)]


@pytest.mark.parametrize(
    "answer",
    [
        *(
            "S A C G",
            "S, A, C, G",
            "S-A-C-G",
            "S→A→C→G",
            "S->A->C->G",
            "SACG",
            "sacg",
            "s a c g.",
            "S\nA\nC\nG",
        ),
        *(
            "Ｓ，Ａ、Ｃ；Ｇ",
            "S => A – C > G",
            "['S', 'A', 'C', 'G']",
            "CLOSED = [S, A, C, G]",
            "S, A, C and G",
        ),
        *("1. S\n2. A\n3. C\n4. G", "Step 1: S\nStep 2: A\nStep 3: C\nStep 4: G", "A* order: S A C G"),
        *("扩展顺序：S A C G", "My answer: SACG (cost 5)", "Order: S A C G\nPath: S-A-C-G\nCost: 5"),
        *("The order is S A C G", "顺序为S、A、C、G", "(S,0) (A,1) (C,3) (G,5)", "S→A→C→G = 5"),
        *(["S", "A", "C", "G"], ("s", "a", "c", "g"), ["S A", "C G"]),
    ],
)
def test_expansion_order_is_read_in_each_notation(answer):
    assert read_states(GRAPH, answer) == list("SACG")


@pytest.mark.parametrize("separator", [" ", ", ", "-", " - ", "→", "\n"])
@pytest.mark.parametrize("convert", [str, str.lower, str.upper, lambda name: name.replace("ș", "s")])
def test_names_may_contain_spaces_hyphens_and_accents(separator, convert):
    assert read_states(CITIES, convert(separator.join(CITIES.vertices))) == CITIES.vertices


def test_letter_case_is_kept_where_it_distinguishes_vertices():
    graph = ng.Graph([("ab", "AB"), ("AB", "G")], "ab", "G")
    assert read_states(graph, "ab AB g") == ["ab", "AB", "G"]
    with pytest.raises(ValueError, match=r"Step 2 cannot be read.*'Ab' is not a vertex"):
        read_states(graph, "ab Ab G")


@pytest.mark.parametrize(
    "template",
    [
        "{s}({f})",
        "{s} ({f})",
        "{s}(f={f})",
        "{s} f={f}",
        "{s}: {f},",
        "{s}[{f}]",
        "{s}(g=1, h=2, f={f})",
        "{s}(0+{f}={f})",
    ],
)
def test_f_values_are_read(template):
    expected = [("S", 5), ("A", 2.5), ("G", 1e-10)]
    assert parse_trace(GRAPH, " ".join(template.format(s=s, f=f) for s, f in expected)) == expected


@pytest.mark.parametrize(
    "answer", ["1 2 10", "1-2-10", "1→2→10", "1. 1\n2. 2\n3. 10", "1(0) 2(1) 10(2)", [1, 2, 10]]
)
def test_vertices_may_be_numbers(answer):
    assert read_states(ng.Graph([(1, 2), (2, 10)], 1, 10), answer) == [1, 2, 10]


@pytest.mark.parametrize(
    "answer",
    [
        "(0,0) (0,1) (1,1)",
        "(0, 0)->(0, 1)->(1, 1)",
        "[(0, 0), (0, 1), (1, 1)]",
        "(0,0)(2)(0,1)(2)(1,1)(2)",
        "[0 0] [0 1] [1 1]",
        [[0, 0], [0, 1], [1, 1]],
    ],
)
def test_grid_cells_are_read(answer):
    assert read_states(ng.Grid(["S.", "#G"]), answer) == [(0, 0), (0, 1), (1, 1)]


@dataclass(frozen=True)
class Counter:
    value: int


@pytest.mark.parametrize(
    "problem",
    [
        ng.Problem(1, 12, lambda n: [n + 1, 2 * n]),
        ng.Problem(0, -2, lambda n: [n + 1, n - 1]),
        ng.Problem("S", "G", {"S": ["A", "B"], "A": ["G"], "B": [], "G": []}.get),
        ng.Problem((0, "left"), (2, "right"), lambda state: [(state[0] + 1, "right")]),
        ng.Problem(Counter(0), lambda state: state.value == 3, lambda state: [Counter(state.value + 1)]),
        ng.Grid(["S.9", ".#G"]),
        CITIES,
    ],
)
def test_printed_states_and_tables_are_read_back(problem):
    run = ng.search(problem, "ucs")
    closed = list(run.closed_table()["state"])
    for answer in [
        " ".join(map(str, closed)),
        str(closed),
        run.closed_table(),
        run.closed_table().to_string(),
        run.closed_table().to_csv(),
    ]:
        assert read_states(problem, answer) == closed
        assert ng.check_trace(problem, answer, "ucs").ok
        assert ng.replay(problem, answer).path == run.path
    assert ng.check_trace(problem, run.step_table().CLOSED.iloc[-1], "ucs").ok
    assert ng.check_moves(problem, " -> ".join(map(str, run.path))).shortest


@pytest.mark.parametrize(
    ("answer", "name"), [("S A X G", "X"), ("no idea", "no"), ("SAXG", "SAXG"), (["S", 7], "7")]
)
def test_unknown_vertex_is_named(answer, name):
    with pytest.raises(ValueError, match=f"cannot be read.*{name}'? is not a vertex"):
        read_states(GRAPH, answer)


def test_unreachable_state_is_a_wrong_step():
    assert ng.check_trace(ng.Problem(1, 12, lambda n: [n + 1, 2 * n]), "1 2 16", "bfs").step == 3
    assert ng.check_moves(ng.Grid(["S.", "#G"]), "(0,0) (1,0) (1,1)").step == 1


def test_labelled_path_is_selected():
    assert parse_path(GRAPH, "Order: S A B C G\nPath: S-A-C-G") == list("ACG")
