import math

import numpy as np
import pytest

import ninegrid as ng

EXAMPLE = "023/145/786"


def test_custom_h_receives_boards_and_may_return_numpy_numbers():
    def h(board, goal):
        assert (board.shape, goal) == ((2, 3), ng.Board("123/450"))
        return np.sum(np.array(board) != np.array(goal)) / np.float32(4)

    assert ng.score("123/405", h) == 0.5
    assert ng.search("023/145", h=h).length == 3


ENTRY_POINTS = {
    "score": lambda h: ng.score(EXAMPLE, h),
    "search": lambda h: ng.search("123/045/786", "bfs", h=h),
    "idastar": lambda h: ng.search("123/045/786", "idastar", h=h),
    "compare": lambda h: ng.compare("astar", boards=[EXAMPLE], h=h),
    "audit": ng.audit,
}


@pytest.mark.parametrize("entry_point", ENTRY_POINTS)
@pytest.mark.parametrize(
    "result", [None, "3", [1], -1, math.nan, math.inf, 1j, KeyError], ids=lambda v: repr(v)[:9]
)
def test_invalid_h_result_is_reported_with_the_board(entry_point, result):
    def h(board, goal):
        if str(board) != EXAMPLE:
            return 0
        return {}[0] if result is KeyError else result

    with pytest.raises(ValueError, match=EXAMPLE):
        ENTRY_POINTS[entry_point](h)


def count_misplaced_in_rows(board, goal):
    return sum(board[r][c] not in (0, goal[r][c]) for r in range(3) for c in range(3))


def count_misplaced_in_text(board, goal):
    return sum(a != b for a, b in zip(board.replace("0", "x"), goal) if a != "x")


def count_misplaced_in_array(board, goal):
    return ((board != goal) & (board != 0)).sum()


def count_misplaced_with_scalar_comparison(board, goal):
    return int(np.sum((board != goal) & (board != 0)))


@pytest.mark.parametrize("entry_point", ["score", "search"])
@pytest.mark.parametrize(
    ("h", "hint"),
    [
        (count_misplaced_in_rows, "nested lists.*board.rows"),
        (count_misplaced_in_text, "a string"),
        (count_misplaced_in_array, r"np.array\(board\)"),
        (count_misplaced_with_scalar_comparison, r"np.array\(board\)"),
    ],
)
def test_h_for_another_board_type_gets_a_conversion_hint(entry_point, h, hint):
    with pytest.raises(ValueError, match=hint):
        ENTRY_POINTS[entry_point](h)


def test_audit_and_verdicts_report_scalar_board_comparison():
    assert "np.array(board)" in repr(ng.audit(count_misplaced_with_scalar_comparison, "123/450"))
    for name in ("manhattan", "better_h"):
        assert "np.array(board)" in ng.check_exercise(name, count_misplaced_with_scalar_comparison).message


def test_audit_reports_blank_compared_with_a_string():
    def h(board, goal):
        return sum(a != b for a, b in zip(board, goal) if a != "0")

    assert "not '0'" in repr(ng.audit(h, "123/450"))


def test_valid_board_comparison_gets_no_hint():
    assert ng.score(EXAMPLE, lambda board, goal: 0 if board == goal else 1) == 1
    assert ng.score(EXAMPLE, lambda board, goal: int(board != goal)) == 1
    with pytest.raises(ValueError, match="ZeroDivisionError") as exception_info:
        ng.score(EXAMPLE, lambda board: 1 // (board[:2] != (0, 2)))
    assert "It works on" not in str(exception_info.value)


def test_custom_h_may_omit_the_goal_parameter():
    assert ng.search(EXAMPLE, h=lambda board: ng.score(board)).length == 4
    assert ng.audit(lambda board: 0, "12/30").admissible
