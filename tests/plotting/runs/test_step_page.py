"""The scene of one step."""

import re

import pytest
from scenes import (
    GRAPH_RUN_FACTORIES,
    RING_GOAL,
    RUN_FACTORIES,
    SceneReader,
    get_run,
    sample_steps,
    search_by_deepening,
)

import ninegrid as ng
from ninegrid.plotting.runs.explorer_page import STEPPER_WIDTH
from ninegrid.plotting.runs.layouts import PageLayout
from ninegrid.plotting.runs.narration import describe_step
from ninegrid.plotting.runs.step_page import StepPage
from ninegrid.plotting.snapshot import SearchSnapshot, get_phase_snapshot
from ninegrid.rendering.scene import Dots
from ninegrid.rendering.svg import render_svg
from ninegrid.utils.formatting import format_number
from ninegrid.utils.palette import BACKWARD_OPEN, CLOSED, CURRENT, DUPLICATE, MEETING, OPEN, PATH, PRUNED

LAYOUTS = {
    "stepper": "notebook",
    "explorer's quiz": PageLayout(STEPPER_WIDTH, 407),
    "phone": "phone",
}


def read_step(name, step):
    run = get_run(name)
    return SceneReader(StepPage(run).draw_step(step))


@pytest.mark.parametrize("name", RUN_FACTORIES)
@pytest.mark.parametrize(
    ("layout", "language"), [("stepper", "en"), ("explorer's quiz", "zh"), ("phone", "en")]
)
def test_current_node_parent_and_children_are_labelled_without_overlap(name, layout, language):
    ng.set_language(language)
    run = get_run(name)
    step_page, nodes = StepPage(run, LAYOUTS[layout]), run.trace.nodes
    for step in sample_steps(run):
        page = SceneReader(step_page.draw_step(step))
        page.assert_legible()
        current = run.trace.closed[step - 1] if step else nodes[0]
        children = [node for node in nodes if step and node.parent is current]
        shown = page.get_labelled_boards()
        for node in filter(None, [current, current.parent, *children]):
            value = f"g={node.g}" if run.is_recorded else f"f={format_number(node.f)}"
            if run.problem.get_tiles(node.state):
                board, text = shown[node.number]
                assert value in text
                assert board.value == node.state or (
                    len(node.state) > 9 and set(board.value) < set(node.state)
                )
            elif layout == "stepper":
                assert re.search(f"#{node.number} (\\S+ ){{0,2}}{value}", page.text)


def test_small_tree_is_drawn_whole_with_fixed_columns():
    run, columns = get_run("textbook"), set()
    for step in range(run.steps + 1):
        shown = read_step("textbook", step).get_labelled_boards()
        assert sorted(shown) == list(range(run.timeline.count_nodes(step)))
        columns.add(round(shown[0][0].x / 10))
    assert len(columns) == 1
    assert shown[11][1] == ["g=4", "h=1", "f=5"]


@pytest.mark.parametrize(("name", "step", "node"), [("detour", 11, 21), ("dropping", 27, 33)])
def test_node_named_by_a_lesson_is_labelled(name, step, node):
    assert read_step(name, step).get_labelled_boards()[node][0].value == get_run(name).trace.nodes[node].state


@pytest.mark.parametrize("name", ["detour", "dropping", "reopening", "dfs", "beam", "15-puzzle"])
def test_next_node_duplicates_and_matched_nodes_are_drawn(name):
    run = get_run(name)
    for step in sample_steps(run)[1:-1]:
        page = read_step(name, step)
        assert page.get_tagged_node("next") == run.trace.closed[step].number
        dropped = [child for child in run.timeline.iter_children(step) if child.node is None]
        drawn = [board.value for board, role in zip(page.boards, page.roles) if role == DUPLICATE]
        assert drawn == [child.state for child in dropped]
        for child in dropped:
            assert (
                f"=#{child.earlier_node}" in page.text
                and page.get_labelled_boards()[child.earlier_node][0].value == child.state
            )


def test_node_colors_match_open_and_closed():
    run, page = get_run("beam"), read_step("beam", 4)
    roles = {
        n: page.roles[page.boards.index(board)] for n, (board, _labels) in page.get_labelled_boards().items()
    }
    *earlier, current = run.closed_table(4).index
    expected = (
        dict.fromkeys(run.open_table(4).index, OPEN) | dict.fromkeys(earlier, CLOSED) | {current: CURRENT}
    )
    assert roles == dict.fromkeys(range(8), PRUNED) | expected
    assert read_step("textbook", 7).roles.count(PATH) == 5


def test_tables_show_front_of_open_and_end_of_closed():
    run, page = get_run("dropping"), read_step("dropping", 27)
    for title, table in [
        ("OPEN: 22", run.open_table(27).head(5)),
        ("CLOSED: 27", run.closed_table(27).tail(4)),
    ]:
        rows = [
            [f"#{r.Index}", r.board, f"#{r.parent}", str(r.g), str(r.h), str(r.f)] for r in table.itertuples()
        ]
        assert page.get_table_rows(title) == rows
    assert "and 17 more, 2 of them new" in page.text and "and 23 earlier" in page.text


