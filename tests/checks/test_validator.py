"""One validator serves check_trace, check_search and mark, on any problem."""

import subprocess
import sys
from heapq import heappop, heappush
from random import Random

import pytest
import students
from hypothesis import given, settings
from hypothesis import strategies as st

import ninegrid as ng
from ninegrid.checks.rules import DUPLICATE_RULES, build_rules
from ninegrid.checks.traces import validate_trace
from ninegrid.checks.validator import TraceValidator

STRATEGIES = ["lab-local", "lab-global", "local", "global", "greedy", "bfs", "dfs", "ucs", "astar"]
TIES = ["oldest", "newest", "deepest", "deepest-newest", "lab"]
SMALL_GOAL = "123/450"
VARIANTS = {
    "dfs, skipping on removal": (students.make_deque_search(stack=True, mark="pop"), "dfs", {}),
    "dfs, recursive": (students.make_recursive_search(), "dfs", {}),
    "dfs, depth-limited": (students.make_recursive_search(9), "dfs", {"max_depth": 9}),
    "greedy, aima": (students.make_heap_search(lambda g, h: h, "expand", tie_order=-1), "greedy", {}),
    "astar, aima": (students.make_heap_search(duplicates="expand"), "astar", {"h": "manhattan+blank"}),
    "astar, closed set": (students.make_closed_set_search(), "astar", {"h": "manhattan+blank"}),
    "astar, princeton": (students.search_like_princeton, "astar", {"duplicates": "parent"}),
}


def list_entries(run):
    return [(node.state, node.f) for node in run.trace.closed]


def make_graph_problem(edges, h=None):
    def list_children(state):
        return [target for source, target in edges if source == state]

    return ng.Problem("S", "G", list_children, h, lambda source, target: edges[source, target])


def make_random_problem(seed):
    rng, vertices, scale = Random(seed), "SABCDEG", [1, 0.1, 1e-10][seed % 3]
    edges = {(a, b): scale * rng.randint(0, 6) for a in vertices for b in vertices if rng.random() < 0.35}
    return make_graph_problem(edges, {vertex: scale * rng.randint(0, 6) for vertex in vertices}.get)


def check_states(problem, strategy, states, **options):
    run = ng.search(problem, strategy, **options)
    entries = [(state, None) for state in states]
    return validate_trace(run.problem, run.settings, entries, any_variant=True).verdict


@pytest.mark.parametrize("name", VARIANTS)
def test_check_trace_accepts_each_variant_that_check_search_accepts(name):
    search, strategy, options = VARIANTS[name]
    assert ng.check_search(search, strategy, SMALL_GOAL, **options).ok
    for seed in range(20):
        start = ng.scramble(1 + seed, seed, SMALL_GOAL)
        run = ng.search(start, search, SMALL_GOAL, h=options.get("h"))
        verdict = ng.check_trace(start, list(run.closed_table().board), strategy, SMALL_GOAL, **options)
        assert verdict.ok, verdict.message


def test_variant_is_rejected_where_only_the_stated_rule_is_allowed():
    start = ng.scramble(15, 0, SMALL_GOAL)
    states = [
        node.state for node in ng.search(start, students.make_recursive_search(), SMALL_GOAL).trace.closed
    ]
    run, entries = ng.search(start, "dfs", SMALL_GOAL), [(state, None) for state in states]
    assert validate_trace(run.problem, run.settings, entries, any_variant=True).verdict.ok
    assert validate_trace(run.problem, run.settings, entries).verdict.status == "wrong"


@pytest.mark.parametrize("seed", range(8))
def test_tied_copies_may_be_expanded_in_any_order_but_each_only_once(seed):
    rng, start = Random(seed), ng.scramble(21, seed, SMALL_GOAL)
    puzzle = ng.search(start, goal=SMALL_GOAL).problem
    heap, states, lower_f_count = [(0, 0, 0, puzzle.start, None)], [], 0
    while puzzle.goal not in states[-1:]:
        f, _tie, g, state, parent = heappop(heap)
        lower_f_count += f < 21  # every tie-break takes these steps
        states.append(state)
        for child in puzzle.children(state):
            if child != parent:
                heappush(heap, (g + 1 + puzzle.h(child), rng.random(), g + 1, child, state))
    boards = list(map(puzzle.export_state, states))
    assert ng.check_trace(start, boards, "astar", SMALL_GOAL, duplicates="parent").ok
    for index in rng.sample(range(lower_f_count), 5):
        omitted, repeated = boards[:index] + boards[index + 1 :], boards[: index + 1] + boards[index:]
        assert not ng.check_trace(start, omitted, "astar", SMALL_GOAL, duplicates="parent").ok
        assert not ng.check_trace(start, repeated, "astar", SMALL_GOAL, duplicates="parent").ok


def test_nodes_at_depth_limit_are_all_listed_or_all_omitted():
    table = ng.search("123/456/780", "dfs", "231/406/758", max_depth=3).closed_table()
    at_limit = table.index[table.g == 3]

    def check_rows(rows):
        return ng.check_trace("123/456/780", rows, "dfs", "231/406/758", max_depth=3)

    assert check_rows(table).ok and check_rows(table.drop(at_limit)).ok
    assert not check_rows(table.drop(at_limit[2])).ok


