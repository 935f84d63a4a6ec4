"""The model solutions of the lessons' search exercises as source text, so that tests can edit them."""

import linecache

PATH_TO = """\
def path_to(board, parents):
    path = []
    while board is not None:
        path.append(board)
        board = parents[board]
    return path[::-1]
"""
LOCAL = """\
def my_search(problem):
    start = problem.start
    parents, g, f = {start: None}, {start: 0}, {start: problem.h(start)}
    OPEN = [start]
    while OPEN:
        board = OPEN.pop(0)
        if problem.is_goal(board):
            return path_to(board, parents)
        new = []
        for child in problem.children(board):
            if child not in g:
                parents[child] = board
                g[child] = g[board] + 1
                f[child] = g[child] + problem.h(child)
                new.append(child)
        OPEN = sorted(new, key=f.get) + OPEN
    return None
"""
GLOBAL = LOCAL.replace("sorted(new, key=f.get) + OPEN", "sorted(OPEN + new, key=f.get)")
REMOVE_OLD_ENTRY = """
                if child in g and child in OPEN:
                    OPEN.remove(child)"""
ASTAR = GLOBAL.replace("not in g:", "not in g or g[board] + 1 < g[child]:" + REMOVE_OLD_ENTRY)
WEIGHTED_ASTAR = ASTAR.replace("+ 1", "+ problem.cost(board, child)")
SOLUTIONS = {"local": LOCAL, "global": GLOBAL, "astar": ASTAR}


def edit_source(source, *replacements):
    """Apply (old, new) replacements, each of which must match."""
    for old, new in replacements:
        assert old in source, old
        source = source.replace(old, new)
    return source


def compile_search(source, *replacements):
    """Return the edited function. As in a notebook cell, its lines can be quoted."""
    source = edit_source(PATH_TO + source, *replacements)
    filename, namespace = f"cell-{hash(source)}", {}
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    exec(compile(source, filename, "exec"), namespace)
    return namespace["my_search"]
