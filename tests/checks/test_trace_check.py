"""Tests of check_trace on printouts, node numbers, graphs, and iterative and bidirectional searches."""

import re
from itertools import groupby, product
from random import Random

import pytest
from board_layouts import format_grid

import ninegrid as ng

START, RING_GOAL = "283/164/705", "123/804/765"
TIED = ng.Graph("S B 1, S C 3, B A 2, A G 5, C G 5", "S", "G")
PRINTOUT_TEMPLATES = [
    *(("Expand {}", f"{word} {{}}") for word in ["Generated", "push", "add", "  new state:", "child"]),
    ("pop {}", "push {}"),
    ("{}", "Generated {}"),
    ("Step: {}", "{} generated"),
    ("扩展 {}", "生成 {}"),
]


def create_random_graph(seed):
    random = Random(seed)
    costs = {tuple(random.sample("SABCDEG", 2)): random.randint(1, 4) for _ in range(12)}
    edges = {source: {b: cost for (a, b), cost in costs.items() if a == source} for source in "SABCDEG"}
    return ng.Graph(edges, "S", "G", {v: random.randint(0, 3) * (v != "G") for v in edges}, directed=True)


def list_closed_names(run):
    return [run.problem.format_state(node.state) for node in run.trace.closed]


def format_printout(run, step_template, child_template, format_name=str):
    lines = []
    for node in run.trace.closed:
        children = [child for child in run.trace.nodes if child.parent is node]
        for template, each in [(step_template, node), *product([child_template], children)]:
            lines.append(template.format(format_name(run.problem.format_state(each.state)), f=each.f))
    return "\n".join(lines)


@pytest.mark.parametrize(
    "templates", [*PRINTOUT_TEMPLATES, ("{}", "    {}"), ("{}", " -> {}"), ("pop {} f={f}", "add {} f={f}")]
)
@pytest.mark.parametrize("header", ["", f"{START}\n", f"Start: {START}\nGoal: {RING_GOAL}\n"])
def test_steps_are_inferred_among_printed_children(templates, header):
    for strategy in ["astar", "bfs"]:
        printout = format_printout(ng.search(START, strategy, RING_GOAL), *templates)
        if header != f"{START}\n" or templates[0] != "{}":
            assert ng.check_trace(START, header + printout, strategy, RING_GOAL).ok


@pytest.mark.parametrize(
    "templates", [("Expand\n{}\n", "Generated\n{}\n"), ("当前节点：\n{}", "子节点：\n{}")]
)
def test_steps_are_inferred_among_printed_grids(templates):
    run = ng.search(START, "astar", RING_GOAL)
    printout = format_printout(run, *templates, format_grid) + "\nPath:\n" + "\n".join(map(str, run.path))
    assert ng.check_trace(START, printout, "astar", RING_GOAL).ok
    assert ng.replay(START, printout, RING_GOAL).moves == run.moves


@pytest.mark.parametrize("templates", PRINTOUT_TEMPLATES)
def test_steps_are_inferred_in_a_graph_printout(templates):
    graph = ng.load_romania()
    printout = format_printout(ng.search(graph), *templates)
    assert ng.check_trace(graph, f"Start: Arad\nGoal: Bucharest\n{printout}\nPath: Arad-Sibiu").ok
    assert ng.check_trace(graph, printout, "ucs").step == 2


def test_steps_are_inferred_from_the_layout_of_a_graph_printout():
    assert ng.check_trace(TIED, "S -> B C\nB -> A\nC -> G\nA\nG", "ucs").ok


def test_path_after_unlabelled_steps_is_not_a_step():
    run = ng.search(START, "astar", RING_GOAL)
    printout = "\n".join([format_printout(run, "{}", "push {}"), "Solution:", *map(str, run.path)])
    assert ng.check_trace(START, printout, goal=RING_GOAL).ok


def test_wrong_printout_with_children_is_wrong_at_its_step():
    run = ng.search(START, "bfs", RING_GOAL)
    expected = ng.check_trace(START, run.closed_table()["board"], "astar", RING_GOAL)
    verdict = ng.check_trace(START, format_printout(run, "pop {}", "push {}"), "astar", RING_GOAL)
    assert (verdict.status, verdict.step) == ("wrong", expected.step)


def test_goal_that_is_announced_is_the_last_step():
    printout = format_printout(ng.search(START, "astar", RING_GOAL), "pop {}", "push {}")
    assert ng.check_trace(
        START, printout.replace(f"pop {RING_GOAL}", f"Found {RING_GOAL}"), goal=RING_GOAL
    ).ok


@pytest.mark.parametrize(
    "templates",
    [("Board {}", "Board {}, a child"), ("{}", "Generated:\n{}"), ("x {}", "push {} from 283/164/705")],
)
@pytest.mark.parametrize("header", ["", f"{START}\n", f"Board {START}\n", f"Solving {START}\n"])
def test_right_printout_is_never_called_wrong(templates, header):
    run = ng.search(START, "astar", RING_GOAL)
    for printout in (
        format_printout(run, *templates),
        "\n".join(map(templates[0].format, list_closed_names(run))),
    ):
        try:
            assert ng.check_trace(START, header + printout, "astar", RING_GOAL).ok
        except ValueError as error:
            assert "Give CLOSED alone" in str(error) or "start appears twice" in str(error)


