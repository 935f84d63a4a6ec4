"""Korf's 100 15-puzzles, with an empty table cache. python benchmarks/korf.py korf100.csv

The file has the columns id, tiles and optimal, for the goal 0 1 ... 15.
"""

import argparse
import csv
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from baseline import report_target, time_call, time_map, time_pass

import ninegrid as ng

MAX_PASS_COUNT = 100


def convert_to_blank_last(tiles):
    """Return the equivalent puzzle for the goal 1 ... 15 0: rotated by 180 degrees and relabelled."""
    return [(16 - tile) % 16 for tile in reversed(tiles)]


def benchmark_puzzles(name, starts, goal, optimal_lengths):
    with TemporaryDirectory() as cache_directory:
        os.environ["XDG_CACHE_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = cache_directory
        pass_seconds = time_pass()
        table_seconds = time_call(ng.score, goal, "pattern", goal)[0]
        search_seconds, runs = time_map(lambda start: ng.search(start, "idastar", goal, h="pattern"), starts)
        pass_seconds = (pass_seconds + time_pass()) / 2
    optimal_count = sum(run.length == length for run, length in zip(runs, optimal_lengths))
    pass_count = (table_seconds + search_seconds) / pass_seconds
    node_counts = [run.generated for run in runs]
    print(f"\r{name}: tables {table_seconds:.1f} s, searches {search_seconds:.1f} s")
    print(f"{sum(node_counts):,} nodes in total, {max(node_counts):,} for the hardest puzzle")
    is_optimal = report_target(
        optimal_count == len(runs),
        f"{optimal_count} of {len(runs)} solved optimally within the default budget",
    )
    is_fast = report_target(
        pass_count <= MAX_PASS_COUNT,
        f"{pass_count:.0f} passes of plain A*, {pass_seconds:.3f} s each ({MAX_PASS_COUNT} or fewer)",
    )
    return is_optimal and is_fast


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    rows = list(csv.DictReader(parser.parse_args().path.read_text("utf-8-sig").splitlines()))
    starts, goal = [ng.Board(row["tiles"]) for row in rows], list(range(16))
    optimal_lengths = [int(row["optimal"]) for row in rows]
    cases = [
        ("blank first", starts, goal),
        ("blank last", list(map(convert_to_blank_last, starts)), convert_to_blank_last(goal)),
    ]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # a new process has no tables in memory
        results = [pool.submit(benchmark_puzzles, *case, optimal_lengths).result() for case in cases]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
