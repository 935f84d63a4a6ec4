from math import dist

import pytest

import ninegrid as ng


def test_diagonal_costs_cause_no_reopening_and_no_false_order():
    size = 30

    def get_neighbors(cell):
        moves = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
        return [(cell[0] + r, cell[1] + c) for r, c in moves if 0 <= cell[0] + r < size > cell[1] + c >= 0]

    def compute_octile(cell):
        rows, columns = abs(cell[0] - 17), abs(cell[1] - 29)
        return max(rows, columns) + (2**0.5 - 1) * min(rows, columns)

    problem = ng.Problem((0, 0), (17, 29), get_neighbors, compute_octile, dist)
    grid = ng.Grid(["." * size] * size, (0, 0), (17, 29), diagonal=True)
    assert [ng.search(each).steps for each in (problem, grid)] == [30, 30]
    closed = ng.search(problem, "ucs").closed_table()["state"]
    assert closed.is_unique


@pytest.mark.parametrize("unit", [1e-10, 1, 1e10])
@pytest.mark.parametrize("weight", [1, 1.0001])
def test_tolerance_is_relative(unit, weight):
    graph = ng.Graph([("S", "G", 3.5 * unit), ("S", "A", unit), ("A", "G", 2 * unit)], "S", "G")
    assert ng.search(graph, weight=weight).path == list("SAG")


def test_large_integer_costs_are_exact():
    graph = ng.Graph([("S", "G", 10**15 + 1), ("S", "A", 1), ("A", "G", 10**15 - 1)], "S", "G")
    assert ng.search(graph, "ucs").cost == 10**15
