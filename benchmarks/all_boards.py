"""Checks on every one of the 181,440 boards, which take minutes. python benchmarks/all_boards.py"""

import sys
from collections import Counter

from baseline import GOAL, generate_children, report_target
from tqdm import tqdm

import ninegrid as ng


def compute_depths():
    """Use a breadth-first search that shares no code with ninegrid."""
    depths, queue = {GOAL: 0}, [GOAL]
    for board in queue:
        for child in generate_children(board):
            if child not in depths:
                depths[child] = depths[board] + 1
                queue.append(child)
    return depths


def count_outcomes(strategy, depths):
    counts = Counter()
    for board, depth in tqdm(depths.items(), strategy, leave=False, disable=None):
        run = ng.search(board, strategy)
        counts["solved"] += run.outcome == "solved"
        counts["shortest"] += run.length == depth
        if strategy == "lab-global":  # the C program's OPEN is an array of 100
            counts["overflows"] += run.peak_open > 100
    return dict(counts)


EXPECTED = {
    "astar": {"solved": 181_440, "shortest": 181_440},
    "lab-global": {"solved": 1467, "shortest": 1467, "overflows": 28_973},
    "lab-local": {"solved": 605, "shortest": 120},
}

if __name__ == "__main__":
    depths = compute_depths()
    correct_count = sum(ng.depth(board) == depth for board, depth in depths.items())
    results = [report_target(correct_count == 181_440, f"depth() is correct on {correct_count:,} boards")]
    for strategy, expected in EXPECTED.items():
        counts = count_outcomes(strategy, depths)
        results.append(report_target(counts == expected, f"{strategy}: {counts} (expected {expected})"))
    sys.exit(not all(results))
