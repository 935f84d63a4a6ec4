"""Practice questions: their answers, their explanations, and what they keep hidden."""

import re

import pytest

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES
from ninegrid.plotting.practice.model import ERROR_LABELS
from ninegrid.plotting.practice.question import MAX_STEP_COUNT, build_question

# A* closes B, and then finds a cheaper path to it through A.
REOPENING_GRAPH = ng.Graph(
    "S A 1, S B 4, A B 1, B G 4", "S", "G", {"S": 0, "A": 5, "B": 0, "G": 0}, directed=True
)
GRAPH = ng.Graph("S A 2, S B 5, A B 2, A G 9, B G 3", "S", "G", {"S": 6, "A": 4, "B": 3, "G": 0})
PROBLEMS = {
    "puzzle": "123/506/478",
    "graph": GRAPH,
    "grid": ng.Grid(["S3.", ".#2", "..G"], diagonal=True),
    "custom": ng.Problem(1, 6, lambda n: [n + 1, 2 * n], lambda n: abs(6 - n) / 3, lambda a, b: b - a + 1),
}


def create_question(problem, strategy="astar", **options):
    return build_question(ng.search(problem, strategy, **options))


def list_prompts(question, kind):
    return [prompt for prompt in question.prompts if prompt.kind == kind]


def get_options(question, prompt):
    return {question.cards[option.card].title: option for option in prompt.options}


def get_fields(question, node_number):
    prompt = list_prompts(question, "enter")[node_number]
    return {field.name: field for field in prompt.fields}


def get_error_types(field):
    """The first misconception with a value is the one that is reported."""
    return {each.value: each.error for each in reversed(field.misconceptions)}


def assert_question_reproduces_run(run):
    question = build_question(run)
    selected = [
        question.cards[o.card].title
        for p in list_prompts(question, "select")
        for o in p.options
        if o.is_expected
    ]
    closed = [int(title.rpartition("#")[2]) for title in selected if "#" in title]
    assert closed == [node.number for node in run.trace.closed[:MAX_STEP_COUNT]]

    first_nodes = run.trace.nodes[: run.timeline.count_nodes(len(closed))]
    nodes = [node for node in first_nodes if node.parent or not run.timeline.entered_at[node.number]]
    for node, prompt in zip(nodes, list_prompts(question, "enter"), strict=True):
        subject = question.cards[prompt.subject]
        shown_nodes = [question.cards[index].title for table in prompt.tables for index in table.cards]
        assert subject.title.endswith(f"#{node.number}") and subject.title not in shown_nodes
        for field in prompt.fields:
            assert field.expected == getattr(node, field.name)
            assert not any(line.startswith(field.name) for line in subject.lines)
            assert all(each.error in ERROR_LABELS for each in field.misconceptions)
    kept_count = sum(not o.is_expected for prompt in list_prompts(question, "mark") for o in prompt.options)
    assert kept_count == sum(bool(node.parent) for node in nodes)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_answers_reproduce_the_run_of_every_strategy(problem):
    for strategy in STRATEGIES.keys() - ({"bidirectional"} if problem == "custom" else set()):
        assert_question_reproduces_run(ng.search(PROBLEMS[problem], strategy, budget=300))


@pytest.mark.parametrize("duplicates", ["all", "closed", "path", "parent", "none"])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_answers_reproduce_the_run_of_every_duplicate_rule(problem, duplicates):
    for strategy, options in [("ucs", {}), ("beam", {"width": 2}), ("bfs", {"goal_test": "generated"})]:
        run = ng.search(PROBLEMS[problem], strategy, duplicates=duplicates, budget=60, **options)
        assert_question_reproduces_run(run)


def test_open_is_not_listed_in_removal_order():
    question = create_question(ng.Graph("S A 3, S B 1, S C 2, B G 9", "S", "G"), "ucs")
    options = get_options(question, list_prompts(question, "select")[1])
    assert list(options) == ["A #1", "B #2", "C #3", "stop"] and options["B #2"].is_expected


