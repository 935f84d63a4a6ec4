"""`plot_depths` and `plot_audit`, checked against the oracle."""

from collections import Counter
from functools import cache
from itertools import repeat

import oracle
import pytest
from oracle import GOAL
from pictures import assert_legible, get_legend_texts

import ninegrid as ng


@cache
def audit_inadmissible_heuristic():
    def sum_heuristics(board, goal):
        return oracle.count_misplaced(board, goal) + oracle.compute_manhattan(board, goal)

    return ng.audit(sum_heuristics)


def test_depth_chart_shows_percentage_of_boards_per_depth():
    ax = ng.plot_depths(["123/456/708", "123/450/786", "123/456/078", "867/254/301"])
    population, sample = (
        {round(b.get_center()[0]): b.get_height() for b in group} for group in ax.containers
    )
    counts = Counter(oracle.compute_depths().values())
    assert population == pytest.approx({depth: 100 * n / 181_440 for depth, n in counts.items()})
    assert sample == {1: 50, 2: 25, 31: 25}
    assert ax.get_title() == "The mean optimal cost of these boards is 8.8 moves"
    assert get_legend_texts(ax) == ["all 181,440 boards: mean 22.0", "these 4: mean 8.8"]
    with pytest.raises(ValueError, match="boards"):
        ng.plot_depths(repeat(GOAL))


def test_audit_chart_has_one_marker_per_depth_and_h():
    pairs = Counter(
        (depth, oracle.count_misplaced(tiles, GOAL) + oracle.compute_manhattan(tiles, GOAL))
        for tiles, depth in oracle.compute_depths().items()
    )
    ax = ng.plot_audit(audit_inadmissible_heuristic())
    above, below = ({tuple(point) for point in markers.get_offsets().tolist()} for markers in ax.collections)
    assert above == {(depth, h) for depth, h in pairs if h > depth} and below == pairs.keys() - above
    overestimate_count = sum(pairs[point] for point in above)
    assert ax.get_title() == f"sum_heuristics overestimates on {overestimate_count:,} boards"
    assert get_legend_texts(ax) == [
        f"h(n) > h*(n): {overestimate_count:,}",
        f"h(n) ≤ h*(n): {181_440 - overestimate_count:,}",
        "h(n) = h*(n)",
    ]
    crosses = ax.collections[0]
    largest = crosses.get_offsets()[crosses.get_sizes().argmax()]
    assert tuple(largest) == max(above, key=pairs.get)


def test_binned_markers_do_not_cross_the_diagonal():
    goal = (1, 2, 3, 4, 5, 0)
    depths = oracle.compute_depths(goal)
    audit = ng.audit(lambda board, goal: depths[board.tiles] * (0.9 + hash(board) % 1000 / 5000), "123/450")
    above, below = (markers.get_offsets() for markers in ng.plot_audit(audit).collections)
    assert all(h > depth for depth, h in above) and all(h <= depth for depth, h in below)
    assert len(above) + len(below) < len(depths) / 2
    assert ng.plot_audit(ng.audit("manhattan", "123/450")).get_title() == "manhattan never overestimates"


FIGURES = {
    "depths": lambda: ng.plot_depths([GOAL]),
    "audit": lambda: ng.plot_audit(audit_inadmissible_heuristic()),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", FIGURES)
def test_figure_is_legible(name, language):
    ng.set_language(language)
    assert_legible(FIGURES[name]())
