"""Tests of extracting f values from a trace."""

import pytest
from board_layouts import (
    F_VALUES,
    GOAL,
    PATH,
    START,
    TRACE,
    format_grid,
    format_steps,
    join_side_by_side,
    read_entries,
)

import ninegrid as ng


@pytest.mark.parametrize(
    ("template", "separator"),
    [
        ("{b} f={f}", "\n"),
        ("{b} f={f}", ", "),
        ("f={f} {b}", "; "),
        ("{b} ({i}, {f})", "; "),
        ("{b}（#{i}，{f}）", "\n"),
        ("f(n) = {f}\n{g}", "\n\n"),
        ("{g}\nF: {f}", "\n"),
        ("{g}  f = g + h = {f}", "\n"),
        ("{b} f=1+{h}", "\n"),
        ("第{n}轮 估价值：{f}\n{g}", "\n"),
        ("{b} (g=1, h=3, f={f}.0)", " -> "),
    ],
)
def test_labelled_f_values_are_extracted(template, separator):
    text = separator.join(
        template.format(b=b, g=format_grid(b), f=f, h=f - 1, i=i, n=i + 1)
        for i, (b, f) in enumerate(zip(TRACE, F_VALUES))
    )
    assert [step.f for step in read_entries(text)] == F_VALUES
    assert [
        step.f for step in read_entries(f"Start: {START}\nGoal: {GOAL}\n\n{text}\n\nPath: {' '.join(PATH)}")
    ] == F_VALUES


def test_f_values_are_extracted_from_columns_and_captions():
    table = ng.search(START, "global", GOAL, h="misplaced", order="LURD").closed_table()
    for answer in [table, table.to_string(), table[["board", "g", "f"]].to_csv(index=False)]:
        assert [step.f for step in read_entries(answer)] == F_VALUES
    assert [
        step.f
        for step in read_entries(
            "      ".join(f"f={f}" for f in F_VALUES) + "\n" + join_side_by_side(map(format_grid, TRACE))
        )
    ] == F_VALUES


def test_ambiguous_numbers_are_not_f_values():
    for template in ["{b} ({f})", "{b} value 12", "cost={f} {b}", "{b} {i} {f}", "{b} (1, {f})"]:
        assert {step.f for step in read_entries(format_steps(template, TRACE))} == {None}
    first_has_none = format_grid(START) + "\n" + format_steps("f={f}\n{b}", map(format_grid, TRACE[1:]))
    assert {step.f for step in read_entries(first_has_none)} == {None}
    assert [step.f for step in read_entries(f"{START}\n{PATH[1]} f=99\n{PATH[2]}")] == [None, 99, None]
