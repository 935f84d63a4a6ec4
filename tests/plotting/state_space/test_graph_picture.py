"""The picture of a Graph."""

import os
import subprocess
import sys
from itertools import combinations, pairwise
from math import dist

import networkx as nx
import pytest
from pictures import assert_legible, get_scene
from state_spaces import (
    contains,
    find_edges,
    find_vertex_boxes,
    generate_connected_graph,
    get_center,
    get_fill_colors,
    list_marks,
    list_texts,
    read_edge_costs,
)

import ninegrid as ng
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.state_space.registry import create_renderer
from ninegrid.rendering.scene import Lines, Polygons, Raster, Text
from ninegrid.rendering.svg import render_svg
from ninegrid.utils.palette import BACKWARD_CLOSED, BACKWARD_OPEN, CLOSED, CURRENT, OPEN, PATH, PLAIN

ROMANIA = ng.load_romania()


def draw_step(run, step):
    return create_renderer(run.problem, 800, 400).draw(SearchSnapshot(run, step))[0]


def list_colored(scene, graph, role):
    return sorted(v for v, fill in get_fill_colors(scene, graph.vertices).items() if fill == role.fill_color)


def test_romania_shows_every_cost_and_h_value():
    scene = get_scene(ng.plot_state_space(ROMANIA))
    drawn = {frozenset(edge): cost for edge, cost in read_edge_costs(scene, ROMANIA.vertices).items()}
    assert drawn == {frozenset((a, b)): cost for a, b, cost in ROMANIA.iter_edges()}
    for city, box in find_vertex_boxes(scene, ROMANIA.vertices).items():
        texts = [mark.text for mark in list_marks(scene, Text) if contains(box, mark)]
        assert texts == [city, f"h={ROMANIA.h_values[city]}"]


