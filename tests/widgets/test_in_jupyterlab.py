"""The live views in JupyterLab, at classroom viewport sizes."""

import io
import re

import pytest
from lab import (
    FIND_FAULTS,
    KERNEL,
    VIEWPORTS,
    evaluate_in_kernel,
    run_last_cell,
    set_theme,
    set_viewport,
    take_errors,
)
from PIL import Image
from playwright.sync_api import expect
from views import IMAGE_SELECTOR, click_button, show_view, submit_text

from ninegrid.rendering.scene import WIDTH

pytestmark = pytest.mark.xdist_group("browser")

GET_BOUNDING_BOXES = """view => [...view.querySelectorAll("div > svg, button, select")].map(part => {
    const [inner, outer] = [part, view].map(element => element.getBoundingClientRect());
    return [inner.x - outer.x, inner.y - outer.y, inner.width, inner.height].map(Math.round) })"""
# The rendered width of an image, which can be less than the width of its element.
GET_DRAWN_WIDTH = """display => {
    if (display.viewBox) return display.viewBox.baseVal.width * display.getScreenCTM().a;
    return Math.min(display.width, display.height * display.naturalWidth / display.naturalHeight) }"""


def click_track(page, container, fraction):
    track = container.locator(".noUi-base").first
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    page.mouse.click(box["x"] + fraction * box["width"], box["y"] + box["height"] / 2)


VIEWS = {
    "stepper": "ng.stepper(long_run, 700)",
    "line by line": "ng.stepper(run, 2, 'fine')",
    "quiz": "ng.stepper(long_run, 700, 'quiz')",
    "explorer": "ng.explorer(strategy='lab-global', h='manhattan+blank', f='cumulative', step=None)",
    "race": "ng.race(*lab_runs)",
    "dashboard": "ng.dashboard(boards=2)",
    "slider": "ng.slider(draw_evaluation, move=range(6))",
}


@pytest.fixture(scope="module", params=[("Light", "en"), ("Dark", "zh")], ids="-".join)
def language(request, notebook):
    theme, language = request.param
    set_theme(notebook, theme)
    return language


GET_TOOLTIP_AT = "([x, y]) => document.elementFromPoint(x, y).querySelector('title').textContent"


def test_stepper_controls_work_without_layout_shift(page):
    stepper = show_view(page, "ng.stepper(run)")
    expect(stepper).to_contain_text("The start node, #0 (f = 4), enters OPEN.")
    bounding_boxes = stepper.evaluate(GET_BOUNDING_BOXES)
    click_button(stepper, "forward")
    expect(stepper).to_contain_text("Added to OPEN: #1 (left), #2 (up), #3 (right).")
    stepper.locator(".noUi-handle").press("ArrowRight")
    expect(stepper).to_contain_text("#2 (f = 4) moves from OPEN to CLOSED.")
    click_button(stepper, "back")
    expect(stepper).to_contain_text("step 1 of 7")
    submit_text(stepper.get_by_placeholder("go to step"), "5")
    expect(stepper).to_contain_text("step 5 of 7")
    click_button(stepper, "play")
    expect(stepper).to_contain_text("#12 is the goal. Solved in 5 moves.")
    assert stepper.evaluate(GET_BOUNDING_BOXES) == bounding_boxes


def test_keys_work_after_clicking_slider_track(page):
    stepper = show_view(page, "ng.stepper(run)")
    click_track(page, stepper, 4 / 7)
    expect(stepper).to_contain_text("step 4 of 7")
    page.keyboard.press("ArrowRight")
    expect(stepper).to_contain_text("step 5 of 7")
    stepper.locator("select").first.select_option(label="line by line")
    expect(stepper).to_contain_text("3. Move the best to")
    stepper.locator(".noUi-handle").press("End")
    expect(stepper).to_contain_text("#12 is the goal.")


def test_node_tooltip_receives_pointer(page):
    stepper = show_view(page, "ng.stepper(run, 2)")
    tooltip_area = stepper.locator("rect:has(title)").filter(has_text=re.compile(r"^#5\b")).first
    tooltip_area.hover()  # fails if another element intercepts the pointer
    assert re.sub(r"\D", "", tooltip_area.text_content()).startswith("5")
    assert re.search(r"f ?= ?5", tooltip_area.text_content())


def test_quiz_double_click_answers_one_question(page):
    stepper = show_view(page, "ng.stepper(run, step=2)")
    stepper.locator("select").first.select_option(label="quiz")
    expect(stepper).to_contain_text("Which node leaves OPEN next?")
    stepper.get_by_role("button", name="#5", exact=True).dblclick()
    evaluate_in_kernel(page, "0")
    expect(stepper).to_contain_text("Incorrect: the next node is #4. #4 and #5 both have f = 5")
    expect(stepper).to_contain_text("step 2 of 7")
    click_button(stepper, "#4")
    expect(stepper).to_contain_text("Incorrect")
    click_button(stepper, "forward")
    expect(stepper).to_contain_text("step 3 of 7")
    click_button(stepper, "#5")
    expect(stepper).to_contain_text("Correct. #5 has f = 5")


