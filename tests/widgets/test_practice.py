"""`show_practice` and the practice mode of `stepper`, without a browser."""

import json
import re

import pytest

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES
from ninegrid.plotting.practice.generator import MAX_STEP_COUNT
from ninegrid.widgets.practice import POOL_SIZE


def read_pool(html):
    return json.loads(re.search(r'"application/json">(.*?)</script>', html, re.DOTALL)[1])["questions"]


@pytest.mark.parametrize("problem", ["puzzle", "graph", "grid"])
def test_page_holds_a_pool_of_distinct_solved_questions(problem):
    view = ng.show_practice(problem=problem, seed=1)
    pool = read_pool(view.page())
    assert len({json.dumps(question) for question in pool}) == POOL_SIZE
    assert all(question["ending"].startswith("Solved") for question in pool)
    view.load_next_question()  # saving a page consumes no question
    assert json.loads(json.dumps(view.form.question)) == pool[1]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_has_a_short_question(strategy):
    prompts = ng.show_practice(strategy, "puzzle", seed=2).question.prompts
    assert 2 <= sum(prompt.kind == "select" for prompt in prompts) <= MAX_STEP_COUNT


def test_seed_determines_the_question():
    first, second, third = (ng.show_practice("ucs", "graph", seed).question for seed in (1, 1, 2))
    assert first == second != third


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"problem": "maze"}, "Invalid problem: 'maze'"),
        ({"strategy": "best"}, "Invalid strategy: 'best'"),
        ({"strategy": sorted}, "got the function sorted"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_show_practice_rejects_invalid_argument(arguments, message):
    with pytest.raises(ValueError, match=message):
        ng.show_practice(**arguments)


def test_state_text_cannot_end_the_script_element():
    run = ng.search(ng.Problem("</script><b>", "G", lambda state: ["G"]), "bfs")
    html = ng.stepper(run, mode="practice").page()
    assert "</script><b>" not in html and read_pool(html)[0]["cards"][0]["title"] == "</script><b> #0"


def test_static_picture_is_a_png():
    assert ng.show_practice(seed=1).render_png().startswith(b"\x89PNG")