@pytest.mark.parametrize("template", ["Step {n}: {b}", "Expanding {b}", "Step {n}\n{b}"])
def test_echoed_start_is_not_a_step(template):
    boards = list_closed_names(ng.search(START, "astar", RING_GOAL))
    steps = [template.format(n=n, b=board) for n, board in enumerate(boards, 1)]
    assert ng.check_trace(START, "\n".join([START, *steps]), goal=RING_GOAL).ok


@pytest.mark.parametrize("strategy", ["bfs", "astar", "ids", "idastar", "bidirectional"])
@pytest.mark.parametrize("template", ["{name}", "Step {n}: {name}", "{name} "])
def test_echoed_start_of_a_graph_is_never_called_wrong(strategy, template):
    names = list_closed_names(ng.search(TIED, strategy))
    printout = "\n".join(["S", *(template.format(n=n, name=name) for n, name in enumerate(names, 1))])
    with pytest.raises(ValueError, match="start appears twice"):
        ng.check_trace(TIED, printout, strategy)
    assert ng.check_trace(TIED, f"start\n{printout}", strategy).ok
    assert ng.check_trace(TIED, ["S", *names], strategy).status == "wrong"


@pytest.mark.parametrize("strategy", ["local", "global", "astar"])
@pytest.mark.parametrize("duplicates", ["all", "closed", "parent"])
def test_replay_reads_node_numbers(strategy, duplicates):
    options = {"order": "LURD", "duplicates": duplicates}
    run = ng.search("162/480/735", strategy, max_closed=300, **options)
    answer = " ".join(f"#{node.number}({node.f})" for node in run.trace.closed)
    if run.outcome != "solved":
        options["reopen"] = run.settings.reopen
    assert list_closed_names(ng.replay(run.start, answer, **options)) == list_closed_names(run)


def test_replay_keeps_the_steps_before_an_unknown_node_number():
    run = ng.replay(TIED, "#0 #1 #99")
    assert (run.steps, run.outcome) == (2, "invalid") and "#99 has not been generated" in run.result.detail


def test_search_at_a_limit_with_only_optional_nodes_is_not_called_stuck():
    graph = ng.Graph("S C 2, S D 2, S E 2, A D 1, A E 2, B G 2", "S", "G", dict.fromkeys("SABCDEG", 0))
    options = {"duplicates": "parent", "max_closed": 30}
    for ties in "oldest", "newest", "deepest":
        run = ng.search(graph, "greedy", ties=ties, **options)
        assert "at a node limit" in ng.check_trace(graph, run.closed_table(), "greedy", **options).message


def test_given_f_selects_among_nodes_with_the_same_state():
    h = {"S": 4, "A": 0, "B": 0, "C": 1, "D": 0, "E": 1, "F": 1, "G": 0}
    graph = ng.Graph("S C 1, S F 1, A C 1, A D 2, A F 3, B G 1, D E 1, D F 1", "S", "G", h)
    options = {"duplicates": "parent", "max_closed": 30}
    verdict = ng.check_trace(graph, ng.search(graph, "astar", **options).closed_table(), **options)
    assert verdict.ok, verdict.message


def test_wrong_f_is_reported_before_a_later_wrong_step():
    verdict = ng.check_trace(START, f"{START} f=5\n283/104/765 f=9\n283/164/075 f=7", goal=RING_GOAL)
    assert verdict.step == 2 and "has f = 5, not 9" in verdict.message


def test_other_stated_goal_is_reported():
    boards = "\n".join(list_closed_names(ng.search(START, "astar", RING_GOAL)))
    for check in ng.check_trace, ng.check_moves, ng.replay:
        with pytest.raises(ValueError, match=f"states the goal {RING_GOAL}"):
            check(START, f"Start: {START}\nGoal: {RING_GOAL}\n{boards}")
    with pytest.raises(ValueError, match="states the goal C"):
        ng.check_trace(TIED, "Goal: C\nS B C", "ucs")


def test_replay_keeps_the_legal_steps_of_a_printout():
    run = ng.replay(START, f"Step 1: {START}\nStep 2: 283/104/765\nStep 3: 823/014/765", RING_GOAL)
    assert (run.steps, run.outcome) == (2, "invalid")
    assert list(ng.replay(TIED, "S B G A").closed_table()["state"]) == ["S", "B"]


@pytest.mark.parametrize("strategy", ["local", "global", "astar", "lab-global"])
@pytest.mark.parametrize("duplicates", ["all", "closed", "parent"])
def test_node_numbers_of_the_step_table_are_accepted(strategy, duplicates):
    options = {"goal": RING_GOAL, "h": "misplaced", "duplicates": duplicates, "max_closed": 30}
    answer = ng.search(START, strategy, order="LURD", **options).step_table().CLOSED.iloc[-1]
    assert ng.check_trace(START, answer, strategy, order="LURD", **options).ok
    assert ng.check_trace(START, f"CLOSED: {answer}", strategy, **options).ok


