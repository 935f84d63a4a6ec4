"""Extract the f value that an answer gives for each board. A value of unclear ownership is omitted."""

import re
from collections import Counter

from ninegrid.parsing.boards.match import BoardMatch
from ninegrid.parsing.finder import list_gaps
from ninegrid.parsing.lines import NUMBER_PATTERN as NUMBER

TERM = rf"(?:{NUMBER}|[a-z]\*?(?:\(\w+\))?)"
LABELLED_F = re.compile(
    rf"""(?:(?<![a-z])f(?:\(\w+\)|[ _-]?(?:value|score|cost)|值)? | 估价值 | 估价函数值?)
    [ ]*(?:[=:为是][ ]*|(?=\d))                                # f=5, f(n): 5, 估价值 5
    (?:{TERM}(?:[ ]*\+[ ]*{TERM}){{1,2}}[ ]*=[ ]*){{0,3}}      # f = g + h = 5
    (?P<sum>{NUMBER}(?:[ ]*\+[ ]*{NUMBER}){{0,2}})             # f = 1 + 4
    (?![\d/]|\.\d|[ ]*[+*])
    """,
    re.I | re.VERBOSE,
)
NODE_AND_F = re.compile(rf"\s*[\[(]\s*[#a-z]?(?P<node>\d+)\s*[,;]\s*(?P<f>{NUMBER})\s*[\])]", re.I)


def extract_f_values(boards: list[BoardMatch], tail: str) -> list[float | None]:
    """Return a value or None for each board. `tail` is the text below the last board."""
    return extract_from_column(boards) or extract_from_pairs(boards) or extract_from_labels(boards, tail)


def extract_from_column(boards: list[BoardMatch]) -> list[float | None]:
    """Read a printed table with a header such as "step board g h f"."""
    for line in boards[0].lines_above.lower().splitlines():
        header = re.findall(r"\w+", re.sub(r"\(\w\)", "", line))
        board_columns = [i for i, word in enumerate(header) if word in ("board", "state", "棋局", "状态")]
        if len(board_columns) == 1 and header.count("f") == 1 and not re.search(r"[\d=+]", line):
            break
    else:
        return []
    is_on_right = header.index("f") > board_columns[0]
    # Count from the right, because the start's row may lack a parent or a move.
    offset = (len(header) if is_on_right else board_columns[0]) - header.index("f")
    values: list[float | None] = []
    for board in boards:
        cells = re.findall(r"[^\s,;|]+", board.right_text if is_on_right else board.left_text)
        is_number = len(cells) >= offset and re.fullmatch(NUMBER, cells[-offset])
        values.append(float(cells[-offset]) if is_number else None)
    return values if any(value is not None for value in values) else []


def extract_from_pairs(boards: list[BoardMatch]) -> list[float | None]:
    """Read the worksheet format "board (node, f)". A repeated node or a final f of 0 indicates (g, h)."""
    pairs = [NODE_AND_F.match(board.right_text) for board in boards]
    given = [pair for pair in pairs if pair]
    if not given or NODE_AND_F.search(boards[0].left_text):
        return []
    if len({pair["node"] for pair in given}) < len(given) or float(given[-1]["f"]) == 0:
        return []
    return [float(pair["f"]) if pair else None for pair in pairs]


def extract_from_labels(boards: list[BoardMatch], tail: str) -> list[float | None]:
    """Read labels such as "f=5" that all precede or all follow their boards, or else share their line."""
    gap_values = list(map(find_labelled_values, list_gaps(boards, tail)))
    if sum(map(len, gap_values)) == len(boards) and all(len(values) == 1 for values in gap_values[1:-1]):
        return [value for values in gap_values for value in values]
    board_counts = Counter(board.line_number for board in boards)
    texts = [f"{b.left_text} {b.right_text}" if board_counts[b.line_number] == 1 else "" for b in boards]
    return [values[0] if len(values) == 1 else None for values in map(find_labelled_values, texts)]


def find_labelled_values(text: str) -> list[float]:
    return [sum(map(float, re.split(r"(?<!e)\+", match["sum"]))) for match in LABELLED_F.finditer(text)]
