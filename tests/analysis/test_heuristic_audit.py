import math
import random

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ninegrid as ng

SMALL_GOAL = (5, 1, 0, 3, 4, 2)


@given(st.integers(0, 9999), st.integers(0, 3), st.sampled_from([-3, -1, 0.5, 1]))
def test_audit_matches_the_definitions(seed, error_count, offset):
    depths = oracle.compute_depths(SMALL_GOAL, 3)
    h = {tiles: oracle.compute_manhattan(tiles, SMALL_GOAL) for tiles in depths}
    for tiles in random.Random(seed).sample(list(depths), error_count):
        h[tiles] = max(0, depths[tiles] + offset)
    overestimated = [t for t in depths if h[t] > depths[t]]
    inconsistent = [
        t for t in depths if any(h[t] > h[child] + 1 for child in oracle.get_children(t, 3).values())
    ]

    audit = ng.audit(lambda board, goal: h[board], oracle.split_rows(SMALL_GOAL, 3))
    assert (audit.admissible, audit.overestimates) == (not overestimated, len(overestimated))
    assert audit.consistent == (not inconsistent and h[SMALL_GOAL] == 0)
    assert sorted(zip(audit.depths, audit.values)) == sorted((depths[t], h[t]) for t in depths)
    assert audit.tightness == pytest.approx(sum(h.values()) / sum(depths.values()))
    if counterexamples := overestimated or inconsistent:
        assert audit.counterexample in counterexamples
        assert depths[audit.counterexample] == min(map(depths.get, counterexamples))
    else:
        assert audit.counterexample is None


@pytest.mark.parametrize(
    ("h", "tightness"), [("zero", 0), ("misplaced", 0.32), ("manhattan", 0.64), ("perfect", 1)]
)
def test_built_in_heuristics_are_admissible_and_consistent(h, tightness):
    audit = ng.audit(h)
    assert (audit.admissible, audit.consistent, audit.counterexample) == (True, True, None)
    assert (audit.name, len(audit.values), round(audit.tightness, 2)) == (h, 181_440, tightness)


def test_audit_counts_overestimates_of_a_user_function():
    def count_blank(board, goal):
        return oracle.compute_manhattan(board, goal, blank=True)

    audit = ng.audit(count_blank)
    assert (audit.name, audit.overestimates, str(audit.counterexample)) == (
        "count_blank",
        4650,
        "123/450/786",
    )
    for text in (repr(audit), audit._repr_html_()):
        assert "4,650" in text
        assert "h = 2, h* = 1" in text


def test_h_must_be_zero_at_the_goal():
    audit = ng.audit(lambda board, goal: 1, "123/450")
    assert (audit.consistent, audit.overestimates, audit.counterexample) == (False, 1, audit.goal)


def test_rounding_error_is_not_an_overestimate():
    assert ng.audit(lambda b, goal: math.sqrt(oracle.compute_manhattan(b, goal)) ** 2, "123/450").consistent


def test_inconsistency_evidence_has_both_boards_of_the_move():
    audit = ng.audit(lambda b, goal: oracle.compute_manhattan(b, goal) * (b[0] % 2), "123/450")
    (before, high, _), (after, low, _) = audit.evidence
    assert after in oracle.get_children(before, 3).values()
    assert high > low + 1
    assert "admissible but not consistent" in repr(audit)


def test_heuristic_name_is_escaped_in_html():
    def h(board, goal):
        return 0

    h.__name__ = "<b>bold</b>"
    assert "<b>bold" not in ng.audit(h, "12/30")._repr_html_()
