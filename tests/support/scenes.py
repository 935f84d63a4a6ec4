"""Sample runs, and a reader that locates the texts, boards and tooltips of a scene and its insets."""

import re
from functools import cache
from html import unescape
from itertools import combinations, count, takewhile

from pictures import MIN_FONT_SIZE, Element

import ninegrid as ng
from ninegrid.rendering.scene import Target, Text, Tiles, Tooltip
from ninegrid.rendering.text import measure_text

RING_GOAL = "123/804/765"
TOWNS = [
    "Arad",
    "Llanfairpwllgwyngyllgogerych",
    "<b>Sibiu</b> & co",
    "Rimnicu Vilcea on the Olt",
    "北京市海淀区",
    "Fagaras",
    "Pitesti",
    "Craiova",
    "Bucharest",
]
ROADS = {
    a: {b: round(37.5 * abs(i - j) ** 1.3, 1) for j, b in enumerate(TOWNS) if 0 < abs(i - j) <= 3}
    for i, a in enumerate(TOWNS)
}
MAX_LABEL_WIDTH, TABLE_ROW_HEIGHT = 130, 17  # pixels


def search_breadth_first(problem):
    paths, seen = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        for child in problem.children(path[-1]):
            if child not in seen:
                seen.add(child)
                paths.append([*path, child])


def search_by_deepening(problem):
    def search_to_depth(path, limit):
        if problem.is_goal(path[-1]):
            return path
        children = [child for child in problem.children(path[-1]) if child not in path] if limit else []
        return next(filter(None, (search_to_depth([*path, child], limit - 1) for child in children)), None)

    return next(filter(None, (search_to_depth([problem.start], limit) for limit in count())))


RUN_FACTORIES = {
    "textbook": lambda: ng.search("283/164/705", "global", RING_GOAL, h="misplaced", order="LURD"),
    "detour": lambda: ng.search("123/506/478", "lab-local"),
    "direct": lambda: ng.search("123/506/478", "lab-global"),
    "dropping": lambda: ng.search("418/203/765", "global", RING_GOAL),
    "reopening": lambda: ng.search("418/203/765", "astar", RING_GOAL, ties="oldest"),
    "bfs": lambda: ng.search("283/164/705", "bfs", RING_GOAL, order="LURD"),
    "early test": lambda: ng.search("283/104/765", "bfs", RING_GOAL, goal_test="generated"),
    "dfs": lambda: ng.search("125/340/678", "dfs", "012/345/678", order="UDLR", budget=20_000),
    "bounded": lambda: ng.search("283/164/705", "dfs", RING_GOAL, max_depth=3),
    "beam": lambda: ng.search(ng.scramble(14, seed=1), "beam", width=2, max_closed=30),
    "hill": lambda: ng.search("135/426/780", "hill"),
    "weighted": lambda: ng.search(ng.scramble(12, seed=3), weight=1.001),
    "at the goal": lambda: ng.search("123/456/780"),
    "unsolvable": lambda: ng.search("213/456/780"),
    "15-puzzle": lambda: ng.search(ng.random_walk(60, 1, shape=(4, 4))),
    "5×2": lambda: ng.search(ng.random_walk(80, 1, shape=(5, 2))),
    "10×10": lambda: ng.search(ng.random_walk(60, 2, shape=(10, 10))),
    "roads": lambda: ng.search(
        ng.Problem("Arad", "Bucharest", ROADS.get, cost=lambda a, b: ROADS[a][b]), "ucs"
    ),
    "student's": lambda: ng.search("283/104/765", search_breadth_first, RING_GOAL),
    "iterative": lambda: ng.search("283/164/705", search_by_deepening, RING_GOAL),
}


GRAPH = ng.Graph("S A 1\nS B 4\nA B 2\nA C 5\nB C 2\nC G 3\nA G 12", "S", "G")
GRID = ng.Grid(["S..#....", ".3.#.##.", "...5..#.", "##....#G"], diagonal=True)
GRAPH_RUN_FACTORIES = {
    "Romania": lambda: ng.search(ng.load_romania()),
    "Romania, greedy": lambda: ng.search(ng.load_romania(), "greedy"),
    "Romania, idastar": lambda: ng.search(ng.load_romania(), "idastar"),
    "Romania, bidirectional": lambda: ng.search(ng.load_romania(), "bidirectional"),
    "graph": lambda: ng.search(GRAPH, "ucs"),
    "graph, closed": lambda: ng.search(GRAPH, "ucs", duplicates="closed"),
    "graph, path": lambda: ng.search(GRAPH, "ucs", duplicates="path"),
    "graph, none": lambda: ng.search(GRAPH, "ucs", duplicates="none"),
    "graph, ids": lambda: ng.search(GRAPH, "ids"),
    "graph, student's": lambda: ng.search(GRAPH, search_breadth_first),
    "grid": lambda: ng.search(GRID),
}


