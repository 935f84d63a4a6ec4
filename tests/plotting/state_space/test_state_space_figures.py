"""plot_state_space, and plot_solution and plot_audit on graphs and grids."""

import matplotlib.pyplot as plt
import pytest
from pictures import assert_legible, get_scene
from state_spaces import find_edges, get_cell_color, get_fill_colors, list_texts

import ninegrid as ng
from ninegrid.plotting.state_space.figures import INCONSISTENT, OVERESTIMATE
from ninegrid.utils.palette import PATH

ROMANIA = ng.load_romania()
COUNTER = ng.Problem(0, 9, lambda n: [n + 1] if n < 9 else [], lambda n: 2 * (9 - n))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_figures_of_romania_are_legible(language):
    ng.set_language(language)
    assert_legible(ng.plot_state_space(ng.search(ROMANIA, "bidirectional")))
    assert_legible(ng.plot_state_space(ng.search(ROMANIA, "idastar"), 9))
    assert_legible(ng.plot_audit(ng.audit(ROMANIA)))


def test_picture_is_laid_out_for_given_axes():
    _figure, (ax, _other) = plt.subplots(1, 2, figsize=(8.2, 4), dpi=100, layout="constrained")
    assert_legible(ng.plot_state_space(ng.generate_graph(seed=1), ax=ax))


@pytest.mark.parametrize(
    "subject", ["123/405/786", ng.search("123/405/786"), COUNTER, ng.search(COUNTER), None]
)
def test_problem_without_picture_is_rejected(subject):
    with pytest.raises(ValueError, match="Only a Graph or a Grid has a picture"):
        ng.plot_state_space(subject)


def test_invalid_step_is_rejected():
    with pytest.raises(ValueError, match="step must be an integer from 0 to 6; got 7"):
        ng.plot_state_space(ng.search(ROMANIA), 7)
    with pytest.raises(ValueError, match="step=2 needs a Run"):
        ng.plot_state_space(ROMANIA, 2)


def test_plot_solution_highlights_only_the_path():
    ax = ng.plot_solution(ng.search(ROMANIA, "ids"))
    assert ax.get_title().startswith("ids: Arad → Sibiu → Fagaras → Bucharest, at a cost of 450")
    fill_colors = get_fill_colors(get_scene(ax), ROMANIA.vertices)
    assert {v for v, fill in fill_colors.items() if fill == PATH.fill_color} == {
        "Arad",
        "Sibiu",
        "Fagaras",
        "Bucharest",
    }
    scene = get_scene(ng.plot_solution(ng.search(ng.Grid(["S9G", "..."]))))
    assert [get_cell_color(scene, (row, 1)) == PATH.fill_color for row in (0, 1)] == [False, True]
    assert PATH.name not in list_texts(get_scene(ng.plot_solution(ng.search(ng.Grid("S#G")))))


def test_plot_audit_marks_overestimates_and_inconsistent_edges_of_graph():
    h = {"S": 0, "A": 5, "B": 7, "C": 1, "G": 0}
    ax = ng.plot_audit(ng.audit(ng.Graph("S A 1, S B 4, A B 1, B G 4, A C 2", "S", "G", h, directed=True)))
    scene = get_scene(ax)
    assert ax.get_title() == "h is neither admissible nor consistent"
    assert [v for v, fill in get_fill_colors(scene, h).items() if fill == OVERESTIMATE.fill_color] == ["B"]
    assert set(find_edges(scene, h, INCONSISTENT.stroke_color)) == {("A", "C"), ("B", "G")}
    assert {"h*=6", "h*=∞", OVERESTIMATE.name, INCONSISTENT.name} <= set(list_texts(scene))
    assert_legible(ax)


def test_plot_audit_marks_overestimates_of_grid():
    ax = ng.plot_audit(ng.audit(ng.Grid(["S.", ".G"], diagonal=True, h="manhattan")))
    cells = [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert [cell for cell in cells if get_cell_color(get_scene(ax), cell) == OVERESTIMATE.fill_color] == [
        (0, 0)
    ]
    assert {"h*=1.414", INCONSISTENT.name} <= set(list_texts(get_scene(ax)))
    assert_legible(ax)


def test_plot_audit_of_plain_problem_is_scatter_plot():
    ax = ng.plot_audit(ng.audit(COUNTER))
    assert ax.collections[0].get_offsets().tolist() == [[n, 2 * n] for n in range(1, 10)]
    with pytest.raises(ValueError, match="No state reaches a goal"):
        ng.plot_audit(ng.audit(ng.Problem(0, 1, lambda n: [])))
