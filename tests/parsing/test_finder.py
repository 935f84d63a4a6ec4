"""Tests of finding boards in free text, exercised through the trace parser."""

import json
from contextlib import suppress
from itertools import product
from random import Random

import numpy as np
import pytest
from board_layouts import (
    GOAL,
    GRID_FORMATS,
    INLINE_FORMATS,
    TRACE,
    format_grid,
    format_steps,
    join_side_by_side,
    read_boards,
    to_nested_list,
)

import ninegrid as ng
from ninegrid.parsing.answers import parse_trace
from ninegrid.problems.puzzle.problem import Puzzle

SEPARATORS = [
    "\n",
    "\r\n",
    "_x000D_\n",
    " ",
    "\t",
    ", ",
    ",",
    "; ",
    "，",
    "；",
    "、",
    "。",
    " -> ",
    "→",
    " => ",
    " > ",
    " - ",
    "—",
    " | ",
    " / ",
    ". ",
    " then ",
    "，然后",
]
LINE_TEMPLATES = [
    "{n}. {b}",
    "{n}) {b}",
    "({n}) {b}",
    "[{i}] {b}",
    "{n}: {b}",
    "{n}、{b}",
    "{n} {b}",
    "{n:3}   {b}   {f}",
    "#{i} {b}",
    "Step {n}: {b}",
    "step {n} board {b} value 12",
    "closed[{i}] = {b}",
    "S{i} {b}({f})",
    "node: {b}",
    "- {b}",
    "* {b}",
    "第{n}步：{b}",
    "扩展节点：{b}，深度{i}",
    "{b} (g={i}, h=3)",
    "g={i} h=3 {b}",
    "{b} U",
    "pop {b} from OPEN",
    "| {n} | {b} | {f} |",
    "2024-10-15 13:46:5{n} INFO expanding {b}",
    "\x1b[32m{b}\x1b[0m",
    '"{b}",',
]
GRID_TEMPLATES = [
    "{b}",
    "{b}\n",
    "{b}\n-----",
    "{b}\n  |\n  v",
    "{b}\n  ↓",
    "Step {n}:\n{b}\n",
    "----- {n} -----\n{b}",
    "[{n}]\n{b}",
    "{n}\n{b}",
    "S{i}\n{b}",
    "第{n}步：\n{b}",
    "{b}\nd(n)={i} w(n)=4",
    "The best state to expand with g(n) = {i} and h(n) = 3 is...\n{b}  Expanding this node...",
    "Current: {b}",
    "{n}. {b}\n",
    "{b}   <- depth {i}, 12 in the queue",
    "{i} 3 {f}\n{b}\n",
    "Nodes so far: 123\nIn the queue: 456\n{b}",
]


@pytest.mark.parametrize("notation", INLINE_FORMATS)
def test_inline_boards_are_found_with_any_separator_or_label(notation):
    boards = list(map(INLINE_FORMATS[notation], TRACE))
    for text in [
        *(separator.join(boards) for separator in SEPARATORS),
        *(format_steps(template, boards) for template in LINE_TEMPLATES),
    ]:
        assert read_boards(text) == TRACE, text
    for template, separator in product(
        ["{n}) {b}", "{n}. {b}", "{b} ({i}, {f})", "Step {n}: {b}"], [" ", "; "]
    ):
        assert read_boards(format_steps(template, boards, separator)) == TRACE, format_steps(
            template, boards, separator
        )
    for closing in [".", "。", ";", "!", " (goal)", " ✓", " Done."]:
        assert read_boards(", ".join(boards) + closing) == TRACE, closing


@pytest.mark.parametrize("notation", GRID_FORMATS)
def test_grids_are_found_with_any_label(notation):
    for template in GRID_TEMPLATES:
        is_shifted = template.startswith(("Current", "{n}. "))
        if not (is_shifted and notation in ("gap", "ruled", "floats")):  # These depend on column alignment.
            text = format_steps(template, map(GRID_FORMATS[notation], TRACE))
            assert read_boards(text) == TRACE, text


