"""The steps of an iterative search, which are recorded on demand."""

import pytest
from reference_search import deepen_graph, generate_edges

import ninegrid as ng


@pytest.mark.parametrize("strategy", ["ids", "idastar"])
def test_recorded_steps_match_the_reference(strategy):
    for seed in range(100):
        edges, h = generate_edges(seed)
        run = ng.search(ng.Graph(edges, "S", "G", h, directed=True), strategy)
        assert [node.state for node in run.trace.closed] == deepen_graph(edges, h, strategy == "ids"), seed
        assert run.steps == len(run.trace.closed), seed
        assert [run.trace.nodes[number].state for number in run.solution_nodes] == run.path, seed
        assert run.expanded == sum(run.is_expandable(node.number) for node in run.trace.closed), seed


@pytest.mark.parametrize(
    "options", [{}, {"h": "pattern"}, {"duplicates": "path"}, {"max_depth": 7}, {"weight": 1.5}]
)
def test_recorded_puzzle_steps_match_the_fast_search(options):
    run = ng.search(ng.scramble(14, seed=3), "idastar", **options)
    assert "traced_result" not in vars(run)
    closed = run.closed_table()
    assert len(closed) == run.steps
    assert closed["bound"].unique().tolist() == run.iterations["bound"].tolist()
    assert [run.problem.export_state(run.trace.nodes[n].state) for n in run.solution_nodes] == run.path


def test_ids_counts_moves_and_does_not_expand_at_the_bound():
    run = ng.search(ng.Graph("S A 1, A B 1, B G 1, S C 9, C G 9", "S", "G"), "ids")
    assert (run.path, run.cost) == (list("SCG"), 18)
    assert run.iterations.to_dict("list") == {
        "bound": [0, 1, 2],
        "expanded": [0, 1, 3],
        "generated": [0, 2, 4],
    }
    assert run.step_table()["CLOSED"][4] == "S(0) A(1) C(1)"


def test_long_iterative_search_refuses_to_record():
    run = ng.search("867/254/301", "ids", budget=200_001)
    with pytest.raises(ValueError, match="200,000"):
        run.closed_table()
