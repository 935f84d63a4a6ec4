import oracle
from hypothesis import given
from hypothesis import strategies as st

from ninegrid.core.lab_sort import lab_sort, merge_by_lab_sort
from ninegrid.core.trace import Node


@given(st.lists(st.integers(0, 4), max_size=20), st.lists(st.integers(0, 4), max_size=4))
def test_lab_sort_matches_selection_sort(old, new):
    nodes = [Node(number, None, None, 0, 0, f) for number, f in enumerate(sorted(old, reverse=True) + new)]
    expected = oracle.sort_by_selection(list(nodes), key=lambda node: node.f)
    assert lab_sort(list(nodes)) == expected
    assert merge_by_lab_sort(nodes[: len(old)], nodes[len(old) :]) == expected