def test_explorer_scrambles_and_accepts_tile_clicks(page):
    explorer = show_view(page, "ng.explorer()")
    explorer.locator(".noUi-handle").first.press("ArrowRight")
    expect(explorer).to_contain_text("Optimal solution: 5 moves.")
    board = explorer.get_by_role("textbox", name="board")
    before = board.input_value()
    click_button(explorer, "reshuffle")
    expect(board).not_to_have_value(before)

    submit_text(board, "1 2 3 4 5 6 _ 7 8")
    expect(explorer).to_contain_text("Optimal solution: 2 moves.")
    for tile in "17":
        click_button(explorer, tile)
    expect(explorer).to_contain_text("You have made 1 move.")
    explorer.get_by_label("strategy", exact=True).select_option(label="lab-local")
    expect(explorer).to_contain_text("lab-local: f = parent's f + h; h = manhattan+blank")
    click_button(explorer, "8")
    expect(explorer).to_contain_text("You solved it in 2 moves.")


def test_invalid_goal_keeps_typed_board(page):
    explorer = show_view(page, "ng.explorer()")
    board, goal = (explorer.get_by_role("textbox", name=name) for name in ("board", "goal"))
    submit_text(goal, "123/804/766")
    expect(explorer).to_contain_text("goal: ")
    submit_text(board, "283/164/705")
    assert explorer.evaluate(FIND_FAULTS) == []
    submit_text(goal, "123/804/765")
    expect(explorer).to_contain_text("Optimal solution: 5 moves.")
    expect(board).to_have_value("283/164/705")


def test_explorer_opens_each_run_at_its_last_step(page):
    """A long run must not be clamped to the slider maximum of the previous, shorter run."""
    explorer = show_view(page, "(e := ng.explorer(strategy='lab-local', depth=6, step=None))")
    for depth, steps in [(7, 99), (8, 9), (9, 99)]:
        explorer.locator(".noUi-handle").first.press("ArrowRight")
        expect(explorer).to_contain_text(f"Optimal solution: {depth} moves.")
        page.wait_for_timeout(300)  # for the browser to send back any value of its own
        assert evaluate_in_kernel(page, "e.stepper.step, e.stepper.run.steps") == f"({steps}, {steps})"


def test_race_jumps_to_first_difference(page):
    race = show_view(page, "ng.race(*lab_runs)")
    click_button(race, "first difference")
    expect(race).to_contain_text("The first difference is here, at step 3.")
    expect(race).to_contain_text("It selects #6 (f = 16) instead of #2 (f = 12).")
    expect(race).to_contain_text("It selects #2 (f = 12) instead of #6 (f = 16).")


def test_dashboard_updates_and_cancels_pending_runs(page):
    dashboard = show_view(page, "ng.dashboard(['astar'], (1, 20), 10)")
    chart, bounding_boxes = dashboard.locator("img"), dashboard.evaluate(GET_BOUNDING_BOXES)
    expect(dashboard).to_contain_text("200 runs, 0 of them reused.")
    first = chart.get_attribute("src")
    dashboard.get_by_text("dfs", exact=True).click()
    expect(dashboard).to_contain_text("runs remaining")
    expect(chart).to_have_css("opacity", "0.25")
    dashboard.get_by_text("dfs", exact=True).click()
    expect(dashboard).to_contain_text("200 runs, 200 of them reused.")
    dashboard.locator("select").select_option(label="moves in the solution")
    expect(chart).not_to_have_attribute("src", first)
    expect(chart).to_have_css("opacity", "1")
    dashboard.get_by_text("astar", exact=True).click()
    expect(dashboard).to_contain_text("Choose at least one strategy.")
    expect(chart).to_have_css("opacity", "0.25")
    assert dashboard.evaluate(GET_BOUNDING_BOXES) == bounding_boxes


def test_slider_shows_error_instead_of_image(page):
    slider = show_view(
        page, "ng.slider(lambda ax, depth: ng.plot_board(ng.scramble(depth), ax), depth=[30, 31, 32])"
    )
    click_track(page, slider, 0.98)
    expect(slider).to_contain_text("from 0 to 31")
    expect(slider.locator("img")).to_be_hidden()
    page.keyboard.press("ArrowLeft")
    expect(slider.locator("img")).to_be_visible()


@pytest.mark.parametrize("name", VIEWS)
def test_view_is_legible_and_scales_in_each_viewport(page, language, name):
    evaluate_in_kernel(page, f"ng.set_language('{language}')")
    output, widths = show_view(page, VIEWS[name]), {}
    for window in VIEWPORTS:
        set_viewport(page, window)
        assert output.evaluate(FIND_FAULTS) == [], window
        display = output.locator(IMAGE_SELECTOR).first
        widths[window] = display.evaluate(GET_DRAWN_WIDTH)
        if name in ("dashboard", "slider"):  # their text is in a PNG, and readable at its full size
            assert widths[window] >= WIDTH - 1
    assert widths["large screen"] >= 1.55 * widths["projector"]