@pytest.mark.parametrize(
    ("vertex_count", "edge_count", "directed", "prefix"),
    [
        (2, 1, False, "V"),
        (6, 15, False, "V"),
        (9, 18, True, "城市"),
        (16, 26, False, "Township "),
        (25, 40, True, "V"),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_automatic_layout_has_every_label_without_overlap(vertex_count, edge_count, directed, prefix, seed):
    graph = generate_connected_graph(vertex_count, edge_count, seed, directed, prefix)
    ax = ng.plot_state_space(graph)
    assert_legible(ax)
    texts = list_texts(get_scene(ax))
    assert sorted(int(text) for text in texts if text.isdigit()) == sorted(c for *_, c in graph.iter_edges())
    assert sum(text.startswith("h=") for text in texts) == vertex_count
    for a, b in combinations(find_vertex_boxes(get_scene(ax), graph.vertices).values(), 2):
        assert max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height) > 0


@pytest.mark.parametrize("size", [(820, 260, 13), (400, 330, 13), (340, 420, 13), (820, 500, 20)])
def test_romania_fits_small_pane_with_every_label(size):
    renderer = create_renderer(ROMANIA, *size)
    assert renderer.omissions == []
    assert min(mark.size for mark in list_marks(renderer.draw()[0], Text)) >= size[2]


def test_layout_is_independent_of_hash_seed_and_edge_order():
    code = (
        "import ninegrid as ng; from ninegrid.plotting.state_space.registry import create_renderer;"
        "graph = ng.Graph(list({tuple(pair) for pair in 'SA SB AB AC BD CD CG DG XY'.split()}), 'S', 'G');"
        "print(create_renderer(graph, 800, 400).draw()[0].marks)"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


def test_two_way_edges_and_self_loop_have_separate_arrows():
    graph = ng.Graph(
        [("S", "A", 11), ("A", "S", 22), ("A", "A", 33), ("A", "G", 44)], "S", "G", directed=True
    )
    ax = ng.plot_state_space(graph)
    assert_legible(ax)
    scene = get_scene(ax)
    edges = find_edges(scene, graph.vertices)
    assert set(edges) == {("S", "A"), ("A", "S"), ("A", "A"), ("A", "G")}
    assert dist(edges["S", "A"][8], edges["A", "S"][8]) > 20
    tips = [outline[0] for outline in list_marks(scene, Polygons)[0].outlines]
    assert all(min(dist(points[-1], tip) for tip in tips) < 15 for points in edges.values())
    assert {"11", "22", "33", "44"} <= set(list_texts(scene))


def test_edge_bends_around_collinear_vertex():
    positions = {"S": (0, 0), "A": (1, 0), "G": (2, 0)}
    scene = get_scene(ng.plot_state_space(ng.Graph("S A 1, A G 2, S G 5", "S", "G", positions=positions)))
    points, box = find_edges(scene, "SAG")["G", "S"], find_vertex_boxes(scene, "SAG")["A"]
    assert len(points) > 2 and not any(contains(box, point) for point in points)


def test_given_positions_have_y_upwards():
    renderer = create_renderer(ng.Graph("S G 2", "S", "G", positions={"S": (5, 0), "G": (0, 5)}), 400, 400)
    (start_x, start_y), (goal_x, goal_y) = (get_center(renderer.locate(vertex)) for vertex in "SG")
    assert goal_x < start_x and goal_y < start_y


@pytest.mark.parametrize(
    "graph",
    [
        ng.Graph({"S": {}}, "S", "S"),
        ng.Graph({"S": {}, "A": {}, "G": {}}, "S", "G"),
        ng.Graph("S A 1, A G 2", "S", "G", positions=dict.fromkeys("SAG", (1, 1))),
        ng.Graph([(0, (1, 2), 1e-10), ((1, 2), 3, 123456), (3, "x" * 200, 0)], 0, [3, (1, 2)]),
    ],
)
def test_degenerate_graph_is_legible(graph):
    ax = ng.plot_state_space(ng.search(graph, "ucs"))
    assert_legible(ax)
    assert not any("omitted" in text for text in list_texts(get_scene(ax)))


@pytest.mark.parametrize("strategy", ["astar", "greedy", "bfs"])
def test_colors_match_open_and_closed_tables_at_every_step(strategy):
    run = ng.search(ROMANIA, strategy)
    renderer = create_renderer(run.problem, 800, 400)
    for step in range(1, run.steps):
        scene, legend_roles = renderer.draw(SearchSnapshot(run, step))
        *closed, current = run.closed_table(step)["state"]
        assert list_colored(scene, ROMANIA, CURRENT) == [current]
        assert list_colored(scene, ROMANIA, CLOSED) == sorted(closed)
        assert list_colored(scene, ROMANIA, OPEN) == sorted(run.open_table(step)["state"])
        assert (CLOSED in legend_roles) == bool(closed)
    scene = renderer.draw(SearchSnapshot(run, run.steps))[0]
    path_edges = find_edges(scene, ROMANIA.vertices, PATH.stroke_color)
    assert list(map(set, path_edges)) == list(map(set, pairwise(run.path)))


def test_reopened_state_is_open_and_skipped_repeat_is_closed():
    graph = ng.Graph("S A 1, S B 4, A B 1, B G 4", "S", "G", {"S": 0, "A": 5, "B": 0, "G": 0}, True)
    assert list_colored(draw_step(ng.search(graph, "astar"), 3), graph, OPEN) == ["B", "G"]
    graph = ng.Graph("S A 1, S B 9, A B 1, B C 1, C G 1", "S", "G")
    assert "B" in list_colored(draw_step(ng.search(graph, "ucs", duplicates="closed"), 4), graph, CLOSED)


def test_bidirectional_run_shows_both_frontiers():
    scene = draw_step(ng.search(ROMANIA, "bidirectional"), 6)
    assert list_colored(scene, ROMANIA, OPEN) == ["Oradea", "Sibiu", "Timisoara"]
    assert list_colored(scene, ROMANIA, BACKWARD_CLOSED) == ["Bucharest", "Giurgiu", "Urziceni"]
    assert "Fagaras" in list_colored(scene, ROMANIA, BACKWARD_OPEN)


def test_iterative_run_shows_only_its_current_iteration():
    run = ng.search(ROMANIA, "ids")
    step = run.trace.roots[2].entered_at + 1
    assert ng.plot_state_space(run, step).get_title().endswith("Arad is the current node (bound 2)")
    scene = draw_step(run, step)
    assert list_colored(scene, ROMANIA, CLOSED) == [] and "Fagaras" in list_colored(scene, ROMANIA, PLAIN)


def test_h_is_omitted_on_request_and_for_uninformed_run():
    for renderer in [
        create_renderer(ROMANIA, 800, 400, show_h=False),
        create_renderer(ng.search(ROMANIA, "bfs").problem, 800, 400),
    ]:
        texts = list_texts(renderer.draw()[0])
        assert "140" in texts and not any(text.startswith("h=") for text in texts)


@pytest.mark.parametrize(("side", "is_image"), [(9, False), (40, True)])
def test_large_graph_is_drawn_without_labels_and_says_so(side, is_image):
    run = ng.search(ng.Graph(list(nx.grid_2d_graph(side, side).edges), (0, 0), (side - 1, 3)), "bfs")
    ax = ng.plot_state_space(run)
    assert_legible(ax)
    scene = get_scene(ax)
    assert "names, costs, h and arrows are omitted for lack of space" in list_texts(scene)
    assert bool(list_marks(scene, Raster)) == is_image and len(render_svg(scene)) < 100_000
    (path,) = (mark for mark in list_marks(scene, Lines) if mark.stroke_color == PATH.stroke_color)
    assert len(path.ends) == run.length