@pytest.mark.parametrize(
    "notation", ["plain", "digits", "wide", "gap", "star", "letter", "tabs", "lists", "ruled"]
)
def test_side_by_side_grids_are_found(notation):
    grids = list(map(GRID_FORMATS[notation], TRACE))
    for gaps in [("    ",), ("\t\t",), ("      ", "  ->  "), ("       ", " --U-> "), ("  |  ",)]:
        assert read_boards(join_side_by_side(grids, *gaps)) == TRACE, join_side_by_side(grids, *gaps)
        assert (
            read_boards(join_side_by_side(grids[:4], *gaps) + "\n\n" + join_side_by_side(grids[4:], *gaps))
            == TRACE
        )


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(
            "\n".join(f"{row}    {name}={n}" for row, name in zip(format_grid(b).split("\n"), "ghf"))
            for n, b in enumerate(TRACE)
        ),
        "\n".join(
            "\n".join(f"{n if i == 1 else '':>3}   {row}" for i, row in enumerate(format_grid(b).split("\n")))
            for n, b in enumerate(TRACE)
        ),
        "\n".join(
            "\n".join(
                f"{row}   {word} {n}"
                for row, word in zip(format_grid(b).split("\n"), ["depth", "score", "queue"])
            )
            for n, b in enumerate(TRACE)
        ),
        "\n\n".join("\n".join(row.rstrip() for row in format_grid(b, blank=" ").split("\n")) for b in TRACE),
        "\n\n".join(format_grid(b, "{}\t{}\t{}").replace("0", "") for b in TRACE),
        "\n\n".join(format_grid(b, "{},{},{}").replace("0", "") for b in TRACE),
        "\n\n\n".join(format_grid(b).replace("\n", "\n\n") for b in TRACE),
        " ".join(map(format_grid, TRACE)).replace("\n", " "),
        " ".join(f"{circled}{board}" for circled, board in zip("①②③④⑤⑥⑦", TRACE)),
        "\n".join(
            [
                "姓名：张三 学号：2021304567",
                *map(format_grid, TRACE),
                "Process returned 0 (0x0)   execution time : 0.0123456 s",
            ]
        ),
        "\n".join(["2021304567", *TRACE, "搜索成功，共扩展7个节点，用时 15 ms"]),
        str(TRACE),
        str([ng.Board(board) for board in TRACE]),
        json.dumps([to_nested_list(board) for board in TRACE], indent=2),
        [int(board.replace("/", "")) for board in TRACE],
        np.array([to_nested_list(board) for board in TRACE]),
        list(map(format_grid, TRACE)),
        iter(TRACE),
        "\n".join(f"{board} parent: {parent}" for board, parent in zip(TRACE, [None, *TRACE])),
        "\n".join(f"current {board}, goal {GOAL}" for board in TRACE),
        format_steps("Step {n}\n{b}", map(format_grid, TRACE)).splitlines(keepends=True),
    ],
    ids=lambda text: ascii(text)[:20] if isinstance(text, str) else type(text).__name__,
)
def test_boards_are_found_in_irregular_layouts(text):
    assert read_boards(text) == TRACE


@pytest.mark.parametrize("start", ["1 2 3 4/5 6 0 8/9 10 7 11/13 14 15 12", "413/205", "03/21", "13/20/45"])
def test_boards_of_other_shapes_are_found(start):
    path = ng.search(start, goal=ng.random_walk(3, 1, start)).path
    grids = ["\n".join(" ".join(f"{tile:2}" for tile in row) for row in board.rows) for board in path]
    flat = [" ".join(map(str, board.tiles)) for board in path]
    gaps = [grid.replace(" 0", "  ") for grid in grids]
    for text in [
        "\n".join(grids),
        join_side_by_side(grids),
        join_side_by_side(gaps),
        format_steps("{n}: {b}", flat),
        ", ".join(map(str, path)),
    ]:
        assert [step.state for step in parse_trace(Puzzle(path[0], path[-1]), text)] == list(
            map(bytes, path)
        ), text


def test_mistyped_digit_never_yields_a_different_trace():
    random = Random(1)
    for _ in range(600):
        notations, templates = random.choice(
            [(GRID_FORMATS, GRID_TEMPLATES), (INLINE_FORMATS, ["{b}", "{b},", "Step {n}: {b}"])]
        )
        boards = list(map(random.choice(list(notations.values())), TRACE))
        step = random.randrange(len(boards))
        position = random.choice([i for i, char in enumerate(boards[step]) if char.isdecimal()])
        digit = boards[step][position]
        typed = random.choice(["", digit * 2, str(int(digit) % 8 + 1)])
        boards[step] = boards[step][:position] + typed + boards[step][position + 1 :]
        text = format_steps(random.choice(templates), boards)
        with suppress(ValueError):
            assert read_boards(text) == TRACE, text


def test_nearby_lines_resolve_ambiguous_tiles():
    assert (
        read_boards(format_steps("{n} {b} {f}", map(INLINE_FORMATS["spaces"], TRACE))) == TRACE
    )  # 4 2 0 3 1 8 4 7 6 5 5
