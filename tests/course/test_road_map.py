"""The road map of lesson 10 and its figure."""

import pytest
from pictures import assert_legible, get_scene
from state_spaces import (
    contains,
    find_edges,
    find_vertex_boxes,
    get_fill_colors,
    list_marks,
    list_texts,
    read_edge_costs,
)

import ninegrid as ng
from ninegrid.rendering.scene import Text
from ninegrid.utils.palette import CLOSED, CURRENT, OPEN, PATH, PLAIN

ROADS, DISTANCES = ng.road_map()


def make_problem(start="S", goal="G"):
    return ng.Problem(start, goal, lambda town: sorted(ROADS[town]), DISTANCES.get, lambda a, b: ROADS[a][b])


def test_roads_are_symmetric_and_heuristic_is_consistent():
    assert DISTANCES["G"] == 0
    for town, neighbors in ROADS.items():
        for other, length in neighbors.items():
            assert ROADS[other][town] == length >= DISTANCES[town] - DISTANCES[other]


def test_road_map_returns_independent_copies():
    ng.road_map()[0]["S"].clear()
    assert ng.road_map() == (ROADS, DISTANCES)


def list_road_lengths(roads):
    return {(a, b): length for a, row in roads.items() for b, length in row.items() if a < b}


def test_figure_labels_every_road_length_and_heuristic_value():
    scene = get_scene(ng.plot_road_map())
    assert read_edge_costs(scene, ROADS) == list_road_lengths(ROADS)
    for town, box in find_vertex_boxes(scene, ROADS).items():
        assert [mark.text for mark in list_marks(scene, Text) if contains(box, mark)] == [
            town,
            f"h={DISTANCES[town]}",
        ]


def test_figure_shows_the_path_and_final_node_roles():
    ax = ng.plot_road_map(ng.search(make_problem(), "astar"))
    scene = get_scene(ax)
    assert ax.get_title() == "astar: S → E → F → G, at a cost of 20; 4 expanded"
    assert list(find_edges(scene, ROADS, PATH.stroke_color)) == [("E", "S"), ("E", "F"), ("F", "G")]
    roles = dict.fromkeys("SEF", PATH) | {"G": CURRENT, "D": CLOSED} | dict.fromkeys("ABC", OPEN)
    assert get_fill_colors(scene, ROADS) == {town: role.fill_color for town, role in roles.items()}
    assert {PATH.name, CLOSED.name, OPEN.name} <= set(list_texts(scene))


def test_failed_run_has_no_path_and_leaves_ungenerated_towns_unfilled():
    ax = ng.plot_road_map(ng.search(make_problem(), "ucs", max_closed=1))
    assert ax.get_title().startswith("ucs: Stopped") and not find_edges(
        get_scene(ax), ROADS, PATH.stroke_color
    )
    fill_colors = get_fill_colors(get_scene(ax), ROADS)
    assert [town for town, fill in fill_colors.items() if fill == PLAIN.fill_color] == ["F", "G"]


def test_idastar_run_highlights_its_path():
    scene = get_scene(ng.plot_road_map(ng.search(make_problem(), "idastar")))
    assert list(find_edges(scene, ROADS, PATH.stroke_color)) == [("E", "S"), ("E", "F"), ("F", "G")]


@pytest.mark.parametrize("strategy", ["bfs", "ucs"])
def test_figure_has_the_edges_of_the_run_and_not_of_the_lesson(strategy):
    roads = {"S": {"A": 31, "G": 45}, "A": {"S": 31, "G": 12}, "G": {"S": 45, "A": 12}}
    for problem in [
        ng.Graph(roads, "S", "G"),
        ng.Problem("S", "G", roads.get, cost=lambda a, b: roads[a][b]),
    ]:
        scene = get_scene(ng.plot_road_map(ng.search(problem, strategy)))
        assert read_edge_costs(scene, roads) == list_road_lengths(roads) and "B" not in list_texts(scene)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_figure_is_legible(language):
    ng.set_language(language)
    assert_legible(ng.plot_road_map(ng.search(make_problem(), "astar")), max_size=(820, 480))


@pytest.mark.parametrize(
    "problem", ["123/456/708", ng.Problem(1, 3, lambda n: [n + 1]), ng.Problem("S", "X", lambda town: "SX")]
)
def test_plot_road_map_rejects_run_of_another_problem(problem):
    with pytest.raises(ValueError, match="not a search of the road map"):
        ng.plot_road_map(ng.search(problem))
