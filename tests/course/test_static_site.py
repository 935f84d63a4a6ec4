"""`ninegrid DIR --html`, on a course of one small Chinese lesson."""

import lab
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect, sync_playwright

from ninegrid.course import cli, notebooks, static_site
from ninegrid.course.notebooks import NOTEBOOK_ONLY_TAG, PAGE_SOURCE_KEY, PREDICT_TAG, serialize_notebook

pytestmark = pytest.mark.xdist_group("web")

CELLS = [
    new_markdown_cell("# 7. 从择优到 A\\*\n\n**有多短？**\n\n[再看一遍](07_astar.ipynb)"),
    new_code_cell('import ninegrid as ng\n\nng.set_language("zh")'),
    new_markdown_cell("**先猜一猜**：几步？", metadata={"tags": [PREDICT_TAG]}),
    new_code_cell('run = ng.search("023/145/786")'),
    new_code_cell('print(f"<b>{run.length} moves")'),
    new_markdown_cell("<details><summary>讲解</summary>\n\n恰好 **四步**。\n\n</details>"),
    new_code_cell("ng.plot_solution(run);"),
    new_code_cell("run.closed_table()"),
    new_code_cell('def manhattan(board, goal): ...\nng.check_exercise("manhattan", manhattan)'),
    new_markdown_cell(
        "<details><summary>答案</summary>\n\n```python\ndef manhattan(): return 6\n```\n\n</details>"
    ),
    new_code_cell('print(manhattan() * 7, "tiles")'),
    new_markdown_cell("点击重新打乱", metadata={PAGE_SOURCE_KEY: "拖动滑块"}),
    new_code_cell("needs_kernel()", metadata={"tags": [NOTEBOOK_ONLY_TAG]}),
    new_code_cell("ng.stepper(run)"),
]


def build_site(directory, cells, monkeypatch):
    resource_directory = directory.parent / "shipped"
    (resource_directory / "zh").mkdir(parents=True, exist_ok=True)
    for language_directory in resource_directory, resource_directory / "zh":
        (language_directory / "07_astar.ipynb").write_bytes(serialize_notebook(new_notebook(cells=cells)))
    monkeypatch.setattr(notebooks, "locate_resource", lambda name: resource_directory)
    cli.main([str(directory), "--html", "--lang", "zh"])


def test_site_works_offline_in_a_phone_viewport(chromium, tmp_path, monkeypatch):
    site = tmp_path / "我的 site"
    build_site(site, CELLS, monkeypatch)
    assert sorted(path.name for path in site.iterdir()) == ["07_astar.html", "index.html"]
    with sync_playwright() as driver, lab.launch_browser(driver) as browser:
        page, errors = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("pageerror", lambda error: errors.append(error))
        page.route("http*://**", lambda route: (errors.append(route.request.url), route.abort()))
        page.goto((site / "index.html").as_uri())
        page.get_by_role("link", name="7. 从择优到 A* 有多短？").click()
        assert page.get_by_text("再看一遍").get_attribute("href") == "07_astar.html"

        collapsed_outputs = {
            "显示结果": page.get_by_text("<b>4 moves"),
            "讲解": page.locator("details strong"),
            "显示参考答案的运行结果": page.get_by_text("42 tiles"),
        }
        for summary, answer in collapsed_outputs.items():
            expect(answer).to_be_hidden()
            page.get_by_text(summary).click()
            expect(answer).to_be_visible()
        assert "还没有写完" not in page.content()
        expect(page.get_by_text("拖动滑块")).to_be_visible()
        assert "点击重新打乱" not in page.content() and "needs_kernel" not in page.content()

        figure = page.locator("img.figure")
        assert figure.bounding_box()["width"] < 360
        figure.click()
        assert figure.bounding_box()["width"] > 360

        stepper = page.locator(".output").last
        expect(stepper).not_to_contain_text("#2")
        stepper.get_by_role("button", name="前进").click()
        expect(stepper).to_contain_text("#2")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert not errors


def test_rebuild_replaces_only_unmodified_pages(tmp_path, monkeypatch):
    site = tmp_path / "site"
    monkeypatch.setattr(static_site, "execute_notebook", lambda notebook, directory: None)
    build_site(site, CELLS, monkeypatch)
    build_site(site, [new_markdown_cell("# Rewritten")], monkeypatch)
    built = (site / "index.html").read_bytes()
    assert b"Rewritten" in built

    (site / "index.html").write_bytes(modified := built.replace(b"Rewritten", b"Mine"))
    monkeypatch.setattr(static_site, "execute_notebook", pytest.fail)
    with pytest.raises(SystemExit, match=r"index\.html"):
        build_site(site, CELLS, monkeypatch)
    assert (site / "index.html").read_bytes() == modified


def test_failing_lesson_is_reported_and_nothing_is_written(tmp_path, monkeypatch):
    with pytest.raises(SystemExit, match=r"07_astar\.html.*ZeroDivisionError"):
        build_site(tmp_path / "site", [CELLS[0], new_code_cell("1 / 0")], monkeypatch)
    assert not (tmp_path / "site").exists()


def test_site_includes_own_lessons_but_no_assignment_or_scratch_notebook(tmp_path, monkeypatch, capsys):
    site = tmp_path / "site"
    site.mkdir()
    (site / "edges.txt").write_bytes(b"S A 3")
    (site / "corrupt.ipynb").write_bytes(b"{")
    heading = new_markdown_cell("# My lesson\n\n![map](attachment:map.png)")
    heading.attachments = {"map.png": {"image/png": "AAAA"}}
    answer = new_code_cell("secret = 1", metadata={"nbgrader": {"grade_id": "answer"}})
    for name, cells in {
        "03 #mine": [heading, new_code_cell("print(open('edges.txt').read())")],
        "assignment (1)": [heading, answer],
        "Untitled": [new_code_cell("1 / 0")],
        "index": [heading],
    }.items():
        (site / f"{name}.ipynb").write_bytes(serialize_notebook(new_notebook(cells=cells)))
    build_site(site, CELLS[:1], monkeypatch)
    pages = {path.name: path.read_text(encoding="utf-8") for path in site.glob("*.html")}
    assert set(pages) == {"index.html", "03 #mine.html", "07_astar.html"}
    assert "S A 3" in pages["03 #mine.html"] and "image/png;base64,AAAA" in pages["03 #mine.html"]
    assert pages["index.html"].index("03%20%23mine.html") < pages["index.html"].index("07_astar.html")
    assert capsys.readouterr().out.count("已跳过") == 4
