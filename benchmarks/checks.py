"""The cost of checking students' code, as ratios in one run. python benchmarks/checks.py"""

import sys
from functools import partial
from itertools import permutations

from baseline import GOAL, compute_manhattan, report_target, time_call, time_map, time_pass

import ninegrid as ng


def search_with_lists(problem):
    """The slowest global best-first search: it sorts OPEN at each step and scans a list for duplicates."""
    frontier, reached = [[problem.start]], [problem.start]
    while frontier:
        path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        children = [child for child in problem.children(path[-1]) if child not in reached]
        reached += children
        frontier += [[*path, child] for child in children]
        frontier.sort(key=lambda path: len(path) + problem.h(path[-1]))
    return None


def search_with_costs(problem):
    """A* that sorts OPEN at each step. It calls problem.cost, so it is run on every group of boards."""
    parents, g, frontier = {problem.start: None}, {problem.start: 0}, [problem.start]
    while frontier:
        path = [frontier.pop(0)]
        if problem.is_goal(board := path[0]):
            while parents[path[-1]] is not None:
                path.append(parents[path[-1]])
            return path[::-1]
        for child in problem.children(board):
            child_g = g[board] + problem.cost(board, child)
            if child not in g or child_g < g[child]:
                if child in g and child in frontier:
                    frontier.remove(child)
                parents[child], g[child] = board, child_g
                frontier.append(child)
        frontier.sort(key=lambda board: g[board] + problem.h(board))
    return None


def benchmark_audit_overhead():
    boards = list(permutations(GOAL))[::2]
    ng.audit("zero")  # builds the state space before timing
    direct_seconds = min(time_map(lambda board: compute_manhattan(board, GOAL), boards)[0] for _ in range(3))
    audit_seconds = min(time_call(ng.audit, compute_manhattan)[0] for _ in range(3))
    ratio = audit_seconds / direct_seconds
    return report_target(
        ratio <= 2, f"audit takes {ratio:.2f}x the direct calls of h, {audit_seconds:.2f} s (2x or less)"
    )


def benchmark_checks():
    pass_seconds = time_pass()
    entries = {h: h for h in ("misplaced", "manhattan", "manhattan+blank", "linear_conflict", "perfect")}
    entries["doubled"] = lambda board, goal: 2 * ng.score(board, "manhattan", goal)
    checks = {
        "check_search of a correct search with lists": partial(ng.check_search, search_with_lists, "global"),
        "check_search of A* with costs": partial(ng.check_search, search_with_costs, "astar"),
        "check_search of an incorrect search": partial(ng.check_search, search_with_lists, "astar"),
        "leaderboard with six entries": partial(ng.leaderboard, entries),
    }
    for name, check in checks.items():
        seconds = time_call(check)[0]
        pass_count = seconds / pass_seconds
        yield report_target(pass_count <= 8, f"{name}: {pass_count:.1f} passes, {seconds:.2f} s (8 or fewer)")


if __name__ == "__main__":
    sys.exit(not all([benchmark_audit_overhead(), *benchmark_checks()]))