def test_picture_shows_h_on_a_graph_but_not_on_a_grid():
    assert ">h=4" in create_question(GRAPH).picture
    assert ">h=" not in create_question(ng.Grid(["S.", ".G"])).picture


def test_values_that_cannot_be_computed_are_given():
    question = create_question(PROBLEMS["custom"])
    prompt = list_prompts(question, "enter")[1]
    assert question.cards[prompt.subject].lines == ("edge cost 2", "h = 1.33")
    assert [field.name for field in prompt.fields] == ["g", "f"]
    assert list(get_fields(create_question("123/506/478", h="perfect"), 1)) == ["g", "f"]


@pytest.mark.parametrize(
    ("problem", "lines"),
    [
        (GRAPH, ()),
        (ng.load_romania(), ()),
        (ng.Graph([(n, n + 1, 7) for n in range(70)], 0, 70, lambda n: 70 - n), ("edge cost 7", "h = 69")),
        (ng.Graph("S G 1234.5", "S", "G"), ("edge cost 1234.5",)),
        (ng.Grid("S7", goal=(0, 1)), ("edge cost 7",)),
    ],
)
def test_prompt_states_the_data_that_the_picture_omits_or_rounds(problem, lines):
    question = create_question(problem)
    assert question.cards[list_prompts(question, "enter")[1].subject].lines == lines


def test_tied_node_is_explained_as_a_tie():
    question = create_question(ng.Graph("S A 1, S B 1, S C 2, B G 1", "S", "G"), "ucs", ties="newest")
    options = get_options(question, list_prompts(question, "select")[1])
    assert (options["A #1"].error, options["C #3"].error) == ("tie", "selection")
    assert "A ties with B at f = 1" in options["A #1"].explanation
    assert "ties go to the newest node" in options["A #1"].explanation


def test_local_search_explains_that_newer_children_come_first():
    question = create_question(ng.Graph("S A 1, S B 2, A G 9", "S", "G"), "local")
    option = get_options(question, list_prompts(question, "select")[2])["B #2"]
    assert "newest children come first" in option.explanation


def test_goal_in_open_does_not_stop_the_search():
    question = create_question(GRAPH)
    options = get_options(question, list_prompts(question, "select")[2])
    assert options["stop"].error == "goal_test" and "not when it is generated" in options["stop"].explanation
    assert "no priority" in options["G #4"].explanation


def test_goal_test_at_generation_ends_with_stop():
    question = create_question(GRAPH, "bfs", goal_test="generated")
    assert [title for title, o in get_options(question, question.prompts[-1]).items() if o.is_expected] == [
        "stop"
    ]


@pytest.mark.parametrize(
    ("options", "is_dropped", "error", "explanation"),
    [
        ({}, False, "cheaper_path", "this path is cheaper"),
        ({"reopen": False}, True, "duplicate_kept", "even though the new path is cheaper"),
        ({"duplicates": "closed"}, True, "duplicate_kept", "is in CLOSED"),
        ({"duplicates": "path"}, False, "child_dropped", "not on this path"),
        ({"duplicates": "parent"}, False, "child_dropped", "not the parent"),
        ({"duplicates": "none"}, False, "child_dropped", "tree search"),
    ],
)
def test_cheaper_path_to_a_closed_state_follows_the_duplicate_rule(options, is_dropped, error, explanation):
    question = create_question(REOPENING_GRAPH, **options)
    option = get_options(question, list_prompts(question, "mark")[2])["B"]
    assert (option.is_expected, option.error) == (is_dropped, error) and explanation in option.explanation
    assert is_dropped or not re.search(r"\d", option.explanation)  # its g is the next question


@pytest.mark.parametrize(
    ("strategy", "options", "notice"),
    [
        ("astar", {}, "Replaced by a cheaper path: B #2."),
        ("ucs", {"duplicates": "closed"}, "Skipped, because the state is already in CLOSED: B #2."),
        ("beam", {"width": 1}, "Pruned, because the beam is full: A."),
        ("idastar", {}, "a new iteration starts with bound 7"),
    ],
)
def test_prompt_reports_other_changes_to_open(strategy, options, notice):
    assert any(notice in prompt.text for prompt in create_question(GRAPH, strategy, **options).prompts)


