"""`explorer` on a Grid, without a browser."""

import ninegrid as ng


def draw_stroke(view, *cells):
    view.apply_segments([{"is_new_stroke": not index, "cells": [cell]} for index, cell in enumerate(cells)])


def test_edit_shows_the_end_of_the_new_search_and_returns_the_grid():
    view = ng.explorer(ng.Grid(["S.G", "..."]))
    draw_stroke(view, [0, 1])
    assert view.text == view.text_area.value == str(view.grid) == "S#G\n..."
    assert view.stepper.run.cost == 4 and view.stepper.step == view.stepper.run.steps


def test_selecting_a_cost_paints_it():
    view = ng.explorer(ng.Grid("S..G"), "ucs")
    view.cost.value = 7
    draw_stroke(view, [0, 1], [0, 2])
    assert view.text == "S77G" and view.stepper.run.cost == 15


def test_marker_dragged_over_several_messages_keeps_the_cells_that_it_crosses():
    view = ng.explorer(ng.Grid("S5..G"))
    draw_stroke(view, [0, 0], [0, 1])
    view.apply_segments([{"is_new_stroke": False, "cells": [[0, 2]]}])
    assert view.text == ".5S.G"


def test_unreachable_goal_can_be_reconnected():
    view = ng.explorer(ng.Grid("S.G"))
    draw_stroke(view, [0, 1])
    assert view.stepper.run.outcome == "stuck"
    draw_stroke(view, [0, 1])
    assert view.stepper.run.outcome == "solved"


def test_strategy_and_options_apply_to_the_edited_grid():
    view = ng.explorer(ng.Grid(["S..", "..G"], diagonal=True), ties="newest")
    draw_stroke(view, [0, 2])
    view.strategy.value = "greedy"
    run = view.stepper.run
    assert (run.strategy, run.settings.ties, run.problem.diagonal) == ("greedy", "newest", True)
    assert str(run.problem) == "S.#\n..G"


def test_typed_text_replaces_the_grid_unless_it_is_invalid():
    view = ng.explorer(ng.Grid("S.G"))
    view.text_area.value = "S.x"
    assert "symbol" in view.status.value and "previous grid" in view.status.value and view.text == "S.G"
    view.text_area.value = "S.G"
    assert view.status.value == ""
    view.text_area.value = "s 9\n. g\n"
    assert view.text == view.text_area.value == "S9\n.G" and view.pointer.shape == [2, 2]


def test_edit_that_the_heuristic_cannot_evaluate_is_reported():
    view = ng.explorer(ng.Grid("S#G", h={(0, 0): 2, (0, 2): 0}))
    draw_stroke(view, [0, 1])
    assert "h((0, 1))" in view.status.value and view.text == "S#G"


def test_saved_page_has_the_edited_grid_and_says_that_it_is_not_editable():
    view = ng.explorer(ng.Grid(["S.G", "..."]))
    draw_stroke(view, [0, 1])
    html = view.page()
    assert "cannot edit the grid" in html and "S#G\n..." in html
