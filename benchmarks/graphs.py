"""A* with its trace on a Graph and on a Grid, against networkx. python benchmarks/graphs.py"""

import sys
from functools import partial
from random import Random

import networkx as nx
from baseline import report_target, time_call

import ninegrid as ng
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.state_space.registry import create_renderer
from ninegrid.rendering.svg import render_svg

SIDES = [32, 100, 316]  # about 1,000 to 100,000 states
REPEAT_COUNT = 5


def generate_rows(row_count, column_count):
    rng = Random(0)
    return ["".join(rng.choices("123456789", k=column_count)) for _row in range(row_count)]


def measure_speedup(create_problem, reference, goal, h):
    """Return networkx's best CPU time over ninegrid's. Each search gets a new problem, with no cache."""
    own_seconds, reference_seconds = [], []
    for _repeat in range(REPEAT_COUNT):
        seconds, run = time_call(ng.search, create_problem())
        own_seconds.append(seconds)
        seconds, path = time_call(nx.astar_path, reference, (0, 0), goal, lambda cell, _goal: h[cell])
        reference_seconds.append(seconds)
        assert run.cost == nx.path_weight(reference, path, "weight")
        del run  # outside the timed calls
    return min(reference_seconds) / min(own_seconds), min(own_seconds)


def benchmark_searches():
    """Both solvers get the same weighted lattice and a table of h. Building the problem is not timed."""
    speedups = []
    print(f"{'':8}{'states':>9}{'ms':>9}{'x networkx':>12}")
    for side in SIDES:
        goal = side - 1, side - 1
        create_grid = partial(ng.Grid, generate_rows(side, side), (0, 0), goal)
        grid = create_grid()
        h = {cell: grid.h(cell) for cell in grid.list_cells()}
        edges = [(cell, child, cost) for cell in h for child, cost, _h in grid.successors[cell]]
        reference = nx.DiGraph()
        reference.add_weighted_edges_from(edges)
        graph = ng.Graph(edges, (0, 0), goal, h, directed=True)
        for name, create_problem in {"Graph": lambda graph=graph: graph, "Grid": create_grid}.items():
            speedup, seconds = measure_speedup(create_problem, reference, goal, h)
            print(f"{name:8}{len(h):9,}{1e3 * seconds:9.1f}{speedup:12.2f}", flush=True)
            speedups.append(speedup)
    return report_target(
        min(speedups) >= 1, f"A* runs at {min(speedups):.2f}x networkx's speed (1x at least)"
    )


def benchmark_pictures():
    problems = {
        "Romania": ng.load_romania(),
        "26 vertices": ng.generate_graph(26, 0),
        "40x25 grid": ng.Grid(generate_rows(25, 40), (0, 0), (24, 39)),
        "512x512 grid": ng.Grid(generate_rows(512, 512), (0, 0), (511, 511)),
    }
    print(f"{'':14}{'layout ms':>10}{'step ms':>10}")
    for name, problem in problems.items():
        run = ng.search(problem)
        layout_seconds, renderer = time_call(create_renderer, run.problem, 800, 400)
        renderer.draw(SearchSnapshot(run, 0))  # indexes the trace
        snapshots = [SearchSnapshot(run, run.steps * tenth // 10) for tenth in range(1, 11)]
        seconds, _pages = time_call(list, (render_svg(renderer.draw(snapshot)[0]) for snapshot in snapshots))
        print(f"{name:14}{1e3 * layout_seconds:10.1f}{1e3 * seconds / len(snapshots):10.1f}", flush=True)


if __name__ == "__main__":
    is_met = benchmark_searches()
    benchmark_pictures()
    sys.exit(not is_met)