def test_every_node_has_a_tooltip_with_board_and_values():
    run, page = get_run("dropping"), read_step("dropping", 27)
    tooltips = {hover.value for hover in page.tooltips}
    for node in run.trace.nodes[: run.timeline.count_nodes(27)]:
        rows = [" ".join(row).replace("0", "_") for row in run.problem.format_state(node.state).split("/")]
        assert "\n".join([f"#{node.number}", *rows, f"g={node.g}  h={node.h}  f={node.f}"]) in tooltips
    for number, (board, _labels) in page.get_labelled_boards().items():
        assert [hover.value.split()[0] for hover in page.tooltips if hover.contains(board)] == [f"#{number}"]


def test_viewport_slides_from_previous_position_of_current_node():
    run = get_run("detour")
    before, after = (
        read_step("detour", step).get_labelled_boards()[run.trace.closed[19].number][0] for step in (19, 20)
    )
    glide = f"translate({before.left - after.left:g}px,{before.top - after.top:g}px)"
    assert before.top > after.top and glide in render_svg(read_step("detour", 20).scene)


def test_svg_size_is_bounded_for_a_large_tree():
    run = ng.search("867/254/301", "bfs", budget=30_000)
    assert len(render_svg(StepPage(run).draw_step(run.steps))) < 100_000


@pytest.mark.parametrize(
    ("name", "badge"),
    [
        ("textbook", "✓ Solved in 5 moves"),
        ("hill", "✗ No solution found"),
        ("dfs", "✗ Stopped: the budget"),
    ],
)
def test_outcome_badge_appears_only_at_last_step(name, badge):
    last = get_run(name).steps
    assert badge in read_step(name, last).text and badge[0] not in read_step(name, last - 1).text


def test_user_search_shows_no_f_h_or_open_order():
    for step in sample_steps(get_run("student's")):
        page = read_step("student's", step)
        assert not re.search(
            r"\b[fh] ?=|next|in OPEN", " ".join([page.text, *(h.value for h in page.tooltips)])
        )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_phases_close_a_node_before_showing_its_children(layout):
    run = get_run("textbook")
    step_page = StepPage(run, LAYOUTS[layout])
    pages = [SceneReader(step_page.draw_phase(get_phase_snapshot(run, index))) for index in range(5, 9)]
    assert [len(page.get_labelled_boards()) for page in pages][:3] == [4, 4, 4] and 4 in pages[
        3
    ].get_labelled_boards()
    assert [len(page.get_table_rows("CLOSED: ")) for page in pages] == [1, 2, 2, 2]
    for page in pages:
        page.assert_legible()
        assert "step 2 of 7" in page.text and "3. Move the best to CLOSED 4." in page.text


def test_every_mode_is_legible_across_restarts():
    run = ng.search("023/145/786", search_by_deepening)
    step_page = StepPage(run)
    for root in run.trace.roots[1:]:
        step = root.entered_at
        assert step_page.select_choices(step) == [root.number]
        for scene in [
            step_page.draw_step(step),
            step_page.draw_question(step, [root.number]),
            step_page.draw_phase(get_phase_snapshot(run, 4 * step + 1)),
        ]:
            page = SceneReader(scene)
            page.assert_legible()
            assert page.get_table_rows("Not yet expanded: 1" if "Not yet" in page.text else "OPEN: 1") == [
                [f"#{root.number}", "023/145/786", "–", "0"]
            ]


def assert_contains_sentence(page, sentence):
    assert sentence.replace(" ", "") in page.text.replace(" ", "")


@pytest.mark.parametrize("name", GRAPH_RUN_FACTORIES)
@pytest.mark.parametrize(
    ("layout", "picture", "language"),
    [("notebook", "tree", "en"), ("presentation", "both", "zh"), ("phone", "space", "en")],
)
def test_graph_pages_are_legible_and_name_states(name, layout, picture, language):
    ng.set_language(language)
    run = get_run(name)
    step_page = StepPage(run, layout, picture)
    for step in sample_steps(run):
        page = SceneReader(step_page.draw_step(step))
        page.assert_legible()
        assert "#" not in page.text
        assert_contains_sentence(page, describe_step(SearchSnapshot(run, step)))


@pytest.mark.parametrize("name", ["dropping", "15-puzzle", "10×10", "roads", "iterative", "Romania", "grid"])
def test_presentation_has_a_constant_size_and_20_pixel_text(name):
    run = get_run(name)
    step_page = StepPage(run, "presentation")
    for step in sample_steps(run):
        phase = get_phase_snapshot(run, max(4 * step - 1, 0))
        question = step_page.draw_question(step, step_page.select_choices(step))
        for scene in (step_page.draw_step(step), step_page.draw_phase(phase), question):
            page = SceneReader(scene)
            page.assert_legible()
            assert (scene.width, scene.height) == (820, 423)
            assert min(mark.size for mark in page.texts + page.boards) * 1264 / scene.width >= 20


