"""Unoptimized reference implementations of the moves and the search. They share no code with ninegrid."""

from collections import deque
from functools import cache

from hypothesis import strategies as st

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
RING = (1, 2, 3, 8, 0, 4, 7, 6, 5)
OFFSETS = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0)}


def get_children(tiles, width, order="ULRD"):
    """Map each legal move of the blank to the resulting tiles."""
    blank, result = tiles.index(0), {}
    for move in order:
        row, column = blank // width + OFFSETS[move][0], blank % width + OFFSETS[move][1]
        if 0 <= row < len(tiles) // width and 0 <= column < width:
            child = list(tiles)
            child[blank], child[row * width + column] = child[row * width + column], 0
            result[move] = tuple(child)
    return result


@cache
def compute_depths(goal=GOAL, width=3, limit=None):
    """Map each state to its optimal solution length, by breadth-first search from the goal."""
    result, queue = {goal: 0}, deque([goal])
    while queue and result[queue[0]] != limit:
        tiles = queue.popleft()
        for child in get_children(tiles, width).values():
            if child not in result:
                result[child] = result[tiles] + 1
                queue.append(child)
    return result


def split_rows(tiles, width):
    return [list(tiles[i : i + width]) for i in range(0, len(tiles), width)]


def apply_moves(tiles, width, letters):
    """Return the path that the moves in `letters` produce. An illegal move raises KeyError."""
    path = [tuple(tiles)]
    for letter in letters:
        path.append(get_children(path[-1], width)[letter])
    return path


def compute_manhattan(tiles, goal, width=3, blank=False):
    cell_pairs = [(cell, goal.index(tile)) for cell, tile in enumerate(tiles) if tile or blank]
    return sum(abs(a // width - b // width) + abs(a % width - b % width) for a, b in cell_pairs)


def count_misplaced(tiles, goal):
    return sum(tile not in (0, expected) for tile, expected in zip(tiles, goal))


def sort_by_selection(table, key):
    """Sort in place and in descending order, as the lab program does."""
    for i in range(len(table)):
        j = max(range(i, len(table)), key=lambda j: key(table[j]))
        table[i], table[j] = table[j], table[i]
    return table


def iter_tables(start, goal, width, kind, f, h, order="ULRD", ties="oldest", reopen=False, beam_width=None):
    """Yield OPEN and CLOSED at each step, as lists of (number, tiles, g, f) in removal order."""
    tie_key = {
        "oldest": lambda n: n[0],
        "newest": lambda n: -n[0],
        "deepest": lambda n: (-n[2], n[0]),
        "deepest-newest": lambda n: (-n[2], -n[0]),
    }.get(ties)

    def merge_sorted(front, back):
        if ties == "lab":
            return sort_by_selection(back[::-1] + front, key=lambda n: n[3])[::-1]
        return sorted(front + back, key=lambda n: (n[3], tie_key(n)))

    frontier, closed, best_g, count = [(0, start, 0, f(0, h(start), 0))], [], {start: 0}, 0
    yield list(frontier), []
    while frontier and not (closed and closed[-1][1] == goal):
        closed.append(frontier.pop(0))
        _, tiles, g, value = closed[-1]
        children = []
        for child in get_children(tiles, width, order).values() if tiles != goal else []:
            if child not in best_g or (reopen and g + 1 < best_g[child]):
                best_g[child], count = g + 1, count + 1
                children.append((count, child, g + 1, f(g + 1, h(child), value)))
        if kind == "hill":
            frontier = merge_sorted([n for n in children if h(n[1]) < h(tiles)], [])[:1]
        else:
            frontier = (
                merge_sorted(children, []) + frontier if kind == "local" else merge_sorted(children, frontier)
            )
        frontier = [n for n in frontier if n[2] == best_g[n[1]]][:beam_width]
        yield list(frontier), list(closed)


@st.composite
def puzzles(draw, shapes=((2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 4), (4, 4)), walk=12):
    """Generate (start, goal, width), with a random goal and a start up to `walk` moves from it."""
    height, width = draw(st.sampled_from(shapes))
    goal = tuple(draw(st.permutations(range(height * width))))
    random, path = draw(st.randoms(use_true_random=False)), [goal, goal]
    for _ in range(draw(st.integers(0, walk))):
        path.append(random.choice([t for t in get_children(path[-1], width).values() if t != path[-2]]))
    return path[-1], goal, width


def compute_distance(start, goal, width, radius=6):
    """Return the optimal solution length, by bidirectional search. It must not exceed 2 * radius."""
    forward, backward = (
        compute_depths.__wrapped__(start, width, radius),
        compute_depths.__wrapped__(goal, width, radius),
    )
    return min(forward[tiles] + backward[tiles] for tiles in forward.keys() & backward.keys())
