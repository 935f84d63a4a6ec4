"""The lab program has no tie-breaking rule. Its sort is unstable, and that decides its ties."""

from bisect import bisect_right

from ninegrid.core.trace import Node


def lab_sort(table: list[Node]) -> list[Node]:
    """Selection sort: swap each entry with the first largest f from there on."""
    for index in range(len(table) - 1):
        largest = max(range(index, len(table)), key=lambda i: table[i].f)
        table[index], table[largest] = table[largest], table[index]
    return table


def merge_by_lab_sort(table: list[Node], children: list[Node]) -> list[Node]:
    """Return lab_sort(table + children) for a table that is already sorted.

    It skips the indexes at which lab_sort would swap nothing.
    """
    unsorted = list(children)
    index = 0
    while unsorted:
        f_values = [node.f for node in unsorted]
        largest = f_values.index(max(f_values))
        index = bisect_right(table, -f_values[largest], index, key=lambda node: -node.f)
        if index < len(table):
            table[index], unsorted[largest] = unsorted[largest], table[index]
        else:
            unsorted[0], unsorted[largest] = unsorted[largest], unsorted[0]
            table.append(unsorted.pop(0))
        index += 1
    return table
