"""Validation errors name the parameter and its value."""

from itertools import count

import numpy as np
import pytest

from ninegrid.utils.validation import collect_limited, validate_choice, validate_integer, validate_path


@pytest.mark.parametrize(("value", "expected"), [("A*", "astar"), ("Lab local", "lab-local")])
def test_validate_choice_ignores_case_and_separators(value, expected):
    assert validate_choice("strategy", value, ["astar", "lab-local"]) == expected


def test_validate_choice_suggests_the_closest_choice():
    with pytest.raises(ValueError, match=r"Invalid ties: 'oldst'\. Did you mean 'oldest'"):
        validate_choice("ties", "oldst", ["oldest", "newest"])


@pytest.mark.parametrize("value", [3, 3.0, np.int64(3)])
def test_validate_integer_accepts_integral_numbers(value):
    result = validate_integer("width", value, 1, 3)
    assert result == 3 and type(result) is int


@pytest.mark.parametrize("value", [0, 4, 2.5, True, "2", None, float("nan"), float("inf")])
def test_validate_integer_rejects_other_values(value):
    with pytest.raises(ValueError, match=f"width must be an integer from 1 to 3; got {value!r}"):
        validate_integer("width", value, 1, 3)


def test_collect_limited_rejects_infinite_iterator():
    with pytest.raises(ValueError, match=r"too many rows\. The limit is 1,000"):
        collect_limited(1000, count(), "rows")


def test_validate_path_rejects_other_types():
    with pytest.raises(ValueError, match="key must be a str or a Path; got int"):
        validate_path(3, "key")
