"""The quiz's choices and feedback."""

import re

import pytest
from scenes import GRAPH_RUN_FACTORIES, RING_GOAL, RUN_FACTORIES, SceneReader, get_run, sample_steps

import ninegrid as ng
from ninegrid.plotting.runs import quiz
from ninegrid.plotting.runs.layouts import PageLayout
from ninegrid.plotting.runs.step_page import StepPage
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.node_text import format_choice


@pytest.mark.parametrize("name", RUN_FACTORIES)
def test_choices_include_answer_without_revealing_it(name):
    run = get_run(name)
    step_page = StepPage(run, PageLayout(820, 469))
    for step in sample_steps(run)[:-1]:
        open_nodes, answer = sorted(run.open_table(step).index), run.trace.closed[step].number
        choices = step_page.select_choices(step)
        assert {answer, open_nodes[0], open_nodes[-1]} <= set(choices) and (
            choices == open_nodes or len(open_nodes) > 10
        )
        page = SceneReader(step_page.draw_question(step, choices))
        page.assert_legible()
        assert [row[0] for row in page.get_table_rows("OPEN")] == [f"#{node}" for node in sorted(choices)]
        assert "next" not in [text.value for text in page.texts] and f"{run.strategy}: " in page.text
        verdicts = [
            quiz.format_feedback(SearchSnapshot(run, step), guess, choices).startswith("Correct.")
            for guess in choices
        ]
        assert verdicts == [guess == answer for guess in choices]


@pytest.mark.parametrize("name", ["detour", "weighted", "dropping"])
def test_feedback_holds_for_all_of_open(name):
    run = get_run(name)
    for step in range(run.steps):
        table = run.open_table(step)
        for guess in table.index[:3]:
            reason = quiz.format_feedback(SearchSnapshot(run, step), guess, sorted(table.index))
            for less, more in re.findall(r"f = (\S+), which is less than the (\S+) of", reason):
                assert float(less) < float(more)
            if guess == table.index[0] and table.f.iloc[0] > table.f.min():
                assert "newest children come first" in reason


def test_feedback_distinguishes_values_beyond_displayed_precision():
    run = ng.search("283/164/705", goal=RING_GOAL, f=lambda g, h: 5 + h / 1e8)
    less, more = re.search(
        r"f = (\S+), .* the (\S+) of", quiz.format_feedback(SearchSnapshot(run, 1), 2, [1, 2, 3])
    ).groups()
    assert float(less) < float(more)


@pytest.mark.parametrize("name", GRAPH_RUN_FACTORIES)
def test_graph_choices_have_distinct_labels_and_true_feedback(name):
    run = get_run(name)
    step_page = StepPage(run)
    for step in range(run.steps):
        choices, answer = step_page.select_choices(step), run.trace.closed[step].number
        assert len({format_choice(run, node, choices) for node in choices}) == len(choices)
        for guess in choices:
            feedback = quiz.format_feedback(SearchSnapshot(run, step), guess, choices)
            assert feedback.startswith("Correct.") == (guess == answer)
            for less, more in re.findall(r"f = (\S+), which is less than the (\S+) of", feedback):
                assert float(less) < float(more)


@pytest.mark.parametrize(("picture", "count"), [("space", 2), ("tree", 2), ("both", 3)])
def test_each_choice_has_a_target_in_the_table_and_in_each_picture(picture, count):
    step_page = StepPage(get_run("Romania"), picture=picture)
    page = SceneReader(step_page.draw_question(1, step_page.select_choices(1)))
    assert sorted(target.value for target in page.targets) == sorted("123" * count)
    for target in page.targets:
        name = get_run("Romania").trace.nodes[int(target.value)].state
        assert any(target.contains(text) and text.value.startswith(name) for text in page.texts)


def test_phone_question_ends_the_page_directly_below_its_choices():
    step_page = StepPage(get_run("dropping"), "phone")
    page = SceneReader(step_page.draw_question(27, choices := step_page.select_choices(27)))
    title, question = (next(t for t in page.texts if t.value.startswith(x)) for x in ("OPEN: ", "Which node"))
    assert len(page.get_table_rows("OPEN: ")) == len(choices)
    assert page.scene.height - 380 < title.y < question.y
