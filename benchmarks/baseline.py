"""The baseline, a plain A* with Manhattan distance and no trace, and helpers for timing and reporting."""

import random
import time
from heapq import heappop, heappush
from itertools import combinations

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def generate_children(board, side=3):
    blank = board.index(0)
    row, column = divmod(blank, side)
    for legal, offset in ((row > 0, -side), (row < side - 1, side), (column > 0, -1), (column < side - 1, 1)):
        if legal:
            tiles = list(board)
            tiles[blank], tiles[blank + offset] = tiles[blank + offset], 0
            yield tuple(tiles)


def run_plain_astar(start, goal=GOAL, side=3):
    """Return the boards of a shortest path from `start` to `goal`."""
    targets = {tile: divmod(cell, side) for cell, tile in enumerate(goal)}

    def h(board):
        return sum(
            abs(i // side - targets[t][0]) + abs(i % side - targets[t][1]) for i, t in enumerate(board) if t
        )

    frontier, best_g, parents = [(h(start), 0, start)], {start: 0}, {}
    while frontier:
        _, negative_g, board = heappop(frontier)  # ties go to the deepest node
        if -negative_g > best_g[board]:
            continue
        if board == goal:
            path = [board]
            while path[-1] != start:
                path.append(parents[path[-1]])
            return path[::-1]
        g = 1 - negative_g
        for child in generate_children(board, side):
            if g < best_g.get(child, g + 1):
                best_g[child], parents[child] = g, board
                heappush(frontier, (g + h(child), -g, child))
    return []


def compute_manhattan(board, goal):
    """Manhattan distance as a student writes it, with no precomputed table."""
    cell_pairs = [(cell, goal.index(tile)) for cell, tile in enumerate(board) if tile]
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in cell_pairs)


def sample_boards(count):
    """Return `count` solvable 8-puzzles, different at every call."""
    boards = []
    while len(boards) < count:
        board = tuple(random.sample(GOAL, 9))
        if sum(a > b > 0 for a, b in combinations(board, 2)) % 2 == 0:
            boards.append(board)
    return boards


def time_call(function, *args, **kwargs):
    """Return the CPU seconds and the result of one call."""
    start_time = time.process_time()
    result = function(*args, **kwargs)
    return time.process_time() - start_time, result


def time_map(function, inputs):
    """Return the CPU seconds and the results of calling `function` on each input."""
    return time_call(list, map(function, inputs))


def time_pass():
    """Return the CPU seconds of one pass: plain A* on 100 random boards, averaged over 500."""
    return time_map(run_plain_astar, sample_boards(500))[0] / 5


def report_target(is_met, description):
    print("met   " if is_met else "MISSED", description, flush=True)
    return is_met