def test_g_misconceptions_on_a_graph():
    g = get_fields(create_question(GRAPH), 4)["g"]  # G from A, which has g = 2 and f = 6
    assert g.derivation.endswith("= 2 + 9 = 11.")
    assert get_error_types(g) == {
        3: "cost_ignored",
        2: "cost_ignored",
        9: "parent_g_omitted",
        15: "parent_f_used",
    }
    assert get_error_types(get_fields(create_question(GRAPH, "bfs"), 3)["g"])[10] == "cost_counted"


@pytest.mark.parametrize(
    ("h", "derivation", "errors"),
    [
        (
            "manhattan",
            "h = 1 (tile 1) + 1 (tile 2) + 1 (tile 6) + 2 (tile 8) = 5.",
            {6: "blank_counted", 4: "other_heuristic"},
        ),
        ("misplaced", "h = 4. Misplaced tiles: 1, 2, 6, 8.", {5: "blank_counted"}),
        ("manhattan+blank", "2 (tile 8) + 1 (blank) = 6.", {5: "blank_omitted"}),
        ("linear_conflict", "2 (tile 8) + 2 × 0", {6: "blank_counted"}),
    ],
)
def test_h_derivation_and_misconceptions_on_the_puzzle(h, derivation, errors):
    field = get_fields(create_question("283/164/705", goal="123/804/765", h=h), 0)["h"]
    assert derivation in field.derivation and get_error_types(field) == errors


def test_diagonal_grid_accepts_rounded_values():
    h = get_fields(create_question(ng.Grid(["S..", "..G"], diagonal=True)), 0)["h"]
    assert "|1 − 2| + √2 × min(1, 2) = 2.41" in h.derivation
    assert abs(2.41 - h.expected) <= h.tolerance < abs(2.5 - h.expected)
    assert get_error_types(h)[3] == "other_heuristic"


@pytest.mark.parametrize(
    ("options", "derivation", "errors"),
    [
        ({}, "f = g + h = 5 + 3 = 8.", {3: "g_omitted", 5: "h_omitted", 9: "other_formula"}),
        ({"weight": 2}, "f = g + 2 × h = 5 + 2 × 3 = 11.", {6: "g_omitted", 16: "weight", 8: "weight"}),
        ({"f": "cumulative"}, "f = parent's f + h = 6 + 3 = 9.", {3: "other_formula", 8: "other_formula"}),
        ({"f": "h"}, "f = h = 3.", {8: "other_formula"}),
        ({"f": max}, "f = max(g, h) = max(5, 3) = 5.", {}),
    ],
)
def test_f_derivation_and_misconceptions(options, derivation, errors):
    f = get_fields(create_question(GRAPH, **options), 2)["f"]
    assert f.derivation == derivation and errors.items() <= get_error_types(f).items()


def test_question_starts_after_the_given_step():
    run = ng.search(GRAPH)
    assert build_question(run, 2).prompts[0].heading == "Step 3."
    assert build_question(run, None) == build_question(run, 0)


def test_long_run_states_its_limit():
    question = create_question("724/506/831", goal="012/345/678")
    assert f"ends after step {MAX_STEP_COUNT}" in question.rules and "search continues" in question.ending


@pytest.mark.parametrize(
    ("start", "strategy", "message"),
    [
        ("123/456/780", lambda problem: [problem.start], "recorded search"),
        ("213/456/780", "astar", "no step to practise. Unsolvable"),
        (ng.Problem(0, 1, lambda n: range(1, 500)), "bfs", "at most 150 nodes"),
    ],
)
def test_run_that_cannot_be_practised_is_rejected(start, strategy, message):
    run = ng.search(start, strategy)
    with pytest.raises(ValueError, match=message):
        build_question(run)
