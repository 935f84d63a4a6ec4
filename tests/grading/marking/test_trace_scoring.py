"""The scoring rule on generated sheets: each single copying error, and answers that skip the search."""

import pandas as pd
import pytest
from classroom import RING_GOAL, START

import ninegrid as ng
from ninegrid.grading.keys import read_key
from ninegrid.grading.marking.scoring import grade_answer

pytestmark = pytest.mark.xdist_group("grading")

SHEET_OPTIONS = [
    {},
    {"strategy": "astar"},
    {"strategy": "greedy"},
    {"strategy": "lab-local"},
    {"strategy": "lab-global"},
    {"problem": "graph"},
    {"problem": "graph", "strategy": "ucs", "ties": "alphabetical"},
    {"problem": "graph", "strategy": "dfs"},
]


@pytest.fixture(scope="module", params=SHEET_OPTIONS, ids=str)
def generated_key(request, tmp_path_factory):
    return ng.worksheets(range(3), tmp_path_factory.mktemp("scoring"), seed=7, **request.param)


def list_mistypings(state, other_states):
    """Another state; two characters swapped; and a character replaced, omitted or added."""
    if len(state) == 1:
        return [*other_states[1:3], "Z", "7", state + "X"]
    swapped = state[1] + state[0] + state[2:]
    return [
        other_states[1],
        swapped,
        state[1] + state[1:],
        state[:5] + state[6:],
        state + "1",
        "x" + state[1:],
    ]


def iter_copying_errors(trace):
    for index, state in enumerate(trace):
        mistypings = [[text] for text in list_mistypings(state, trace) if text != state]
        for replacement in [[], [state, state], *mistypings]:
            yield [*trace[:index], *replacement, *trace[index + 1 :]]


def format_states(run, states):
    return [run.problem.format_state(state) for state in states]


def test_one_copying_error_keeps_most_of_the_score_and_needs_review(generated_key):
    for sheet, text in zip(read_key(generated_key), generated_key["trace"]):
        for trace in iter_copying_errors(text.split(", ")):
            grade = grade_answer(sheet, "trace", ", ".join(trace))
            assert grade.verdict.ok or (grade.score >= 0.8 and grade.needs_review), (text, trace)


def test_bare_path_start_alone_and_other_strategies_score_low(generated_key):
    for sheet, (_index, row) in zip(read_key(generated_key), generated_key.iterrows()):
        others = {"bfs", "dfs", "ucs", "greedy", "local", "astar"} - {
            row["strategy"].replace("global", "astar")
        }
        runs = [ng.search(sheet.problem, name, max_closed=40) for name in sorted(others)]
        traces = [format_states(run, [node.state for node in run.trace.closed]) for run in runs]
        traces += [format_states(sheet.run, ng.search(sheet.problem).result.path)]
        traces += [
            format_states(sheet.run, states) for states in ([sheet.problem.start], sheet.run.result.path)
        ]
        texts = sorted({", ".join(trace) for trace in traces} - {row["trace"]})
        numbers = range(len(texts))
        key = generated_key.loc[[row.name] * len(texts)].assign(sheet=numbers)
        marks = ng.mark(key, pd.DataFrame({"sheet": numbers, "trace": texts, "moves": row["moves"]}))
        assert len(texts) >= 4 and marks["score"].max() <= 0.3


def test_copying_error_under_another_tie_rule_counts_once_if_any_ties(key):
    sheet = read_key(key)[0]
    trace = list(ng.search(key["board"][0], "global", key["goal"][0], ties="newest").closed_table()["board"])
    assert ", ".join(trace) != key["trace"][0]
    for miscopied in iter_copying_errors(trace):
        assert grade_answer(sheet, "trace", ", ".join(miscopied), any_ties=True).score >= 0.8, miscopied


def test_review_column_marks_copying_errors_only(key):
    traces = [text.split(", ") for text in key["trace"][:4]]
    traces[1][1] = traces[1][1][::-1]
    del traces[2][0], traces[3][7:]
    marks = ng.mark(key[:4], key[["name", "moves"]][:4].assign(trace=list(map(", ".join, traces))))
    assert list(marks["score"]) == [1, 0.84, 0.84, 0.38]
    assert list(marks["review"]) == [False, True, True, False] and "copying error" in marks["comment"][1]


@pytest.mark.parametrize("separator", [", ", "\n"])
def test_repeated_start_is_a_copying_error(generated_key, separator):
    traces = [text.split(", ") for text in generated_key["trace"]]
    answers = generated_key[["name"]].assign(trace=[separator.join(trace[:1] + trace) for trace in traces])
    marks = ng.mark(generated_key, answers)
    assert (
        marks[["verdict", "trace_step", "score", "review"]].to_numpy().tolist()
        == [["wrong", 2, 0.8, True]] * 3
    )


def test_node_numbers_are_graded_like_states(generated_key):
    sheet = read_key(generated_key)[0]
    trace = [f"#{node.number}({node.f})" for node in sheet.run.trace.closed]
    assert ng.mark(generated_key[:1], generated_key[["sheet"]][:1].assign(trace=" ".join(trace))).ok[0]
    for index, step in enumerate(trace):
        for replacement in [], [step, step], ["#999"], [step.replace("(", "(9")]:
            answer = " ".join([*trace[:index], *replacement, *trace[index + 1 :]])
            grade = grade_answer(sheet, "trace", answer)
            assert (grade.score, grade.needs_review) == (0.8, True), answer
    assert grade_answer(sheet, "trace", "#0 #999").score == 0


def test_node_numbers_under_unknown_heading_are_not_ignored(key):
    with pytest.raises(ValueError, match="'Question 2' appears to hold answers"):
        ng.mark(key, key[["name", "moves"]].assign(**{"Question 2": "#0(8) #2(8)"}))


def test_each_further_error_costs_the_same(key):
    sheet, trace = read_key(key)[0], key["trace"][0].split(", ")
    scores = [grade_answer(sheet, "trace", ", ".join(trace[:1] * n + trace)).score for n in range(1, 4)]
    assert scores == pytest.approx([0.8, 0.6, 0.4])


def test_bare_path_that_omits_one_step_scores_zero_and_needs_review(tmp_path):
    key = ng.worksheets(["A"], tmp_path, boards=START, goal=RING_GOAL, h="misplaced")
    path = ", ".join(map(str, ng.search(START, goal=RING_GOAL).path))
    marks = ng.mark(key, key[["name"]].assign(trace=path))
    assert key["steps"][0] == 7 and marks[["score", "review"]].to_numpy().tolist() == [[0, True]]
