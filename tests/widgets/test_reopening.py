"""The live views after saving the notebook, restarting the server and reopening it."""

import pytest
from lab import run_command
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("reopening")
expect.set_options(timeout=30_000)

SETUP = 'import ninegrid as ng\nrun, rival = ng.search("123/506/478"), ng.search("123/506/478", "lab-local")'
VIEWS = [
    "ng.stepper(run)",
    "ng.explorer()",
    "ng.race(run, rival)",
    "ng.dashboard(boards=1)",
    "ng.slider(lambda ax, move: ng.plot_board(run.path[move], ax), move=range(5))",
]
LIVE_VIEW_SELECTOR = ".jp-OutputArea-output > .ninegrid"


def test_reopened_views_are_images_until_cells_run(jupyter):
    name = jupyter.write_notebook(SETUP, *VIEWS)
    with jupyter.open_notebook(name) as page:
        run_command(page, "notebook:run-all-cells")
        expect(page.locator(LIVE_VIEW_SELECTOR)).to_have_count(len(VIEWS))
        run_command(page, "docmanager:save")
        expect(page.locator(LIVE_VIEW_SELECTOR)).to_have_count(len(VIEWS))
    jupyter.stop()

    jupyter.start()
    with jupyter.open_notebook(name) as page:
        for number in range(1, len(VIEWS) + 1):
            cell = page.locator(".jp-Cell").nth(number)
            expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
            assert cell.locator(".jp-RenderedImage img").bounding_box()["height"] > 380
            expect(cell.locator(".jp-OutputArea")).to_contain_text("run the cells", ignore_case=True)
        expect(page.locator(".jp-Notebook")).not_to_contain_text("model not found")
        run_command(page, "notebook:run-all-cells")
        expect(page.locator(LIVE_VIEW_SELECTOR)).to_have_count(len(VIEWS))
        expect(page.locator(".jp-RenderedImage")).to_have_count(0)


def test_views_work_in_jupyter_notebook(jupyter):
    with jupyter.run_notebook(SETUP, *VIEWS, app="notebook") as page:
        expect(page.locator(LIVE_VIEW_SELECTOR)).to_have_count(len(VIEWS))
        for view in page.locator(LIVE_VIEW_SELECTOR).all():
            assert view.evaluate("view => view.scrollWidth <= view.clientWidth + 1")
        stepper = page.locator(LIVE_VIEW_SELECTOR).first
        stepper.get_by_role("button", name="forward").click()
        expect(stepper).to_contain_text("step 1 of")
