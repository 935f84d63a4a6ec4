"""The explorer's callbacks."""

import pytest
from scenes import RING_GOAL, get_run, search_breadth_first
from views import get_frame_text

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES, Strategy
from ninegrid.problems.puzzle.heuristics import HEURISTICS


def test_explorer_searches_again_when_a_control_changes():
    view = ng.explorer(strategy="lab-local", depth=6, step=None)
    for depth in (0, 9):
        view.depth.value = depth
        assert ng.depth(view.board.value) == depth and view.stepper.step == view.stepper.run.steps
    before = view.board.value
    view.reshuffle_button.click()
    assert view.board.value != before and str(view.stepper.run.start) == view.board.value
    view.goal.value = RING_GOAL
    assert ng.depth(view.board.value, RING_GOAL) == 9
    view.board.value = "283/164/705"
    assert view.depth.value == 5 and "Optimal solution: 5 moves." in view.interactive_board.status.value


@pytest.mark.parametrize(
    "entries",
    [
        [("goal", "123/804/766"), ("board", "283/164/705"), ("goal", RING_GOAL)],
        [("board", "283/164/7o55"), ("goal", RING_GOAL), ("board", "283/164/705")],
    ],
)
def test_invalid_field_keeps_typed_text_and_last_run(entries):
    view = ng.explorer()
    before = view.stepper.run
    for name, typed in entries[:2]:
        getattr(view, name).value = typed
        assert view.stepper.run is before and f">{entries[0][0]}: " in view.interactive_board.status.value
    assert all(getattr(view, name).value == typed for name, typed in entries[:2])
    getattr(view, entries[2][0]).value = entries[2][1]
    assert (str(view.stepper.run.start), str(view.stepper.run.goal)) == ("283/164/705", RING_GOAL)


@pytest.mark.parametrize("typed", ["12345678", "12/30", "0 1 2 3 4 5 6 7 8 9", "213/456/780"])
def test_field_errors_mention_no_keyword_arguments(typed):
    view = ng.explorer()
    view.board.value = typed
    assert (
        "Click" not in view.interactive_board.status.value
        or "No solution" in view.interactive_board.status.value
    )
    assert (
        "goal=" not in view.interactive_board.status.value
        and "shape=" not in view.interactive_board.status.value
    )


def test_changing_strategy_keeps_manual_moves():
    view = ng.explorer("123/456/078")
    view.interactive_board.tile_buttons[7].click()
    view.strategy.value, view.h.value = "greedy", "misplaced"
    view.interactive_board.tile_buttons[0].click()  # not next to the blank
    view.interactive_board.tile_buttons[8].click()
    assert "You solved it in 2 moves." in view.interactive_board.status.value


def test_options_apply_while_strategy_supports_them():
    view = ng.explorer(strategy="beam", width=3, heuristic="misplaced", ties="newest")
    for strategy, width in [("astar", None), ("beam", 3)]:
        view.strategy.value = strategy
        view.depth.value += 1
        run = view.stepper.run
        assert (run.strategy, run.settings.width, run.settings.h) == (strategy, width, "misplaced")
    own = ng.explorer(strategy=search_breadth_first)
    own.depth.value = 3
    assert own.stepper.run.is_recorded and "✓" in get_frame_text(own.stepper)


def test_chinese_menus_include_option_values():
    ng.set_language("zh")
    view = ng.explorer(h="misplaced")
    assert view.h.label == "misplaced 错位数码数" and view.strategy.label.startswith("astar ")
    assert "OPEN 表" in get_frame_text(view.stepper) and "父节点" in get_frame_text(
        ng.stepper(get_run("textbook"))
    )


def test_menus_offer_newly_registered_entries(monkeypatch):
    monkeypatch.setitem(STRATEGIES, "weighted", Strategy("global", weight=2))
    monkeypatch.setitem(HEURISTICS, "copy", HEURISTICS["misplaced"])
    view = ng.explorer()
    view.strategy.value, view.h.value = "weighted", "copy"
    assert (view.stepper.run.settings.weight, view.stepper.run.settings.h) == (2, "copy")


def test_invalid_board_hides_previous_run_and_survives_clicks():
    view = ng.explorer("123/405/786", step=None)
    board = view.interactive_board
    view.board.value = "123/405/788"
    error = board.status.value
    board.tile_buttons[5].click()
    board.restart_button.click()
    assert "board: " in error and board.status.value == error
    assert view.stepper.layout.visibility == "hidden" and board.tile_buttons[5].disabled
    view.board.value = "123/405/786"
    assert view.stepper.layout.visibility is None and not board.tile_buttons[5].disabled


@pytest.mark.parametrize("strategy", ["ids", "idastar", "bidirectional"])
def test_strategy_with_several_roots_can_be_stepped(strategy):
    view = ng.explorer(depth=5, step=None)
    view.strategy.value = strategy
    assert "Solved in 5 moves" in get_frame_text(view.stepper)


def test_iterative_search_of_deep_board_stops_at_budget():
    view = ng.explorer("867/254/301", "ids", step=None)
    assert view.stepper.run.outcome == "limit" and view.stepper.step == view.stepper.run.steps
