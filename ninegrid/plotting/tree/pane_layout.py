"""The two layout strategies of a tree pane.

While the whole tree fits, each node keeps its column from step to step. Afterwards a window shows the
current node, its ancestors and children, and as many nearby nodes as fit.
"""

from collections.abc import Iterator

import numpy as np

from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.layout import Cell, GridSize, TidyTree, TreeLayout, compute_columns
from ninegrid.rendering.tree_layout import separate_positions
from ninegrid.solver.run import Run

MAX_COMPRESSION = 1.5  # of a tidy tree's width; beyond it the edges are hard to follow
MAX_REJECTED_GROUPS = 12  # after which a window counts as full


def arrange_iteration(run: Run, nodes: range, limit: GridSize) -> dict[int, TreeLayout]:
    """Lay out the whole tree for each step at which it is within `nodes` and `limit`.

    `nodes` starts at the root of an iteration. Each node has the column that it has in the last layout.
    """
    timeline, size, steps = run.timeline, GridSize(1, 1), []
    for step in range(int(timeline.closed_at[nodes.start]) if nodes.start else 0, run.steps + 1):
        snapshot = SearchSnapshot(run, step)
        if snapshot.tree_nodes[-1] not in nodes:
            break
        duplicate_depths = [timeline.depth[timeline.get_current(step)] + 1] * len(snapshot.duplicates)
        level_sizes = np.bincount([*timeline.depth[snapshot.tree_nodes], *duplicate_depths]).tolist()
        width = (max(compute_columns(timeline, snapshot.tree_nodes)) + 1) / MAX_COMPRESSION
        size = GridSize(max(size.column_count, width, *level_sizes), max(size.row_count, len(level_sizes)))
        if not size.is_within(limit):
            break
        steps.append((snapshot, size))
    if not steps:
        return {}
    last_snapshot, last_size = steps[-1]
    tree = TidyTree(timeline, last_snapshot.tree_nodes)
    column_count = min(max(last_size.column_count, tree.width), limit.column_count)
    cells = tree.arrange(column_count, max_scale=1).cells
    return {
        snapshot.step: insert_duplicates(snapshot, cells, GridSize(column_count, size.row_count))
        for snapshot, size in steps
    }


def insert_duplicates(snapshot: SearchSnapshot, final_cells: dict[int, Cell], size: GridSize) -> TreeLayout:
    """Put each node in its cell of `final_cells`, and the duplicates to the right of the new children."""
    timeline, count = snapshot.timeline, len(snapshot.duplicates)
    cells = {node: final_cells[node] for node in snapshot.tree_nodes}
    if not count:
        return TreeLayout(size, cells)
    parent = cells[timeline.get_current(snapshot.step)]
    level = sorted((node for node in cells if cells[node].row == parent.row + 1), key=cells.__getitem__)
    index = sum(cells[int(timeline.parent[node])].column <= parent.column for node in level)
    targets = [cells[node].column for node in level]
    first_column = targets[index - 1] + 1 if snapshot.new_nodes else parent.column
    targets[index:index] = [first_column + offset for offset in range(count)]
    row = [Cell(column, parent.row + 1) for column in separate_positions(targets, 0, size.column_count - 1)]
    cells.update(zip(level, row[:index] + row[index + count :]))
    return TreeLayout(size, cells, row[index : index + count])