@pytest.mark.parametrize(
    ("answer", "status", "step"),
    [
        ("#0(4) #2(4)", "unfinished", 3),
        ("#0(4) #2(5)", "wrong", 2),
        ("#0, #1, #99", "wrong", 2),
        ("#0 #2 #99", "wrong", 3),
    ],
)
def test_node_numbers_give_the_first_error(answer, status, step):
    verdict = ng.check_trace(START, answer, "local", RING_GOAL, h="misplaced", order="LURD")
    assert (verdict.status, verdict.step) == (status, step)


@pytest.mark.parametrize(
    ("strategy", "duplicates"),
    [
        *product(["bfs", "dfs", "ucs", "greedy", "astar"], ["all", "closed", "path", "parent", "none"]),
        *product(["ids", "idastar"], ["path", "parent", "none"]),
        ("bidirectional", None),
    ],
)
def test_graph_runs_are_right_and_their_prefixes_unfinished(strategy, duplicates):
    for seed, ties in product(range(12), ["oldest", "alphabetical"]):
        graph = create_random_graph(seed)
        options = {"ties": ties} | ({"duplicates": duplicates} if duplicates else {})
        run = ng.search(graph, strategy, budget=300, **options)
        if run.outcome != "limit":
            names = list_closed_names(run)
            assert (
                "ties="
                not in (verdict := ng.check_trace(graph, run.closed_table(), strategy, **options)).message
            )
            assert verdict.ok, seed
            assert ng.check_trace(graph, "".join(names[:-1]), strategy, **options).step == len(names)
            assert ng.check_trace(graph, [*names, "S"], strategy, **options).status == "wrong"


def test_alphabetical_ties_are_enforced():
    assert ng.check_trace(TIED, "SBACG", "ucs", ties="alphabetical").ok
    verdict = ng.check_trace(TIED, "SBCAG", "ucs", ties="alphabetical")
    assert verdict.step == 3 and "comes first alphabetically" in verdict.message


def test_other_tie_rule_is_accepted_with_a_remark():
    verdict = ng.check_trace(TIED, "SBACG", "ucs", ties="oldest")
    assert verdict.ok and "With ties='oldest', search selects C at step 3" in verdict.message
    assert "ties" not in ng.check_trace(TIED, "SBACG", "ucs").message


@pytest.mark.parametrize(
    "template",
    [
        "{states}",
        "bound {bound}: {states}",
        "Iteration {n} (limit = {bound})\n{states}",
        "depth {bound}: {states}",
    ],
)
@pytest.mark.parametrize("separator", [" | ", "\n", " "])
@pytest.mark.parametrize("strategy", ["ids", "idastar"])
@pytest.mark.parametrize("start", [TIED, ng.Grid(["S9G", "..."]), "413/026/758"])
def test_iterations_are_typed_in_sequence(start, strategy, separator, template):
    options = {"h": "misplaced"} if isinstance(start, str) and strategy == "idastar" else {}
    run = ng.search(start, strategy, **options)
    groups = groupby(run.trace.closed, lambda node: run.get_bound(node.number))
    answer = separator.join(
        template.format(
            n=n, bound=bound, states=", ".join(run.problem.format_state(node.state) for node in nodes)
        )
        for n, (bound, nodes) in enumerate(groups, 1)
    )
    assert ng.check_trace(start, answer, strategy, **options).ok


@pytest.mark.parametrize(
    ("strategy", "answer", "step", "cause"),
    [
        ("ids", "S | S B A", 4, "A was pruned.*iteration 2, whose bound is 1"),
        ("ids", "S | S B C", 5, "unfinished.*iteration 3, whose bound is 2"),
        ("idastar", "S | S B | S B(2)", 5, "has f = 1, not 2.*iteration 3, whose bound is 3"),
        ("idastar", "bound 0: S | bound 2: S B | bound 3: S", 2, "Iteration 2 has the bound 1, not 2"),
        ("bidirectional", "S G C", 3, "B .* has a lower f"),
    ],
)
def test_verdict_names_the_iteration_and_its_bound(strategy, answer, step, cause):
    verdict = ng.check_trace(TIED, answer, strategy)
    assert verdict.step == step and re.search(cause, verdict.message), verdict


@pytest.mark.parametrize(
    "start",
    [
        "413/726/058",
        ng.Grid(["S9G", "..."], diagonal=True),
        ng.Graph("S A, A B, B G, A H 5", "S", ["G", "H"]),
    ],
)
def test_bidirectional_runs_are_accepted(start):
    assert ng.check_trace(start, ng.search(start, "bidirectional").closed_table(), "bidirectional").ok


def test_check_moves_reports_the_cost():
    graph = ng.Graph("S A 0.1, A G 0.2, S B 0.15, B G 0.15, S G 9", "S", "G")
    assert ng.check_moves(graph, "S-A-G").shortest and ng.check_moves(graph, "SBG").shortest
    verdict = ng.check_moves(graph, "S G")
    assert (verdict.ok, verdict.shortest) == (
        True,
        False,
    ) and "at cost 9. The least cost is 0.3" in verdict.message
    assert ng.check_moves(graph, "S A B G").step == 2