@pytest.mark.parametrize(
    "code", ["run", "ng.show_tables(run, 5)", "ng.check_moves(run.start, 'UU', run.goal)"]
)
def test_cards_and_tables_are_legible(page, language, code):
    evaluate_in_kernel(page, f"ng.set_language('{language}')")
    output = run_last_cell(page, code)
    expect(output.locator("b").first).to_be_visible()
    assert output.evaluate(FIND_FAULTS) == []


@pytest.mark.parametrize(
    "code", ["ng.plot_solution(lab_runs[0]);", "ng.plot_comparison(ng.stored_comparison());"]
)
def test_figure_is_unscaled_on_white_background(page, language, code):
    evaluate_in_kernel(page, f"ng.set_language('{language}')")
    output = run_last_cell(page, code)
    figure = output.locator("img")
    expect(figure).to_be_visible()
    assert output.evaluate(FIND_FAULTS) == []
    assert figure.evaluate("image => image.width === image.naturalWidth")
    assert Image.open(io.BytesIO(figure.screenshot())).convert("RGB").getpixel((3, 3)) == (255, 255, 255)


def test_fault_detector_reports_illegible_output(page):
    html = (
        '<p style="font-size:12px">small</p><p style="color:#777;background:#888">faint</p>'
        '<p style="width:9px;height:700px;overflow:hidden">cut</p>'
    )
    output = run_last_cell(page, f"import IPython; IPython.display.HTML({html!r})")
    expect(output).to_contain_text("small")
    tall, *others = output.evaluate(FIND_FAULTS)
    assert "taller than the window" in tall
    assert others == ["too small: small", "low contrast: faint", "clipped: cut"]


def test_error_recorder_reports_callback_exception(page):
    stepper = show_view(page, "v = ng.stepper(run)\nv.slider.observe(lambda change: 1 / 0, 'value')\nv")
    click_button(stepper, "forward")
    page.wait_for_function("kernelErrors.length")
    assert "ZeroDivisionError" in take_errors(page)[0]


def test_rerunning_cell_frees_its_run(page):
    code = "run_reference = weakref.ref(old := ng.search('724/506/831'))\nng.stepper(old)"
    show_view(page, code)
    show_view(page, "del old\nng.stepper(run)")
    assert evaluate_in_kernel(page, "(gc.collect(), run_reference())[1]") == "None"


def test_kernel_works_after_interrupted_search(page):
    code = "ng.search('867/254/301', 'idastar', h=lambda board, goal: 0)"
    page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}) }}", code)
    page.wait_for_timeout(1500)
    page.evaluate(f"{KERNEL}.interrupt()")
    page.wait_for_function("kernelErrors.length")
    (error,) = take_errors(page)
    assert error.startswith("KeyboardInterrupt: The search was interrupted")
    assert evaluate_in_kernel(page, "ng.search('023/145/786').length") == "4"


def test_keys_clicks_and_tooltips_work_on_a_long_run(page):
    view = run_last_cell(page, "ng.stepper(detour)")
    expect(view).to_contain_text("step 0 of 55")
    click_track(page, view, 11 / 55)
    expect(view).to_contain_text("step 11 of 55")
    page.wait_for_function("!document.querySelector('.noUi-state-tap')")
    page.keyboard.press("ArrowRight")
    expect(view).to_contain_text("step 12 of 55")
    page.keyboard.press("ArrowLeft")
    expect(view).to_contain_text("step 11 of 55")

    label = view.locator("text", has_text="#21").first.bounding_box()
    assert page.evaluate(GET_TOOLTIP_AT, [label["x"] - 25, label["y"] + 25]).startswith(
        "#21\n1 2 3\n5 6 8\n_ 4 7"
    )

    view.locator("select").first.select_option(label="line by line")
    expect(view.locator(".noUi-handle")).to_have_attribute("aria-valuemax", "219.0")
    view.locator(".noUi-handle").press("End")
    expect(view).to_contain_text("is the goal. Solved in 50 moves.")

    view.locator("select").first.select_option(label="quiz")
    view.get_by_placeholder("go to step").press_sequentially("11")
    page.keyboard.press("Enter")
    expect(view).to_contain_text("step 11 of 55")
    view.get_by_role("button", name="#21").dblclick()
    expect(view).to_contain_text("Correct. The newest children come first")
    evaluate_in_kernel(page, "0")
    expect(view).to_contain_text("step 11 of 55")

    view = run_last_cell(page, "ng.stepper(detour, 53)")
    click_button(view, "play")
    expect(view).to_contain_text("step 55 of 55")

    view = run_last_cell(page, "(view := ng.explorer('123/456/708', step=None))")
    view.get_by_role("button", name="8", exact=True).click()
    expect(view).to_contain_text("You solved it in 1 move.")
    view.locator(".noUi-handle").first.press("End")
    expect(view).to_contain_text("✓ Solved in 31 moves")
    evaluate_in_kernel(page, "(run_reference := weakref.ref(view.stepper.run)) is None")
    run_last_cell(page, "1")
    assert evaluate_in_kernel(page, "run_reference() is None") == "True"
