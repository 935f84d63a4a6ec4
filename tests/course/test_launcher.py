"""JupyterLab as the `ninegrid` command sets it up, in a real browser."""

import lab
import pytest

pytestmark = pytest.mark.xdist_group("classroom")

TALL_CELL = "\n".join(["pass"] * 40)
CELLS = [
    'import ninegrid as ng\n\nng.set_language("zh")',
    'ng.stepper(ng.search("023/145/786"))',
    TALL_CELL,
    "ng.plot_depths();",
    TALL_CELL,
]
IS_ON_SCREEN = """cell => {
    const output = cell.querySelector(".jp-Cell-outputWrapper").getBoundingClientRect();
    const window = cell.closest(".jp-Notebook").getBoundingClientRect();
    return output.height > 300 && output.top >= window.top - 1 && output.bottom <= window.bottom + 1;
}"""


@pytest.fixture(scope="module")
def jupyter(chromium):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lab, "SERVER_OPTIONS", [*lab.SERVER_OPTIONS, "--lang", "zh"])
        patch.setattr(lab, "LAB_SETTINGS", {})
        with lab.start_lab() as server:
            yield server


def test_menus_are_chinese_and_shift_enter_keeps_each_figure_in_the_viewport(jupyter):
    with jupyter.open_notebook(jupyter.write_notebook(*CELLS)) as page:
        assert "文件" in page.locator("#jp-MainMenu").inner_text()
        page.locator(".jp-InputPrompt").first.click()
        for index, code in enumerate(CELLS):
            page.keyboard.press("Shift+Enter")
            lab.evaluate_in_kernel(page, "0")
            if code.startswith("ng."):
                cell = page.locator(".jp-Cell").nth(index).element_handle()
                page.wait_for_function(IS_ON_SCREEN, arg=cell, timeout=20_000)
    assert not list(jupyter.home.rglob("*translation-extension/*")), "the user's own settings were changed"