@given(
    st.sampled_from(STRATEGIES),
    st.sampled_from(TIES),
    st.permutations("ULRD"),
    st.sampled_from(["all", "parent"]),
    st.sampled_from(["closed", "generated"]),
    st.sampled_from(["max_closed", "max_open", "budget"]),
    st.integers(0, 99),
)
def test_every_puzzle_run_is_legal_and_complete(strategy, ties, order, duplicates, goal_test, limit, seed):
    options = {"duplicates": duplicates, "goal_test": goal_test, "weight": 1 + seed % 2, limit: 150}
    run = ng.search(ng.scramble(16, seed), strategy, ties=ties, order=order, **options)
    result = validate_trace(run.problem, run.settings, list_entries(run))
    assert result.verdict.ok and result.validator.outcome == run.outcome


@settings(max_examples=150)
@given(
    st.sampled_from(STRATEGIES[2:]),
    st.sampled_from([*TIES, "alphabetical"]),
    st.sampled_from(list(DUPLICATE_RULES)),
    st.integers(0, 9999),
)
def test_every_weighted_graph_run_is_legal_and_complete(strategy, ties, duplicates, seed):
    run = ng.search(make_random_problem(seed), strategy, ties=ties, duplicates=duplicates, max_closed=60)
    result = validate_trace(run.problem, run.settings, list_entries(run))
    assert result.verdict.ok and result.validator.outcome == run.outcome


@pytest.mark.parametrize("ties", TIES[:4])
def test_greedy_search_with_cycle_pruning_is_legal_although_children_overtake_tied_copies(ties):
    for seed in range(150):
        run = ng.search(make_random_problem(seed), "greedy", ties=ties, duplicates="path", max_closed=60)
        assert validate_trace(run.problem, run.settings, list_entries(run)).verdict.ok


@pytest.mark.parametrize("strategy", ["ids", "idastar"])
@pytest.mark.parametrize("seed", range(20))
def test_every_iterative_run_is_legal_in_each_iteration(strategy, seed):
    run = ng.search(make_random_problem(seed) if seed % 4 else ng.scramble(6, seed), strategy)
    validator = TraceValidator(run.problem, build_rules(run.settings))
    states, bounds = [node.state for node in run.trace.closed], []
    while validator:
        validator.follow(states)
        assert validator.outcome
        states, bounds = states[len(validator.closed) :], [*bounds, validator.bound]
        validator = validator.create_next_iteration()
    assert not states and bounds == pytest.approx([iteration.bound for iteration in run.result.iterations])


@pytest.mark.parametrize("scale", [1, 1e-10])
def test_costs_order_ucs_but_not_bfs(scale):
    problem = make_graph_problem({("S", "A"): scale, ("S", "G"): 5 * scale, ("A", "G"): scale})
    assert check_states(problem, "ucs", "SAG").ok and check_states(problem, "bfs", "SG").ok
    assert check_states(problem, "ucs", "SG").step == 2


def test_costs_equal_up_to_rounding_are_tied():
    problem = make_graph_problem({("S", "A"): 0.1, ("A", "G"): 0.2, ("S", "B"): 0.3})
    assert check_states(problem, "ucs", "SAG").ok and check_states(problem, "ucs", "SABG").ok


def test_alphabetical_ties_are_enforced():
    problem = make_graph_problem({("S", "B"): 1, ("S", "A"): 1, ("A", "G"): 1})
    assert check_states(problem, "ucs", "SBAG").ok
    assert check_states(problem, "ucs", "SABG", ties="alphabetical").ok
    assert check_states(problem, "ucs", "SBAG", ties="alphabetical").step == 2


def test_admissible_inconsistent_heuristic_requires_reopening():
    edges = {("S", "A"): 1, ("S", "B"): 4, ("A", "B"): 1, ("B", "G"): 4}
    problem = make_graph_problem(edges, lambda state: 5 * (state == "A"))
    assert check_states(problem, "astar", "SBABG").ok
    assert check_states(problem, "astar", "SBAG").step == 4


def test_legal_nodes_are_the_tied_nodes_of_open():
    run = ng.search(make_graph_problem({("S", "A"): 1, ("S", "G"): 2, ("S", "B"): 1}), "ucs")
    validator = TraceValidator(run.problem, build_rules(run.settings))
    validator.follow("S")
    assert [node.state for node in validator.list_open_nodes()] == ["A", "G", "B"]
    assert [node.state for node in validator.list_legal_nodes()] == ["A", "B"]
    while not validator.outcome:
        validator.close(validator.list_legal_nodes()[-1])
    assert [node.state for node in validator.closed] == ["S", "B", "A", "G"]


def test_checks_import_no_table_or_display_library():
    code = (
        "import sys, ninegrid as ng; ng.check_search(lambda problem: [problem.start], goal='12/30');"
        "ng.check_trace('12/03', ['12/03']); ng.check_moves('12/03', 'R'); ng.check_exercise('grade', str);"
        "print(*{'pandas', 'matplotlib', 'IPython'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
