"""The scene of a race."""

import re

import pytest
from scenes import SceneReader, get_run, sample_steps

import ninegrid as ng
from ninegrid.plotting.runs.race_page import RacePage, find_first_difference
from ninegrid.rendering.scene import Dots


def test_first_difference_is_found_and_explained():
    detour, direct = get_run("detour"), get_run("direct")
    assert find_first_difference(detour, direct) == 3 and find_first_difference(detour, detour) is None
    assert find_first_difference(detour, ng.search(detour.start, "lab-local", max_closed=5)) == 6
    page = SceneReader(RacePage(detour, direct).draw(3))
    assert "The first difference is here, at step 3." in page.text
    assert "It selects #6 (f = 16) instead of #2 (f = 12)." in page.text
    assert "It selects #2 (f = 12) instead of #6 (f = 16)." in page.text
    assert [text.value for text in page.texts].count("not selected") == 2
    entries = " ".join(f"#{row.Index}({row.f})" for row in detour.open_table(3).itertuples())
    assert f"OPEN: 5, in removal order {entries} " in page.text


@pytest.mark.parametrize(
    "names",
    [
        ("detour", "direct"),
        ("bfs", "textbook"),
        ("student's", "early test"),
        ("dfs", "unsolvable"),
        ("roads", "roads"),
        ("Romania, greedy", "Romania"),
    ],
)
@pytest.mark.parametrize("layout", ["notebook", "phone", "presentation"])
def test_race_is_legible_and_uses_one_scale(names, layout):
    race = RacePage(*map(get_run, names), layout)
    for step in {*sample_steps(get_run(names[0])), race.difference_step or 0}:
        page = SceneReader(race.draw(step))
        page.assert_legible()
        assert len({board.right - board.left for board in page.boards}) <= 1


@pytest.mark.parametrize("layout", ["notebook", "presentation"])
def test_race_draws_whole_15_puzzle_boards_at_one_scale(layout):
    start = "1 2 3 4/5 6 8 12/9 11 14 0/13 10 15 7"
    race = RacePage(ng.search(start, "local"), ng.search(start), layout)
    for step in (3, 4, 16, 40, race.last_step):
        page = SceneReader(race.draw(step))
        page.assert_legible()
        assert {(len(board.value), board.right - board.left) for board in page.boards} == {(16, 72)}
        assert page.scene.height == race.layout.height


def test_small_race_draws_every_listed_node_and_no_minimap():
    runs = [ng.search("123/746/580", strategy) for strategy in ("local", "global")]
    page = SceneReader(RacePage(*runs).draw(3))
    right_boards = [board.value for board in page.boards if board.left > page.scene.width / 2]
    assert all(runs[1].trace.nodes[node].state in right_boards for node in runs[1].open_table(3).index)
    assert not any(isinstance(mark, Dots) for mark, _x, _y in page.scene.flatten())


def test_race_counts_the_nodes_that_its_lists_omit():
    run = get_run("dfs")
    text = SceneReader(RacePage(run, get_run("at the goal")).draw(300)).text
    entries, omitted_count = re.search(r"in removal order (.*?) \((\d+) more\)", text).groups()
    assert len(entries.split()) + int(omitted_count) == len(run.open_table(300))


def test_graph_race_shows_both_maps_and_names_states():
    race = RacePage(get_run("Romania, greedy"), get_run("Romania"))
    text = SceneReader(race.draw(3)).text
    assert race.pictures == ["space", "tree"] and text.count("Neamt") == 2
    assert "It selects Fagaras (f = 176) instead of Rimnicu (f = 193)." in text and "Pitesti(417)" in text


def test_phone_minimap_does_not_cover_the_open_title():
    race = RacePage(*(ng.search("123/746/580", strategy) for strategy in ("local", "global")), "phone")
    page = SceneReader(race.draw(race.last_step))
    title = next(text for text in page.texts if text.value.startswith("OPEN: 356"))
    minimap_left = min(x for mark, x, _y in page.scene.flatten() if isinstance(mark, Dots))
    assert title.right <= minimap_left