def arrange_window(snapshot: SearchSnapshot, size: GridSize) -> TreeLayout:
    timeline = snapshot.timeline
    needs_block = len(snapshot.new_nodes) + len(snapshot.duplicates) > size.column_count
    path = [timeline.get_current(snapshot.step)]
    max_length = size.row_count - 1 if snapshot.run.is_expandable(path[0]) else size.row_count
    if needs_block:  # the parent's row is given up only if the new nodes need it
        max_length = 2 if len(snapshot.new_nodes) <= int(size.column_count) * (size.row_count - 2) else 1
    while timeline.parent[path[0]] >= 0 and len(path) < max_length:
        path.insert(0, int(timeline.parent[path[0]]))
    layout = arrange_block(snapshot, path, size) if needs_block else arrange_branch(snapshot, path, size)

    # The top row holds only path[0], so nodes from other branches fill it from the farther end.
    missing = [node for node in snapshot.highlighted_nodes if node not in layout.cells]
    detached = missing[: int(size.column_count) - 1]
    top_column, last_column = layout.cells[path[0]].column, size.column_count - 1
    if top_column <= last_column / 2:
        targets = {path[0]: top_column} | dict.fromkeys(reversed(detached), last_column)
    else:
        targets = dict.fromkeys(detached, 0.0) | {path[0]: top_column}
    columns = separate_positions(list(targets.values()), 0, last_column)
    layout.cells.update((node, Cell(column, 0)) for node, column in zip(targets, columns))
    return layout._replace(detached_nodes=detached)


def arrange_block(snapshot: SearchSnapshot, path: list[int], size: GridSize) -> TreeLayout:
    """Put `path` in the centre column, and fill the remaining rows with the children."""
    row_length = int(size.column_count)
    margin = (size.column_count - row_length) / 2
    block = [Cell(margin + i, row) for row in range(len(path), size.row_count) for i in range(row_length)]
    cells = {node: Cell((size.column_count - 1) / 2, row) for row, node in enumerate(path)}
    cells.update(zip(snapshot.new_nodes, block))
    return TreeLayout(size, cells, block[len(snapshot.new_nodes) :], has_child_block=True)


def arrange_branch(snapshot: SearchSnapshot, path: list[int], size: GridSize) -> TreeLayout:
    """Lay out `path`, the children of its last node, and the nearby nodes that fit, as a tidy tree."""
    timeline, duplicate_parents = snapshot.timeline, [path[-1]] * len(snapshot.duplicates)
    nodes = sorted({*path, *snapshot.new_nodes})
    columns, rejected_count = compute_columns(timeline, nodes, duplicate_parents), 0
    for group in iter_nearby_groups(snapshot, path, size.row_count):
        if set(group) <= set(nodes) or timeline.parent[group[0]] not in nodes:
            continue
        extended_nodes = sorted({*nodes, *group})
        extended_columns = compute_columns(timeline, extended_nodes, duplicate_parents)
        if max(extended_columns) + 1 <= size.column_count:
            nodes, columns = extended_nodes, extended_columns
        elif (rejected_count := rejected_count + 1) == MAX_REJECTED_GROUPS:
            break
    margin = (size.column_count - 1 - max(columns)) / 2
    rows = (timeline.depth[nodes] - timeline.depth[path[0]]).tolist() + [len(path)] * len(duplicate_parents)
    cells = [Cell(margin + column, row) for column, row in zip(columns, rows)]
    return TreeLayout(size, dict(zip(nodes, cells)), cells[len(nodes) :])


def iter_nearby_groups(snapshot: SearchSnapshot, path: list[int], row_count: int) -> Iterator[list[int]]:
    """Yield groups of nodes fewer than `row_count` levels below path[0], in order of priority."""
    timeline = snapshot.timeline
    for node in [*snapshot.highlighted_nodes, timeline.get_current(max(snapshot.step - 1, 0))]:
        branch = [node]
        while branch[0] > path[0] and len(branch) < row_count:
            branch.insert(0, int(timeline.parent[branch[0]]))
        if branch[0] == path[0] and len(branch) > 1:
            yield branch[1:]
    queue = path[-2::-1]
    for parent in queue:  # breadth-first from the ancestors, nearest first
        children = snapshot.get_child_nodes(parent)[:MAX_REJECTED_GROUPS]
        if children and timeline.depth[parent] - timeline.depth[path[0]] + 1 < row_count:
            yield list(children)
            if parent in path:
                yield from ([child] for child in children)
            queue += [child for child in children if child not in path]
