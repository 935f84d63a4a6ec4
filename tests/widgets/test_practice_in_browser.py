"""Practice questions and the grid editor, in JupyterLab and on a saved page."""

import pytest
from lab import evaluate_in_kernel, run_last_cell, set_theme, take_errors
from locations import SUPPORT
from playwright.sync_api import expect

import ninegrid as ng
from ninegrid.rendering.player import render_page

pytestmark = pytest.mark.xdist_group("browser")

FIND_FAULTS = (SUPPORT / "faults.js").read_text(encoding="utf-8")
GRAPH_CODE = 'ng.Graph("S A 2, S B 5, A B 2, A G 9, B G 3", "S", "G", {"S": 6, "A": 4, "B": 3, "G": 0})'
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# For A* on that graph: the keys of each answer, and a part of its feedback.
ANSWERS = [
    ("0 Enter 6 Enter 6 Enter", "Correct."),
    ("Enter", "S moves to CLOSED"),
    ("Tab Tab Enter", "A is kept"),
    ("1 Tab 4 Tab 5 Enter", "= 0 + 2 = 2. You ignored the edge cost"),
    ("5 Enter 3 Enter 3 Enter", "= 5 + 3 = 8. You omitted g"),
    ("ArrowRight Enter", "A is next: its f = 6 is less than the 8 of B"),
    ("Space ArrowLeft Space Tab Enter", "B is kept: its state was already reached, but this path is cheaper"),
    ("4 Enter 3 Enter 7 Enter", "Correct."),
    ("1 1 Enter 0 Enter 1 1 Enter", "Correct."),
    ("ArrowLeft Enter", "not when it is generated"),
    ("Space ArrowLeft Space Tab Enter", "Correct."),
    ("7 Enter 0 Enter 7 Enter", "Correct."),
    ("Enter", "passes the goal test"),
]
EXPECTED_ERRORS = [
    "wrong node selected",
    "search stopped at the wrong step",
    "cheaper path dropped",
    "g: edge cost ignored",
    "f: g omitted",
    "f: computed from a wrong g or h",
]


@pytest.fixture(scope="module")
def notebook(jupyter):
    with jupyter.run_notebook(f"import ninegrid as ng\ngraph = {GRAPH_CODE}", "") as page:
        yield page


@pytest.fixture
def page(notebook):
    yield notebook
    assert take_errors(notebook) == []


@pytest.fixture
def open_saved_page(jupyter):
    pages = []

    def open_file(path, **options):
        pages.append(page := jupyter.browser.new_page(**options))
        page.goto(path.as_uri())
        return page

    yield open_file
    for page in pages:
        page.close()


def save_view(view, directory):
    (path := directory / "view.html").write_text(render_page("test", view.page()), encoding="utf-8")
    return path


def complete_question_by_keyboard(page, view):
    view.locator("input[name=g]").focus()
    for keys, feedback in ANSWERS:
        for key in keys.split():
            page.keyboard.press(key)
        expect(view.locator(".feedback")).to_contain_text(feedback)
        page.keyboard.press("Enter")
    expect(view.locator(".work")).to_contain_text("Correct answers: 24 of 30.")
    assert view.locator("td").all_inner_texts() == [
        cell for error in EXPECTED_ERRORS for cell in (error, "1")
    ]


def test_full_question_by_keyboard_in_jupyterlab(page):
    output = run_last_cell(page, "ng.stepper(ng.search(graph), mode='practice')")
    complete_question_by_keyboard(page, output)
    assert page.locator(".jp-Cell.jp-CodeCell").count() == 2  # no key reached the notebook's shortcuts
    assert output.evaluate(FIND_FAULTS) == []


def test_full_question_by_keyboard_on_a_saved_page(open_saved_page, tmp_path):
    page = open_saved_page(ng.save_html(ng.search(eval(GRAPH_CODE)), tmp_path / "practice", mode="practice"))
    complete_question_by_keyboard(page, page)


def test_new_question_and_presentation_in_jupyterlab(page):
    output = run_last_cell(page, "(view := ng.show_practice(problem='graph', seed=1))")
    first_picture = output.locator(".picture svg").first.text_content()
    output.get_by_role("button", name="new question").click()
    expect(output.locator(".picture svg").first).not_to_have_text(first_picture)
    set_theme(page, "Dark")
    assert output.evaluate(FIND_FAULTS) == []
    set_theme(page, "Light")
    output.get_by_role("button", name="present").click()
    assert output.evaluate(FIND_FAULTS) == []
    page.keyboard.press("Escape")


