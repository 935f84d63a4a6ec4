"""Tests of the trace and path parsers that dispatch on the problem type."""

import pytest
from board_layouts import GOAL, PATH, START, to_bytes

import ninegrid as ng
from ninegrid.parsing.answers import parse_path, parse_trace


@pytest.fixture
def puzzle():
    return ng.search(START, goal=GOAL).problem


@pytest.fixture
def graph():
    return ng.search(ng.Problem("S", "G", {"S": ["A"], "A": ["G"], "G": []}.get), "bfs").problem


def test_puzzle_trace_is_parsed_from_text(puzzle):
    first, second = parse_trace(puzzle, f"{START} f=4\n{PATH[1]}")
    assert (first.state, first.f, second.state, second.f) == (to_bytes(START), 4, to_bytes(PATH[1]), None)


def test_puzzle_path_is_parsed_as_directions_tiles_or_boards(puzzle):
    assert parse_path(puzzle, "up, up, left") == ["U", "U", "L"]
    assert parse_path(puzzle, "6 8 2") == [6, 8, 2]
    assert parse_path(puzzle, PATH) == list(map(to_bytes, PATH[1:]))


def test_generic_trace_is_a_list_of_states(graph):
    assert parse_trace(graph, ["S", "A"]) == [("S", None), ("A", None)]
    with pytest.raises(ValueError, match="list of states; got int"):
        parse_trace(graph, 3)


def test_generic_path_may_omit_the_start(graph):
    assert parse_path(graph, ["S", "A", "G"]) == parse_path(graph, ["A", "G"]) == ["A", "G"]
