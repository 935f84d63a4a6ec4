"""A plain list-based search that shares no code with ninegrid, and seeded random graphs for it."""

import random
from itertools import count


def generate_edges(seed, costs=(1, 2, 3, 4, 5)):
    """Return a directed graph as {source: {target: cost}}, and an arbitrary h."""
    rng = random.Random(seed)
    vertices = rng.sample("ABCDEFH", rng.randint(1, 6)) + list("SG")
    edges = {
        source: {target: rng.choice(costs) for target in rng.sample(vertices, rng.randint(1, 3))}
        for source in vertices
    }
    return edges, {vertex: 0 if vertex == "G" else rng.randint(0, 6) for vertex in vertices}


def search_graph(edges, h, strategy, duplicates, ties, max_steps):
    """Return the closed states and the path, or None for the path. An entry is (number, g, path)."""
    counts_moves = strategy in ("bfs", "dfs")
    reopens = strategy in ("ucs", "astar")

    def get_priority(entry):
        number, g, path = entry
        f = {"greedy": h[path[-1]], "astar": g + h[path[-1]], "local": g + h[path[-1]]}.get(strategy, g)
        return f, {"oldest": 0, "deepest": -g, "alphabetical": path[-1]}[ties], number

    numbers = count(1)
    frontier, closed, best_g = [(0, 0, "S")], [], {"S": 0}
    while frontier and len(closed) < max_steps:
        _number, g, path = frontier.pop(0)
        if duplicates == "closed" and path[-1] in closed:
            continue
        closed.append(path[-1])
        if path[-1] == "G":
            return closed, list(path)
        children = []
        for child, cost in sorted(edges[path[-1]].items()):
            child_g = g + (1 if counts_moves else cost)
            if duplicates == "all":
                if child in best_g and not (reopens and child_g < best_g[child]):
                    continue
                best_g[child] = child_g
                frontier = [entry for entry in frontier if entry[2][-1] != child]
            elif child in {"closed": closed, "path": path, "parent": path[-2:-1], "none": ""}[duplicates]:
                continue
            children.append((next(numbers), child_g, path + child))
        if strategy in ("dfs", "local"):
            frontier = sorted(children, key=get_priority) + frontier
        else:
            frontier = sorted(frontier + children, key=get_priority)
    return closed, None


def deepen_graph(edges, h, counts_moves):
    """Return the states that iterative deepening with a path test visits, over all iterations."""
    visited, bound = [], 0 if counts_moves else h["S"]

    def visit(path, g):
        visited.append(path[-1])
        if path[-1] == "G":
            return True
        for child, cost in sorted(edges[path[-1]].items()):
            if child not in path:
                f = len(path) if counts_moves else g + cost + h[child]
                if f > bound:
                    pruned.append(f)
                elif visit(path + child, g + cost):
                    return True
        return False

    while True:
        pruned = []
        if visit("S", 0) or not pruned:
            return visited
        bound = min(pruned)