@cache
def get_run(name):
    return (RUN_FACTORIES | GRAPH_RUN_FACTORIES)[name]()


def sample_steps(run):
    steps = 0, 1, 2, 3, 4, 6, 11, 27, 300, run.steps // 2, run.steps
    return sorted({min(step, run.steps) for step in steps})


class SceneReader:
    """The texts, boards and tooltips of a scene, each with its bounding box."""

    def __init__(self, scene):
        self.scene, self.texts, self.boards, self.tooltips, self.roles = scene, [], [], [], []
        self.targets = []
        for mark, x, y in scene.flatten():
            if isinstance(mark, Text):
                width, half_height = measure_text(mark.text, mark.size, mark.bold), 0.4 * mark.size
                left, top = x + mark.x - mark.align * width, y + mark.y - half_height
                self.texts.append(
                    Element(mark.text, left, top, left + width, top + 2 * half_height, mark.size)
                )
            elif isinstance(mark, Tiles):
                tiles = bytes(tile for row in mark.rows for tile in row)
                self.boards.append(locate_box(tiles, mark.get_bounds(), x, y, next(mark.iter_digits()).size))
                self.roles.append(mark.role)
            elif isinstance(mark, Tooltip):
                self.tooltips.append(locate_box(mark.text, mark, x, y))
            elif isinstance(mark, Target):
                self.targets.append(locate_box(mark.key, mark, x, y))

    @property
    def text(self):
        return " ".join(text.value for text in self.texts)

    def get_labelled_boards(self):
        """Return {node number: (board, the other labels beside or below it)}."""
        boards, labels = {}, [text for text in self.texts if text.right - text.left < MAX_LABEL_WIDTH]
        for board in self.boards:
            beside = [
                label
                for label in labels
                if 4.5 < label.left - board.right < 5.5 and board.top - 9 < label.y < board.bottom + 9
            ]
            below = [
                label
                for label in labels
                if abs(label.x - board.x) < 2 and 0 < label.y - board.bottom < 2.6 * label.size
            ]
            tokens = " ".join(label.value for label in beside or below).split()
            if tokens and re.fullmatch(r"#\d+", tokens[0]):
                boards[int(tokens[0][1:])] = board, tokens[1:]
        return boards

    def get_tagged_node(self, tag_text):
        """Return the number of the node directly below the tag `tag_text`."""
        (tag,) = (text for text in self.texts if text.value == tag_text)
        boards = {number: board for number, (board, _labels) in self.get_labelled_boards().items()}
        below = [number for number, board in boards.items() if 0 < board.top - tag.y < 12]
        return min(below, key=lambda number: abs(boards[number].x - tag.left))

    def get_table_rows(self, title_prefix):
        """Return the cell texts of each data row of the table whose title starts with `title_prefix`."""
        title = next(text for text in self.texts if text.value.startswith(title_prefix))
        cells = [text for text in self.texts if text.left >= title.left]
        row_ys = count(title.y + 2 * TABLE_ROW_HEIGHT, TABLE_ROW_HEIGHT)
        rows = ([cell.value for cell in cells if abs(cell.y - y) < 1] for y in row_ys)
        return list(takewhile(lambda row: len(row) > 1, rows))

    def assert_legible(self):
        """Assert that each text and board is large enough, inside the scene, and overlaps no other."""
        marks = self.texts + self.boards
        for mark in marks:
            margins = mark.left, mark.top, self.scene.width - mark.right, self.scene.height - mark.bottom
            assert mark.size >= MIN_FONT_SIZE and min(margins) > -1, mark
        for a, b in combinations(marks, 2):
            assert a.top > b.bottom or b.top > a.bottom or not a.has_overlap(b), (a, b)


def locate_box(value, box, x, y, font_size=0):
    return Element(value, x + box.x, y + box.y, x + box.x + box.width, y + box.y + box.height, font_size)


def extract_svg_text(svg):
    """Return the content of the <text> elements, which excludes tooltips."""
    return " ".join(unescape(text) for text in re.findall(r"<text[^>]*>([^<]*)</text>", svg))
