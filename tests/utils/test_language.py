"""The Chinese edition of the package: its text and its figures."""

import re
import warnings

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from catalogs import CATALOG_MAPPINGS, read_translations
from matplotlib import font_manager
from pictures import Picture, assert_legible, get_chart_texts

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES
from ninegrid.problems.puzzle.heuristics import HEURISTICS
from ninegrid.rendering import style

HAN = re.compile("[一-鿿]")
START = "023/145/786"
TEXTBOOK_RUN = ng.search("283/164/705", "global", goal="123/804/765", h="misplaced", order="LURD")
RESULTS = ng.compare(["lab-local", "astar"], [4, 20], 3)
IDENTIFIERS = "astar global local lab manhattan misplaced blank check_trace mark max_closed"
PLOTS = {
    "board": lambda: ng.plot_board(START, title="A start and the goal"),
    "solution": lambda: ng.plot_solution(TEXTBOOK_RUN),
    "expansion": lambda: ng.plot_expansion(START),
    "evaluation": lambda: ng.plot_evaluation(START),
    "small tree": lambda: ng.plot_tree(TEXTBOOK_RUN, 3),
    "large tree": lambda: ng.plot_tree(ng.search("724/506/831", "astar", goal="012/345/678"), 300),
    "depths": lambda: ng.plot_depths([START]),
    "comparison": lambda: ng.plot_comparison(RESULTS, "length"),
    "audit": lambda: ng.plot_audit(ng.audit("manhattan+blank")),
}
VIEWS = {
    "steps": lambda: ng.stepper(TEXTBOOK_RUN, 2),
    "five steps": lambda: ng.stepper(TEXTBOOK_RUN, 2, mode="fine"),
    "quiz": lambda: ng.stepper(TEXTBOOK_RUN, 2, mode="quiz"),
    "explorer": lambda: ng.explorer(),
    "race": lambda: ng.race(TEXTBOOK_RUN, ng.search(START)),
    "dashboard": lambda: ng.dashboard("astar", 2),
    "slider": lambda: ng.slider(lambda ax, depth: ng.plot_board(START, ax=ax), depth=[1, 2]),
}


@pytest.fixture(autouse=True)
def use_chinese():
    ng.set_language("zh")


@pytest.fixture
def font():
    if not style.find_cjk_font(False):
        pytest.skip("these figures need a Chinese font")


@pytest.fixture
def no_font(monkeypatch):
    monkeypatch.setattr(style, "CJK_FONTS", [])
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    style.find_cjk_font.cache_clear()
    yield
    style.find_cjk_font.cache_clear()


def assert_chinese(text, names=""):
    """Assert that `text` is Chinese, apart from identifiers."""
    assert HAN.search(text)
    assert set(re.findall(r"\b[A-Za-z][a-z_]{2,}", text, re.ASCII)) <= set(f"{IDENTIFIERS} {names}".split())


def extract_html_text(html):
    return BeautifulSoup(html, "html.parser").get_text(" ")


def extract_figure_text(ax):
    ax.figure.draw_without_rendering()
    return " ".join(
        [label.value for label in get_chart_texts(ax)] + (Picture(ax).get_texts() if ax.artists else [])
    )


def get_option_labels(widget):
    """Return the option labels of a selection widget."""
    return getattr(widget, "_options_labels", ())


def walk_widgets(widget):
    yield widget
    for child in getattr(widget, "children", []):
        yield from walk_widgets(child)


def extract_view_text(view):
    texts = []
    for widget in walk_widgets(view):
        texts += [getattr(widget, "description", ""), *get_option_labels(widget)]
        if type(widget).__name__ == "HTML":
            texts.append(extract_html_text(widget.value))
    return " ".join(texts)


@pytest.mark.parametrize(
    ("make_result", "names"),
    [
        (lambda: TEXTBOOK_RUN, ""),
        (lambda: ng.search("123/460/758", "lab-local"), ""),
        (lambda: ng.search("812/043/765"), "goal"),
        (lambda: ng.show_tables(TEXTBOOK_RUN, 2), ""),
        (lambda: ng.audit("manhattan+blank"), ""),
        (lambda: ng.check_moves(START, "DRRD"), ""),
        (lambda: ng.check_trace(START, [START, "203/145/786"], "global"), ""),
        (lambda: ng.check_exercise("inversions", lambda board: 1), "Board"),
        (lambda: ng.check_exercise("better_h", lambda board, goal: 0), ""),
        (lambda: ng.check_search(lambda problem: None, "astar"), "None return"),
    ],
)
def test_summaries_and_verdicts_are_chinese(make_result, names):
    assert_chinese(extract_html_text(make_result()._repr_html_()), names)


