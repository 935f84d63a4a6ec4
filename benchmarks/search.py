"""Speed and memory targets of the search loop. python benchmarks/search.py"""

import math
import random
import sys
from functools import partial

import networkx as nx
from baseline import report_target, run_plain_astar, sample_boards, time_call, time_map
from peak_memory import measure_script_memory

import ninegrid as ng

WHOLE_SPACE_SCRIPT = """
import ninegrid as ng
run = ng.search("123/456/870", {!r}, check_parity=False)
assert run.generated >= 181_439
"""
UNBOUNDED_SCRIPT = """
import ninegrid as ng

def search_without_closed(problem):
    paths = [[problem.start]]
    while True:
        path = paths.pop()
        paths += [path + [child] for child in problem.children(path[-1])]

def follow_first_child(problem):
    board = problem.start
    while True:
        board = problem.children(board)[0]

run = ng.search({})
assert run.outcome == "limit" and repr(run) and len(run.open_table(run.steps // 2))
"""
UNBOUNDED_SEARCHES = {
    "dfs that reopens": '"123/456/708", "dfs", max_depth=100',
    "astar with f = h = 0": '"867/254/301", f="h", h="zero"',
    "astar on 10×10": "ng.random_walk(5000, 1, shape=(10, 10))",
    "an infinite problem": 'ng.Problem((0, 0), None, lambda s: [(s[0] + 1, s[1]), (s[0], s[1] + 1)]), "bfs"',
    "states that grow": 'ng.Problem("", None, lambda s: [s + "a", s + "b"]), "dfs"',
    "a user's search that copies paths": '"867/254/301", search_without_closed',
    "a user's search that cycles": '"867/254/301", follow_first_child',
}
REPEAT_COUNT = 5


def time_alternately(*functions):
    """Return the best CPU seconds of each function. Calls alternate, so that load affects all equally."""
    rounds = [[time_call(function)[0] for function in functions] for _ in range(REPEAT_COUNT)]
    return [min(seconds) for seconds in zip(*rounds)]


def benchmark_puzzle():
    boards = sample_boards(100)
    plain_times, traced_times = [], []
    for _ in range(REPEAT_COUNT):
        seconds, paths = time_map(run_plain_astar, boards)
        plain_times.append(seconds)
        seconds, lengths = time_map(lambda board: ng.search(board).length, boards)
        traced_times.append(seconds)
        assert lengths == [len(path) - 1 for path in paths]
    ratio = min(plain_times) / min(traced_times)
    times = f"{min(traced_times):.3f} s against {min(plain_times):.3f} s for 100 boards"
    return report_target(
        ratio >= 1.5, f"traced astar is {ratio:.2f}x as fast as plain A*, {times} (1.5x or more; aim 2x)"
    )


def benchmark_custom_problem(state_count):
    """A* between opposite corners of a square lattice with edge costs from 1 to 9."""
    side = math.ceil(math.sqrt(state_count))
    graph = nx.grid_2d_graph(side, side)
    nx.set_edge_attributes(graph, {edge: random.randint(1, 9) for edge in graph.edges}, "weight")
    costs = {state: {child: edge["weight"] for child, edge in graph[state].items()} for state in graph}
    start, goal = (0, 0), (side - 1, side - 1)

    def estimate_cost(state, goal=goal):
        return abs(state[0] - goal[0]) + abs(state[1] - goal[1])

    problem = ng.Problem(
        start, goal, lambda state: list(costs[state]), estimate_cost, lambda state, child: costs[state][child]
    )
    assert ng.search(problem).cost == nx.astar_path_length(graph, start, goal, estimate_cost)
    seconds, networkx_seconds = time_alternately(
        partial(ng.search, problem), partial(nx.astar_path, graph, start, goal, estimate_cost)
    )
    ratio = networkx_seconds / seconds
    return report_target(
        ratio >= 0.5,
        f"astar on a Problem of {len(graph):,} states is {ratio:.2f}x as fast as networkx (0.5x or more)",
    )


def record_star_search(child_count):
    """Record a user's search that expands the root of a star graph and then each of its leaves."""

    def expand_all_children(problem):
        for child in problem.children(problem.start):
            if problem.is_goal(child):
                return [problem.start, child]
            problem.children(child)
        return None

    problem = ng.Problem(0, child_count, lambda state: range(1, child_count + 1) if state == 0 else [])
    run = ng.search(problem, expand_all_children)
    assert run.length == 1 and run.steps >= child_count


def benchmark_recording():
    small, large = time_alternately(partial(record_star_search, 5000), partial(record_star_search, 20_000))
    times = f"{large:.3f} s against {small:.3f} s"
    return report_target(
        large / small <= 6,
        f"recording 20,000 children takes {large / small:.1f}x as long as 5,000, {times} (linear: under 6x)",
    )


def benchmark_whole_space(strategy):
    peak = measure_script_memory(WHOLE_SPACE_SCRIPT.format(strategy))
    return report_target(peak < 150, f"{strategy} over the whole space peaks at {peak:.0f} MB (under 150 MB)")


def benchmark_unbounded_search(name):
    peak = measure_script_memory(UNBOUNDED_SCRIPT.format(UNBOUNDED_SEARCHES[name]))
    return report_target(peak < 500, f"{name} stops at a limit and peaks at {peak:.0f} MB (under 500 MB)")


if __name__ == "__main__":
    results = [
        benchmark_puzzle(),
        *map(benchmark_custom_problem, [1000, 10_000, 100_000]),
        benchmark_recording(),
        *map(benchmark_whole_space, ["bfs", "dfs", "astar"]),
        *map(benchmark_unbounded_search, UNBOUNDED_SEARCHES),
    ]
    sys.exit(not all(results))
