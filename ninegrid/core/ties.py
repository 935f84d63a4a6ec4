"""The tie-breaking rules. Each returns a node's priority, and the least priority leaves OPEN first.

Tuples compare from the left, so f decides, and the following items break a tie.
The node itself is the last item, so that a heap of priorities can return it.
"""

from collections.abc import Callable

from ninegrid.core.trace import Node

type Priority = tuple[*tuple[object, ...], Node]


def oldest(node: Node) -> Priority:
    return node.f, node.number, node


def newest(node: Node) -> Priority:
    return node.f, -node.number, node


def deepest(node: Node) -> Priority:
    return node.f, -node.g, node.number, node


def deepest_newest(node: Node) -> Priority:
    return node.f, -node.g, -node.number, node


def alphabetical(node: Node) -> Priority:
    return node.f, node.state, node.number, node


TIE_RULES: dict[str, Callable[[Node], Priority]] = {
    "oldest": oldest,
    "newest": newest,
    "deepest": deepest,
    "deepest-newest": deepest_newest,
    "alphabetical": alphabetical,
}