def test_sentences_join_without_a_space():
    assert repr(TEXTBOOK_RUN).startswith("找到了 5 步的解。最短解为 5 步。")
    assert repr(ng.check_moves(START, "下右右下")) == "✓ 正确：用 4 步到达目标状态。没有更短的路径了。"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ng.Board("113/456/780"), "1 出现了 2 次；缺少 2。"),
        (lambda: ng.search(START, "astr"), "取值无效：'astr'。"),
        (lambda: ng.scramble(32), "0 到 31 之间的整数"),
        (lambda: ng.read_puzzles("no such file.txt"), "无法读取"),
    ],
)
def test_input_errors_are_chinese(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_column_names_and_values_stay_english():
    run = ng.search(START)
    assert run.outcome == "solved" and list(run.closed_table()) == ["board", "parent", "move", "g", "h", "f"]
    results = ng.compare(["lab-local", "astar"], [4, 20], 3)
    pd.testing.assert_frame_equal(results.drop(columns="seconds"), RESULTS.drop(columns="seconds"))


def test_only_lesson_titles_are_translated(font):
    assert ng.plot_board(START, title="A start and the goal").get_title() == "初始状态与目标状态"
    assert ng.plot_board(START, title="none").get_title() == "none"


def test_source_comments_are_chinese():
    comments = re.findall(r"  # (.+)", ng.show_source("best_first").data)
    assert comments and all(HAN.search(comment) for comment in comments)


@pytest.mark.parametrize("name", VIEWS)
def test_live_views_and_option_labels_are_chinese(name, font):
    view = VIEWS[name]()
    assert_chinese(extract_view_text(view), " ".join([*STRATEGIES, *HEURISTICS, "cumulative"]))
    english_labels = [
        label
        for widget in walk_widgets(view)
        for label in get_option_labels(widget)
        if re.search("[a-z]{3}", label)
    ]
    assert [label for label in english_labels if not HAN.search(label)] == []


@pytest.mark.parametrize("strategy", ["astar", "lab-local"])
def test_worksheets_and_marks_are_chinese(strategy, tmp_path):
    key = ng.worksheets(["张三"], tmp_path, strategy=strategy)
    for name in ("worksheets.html", "answer_key.html"):
        page = BeautifulSoup((tmp_path / name).read_bytes(), "html.parser")
        assert page.html["lang"] == "zh"
        assert_chinese(page.get_text(" "))
        assert not any(re.search(r"。\s+\S", line.text) for line in page.select("li, p"))
    marks = ng.mark(key, key.rename(columns={"sheet": "卷号", "trace": "搜索过程", "moves": "移动序列"}))
    assert list(marks.loc[0, ["verdict", "trace", "moves"]]) == ["right"] * 3
    assert_chinese(marks["comment"][0])


@pytest.mark.parametrize("label", ["第 {} 轮：", "轮次{} "])
def test_check_trace_accepts_chinese_step_labels(label):
    boards = ng.search(START).closed_table()["board"].str.replace("/", "\n")
    assert ng.check_trace(START, "\n".join(label.format(n) + board for n, board in enumerate(boards, 1)))


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("name", PLOTS)
def test_figures_are_chinese_and_legible(name, font):
    ax = PLOTS[name]()
    assert_chinese(extract_figure_text(ax))
    assert_legible(ax, max_size=(848, 590))  # a whole output, at 1280×720 with the side bar open


@pytest.mark.parametrize("catalog", CATALOG_MAPPINGS)
def test_fonts_cover_every_translated_character(catalog, font):
    files = [
        font_manager.findfont(font_manager.FontProperties(family=[name]))
        for name in style.get_font_families()
    ]
    supported_characters = {chr(code) for file in files for code in font_manager.get_font(file).get_charmap()}
    assert set("".join(read_translations(catalog).values())) - supported_characters <= {"\n"}


@pytest.mark.filterwarnings("error:Glyph")
def test_figures_fall_back_to_english_with_one_warning_without_a_cjk_font(no_font, tmp_path):
    with warnings.catch_warnings(record=True) as caught_warnings:
        warnings.simplefilter("always")
        texts = " ".join(extract_figure_text(plot()) for plot in PLOTS.values())
        views = {name: view() for name, view in VIEWS.items()}
        for view in views.values():
            view.render_png()
        ng.save_pdf(TEXTBOOK_RUN, tmp_path / "run", [1])
    assert "A start and the goal" in texts and not HAN.search(texts)
    (message,) = [str(warning.message) for warning in caught_warnings]
    assert "中文字体" in message
    assert_chinese(extract_view_text(views["steps"]))  # The browser uses its own fonts.
