"""Tests of rejecting malformed and ambiguous traces."""

from contextlib import suppress
from itertools import product, repeat
from random import Random

import pytest
from board_layouts import (
    GOAL,
    INLINE_FORMATS,
    PATH,
    START,
    TRACE,
    format_grid,
    format_steps,
    read_boards,
    to_bytes,
)

import ninegrid as ng
from ninegrid.parsing.traces import find_first_board


@pytest.mark.parametrize(
    "malformed", ["203/184/766", "23/184/765", "203/184", "2033/184/765", "23184765", "2 0 3 1 8 4 7 6"]
)
@pytest.mark.parametrize("length", [3, 7])
def test_malformed_board_error_names_the_step(malformed, length):
    boards = [*TRACE[:2], malformed, *TRACE[3:length]]
    for answer in [
        boards,
        "\n".join(boards),
        ", ".join(boards),
        format_steps("Step {n}: {b} f={f}", boards),
        format_steps("{n}. {b}", boards),
    ]:
        with pytest.raises(ValueError, match="Step 3 cannot be read"):
            read_boards(answer)


@pytest.mark.parametrize(
    ("malformed", "cause"),
    [
        ("2 0 3\n1 8 4\n7 6 6", "6 appears twice"),
        ("2 3\n1 8 4\n7 6 5", "Row 1 does not show where its blank is"),
        ("203\n184\n766", "6 appears twice"),
        ("2 0 3\n1 8 4", "2×3, not 3×3"),
    ],
)
@pytest.mark.parametrize("template", ["{b}\n", "Step {n}\n{b}", "{b}"])
def test_malformed_grid_error_names_the_cause(malformed, cause, template):
    grids = [*map(format_grid, TRACE[:2]), malformed, *map(format_grid, TRACE[3:])]
    cause = "" if template == "{b}" and cause.startswith("2×3") else cause  # It merges with the next grid.
    with pytest.raises(ValueError, match=f"Step 3 cannot be read.*{cause}"):
        read_boards(format_steps(template, grids))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("no idea", "not a board"),
        (None, "not a board"),
        ("\n".join([START, *TRACE]), "start appears twice"),
        (f"{START}\nOPEN: {PATH[1]} 283/164/075\n{PATH[1]}", "Give CLOSED alone"),
        (f"Expand\n{format_grid(START)}\nChildren:\n{format_grid(PATH[1])}", "Give CLOSED alone"),
        (repeat(START), "too many"),
        pytest.param(" " * 30_000_000, "too long", id="long text"),
    ],
)
def test_unreadable_trace_is_rejected_with_its_cause(answer, cause):
    with pytest.raises(ValueError, match=cause):
        read_boards(answer)


def test_find_first_board_skips_goal_and_student_id():
    for text in [
        ", ".join(TRACE),
        f"Goal: {GOAL}\nStart:\n{format_grid(START)}",
        f"{START} 283/104/766",
        f"学号 2021304567\n{START}",
    ]:
        assert find_first_board(text) == to_bytes(START)
    for text in ["", "UULDR", "283/164/706 283/104/765"]:
        assert find_first_board(text) is None


@pytest.mark.parametrize("notation", ["slashes", "digits", "spaces", "commas"])
def test_adjacent_number_never_replaces_a_mistyped_tile(notation):
    random = Random(1)
    for template, separator in product(
        ["{n} {b} {f}", "{b} {f}", "{n}. {b}", "{b} ({n}, {f})"], ["\n", "; ", ", "]
    ):
        for step in [*range(len(TRACE))] * 3:
            tile = random.choice("12345678")
            malformed = TRACE[step].replace(tile, random.choice(["", str(int(tile) % 8 + 1)]))
            text = format_steps(
                template,
                map(INLINE_FORMATS[notation], [*TRACE[:step], malformed, *TRACE[step + 1 :]]),
                separator,
            )
            with suppress(ValueError):
                assert read_boards(text) == TRACE, text


@pytest.mark.parametrize("notation", ["slashes", "digits", "spaces", "commas"])
def test_unambiguous_board_without_predecessor_is_wrong(notation):
    boards = map(INLINE_FORMATS[notation], [*TRACE[:2], "823/014/765", *TRACE[3:]])
    verdict = ng.check_trace(START, format_steps("{n}. {b} (f = {f})", boards), "global", GOAL, h="misplaced")
    assert (verdict.status, verdict.step) == ("wrong", 3)
