"""Other Python solvers, where installed, against the baseline. This script does not import ninegrid."""

from importlib.metadata import version
from importlib.util import find_spec

from baseline import GOAL, generate_children, run_plain_astar, sample_boards, time_map

TARGETS = {tile: divmod(cell, 3) for cell, tile in enumerate(GOAL)}


def estimate_cost(board, goal=GOAL):
    return sum(abs(i // 3 - TARGETS[t][0]) + abs(i % 3 - TARGETS[t][1]) for i, t in enumerate(board) if t)


def build_slidingpuzzle_solver():
    from slidingpuzzle import from_iter, manhattan_distance, search

    return lambda board: len(search(from_iter(3, 3, board), "a*", heuristic=manhattan_distance).solution)


def build_simpleai_solver():
    from simpleai.search import SearchProblem, astar

    class Puzzle(SearchProblem):
        def actions(self, state):
            return list(generate_children(state))

        def result(self, state, action):
            return action

        def is_goal(self, state):
            return state == GOAL

        def heuristic(self, state):
            return estimate_cost(state)

    return lambda board: astar(Puzzle(board), graph_search=True).depth


def build_networkx_solver():
    """Building the graph of all boards is not timed."""
    from networkx import Graph, astar_path_length

    graph, queue = Graph(), [GOAL]
    for board in queue:
        queue += [child for child in generate_children(board) if child not in graph]
        graph.add_edges_from((board, child) for child in generate_children(board))
    return lambda board: astar_path_length(graph, board, GOAL, estimate_cost)


SOLVER_BUILDERS = {
    "slidingpuzzle": build_slidingpuzzle_solver,
    "simpleai": build_simpleai_solver,
    "networkx": build_networkx_solver,
}

if __name__ == "__main__":
    boards = sample_boards(100)
    plain_seconds, paths = time_map(run_plain_astar, boards)
    for name, build_solver in SOLVER_BUILDERS.items():
        if not find_spec(name):
            print(f"{name} is not installed")
            continue
        seconds, lengths = time_map(build_solver(), boards)
        optimal_count = sum(length == len(path) - 1 for length, path in zip(lengths, paths))
        ratio = seconds / plain_seconds
        print(f"{name} {version(name)}: {ratio:.1f}x the baseline's time, {optimal_count} of 100 optimal")
