"""The styles of chart series."""

import pandas as pd

from ninegrid.core.strategies import STRATEGIES
from ninegrid.plotting.series import build_series


def get_styles(names):
    results = pd.DataFrame({"strategy": names, "depth": 1, "outcome": "solved"})
    return dict(zip(names, [series.style for series in build_series(results, "solved", 200)]))


def test_newly_registered_strategy_has_its_own_style_in_every_chart(monkeypatch):
    monkeypatch.setitem(STRATEGIES, "weighted", STRATEGIES["astar"])
    styles = get_styles(["mine", *STRATEGIES])
    assert len({style.color for style in styles.values()}) == len(styles)
    assert get_styles(["weighted", "astar"]).items() <= styles.items()


def test_many_variants_have_distinct_color_and_marker_pairs():
    styles = get_styles([*STRATEGIES, *(f"variant {number}" for number in range(50))])
    assert len({(style.color, style.marker) for style in styles.values()}) == len(styles)
