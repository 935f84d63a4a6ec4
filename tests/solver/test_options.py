import numpy as np
import oracle
import pytest

import ninegrid as ng

EXAMPLE, HARDEST, UNSOLVABLE = "023/145/786", "867/254/301", "123/456/870"


def test_custom_f_and_h_match_the_named_ones():
    custom = ng.search(HARDEST, "greedy", h=oracle.count_misplaced, f=lambda g, h: h)
    assert custom.closed_table().equals(ng.search(HARDEST, "greedy", h="misplaced").closed_table())


@pytest.mark.parametrize(
    ("options", "canonical_options"),
    [
        ({"strategy": "A*"}, {"strategy": "astar"}),
        ({"strategy": " Lab_Local"}, {"strategy": "lab-local"}),
        ({"heuristic": "Linear conflict"}, {"h": "linear_conflict"}),
        ({"f": "G + H", "h": "manhattan + blank"}, {"h": "manhattan+blank"}),
        ({"order": list("lurd")}, {"order": "LURD"}),
        ({"budget": 1e6, "weight": np.float64(2)}, {"budget": 10**6, "weight": 2}),
        ({"h": None, "f": None}, {}),
    ],
)
def test_search_normalizes_option_spellings(options, canonical_options):
    start = np.array([[0, 2, 3], [1, 4, 5], [7, 8, 6]])
    assert ng.search(start, **options).settings == ng.search(EXAMPLE, **canonical_options).settings


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"strategy": "astra"}, "Did you mean 'astar'"),
        ({"strategy": "123804765"}, "goal="),
        ({"strategy": ng.Board("123804765")}, "goal="),
        ({"h": "manhatten"}, "Did you mean 'manhattan'"),
        ({"wieght": 2}, "Did you mean 'weight'"),
        ({"ties": "random"}, "Choose from: oldest"),
        ({"goal": "123/450"}, "wrong shape"),
        ({"order": "UDL"}, "each of U, L, R and D"),
        ({"weight": -1}, "weight must"),
        ({"weight": float("nan")}, "weight must"),
        ({"max_depth": 2.5}, "max_depth must"),
        ({"reopen": "no"}, "True or False"),
        ({"width": 3}, "width=3 is not supported"),
        ({"strategy": "beam", "width": 0}, "width must"),
        ({"strategy": "beam", "ties": "lab"}, "ties='lab' is not supported"),
        ({"f": lambda g, h: None}, r"f\(0, 4\) returned None"),
        ({"f": lambda node: 0}, r"f\(0, 4\) raised"),
    ],
)
def test_search_rejects_invalid_argument(arguments, message):
    with pytest.raises(ValueError, match=message):
        ng.search(EXAMPLE, **arguments)
