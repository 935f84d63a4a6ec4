"""Wrong attempts get a failing case. test_notebooks.py shows that the lessons' solutions pass."""

from functools import cache
from itertools import combinations, count

import numpy as np
import oracle
import pytest
from students import compute_manhattan, reconstruct_path

import ninegrid as ng
from ninegrid.checks.exercises.missionaries import GOAL, START, find_crossings
from ninegrid.checks.exercises.registry import EXERCISES


@pytest.mark.parametrize("name", EXERCISES)
def test_placeholder_is_unfinished_and_exception_is_reported(name):
    assert ng.check_exercise(name, lambda *arguments: None).status == "unfinished"
    assert ng.check_exercise(name, lambda *arguments: ...).status == "unfinished"
    assert "ZeroDivisionError" in ng.check_exercise(name, lambda *arguments: 1 / 0).message
    for invalid_result in (np.arange(3), count(), {"a": 1}, "text", [(1, "a"), (1, 2)]):
        assert ng.check_exercise(name, lambda *arguments, answer=invalid_result: answer).status == "wrong"


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("inversions", lambda board: sum(a > b for a, b in combinations(board, 2))),
        ("inversions", lambda board: ng.inversions(board) or None),
        ("path", lambda board, parents: reconstruct_path(parents, board)[::-1]),
        ("path", lambda board, parents: reconstruct_path(parents, list(parents)[-1])),
        ("children", lambda board: [board]),
        ("manhattan", lambda board, goal: compute_manhattan(board, goal, count_blank=True)),
        ("manhattan", lambda board, goal: compute_manhattan(board, ng.Board("123/456/780"))),
        ("local_open", lambda frontier, children: children + frontier),
        ("local_open", lambda frontier, children: sorted(children) + frontier),
        ("local_open", lambda frontier, children: sorted(frontier + children, key=lambda node: node[0])),
        ("global_open", lambda frontier, children: sorted(children + frontier, key=lambda node: node[0])),
        ("grade", lambda board: "shortest" if ng.search(board, "lab-local").length is not None else "failed"),
        ("hurried_f", lambda g, h: h),
        ("hurried_f", lambda g, h: -g),
        ("hurried_f", lambda g, h: g + h if g else None),
        ("better_h", lambda board, goal: sum(a != b for a, b in zip(board, goal))),
        ("better_h", lambda board: ng.score(board) or None),
        ("within", lambda board, moves: ng.score(board) <= moves),
    ],
)
def test_common_mistake_is_reported_with_a_board(name, attempt):
    verdict = ng.check_exercise(name, attempt)
    assert verdict.status == "wrong" and len(verdict.boards) == 1
    assert "It works on" not in verdict.message


def iter_crossings(state):
    missionaries, cannibals, boat = state
    for m in range(4):
        for c in range(4):
            carried = (missionaries - m, cannibals - c) if boat else (m - missionaries, c - cannibals)
            if min(carried) >= 0 and sum(carried) in (1, 2) and (m in (0, 3) or m == c):
                yield m, c, not boat


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("path", lambda board, parents: reconstruct_path(parents, board)),
        ("manhattan", lambda board: oracle.compute_manhattan(board, ng.Board("123/456/780"))),
        ("missionaries", iter_crossings),
        ("missionaries", lambda state: set(iter_crossings(state))),
    ],
)
def test_correct_function_passes(name, attempt):
    assert ng.check_exercise(name, attempt).ok


def test_missionaries_solution_has_eleven_crossings():
    assert ng.search(ng.Problem(START, GOAL, find_crossings), "bfs").length == 11


def test_differing_list_items_are_marked():
    message = ng.check_exercise("missionaries", lambda state: [(3, 2, 0), (2, 3, 0), (2, 2, 0)]).message
    assert (
        "Returned: [(2, 2, 0), »(2, 3, 0)«, (3, 2, 0)]\nExpected: [(2, 2, 0), »(3, 1, 0)«, (3, 2, 0)]"
        in message
    )
    assert (
        "reversed" in ng.check_exercise("path", lambda b, parents: reconstruct_path(parents, b)[::-1]).message
    )


def test_wrong_signature_lists_expected_parameters():
    assert "waiting, children" in ng.check_exercise("local_open", lambda nodes: nodes).message


def test_valid_function_without_improvement_is_wrong():
    assert "Aim for 75%" in ng.check_exercise("hurried_f", lambda g, h: g + h).message
    assert "does not exceed" in ng.check_exercise("better_h", lambda board, goal: 0).message


@cache
def build_table(h):
    audited = ng.audit(h).table
    return {tuple(map(int, board.replace("/", ""))): value for board, value in zip(audited.board, audited.h)}


@cache
def score_with_fallback(board):
    try:
        return ng.score(board, "linear_conflict")
    except Exception:
        return 0


@pytest.mark.parametrize(
    "h",
    [
        ng.depth,
        lambda board: ng.search(board).length,
        lambda board, goal: ng.score(board, "perfect", goal) - (board != goal),
        lambda board: ng.score(board, "pattern" if ng.score(board) > 15 else "manhattan"),
        score_with_fallback,
        lambda board: build_table("perfect")[board],
        lambda board: max(build_table("perfect").get(board, 0) - 2, ng.score(board)),
        lambda board: build_table("linear_conflict").get(board, 0),
    ],
)
def test_lookup_heuristic_is_rejected(h):
    build_table("perfect"), build_table("linear_conflict")
    assert "looks up its value" in ng.check_exercise("better_h", h).message


def test_small_gain_is_shown_with_enough_digits():
    special = ng.Board("213/456/870")
    verdict = ng.check_exercise("better_h", lambda board: ng.score(board) + 2 * (board == special))
    assert verdict.ok
    assert "63.7164%" in verdict.message and "63.7163%" in verdict.message and "higher: 1." in verdict.message


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("manhattan", lambda board, goal: compute_manhattan(board, goal, count_blank=True)),
        ("inversions", lambda board: sum(a > b for i, a in enumerate(board) for b in board[i:])),
    ],
)
def test_only_a_counted_blank_is_diagnosed_as_one(name, attempt):
    assert "counts the blank" in ng.check_exercise(name, attempt).message
    assert "counts the blank" not in ng.check_exercise(name, lambda board: 8).message
