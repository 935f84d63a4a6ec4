import re

import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from classroom import LARGE_CLASS_NAMES, OUTPUT_FILES, RING_GOAL, START, read_directory, read_pages
from lab import CHROMIUM_ARGUMENTS
from playwright.sync_api import sync_playwright

import ninegrid as ng
from ninegrid.problems.puzzle.heuristics import HEURISTICS

pytestmark = pytest.mark.xdist_group("grading")


BOARD_PATTERN = r"\d{3}/\d{3}/\d{3}"


def extract_boards(element):
    return [ng.Board([cell.text or "0" for cell in grid]) for grid in element.select(".grid")]


def test_names_are_escaped_and_pages_are_self_contained(large_class):
    key, directory = large_class
    assert sorted(read_directory(directory)) == OUTPUT_FILES
    for name in ("worksheets.html", "answer_key.html"):
        text = (directory / name).read_text(encoding="utf-8")
        assert not re.search(r'<script|<link|url\(|https?://|src="(?!data:)', text)
        assert [
            BeautifulSoup(n, "html.parser").text for n in re.findall("<bdi.*</bdi>", text)
        ] == LARGE_CLASS_NAMES
    cells = openpyxl.load_workbook(directory / "key.xlsx").active["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in LARGE_CLASS_NAMES]
    assert list(pd.read_excel(directory / "key.xlsx")["board"]) == list(key["board"])


@pytest.mark.parametrize(
    "options",
    [{"strategy": name, "steps": (6, 10)} for name in ["lab-global", "greedy", "bfs", "dfs", "ucs"]]
    + [{"h": "misplaced", "order": "lurd", "ties": "newest", "depth": 5.0, "steps": 6}],
    ids=str,
)
def test_pages_agree_with_key(tmp_path, options):
    key = ng.worksheets([f"Student {i}" for i in range(10)], tmp_path, **options)
    assert key["depth"].nunique() == 1 and key["steps"].between(6, 10).all() and key["moves"].is_unique
    assert ng.mark(key, key)["ok"].all()
    page_pairs = zip(
        read_pages(tmp_path / "worksheets.html"), read_pages(tmp_path / "answer_key.html"), strict=True
    )
    for row, (sheet, answer) in zip(key.itertuples(), page_pairs, strict=True):
        assert extract_boards(sheet.select_one(".statement")) == [ng.Board(row.board), ng.Board(row.goal)]
        assert row.order in sheet.text and HEURISTICS[row.h].definition in sheet.text
        assert f"Moves: {row.moves}." in answer.text
        assert set(re.findall(BOARD_PATTERN, sheet.text)) == {row.board, row.goal}
        assert ", ".join(re.findall(BOARD_PATTERN, answer.table.text)) == row.trace
        tree_labels = {text.text for text in answer.select("svg text")}
        assert {re.sub("[0/]", "", board) for board in row.trace.split(", ")} <= tree_labels


def test_chinese_pages_contain_no_english(tmp_path):
    ng.set_language("zh")
    for question in ("tables", "tree"):
        ng.worksheets(
            ["张三"], tmp_path / question, boards=START, goal=RING_GOAL, max_depth=6, question=question
        )
    for path in tmp_path.glob("*/*.html"):
        (page,) = read_pages(path)
        assert "全局择优搜索" in page.h1.text and not re.search("[a-z]{2}", page.get_text(" "))


def test_each_sheet_prints_on_one_page(tmp_path, chromium):
    names = ["A long name " * 20, "B", "C"]
    ng.worksheets(names, tmp_path / "usual")
    ng.worksheets(names, tmp_path / "exam", question="tree")
    ng.worksheets(names, tmp_path / "deep", strategy="astar", steps=(6, 20))
    ng.worksheets(
        names, tmp_path / "wide", strategy="bfs", boards="283/104/765", goal=RING_GOAL, max_closed=20
    )
    ng.worksheets(names, tmp_path / "graph", problem="graph", title="A long title " * 7)
    ng.worksheets(names, tmp_path / "map", problem=ng.load_romania(), strategy="ucs")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_ARGUMENTS) as browser,
    ):
        page = browser.new_page()
        counts = []
        for path in tmp_path.glob("*/*.html"):
            page.goto(path.as_uri())
            counts += [len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")]
    assert counts == [3] * 24