def test_pictures_depend_on_the_problem():
    assert StepPage(get_run("Romania")).pictures == ["space", "tree", "both"]
    assert "Neamt" in read_step("Romania", 1).text
    assert "Neamt" not in SceneReader(StepPage(get_run("Romania"), picture="tree").draw_step(1)).text
    with pytest.raises(ValueError, match=r"picture.*'space'"):
        StepPage(get_run("textbook"), picture="space")


def test_long_sentence_takes_space_from_the_picture():
    names = [f"the town with the rather long name {index}" for index in range(9)]
    run = ng.search(ng.Graph([("S", name, 2) for name in names], "S", names[-1]), "ucs")
    page = SceneReader(StepPage(run, "presentation", "tree").draw_step(1))
    page.assert_legible()
    assert page.scene.height == 423
    assert_contains_sentence(page, "Added to OPEN: " + ", ".join(f"{name}(2)" for name in names) + ".")


@pytest.mark.parametrize("layout", ["notebook", "presentation", "phone"])
def test_small_run_shows_all_of_open_and_its_least_f_node(layout):
    run = ng.search("283/164/705", "local", RING_GOAL, h="misplaced", order="LURD")
    step_page = StepPage(run, layout)
    for step in range(2, run.steps + 1):
        page = SceneReader(step_page.draw_step(step))
        listed = [row[0] for row in page.get_table_rows("OPEN: ")]
        assert listed == [f"#{node}" for node in run.open_table(step).index]
        assert 5 in page.get_labelled_boards()


def test_tables_show_or_count_every_row():
    run = get_run("dropping")
    step_page = StepPage(run)
    for step in range(30):
        page = SceneReader(step_page.draw_step(step))
        for title, word, size in [
            ("OPEN: ", "more", len(run.open_table(step))),
            ("CLOSED: ", "earlier", step),
        ]:
            omitted_count = sum(map(int, re.findall(rf"and (\d+) {word}", page.text)))
            assert len(page.get_table_rows(title)) + omitted_count == size


def test_minimap_appears_only_while_nodes_are_hidden():
    run, results = get_run("dropping"), set()
    step_page = StepPage(run)
    for step in (1, 2, 5, 27, 40):
        page = SceneReader(step_page.draw_step(step))
        has_minimap = any(isinstance(mark, Dots) for mark, _x, _y in page.scene.flatten())
        results.add((has_minimap, len(page.get_labelled_boards()) < run.timeline.count_nodes(step)))
    assert results == {(False, False), (True, True)}


@pytest.mark.parametrize("strategy", ["astar", "bfs"])
def test_tree_edges_show_true_costs_above_the_children(strategy):
    page = SceneReader(StepPage(ng.search(ng.load_romania(), strategy), picture="tree").draw_step(1))
    for name, cost in [("Sibiu", "140"), ("Timisoara", "118"), ("Zerind", "75")]:
        node = next(text for text in page.texts if text.value == name)
        assert cost in [text.value for text in page.texts if abs(text.x - node.x) < 2 and text.y < node.y]


def test_iterative_page_shows_the_bound_and_its_own_closed():
    page = read_step("Romania, idastar", 5)
    assert "idastar, bound 413, step 5 of 21" in page.text and "f exceeds the bound" in page.text
    assert [row[0] for row in page.get_table_rows("CLOSED: ")] == ["Arad", "Sibiu"]


def test_bidirectional_page_shows_both_frontiers_and_the_whole_path():
    run = ng.search("123/456/078", "bidirectional")
    assert {OPEN, BACKWARD_OPEN} <= set(SceneReader(StepPage(run).draw_step(1)).roles)
    page = SceneReader(StepPage(run).draw_step(run.steps))
    roles = {n: page.roles[page.boards.index(board)] for n, (board, _) in page.get_labelled_boards().items()}
    assert [roles[node] for node in run.solution_nodes] == [PATH, MEETING, MEETING, CURRENT]


def test_frozenset_and_none_states_are_written_in_full():
    start = (frozenset({"wolf", "goat", "cabbage"}), "left")
    children = {start: [(frozenset({"wolf", "cabbage"}), "right"), None]}
    run = ng.search(ng.Problem(start, "goal", lambda state: children.get(state, [])), "bfs")
    page = SceneReader(StepPage(run).draw_step(1))
    rows = page.get_table_rows("CLOSED: ") + page.get_table_rows("OPEN: ")
    states = ["({cabbage, goat, wolf}, left)", "({cabbage, wolf}, right)", "None"]
    assert [row[1] for row in rows] == states and all(page.text.count(state) == 2 for state in states)
