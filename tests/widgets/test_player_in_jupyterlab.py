"""The player, presentation mode and the keyboard in JupyterLab."""

import pytest
from lab import FIND_FAULTS, KERNEL, evaluate_in_kernel, run_command
from playwright.sync_api import expect
from scenes import get_run
from views import click_button, show_view, submit_text

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("browser")

PRESENTED_VIEWS = {
    "stepper": "ng.stepper(long_run, 700)",
    "line by line": "ng.stepper(run, 2, 'fine')",
    "quiz": "ng.stepper(long_run, 700, 'quiz')",
    "graph": "ng.stepper(ng.search(ng.load_romania()), 3)",
    "race": "ng.race(*lab_runs)",
    "explorer": "ng.explorer(strategy='lab-global', h='manhattan+blank', f='cumulative', step=None)",
    "graph explorer": "ng.explorer(ng.load_romania(), step=None)",
    "dashboard": "ng.dashboard(boards=1)",
    "slider": "ng.slider(draw_evaluation, move=range(6))",
}
NOTEBOOK = "jupyterapp.shell.currentWidget.content"


@pytest.mark.parametrize("name", PRESENTED_VIEWS)
def test_presentation_fills_window_with_large_text_until_escape(page, name):
    output = show_view(page, f"(view := {PRESENTED_VIEWS[name]})")
    root = output.locator(".ninegrid-view")
    size = root.evaluate("root => [root.offsetWidth, root.offsetHeight]")
    click_button(output, "present")
    try:
        assert evaluate_in_kernel(page, "view.is_presenting") == "True"
        page.wait_for_function(
            f"output => !({FIND_FAULTS})(output).length", arg=output.element_handle(), timeout=9000
        )
    finally:
        faults = output.evaluate(FIND_FAULTS)
        page.keyboard.press("Escape")
        assert faults == []
    expect(root).to_have_js_property("offsetWidth", size[0])
    expect(root).to_have_js_property("offsetHeight", size[1])


def test_remote_keys_step_and_other_keys_leave_notebook_unchanged(page):
    stepper = show_view(page, "ng.stepper(run)")
    click_button(stepper, "present")
    steps = {
        "PageDown": 1,
        "ArrowRight": 2,
        "ArrowDown": 3,
        "PageUp": 2,
        "ArrowLeft": 1,
        "ArrowUp": 0,
        "b": 0,
    }
    for key, step in steps.items():
        page.keyboard.press(key)
        expect(stepper).to_contain_text(f"step {step} of 7")
    stepper.locator("select").first.press("PageDown")
    expect(stepper).to_contain_text("step 1 of 7")
    click_button(stepper, "exit")
    expect(page.locator(".ninegrid-presenting")).to_have_count(0)
    expect(page.locator(".jp-Cell")).to_have_count(2)


def test_remote_keys_move_slider_of_slider_view(page):
    output = show_view(page, "ng.slider(draw_evaluation, move=range(6))")
    click_button(output, "present")
    page.keyboard.press("PageDown")
    page.keyboard.press("Escape")
    expect(output.locator(".widget-readout")).to_have_text("1")


def test_stop_button_rewinds_every_time(page):
    stepper = show_view(page, "ng.stepper(run, 3)")
    for _repetition in range(2):
        click_button(stepper, "■")
        expect(stepper).to_contain_text("step 0 of 7")
        click_button(stepper, "forward")
        expect(stepper).to_contain_text("step 1 of 7")


def test_shift_enter_after_click_selects_next_cell_and_keeps_view(page):
    stepper = show_view(page, "ng.stepper(run)")
    run_command(page, "notebook:insert-cell-below")
    stepper = page.locator(".ninegrid-view")
    click_button(stepper, "forward")
    assert page.evaluate(f"{NOTEBOOK}.activeCellIndex") == 1
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{NOTEBOOK}.activeCellIndex === 2", timeout=30_000)
    evaluate_in_kernel(page, "0")
    expect(stepper).to_contain_text("step 1 of 7")
    run_command(page, "notebook:delete-cell")


def test_drag_ends_on_frame_of_slider_position(page):
    stepper = show_view(page, "(view := ng.stepper(long_run))")
    track = stepper.locator(".noUi-base").bounding_box()
    stepper.locator(".noUi-handle").hover()
    page.mouse.down()
    for fraction in (0.9, 0.1, 0.6):
        page.mouse.move(track["x"] + fraction * track["width"], track["y"], steps=15)
    page.mouse.up()
    step = round(float(stepper.locator(".noUi-handle").get_attribute("aria-valuenow")))
    expect(stepper).to_contain_text(f"step {step:,} of")
    assert step > 0 and evaluate_in_kernel(page, "view.step") == str(step)


def test_prefetched_frame_is_shown_while_kernel_is_busy(page):
    stepper = show_view(page, "ng.stepper(run)")
    page.wait_for_timeout(500)
    evaluate_in_kernel(page, "0")
    page.evaluate(f"() => {{ {KERNEL}.requestExecute({{code: 'import time; time.sleep(100)'}}) }}")
    page.wait_for_function(f"{KERNEL}.status === 'busy'")
    click_button(stepper, "forward")
    expect(stepper).to_contain_text("step 1 of 7")
    page.evaluate(f"{KERNEL}.interrupt()")
    page.wait_for_function("kernelErrors.splice(0).length")


def test_slider_value_set_in_kernel_selects_frame(page):
    stepper = show_view(page, "(view := ng.stepper(long_run))")
    evaluate_in_kernel(page, "view.slider.set_trait('value', 500)")
    expect(stepper).to_contain_text("step 500 of")


@pytest.mark.parametrize("mode", ["steps", "fine"])
def test_step_field_accepts_only_integers(page, mode):
    stepper = show_view(page, f"ng.stepper(long_run, 3, '{mode}')")
    field = stepper.get_by_placeholder("go to step")
    for text, step in {"1,000": 1000, "1 001": 1001, "1.002": 1002, "１２": 12}.items():
        submit_text(field, text)
        expect(stepper).to_contain_text(f"step {step:,} of")
    for text in ["1.5", "x", "-2"]:
        submit_text(field, text)
        expect(field).to_have_value(text)
        expect(stepper).to_contain_text("step 12 of")


def test_saved_page_asks_for_trust_in_html_viewer(jupyter, page):
    ng.save_html(get_run("direct"), jupyter.root / "saved.html")
    run_command(page, "docmanager:open", path="saved.html")
    try:
        document = page.frame_locator(".jp-HTMLViewer iframe")
        expect(document.locator(".ninegrid-notice")).to_be_visible()
        expect(document.locator(".ninegrid-notice")).to_contain_text("Trust HTML")
        page.locator(".jp-HTMLViewer").locator("..").get_by_text("Trust HTML").click()
        expect(document.locator(".ninegrid-label")).to_have_text("0")
        expect(document.locator(".ninegrid-notice")).to_have_count(0)
    finally:
        run_command(page, "application:close")


def test_mode_menu_opens_practice_and_quiz_accepts_click_on_picture(page):
    stepper = show_view(page, "ng.stepper(run, 2)")
    menu = stepper.locator("select").first
    menu.select_option(label="practice")
    expect(stepper.locator(".ninegrid-practice")).to_be_visible()
    expect(stepper.locator(".ninegrid-stage")).to_be_hidden()
    expect(stepper.get_by_role("button", name="present")).to_have_count(1)
    menu.select_option(label="quiz")
    stepper.locator("[data-target='4']").first.click()
    expect(stepper.locator(".ninegrid-feedback")).to_contain_text("Correct.")
