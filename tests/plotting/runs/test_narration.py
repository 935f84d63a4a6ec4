"""The sentences that describe a step."""

from dataclasses import replace

import pytest
from scenes import get_run, search_by_deepening

import ninegrid as ng
from ninegrid.core.trace import Trace
from ninegrid.plotting.runs.narration import describe_phase, describe_step, get_phase_labels
from ninegrid.plotting.snapshot import SearchSnapshot, count_phases, get_phase_snapshot


@pytest.mark.parametrize(
    ("name", "step", "text"),
    [
        ("textbook", 0, "The start node, #0 (f = 4), enters OPEN."),
        ("textbook", 4, "Added to OPEN: #9 (left), #10 (right). Duplicates: down (same as #2)."),
        ("textbook", 7, "#12 (f = 5) moves from OPEN to CLOSED. #12 is the goal. Solved in 5 moves."),
        ("dropping", 27, "up (same as #33, although g = 5 < 7)"),
        ("beam", 4, "Added to OPEN: #6 (right). Pruned from OPEN: #7."),
        ("roads", 2, "(a shorter path to #2)"),
        ("Romania", 1, "Added to OPEN: Sibiu(393), Timisoara(447), Zerind(449)."),
        ("graph", 2, "B(3) (a shorter path: g = 3 < 4)"),
        ("graph, closed", 3, "Added to OPEN: C(5). Duplicates, already in CLOSED: A, S."),
        ("graph, closed", 3, "Skipped at the front of OPEN, because the state is in CLOSED: B(4)."),
        ("graph, path", 4, "Added to OPEN: A(6), C(6). Duplicates, already on this path: S."),
        ("graph, none", 2, "Added to OPEN: B(3), C(6), G(13), S(2)."),
        ("graph, ids", 1, "S is at the depth bound, so it is not expanded."),
        ("Romania, idastar", 5, "Pruned, because f exceeds the bound: Fagaras (f = 415), Oradea (f = 671)."),
        ("Romania, idastar", 6, "the search restarts from Arad with the bound 415."),
        ("Romania, bidirectional", 2, "The backward search moves ←Bucharest (f = 0) from OPEN to CLOSED."),
        ("Romania, bidirectional", 10, "The two searches meet at Rimnicu, and no cheaper path can exist."),
        ("Romania, bidirectional", 10, "Arad → Sibiu → Rimnicu → Pitesti → Bucharest"),
        ("Romania, bidirectional", 8, "Both searches have reached Rimnicu, for a total cost of 418;"),
        ("bounded", 4, "is at max_depth, so it is not expanded."),
        (
            "student's",
            2,
            "The search selects #1. Generated: #5 (left), #6 (right). Duplicates: down (same as #0).",
        ),
    ],
)
def test_describe_step_names_children_duplicates_and_outcome(name, step, text):
    assert text in describe_step(SearchSnapshot(get_run(name), step))


@pytest.mark.parametrize(
    ("name", "line", "label", "ending"),
    [
        ("textbook", 4, "If it is the goal, succeed", "#12 is the goal. Solved in 5 moves."),
        ("early test", 5, "Expand it, test each child", "is the goal. Solved in 4 moves."),
        ("hill", 2, "If OPEN is empty, fail", "OPEN is empty."),
        ("dfs", 2, "Limit reached: stop", "the budget of 20,000 nodes was reached."),
        ("unsolvable", 2, "Stop, with no solution", "differ in parity."),
    ],
)
def test_last_phase_is_the_one_that_ends_the_search(name, line, label, ending):
    run = get_run(name)
    last = get_phase_snapshot(run, count_phases(run) - 1)
    assert (last.phase, get_phase_labels(last)[last.phase]) == (line, label)
    assert describe_phase(last).endswith(ending)


def test_restart_is_reported_at_the_last_step_of_each_iteration():
    run = ng.search("023/145/786", search_by_deepening)
    texts = [describe_step(SearchSnapshot(run, step)) for step in range(run.steps + 1)]
    restart_steps = [step for step, text in enumerate(texts) if "restarts" in text]
    assert restart_steps == [root.entered_at for root in run.trace.roots[1:]] == [1, 4, 11]
    assert texts[1].endswith("Generated: #1 (right), #2 (down). The search restarts from #3.")


def test_step_0_names_every_initial_root():
    run, trace = get_run("textbook"), Trace()
    for state in (run.problem.start, run.problem.goal):
        trace.add_root(state, 4, 4)
    trace.close(trace.nodes[0])
    run = replace(run, result=replace(run.result, trace=trace))
    assert describe_step(SearchSnapshot(run, 0)) == "The root nodes #0 (f = 4), #1 (f = 4) enter OPEN."
