"""Latency from a click on a 40×25 grid to the picture of its new search, in JupyterLab.

The baseline is that of controls.py: a slider that only swaps pre-rendered PNGs.

python benchmarks/grid_editing.py        (needs the test extra, and Chromium or Chrome on PATH)
"""

import sys
from collections import defaultdict
from random import Random
from statistics import median

from baseline import report_target
from controls import (
    BASELINE_CELL,
    KEY_INTERVAL_MS,
    ROUND_COUNT,
    SETUP_CELL,
    TIMER_SCRIPT,
    locate_output,
    start_lab,
    time_key_presses,
)

ROW_COUNT, COLUMN_COUNT = 25, 40
STRATEGIES = ["astar", "ucs"]
MAX_RATIO = 2


def generate_rows(rng):
    rows = [rng.choices("#5.", [1, 1, 8], k=COLUMN_COUNT) for _row in range(ROW_COUNT)]
    rows[12][1], rows[12][-2] = "S", "G"
    return ["".join(row) for row in rows]


def time_clicks(page, output, rng):
    """Return the time from each press of the mouse button to the new picture."""
    grid, times = output.locator("[data-target=grid]"), []
    for _click in range(8):
        box, x, y = grid.bounding_box(), rng.uniform(0.15, 0.85), rng.uniform(0.05, 0.95)
        grid.hover(position={"x": x * box["width"], "y": y * box["height"]})
        page.mouse.down()
        times.append(page.wait_for_function("window.elapsed", polling=10).json_value())
        page.mouse.up()
        page.wait_for_timeout(KEY_INTERVAL_MS)
    return times


def main():
    rng, times = Random(0), defaultdict(list)
    editors = [f"ng.explorer(ng.Grid({generate_rows(rng)}), {name!r})" for name in STRATEGIES]
    with start_lab() as jupyter, jupyter.run_notebook(SETUP_CELL, BASELINE_CELL, *editors) as page:
        locate_output(page, len(editors) + 1)
        page.evaluate(TIMER_SCRIPT)
        for _round in range(ROUND_COUNT):  # interleaved, so that load affects all views equally
            handle = locate_output(page, 1).locator(".noUi-handle")
            times["baseline"] += time_key_presses(page, handle, ["Right"] * 8)
            for number, name in enumerate(STRATEGIES, 2):
                times[name] += time_clicks(page, locate_output(page, number), rng)
    baseline = median(times.pop("baseline"))
    ratios = {name: median(values) / baseline for name, values in times.items()}
    for name, ratio in ratios.items():
        description = (
            f"{name}: an edit takes {ratio:.2f}× the baseline of {baseline:.0f} ms ({MAX_RATIO}× allowed)"
        )
        report_target(ratio <= MAX_RATIO, description)
    sys.exit(max(ratios.values()) > MAX_RATIO)


if __name__ == "__main__":
    main()