def test_entry_accepts_full_width_digits_and_rejects_text(open_saved_page, tmp_path):
    page = open_saved_page(save_view(ng.stepper(ng.search(eval(GRAPH_CODE)), mode="practice"), tmp_path))
    for name, text in {"g": "０", "h": " 6,0 ", "f": "six"}.items():
        page.locator(f"input[name={name}]").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".feedback")).to_have_text("Enter a number for f.")
    page.locator("input[name=f]").fill("f = 6")
    page.keyboard.press("Enter")
    expect(page.locator(".feedback")).to_contain_text("Correct.")
    page.keyboard.press("Enter")
    page.locator(".markers .open").click()
    expect(page.locator(".feedback")).to_contain_text("S moves to CLOSED")


@pytest.mark.parametrize(("problem", "language"), [("puzzle", "en"), ("graph", "zh")])
def test_phone_shows_prompt_inputs_feedback_and_button_together(open_saved_page, tmp_path, problem, language):
    ng.set_language(language)
    view = ng.show_practice(problem=problem, seed=3)
    page = open_saved_page(save_view(view, tmp_path), **PHONE)
    list_hidden_parts = """() =>
        [...document.querySelectorAll(".work :is(.question, .card, input, .feedback, .check)")]
        .filter(part => {
            const {x, top, bottom, width} = part.getBoundingClientRect();
            const isHidden = y => !part.contains(document.elementFromPoint(x + width / 2, y));
            return [top + 2, bottom - 2].some(isHidden);
        }).map(part => part.outerHTML)"""
    for prompt in view.question.prompts:
        for field in page.locator(".work input").all():
            field.fill("99")
        if prompt.kind == "select":
            page.locator(".work .stop").tap()
        else:
            page.locator(".check").press("Enter")
        assert page.evaluate(list_hidden_parts) == []
        page.keyboard.press("Enter")
    first_problem = page.locator(".problem").text_content()
    page.locator(".new").tap()
    assert (
        page.locator(".problem").text_content() != first_problem
        and page.locator("input[name=g]").is_visible()
    )


def locate_cell(output, row, column):
    box = output.evaluate("area => area.querySelector('[data-target=grid]').getBoundingClientRect().toJSON()")
    return box["x"] + (column + 0.5) * box["width"] / 5, box["y"] + (row + 0.5) * box["height"] / 3


def test_grid_is_edited_by_mouse_and_touch_in_jupyterlab(page):
    output = run_last_cell(page, "(editor := ng.explorer(ng.Grid(['S...G', '.....', '.....'])))")
    output.locator("[data-target=grid]").scroll_into_view_if_needed()

    def expect_grid(text, outcome):
        expect(output.locator("textarea")).to_have_value(text.replace("/", "\n"))
        expect(output.locator("div > svg").first).to_contain_text(outcome)

    def drag_mouse(source, target):
        page.mouse.move(*locate_cell(output, *source))
        page.mouse.down()
        page.mouse.move(*locate_cell(output, *target))
        page.mouse.up()

    drag_mouse((0, 2), (2, 2))
    expect_grid("S.#.G/..#../..#..", "No solution")
    page.mouse.click(*locate_cell(output, 2, 2))
    expect_grid("S.#.G/..#../.....", "8 moves")
    drag_mouse((0, 0), (2, 0))
    expect_grid("..#.G/..#../S....", "6 moves")

    output.get_by_role("button", name="present").click()
    output.get_by_role("button", name="cost").click()
    page.mouse.click(*locate_cell(output, 2, 2))
    expect_grid("..#.G/..#../S.5..", "cost of 10")
    assert output.evaluate(FIND_FAULTS) == []
    page.keyboard.press("Escape")
    assert evaluate_in_kernel(page, "editor.text.split()") == "['..#.G', '..#..', 'S.5..']"

    if page.context.browser.browser_type.name == "chromium":  # only its protocol can simulate a touch drag
        session = page.context.new_cdp_session(page)
        points = [[dict(zip("xy", locate_cell(output, row, 4)))] for row in range(3)]
        for phase, touches in zip(["Start", "Move", "Move", "End"], [*points, []]):
            session.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": touches})
        expect_grid("..#../..#../S.5.G", "4 moves")

    assert output.evaluate(FIND_FAULTS) == []
    output.get_by_role("button", name="text").click()
    output.locator("textarea").fill("S.G")
    output.locator("textarea").blur()
    expect_grid("S.G", "2 moves")
