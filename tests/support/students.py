"""Searches as students write them, in several styles.

No code is shared with the package. The parameters of each factory introduce common mistakes.
"""

import heapq
import itertools
import random
from collections import deque


def compute_manhattan(board, goal, count_blank=False):
    cell_pairs = [(cell, goal.index(tile)) for cell, tile in enumerate(board) if tile or count_blank]
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in cell_pairs)


def reconstruct_path(parents, state):
    path = []
    while state is not None:
        path.append(state)
        state = parents[state]
    return path[::-1]


def make_list_search(
    f=lambda g, h: g + h, local=False, duplicate_test="all", descending=False, shuffle=False, count_blank=None
):
    """OPEN is a sorted list of paths, and the duplicate test scans lists."""

    def run_search(problem):
        def evaluate_path(path):
            h = (
                problem.h(path[-1])
                if count_blank is None
                else compute_manhattan(path[-1], problem.goal, count_blank)
            )
            return f(len(path) - 1, h)

        rng = random.Random(1)
        frontier, closed = [(0, [problem.start])], []
        while frontier:
            _, path = frontier.pop(0)
            closed.append(path[-1])
            if problem.is_goal(path[-1]):
                return path
            children = problem.children(path[-1])
            if shuffle:
                rng.shuffle(children)
            in_open = [other[-1] for _, other in frontier]
            reached = {
                "all": closed + in_open,
                "closed": closed,
                "open": in_open,
                "path": path,
                "parent": path[-2:],
                None: [],
            }
            new_nodes = [
                (evaluate_path([*path, child]), [*path, child])
                for child in children
                if child not in reached[duplicate_test]
            ]
            if local:
                frontier = sorted(new_nodes, key=lambda node: node[0], reverse=descending) + frontier
            else:
                frontier = sorted(frontier + new_nodes, key=lambda node: node[0], reverse=descending)
        return None

    return run_search


def make_heap_search(
    f=lambda g, h: g + h,
    duplicates="stale",
    tie_order=1,
    reverse=False,
    count_blank=None,
    update_parent=True,
    uses_costs=False,
):
    """OPEN is a heap of tuples. `duplicates` selects the handling of a second path to a board."""

    def run_search(problem):
        def h(board):
            return (
                problem.h(board)
                if count_blank is None
                else compute_manhattan(board, problem.goal, count_blank)
            )

        counter = itertools.count(0, tie_order)
        heap, best_g, parents = [(0, 0, 0, problem.start)], {problem.start: 0}, {problem.start: None}
        while heap:
            _, _, g, board = heapq.heappop(heap)
            if duplicates == "stale" and g > best_g[board]:
                continue
            if problem.is_goal(board):
                return reconstruct_path(parents, board)
            for child in problem.children(board)[:: -1 if reverse else 1]:
                child_g = g + (problem.cost(board, child) if uses_costs else 1)
                if child not in best_g or (duplicates != "drop" and child_g < best_g[child]):
                    if update_parent or child not in best_g:
                        parents[child] = board
                    best_g[child] = child_g
                    heapq.heappush(heap, (f(child_g, h(child)), next(counter), child_g, child))

    return run_search


def make_closed_set_search(f=lambda g, h: g + h):
    """Duplicates enter OPEN and are skipped on removal. Boards break ties, as plain tuples."""

    def run_search(problem):
        heap, closed = [(0, tuple(problem.start), [])], set()
        while heap:
            _, board, prefix = heapq.heappop(heap)
            if board in closed:
                continue
            closed.add(board)
            path = [*prefix, board]
            if problem.is_goal(board):
                return path
            for child in problem.children(board):
                heapq.heappush(heap, (f(len(path), problem.h(child)), tuple(child), path))
        return []

    return run_search


class Node:
    def __init__(self, state, parent, h):
        self.state, self.parent, self.h = state, parent, h
        self.g = parent.g + 1 if parent else 0
        self.total = h + (parent.total if parent else 0)

    def get_path(self):
        return (self.parent.get_path() if self.parent else []) + [self.state]


def make_node_search(key=lambda node: (node.g + node.h, node.h), replace=True):
    """OPEN is a dict of nodes, scanned with min(). A shorter path replaces the node."""

    def run_search(problem):
        frontier, closed = {problem.start: Node(problem.start, None, problem.h(problem.start))}, {}
        while frontier:
            node = min(frontier.values(), key=key)
            closed[node.state] = frontier.pop(node.state)
            if node.state == problem.goal:
                return node.get_path()
            for state in problem.children(node.state):
                duplicate = frontier.get(state) or closed.get(state)
                if duplicate is None or (replace and node.g + 1 < duplicate.g):
                    frontier[state] = Node(state, node, problem.h(state))

    return run_search


def make_deque_search(stack=False, test_on_generation=False, mark="push", mark_start=True):
    def run_search(problem):
        if test_on_generation and problem.is_goal(problem.start):
            return [problem.start]
        frontier = deque([[problem.start]])
        seen = {problem.start} if mark == "push" and mark_start else set()
        while frontier:
            path = frontier.pop() if stack else frontier.popleft()
            if mark == "pop":
                if path[-1] in seen:
                    continue
                seen.add(path[-1])
            if problem.is_goal(path[-1]):
                return path
            for child in problem.children(path[-1]):
                if child not in seen:
                    if test_on_generation and problem.is_goal(child):
                        return [*path, child]
                    if mark == "push":
                        seen.add(child)
                    frontier.append([*path, child])

    return run_search


def make_recursive_search(limit=None):
    """Depth-first. With a limit it tests only its own path for duplicates, as in the textbooks."""

    def run_search(problem):
        seen = set()

        def visit_path(path):
            seen.add(path[-1])
            if problem.is_goal(path[-1]):
                return path
            if len(path) - 1 == limit:
                return None
            for child in problem.children(path[-1]):
                if child not in (seen if limit is None else path) and (
                    solution := visit_path([*path, child])
                ):
                    return solution

        return visit_path([problem.start])

    return run_search


def search_like_princeton(problem):
    """Only the move back to the parent is dropped. Boards are copied, which hides their identity."""
    heap = [(0, 0, [list(problem.start)])]
    while True:
        _, _, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path
        for child in map(list, problem.children(path[-1])):
            if child not in path[-2:]:
                h = problem.h(child)
                heapq.heappush(heap, (len(path) + h, h, [*path, child]))


def make_lab_search(local, max_closed=None):
    def run_search(problem):
        frontier, seen, closed = [Node(problem.start, None, problem.h(problem.start))], {problem.start}, 0
        while frontier and closed != max_closed:
            node = frontier.pop()
            closed += 1
            if problem.is_goal(node.state):
                return node.get_path()
            new_nodes = [Node(s, node, problem.h(s)) for s in problem.children(node.state) if s not in seen]
            seen.update(child.state for child in new_nodes)
            frontier += sorted(new_nodes, key=lambda child: -child.total)
            if not local:
                frontier.sort(key=lambda child: -child.total)

    return run_search
