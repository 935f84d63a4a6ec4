"""Saved pages in a browser."""

import pytest
from lab import FIND_FAULTS, launch_browser
from playwright.sync_api import expect, sync_playwright
from scenes import get_run
from views import click_button, open_saved_page

import ninegrid as ng
from ninegrid.rendering.player import render_page

pytestmark = pytest.mark.xdist_group("browser")

GET_MIN_FONT_SIZE = """root => Math.min(...[...root.querySelectorAll("svg text")].map(
    text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""
VIEWS = {
    "stepper": lambda: ng.stepper(get_run("textbook"), 3),
    "quiz": lambda: ng.stepper(get_run("textbook"), 3, "quiz"),
    "graph": lambda: ng.stepper(ng.search(ng.load_romania()), 3),
    "race": lambda: ng.race(get_run("textbook"), get_run("direct")),
    "explorer": lambda: ng.explorer(strategy="hill"),
}


def save_view(view, directory):
    path = directory / "view.html"
    path.write_text(render_page("view", view.page()), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as driver, launch_browser(driver) as browser:
        yield browser


@pytest.fixture(scope="module")
def stepper_path(tmp_path_factory):
    return ng.save_html(get_run("direct"), tmp_path_factory.mktemp("pages") / "stepper")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (375, 667)])
def test_saved_page_works_offline(browser, stepper_path, width, height):
    with open_saved_page(browser, stepper_path, width, height) as page:
        screen = page.locator(".ninegrid-screen")
        expect(page.locator(".ninegrid-label")).to_have_text("0")
        page.keyboard.press("ArrowRight")
        click_button(page, "forward")
        page.keyboard.press("ArrowRight")
        expect(screen).to_contain_text("step 3 of 9")
        assert screen.evaluate(GET_MIN_FONT_SIZE) >= 13
        assert page.evaluate("document.documentElement.scrollWidth") <= width

        page.locator("select").select_option(label="line by line")
        click_button(page, "back")
        expect(screen).to_contain_text("#2 is not the goal.")
        page.locator("select").select_option(label="quiz")
        click_button(page, "#3")
        expect(page.locator(".ninegrid-feedback")).to_contain_text("Correct.")
        page.locator(".ninegrid-index").press("End")
        expect(screen).to_contain_text("Solved in 4 moves")


@pytest.mark.parametrize("name", VIEWS)
def test_presentation_fills_window_with_large_text_until_escape(browser, tmp_path, name):
    with open_saved_page(browser, save_view(VIEWS[name](), tmp_path)) as page:
        label = page.locator(".ninegrid-label")
        expect(label).not_to_be_empty()
        step = int(label.text_content())
        click_button(page, "present")
        page.keyboard.press("PageDown")
        expect(label).to_have_text(str(step + 1))
        assert page.locator("body").evaluate(FIND_FAULTS) == []
        page.keyboard.press("Escape")
        expect(page.locator(".ninegrid-presenting")).to_have_count(0)


def test_phone_shows_question_choices_feedback_and_forward_together(browser, stepper_path):
    with open_saved_page(browser, stepper_path, 375, 667) as page:
        expect(page.locator(".ninegrid-label")).to_have_text("0")
        page.locator("select").focus()
        page.locator("select").select_option(label="quiz")
        forward, choices = page.get_by_role("button", name="forward"), page.locator(".ninegrid-choices")
        for _step in range(6):
            choices.locator("button").last.click()
            question = page.locator("text", has_text="Which node")
            for part in (question, choices, page.locator(".ninegrid-feedback"), forward):
                expect(part).to_be_in_viewport(ratio=0.99)
            forward.click()


def test_picture_menu_keeps_step(browser, tmp_path):
    with open_saved_page(browser, save_view(VIEWS["graph"](), tmp_path)) as page:
        screen = page.locator(".ninegrid-screen")
        expect(screen).to_contain_text("Neamt")  # on the map, but never generated
        page.get_by_label("picture").select_option(label="search tree")
        expect(screen).not_to_contain_text("Neamt")
        expect(screen).to_contain_text("step 3 of")


def test_only_an_isolated_forward_step_is_animated(browser, stepper_path):
    press_buttons = """names => names.map(name => {
        document.querySelector(`.ninegrid-${name}`).click();
        return document.querySelector(".ninegrid-animated") !== null })"""
    with open_saved_page(browser, stepper_path) as page:
        expect(page.locator(".ninegrid-label")).to_have_text("0")
        for names, expected in [(["forward", "forward"], [True, False]), (["back"], [False])]:
            page.wait_for_timeout(350)
            assert page.evaluate(press_buttons, names) == expected
