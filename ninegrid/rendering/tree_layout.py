"""Reingold-Tilford tree layout: each parent is centred over its children, and no edges cross."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import sub


@dataclass(slots=True)
class Contour:
    """The left or right boundary of a subtree: one x per level, deepest first, relative to `offset`."""

    xs: list[float]
    offset: float = 0

    def merge(self, inner: Contour) -> Contour:
        """Return this contour, extended by the deeper levels of `inner`. May modify `inner`."""
        if len(self.xs) >= len(inner.xs):
            return self
        inner.xs[-len(self.xs) :] = [x + self.offset - inner.offset for x in self.xs]
        return inner


def layout_tree(parents: list[int]) -> list[float]:
    """Return the x of each node, at least 1 from the other nodes of its level.

    `parents[node]` is an index below `node`, or -1 for a root. The first root is at x = 0, and
    each further tree lies entirely to the right of the previous one.
    """
    children: list[list[int]] = [[] for _parent in parents]
    roots: list[int] = []
    for node, parent in enumerate(parents):
        (roots if parent < 0 else children[parent]).append(node)

    x = [0.0] * len(parents)  # relative to the parent until the last loop
    contours: dict[int, tuple[Contour, Contour]] = {}
    for node in reversed(range(len(parents))):
        if not children[node]:
            contours[node] = Contour([0]), Contour([0])
            continue
        first_child, *other_children = children[node]
        left, right = contours.pop(first_child)
        for child in other_children:
            child_left, child_right = contours.pop(child)
            overlap = max(map(sub, reversed(right.xs), reversed(child_left.xs)))
            x[child] = overlap + right.offset - child_left.offset + 1
            child_left.offset += x[child]
            child_right.offset += x[child]
            left, right = left.merge(child_left), child_right.merge(right)
        center = x[children[node][-1]] / 2
        for child in children[node]:
            x[child] -= center
        for contour in (left, right):
            contour.offset -= center
            contour.xs.append(-contour.offset)
        contours[node] = left, right

    for previous, root in pairwise(roots):
        right, left = contours[previous][1], contours[root][0]
        x[root] = x[previous] + (max(right.xs) + right.offset) - (min(left.xs) + left.offset) + 1
    for node, parent in enumerate(parents):
        if parent >= 0:
            x[node] += x[parent]
    return x


def separate_positions(targets: list[float], low: float, high: float, gap: float = 1) -> list[float]:
    """Return positions near `targets`, in the same order, at least `gap` apart and within [low, high]."""

    def push_right(xs: list[float], low: float, high: float) -> list[float]:
        xs = list(accumulate([max(xs[0], low), *xs[1:]], lambda previous, x: max(x, previous + gap)))
        return [min(x, high - gap * (len(xs) - 1 - index)) for index, x in enumerate(xs)]

    pushed_right = push_right(targets, low, high)
    pushed_left = [-x for x in reversed(push_right([-x for x in reversed(targets)], -high, -low))]
    return [(a + b) / 2 for a, b in zip(pushed_right, pushed_left)]
