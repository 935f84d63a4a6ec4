"""Tree layout and the separation of positions."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ninegrid.rendering.tree_layout import layout_tree, separate_positions


@st.composite
def forests(draw):
    """A parent index for each node, with -1 for a root."""
    return [draw(st.integers(-1, node - 1)) for node in range(draw(st.integers(1, 40)))]


def list_children(parents, node):
    return [child for child, parent in enumerate(parents) if parent == node]


def list_subtree(parents, node):
    return [
        node,
        *(other for child in list_children(parents, node) for other in list_subtree(parents, child)),
    ]


@given(forests())
def test_each_level_is_ordered_and_separated(parents):
    x, level = layout_tree(parents), list_children(parents, -1)
    while level:
        assert all(x[right] - x[left] > 0.999 for left, right in pairwise(level))
        level = [child for node in level for child in list_children(parents, node)]


@given(forests())
def test_parents_are_centered_over_their_children(parents):
    x = layout_tree(parents)
    for node in range(len(parents)):
        if children := list_children(parents, node):
            assert x[node] == pytest.approx((x[children[0]] + x[children[-1]]) / 2)


@given(forests())
def test_several_roots_are_laid_out_side_by_side(parents):
    x = layout_tree(parents)
    trees = [[x[node] for node in list_subtree(parents, root)] for root in list_children(parents, -1)]
    assert x[0] == 0
    assert all(min(right) - max(left) == pytest.approx(1) for left, right in pairwise(trees))


@given(st.lists(st.floats(-5, 15), min_size=1, max_size=11))
def test_separated_positions_keep_order_gap_and_bounds(targets):
    positions = separate_positions(sorted(targets), 0, 10)
    assert positions[0] > -1e-9 and positions[-1] < 10 + 1e-9
    assert all(right - left > 0.999 for left, right in pairwise(positions))
    assert separate_positions(positions, 0, 10) == pytest.approx(positions)
