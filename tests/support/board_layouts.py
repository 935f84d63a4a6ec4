"""One trace, and formatters that write it in the layouts that students and programs use."""

from pprint import pformat

import numpy as np

import ninegrid as ng
from ninegrid.parsing.answers import parse_trace
from ninegrid.problems.puzzle.problem import Puzzle

START = "283/164/705"
GOAL = "123/804/765"
PATH = [START, "283/104/765", "203/184/765", "023/184/765", "123/084/765", GOAL]
TRACE = [*PATH[:2], "283/014/765", *PATH[2:]]  # One step is not on the path.
F_VALUES = [4, 4, 5, 5, 5, 5, 5]


def to_bytes(board):
    return bytes(ng.Board(board))


def read_entries(text):
    return parse_trace(Puzzle(ng.Board(START), ng.Board(GOAL)), text)


def read_boards(text):
    return [str(ng.Board(step.state)) for step in read_entries(text)]


def format_grid(board, row="{} {} {}", blank="0", rule=None):
    rows = [row.format(*cells.replace("0", blank)) for cells in board.split("/")]
    return "\n".join(rows) if rule is None else "\n".join([rule, *(f"{line}\n{rule}" for line in rows)])


def to_nested_list(board):
    return [list(row) for row in ng.Board(board).rows]


def format_steps(template, boards, separator="\n"):
    return separator.join(
        template.format(b=board, n=n, i=n - 1, f=F_VALUES[n - 1]) for n, board in enumerate(boards, 1)
    )


def join_side_by_side(grids, gap="    ", middle=None):
    lines = list(zip(*(grid.split("\n") for grid in grids)))
    return "\n".join((middle if middle and i == 1 else gap).join(line) for i, line in enumerate(lines))


INLINE_FORMATS = {
    "slashes": str,
    "digits": lambda b: b.replace("/", ""),
    "groups": lambda b: b.replace("/", " "),
    "dashes": lambda b: b.replace("/", "-"),
    "bars": lambda b: b.replace("/", "|"),
    "spaces": lambda b: " ".join(b.replace("/", "")),
    "commas": lambda b: ",".join(b.replace("/", "")),
    "tuple": lambda b: str(ng.Board(b).tiles),
    "nested": lambda b: str(to_nested_list(b)),
    "matlab": lambda b: "[" + format_grid(b).replace("\n", "; ") + "]",
    "x": lambda b: b.replace("0", "x"),
    "underscore": lambda b: b.replace("0", "_").replace("/", ""),
    "letter": lambda b: " ".join(b.replace("/", "").replace("0", "E")),
    "full width": lambda b: "，".join(chr(ord(c) + 0xFEE0) for c in b.replace("/", "")),
}
GRID_FORMATS = {
    "plain": format_grid,
    "digits": lambda b: format_grid(b, "{}{}{}"),
    "wide": lambda b: format_grid(b, "{:>3}{:>3}{:>3}"),
    "gap": lambda b: format_grid(b, "{} {} {} ", " "),
    "star": lambda b: format_grid(b, blank="*"),
    "dash": lambda b: format_grid(b, blank="-"),
    "hash": lambda b: format_grid(b, blank="#"),
    "letter": lambda b: format_grid(b, blank="B"),
    "tabs": lambda b: format_grid(b, "{}\t{}\t{}\t"),
    "lists": lambda b: format_grid(b, "[{}, {}, {}]"),
    "boxes": lambda b: format_grid(b, "[{}] [{}] [{}]"),
    "ruled": lambda b: format_grid(b, "| {} | {} | {} |", " ", "+---+---+---+"),
    "drawn": lambda b: format_grid(b, "│ {} │ {} │ {} │", "0", "├───┼───┼───┤"),
    "numpy": lambda b: str(np.array(to_nested_list(b))),
    "floats": lambda b: str(np.array(to_nested_list(b)) * 1.0),
    "pprint": lambda b: pformat(to_nested_list(b), width=12),
}
