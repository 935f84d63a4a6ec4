"""Remove the boards that a program prints around its trace: the start and the goal above, the path below.

Only clearly identified boards are removed, so that a wrong trace is never trimmed into a correct one.
"""

import re
from collections.abc import Hashable, Sequence
from itertools import pairwise

from ninegrid.parsing.boards.match import BoardMatch
from ninegrid.parsing.finder import get_text_between
from ninegrid.parsing.headings import classify_heading, classify_last_heading, is_labelled_goal
from ninegrid.parsing.lines import WORD
from ninegrid.parsing.step_inference import is_start_echoed, normalize_label
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.utils.i18n import N_, _

PARENT_LABEL = re.compile(r"(?:parent|父节点|父状态)\W*$", re.I)
PATH_LABEL = re.compile(r"path|route|solution|moves\W*$|路径|路线|解法|最优解|移动(?:过程|序列|步骤)", re.I)
PATH_STATISTIC = re.compile(r"(?:path|solution)[ _]?(?:cost|length|depth)\W*\d|路径(?:长度|代价)\W*\d", re.I)


def get_endpoints(puzzle: Puzzle) -> tuple[bytes, bytes]:
    return puzzle.start, bytes(puzzle.goal_board)


def has_path_label(board: BoardMatch) -> bool:
    return bool(PATH_LABEL.search(PATH_STATISTIC.sub("", board.text_before)))


def has_distinct_separator(boards: list[BoardMatch], index: int) -> bool:
    """Return whether the text before boards[index] differs from the text before its neighbours."""

    def get_separator(i: int) -> str:
        return re.sub(r"[\d \t]", "", get_text_between(boards[i - 1], boards[i]))

    nearby = range(max(index - 2, 1), min(index + 3, len(boards)))
    return get_separator(index) not in {get_separator(i) for i in nearby if i != index}


def find_path_index(boards: list[BoardMatch], start: bytes, stop_index: int) -> int | None:
    """Return the index, between 1 and `stop_index`, at which a labelled path begins with the start."""
    for i in range(1, stop_index):
        if boards[i].tiles == start and has_path_label(boards[i]) and has_distinct_separator(boards, i):
            return i
    return None


def is_walk(boards: Sequence[bytes], puzzle: Puzzle) -> bool:
    """Return whether each board is one move from the previous board."""
    return all(boards) and all(child in puzzle.children(parent) for parent, child in pairwise(boards))


def remove_annotations(boards: list[BoardMatch], puzzle: Puzzle) -> list[BoardMatch]:
    """Remove each node's labelled parent, and a labelled goal that is printed at every step."""
    _start, goal = get_endpoints(puzzle)
    goals = {board for board in boards if board.tiles == goal and classify_heading(board.left_text) == "goal"}
    if len(goals) < max(len(boards) // 2, 3):
        goals = set()
    steps = [board for board in boards if board not in goals and not PARENT_LABEL.search(board.left_text)]
    return steps or boards


def list_labels(boards: list[BoardMatch]) -> list[str]:
    """Return the words on each board's line, or else those on the line above it."""
    labels = []
    for board, next_board in zip(boards, [*boards[1:], None]):
        is_last = next_board is None or next_board.line_number != board.line_number
        line_above = board.lines_above.rstrip("\n -=+_─").rpartition("\n")[2]
        own_text = f"{board.left_text} {board.right_text if is_last else ''}"
        labels.append(normalize_label(own_text) or normalize_label(line_above))
    return labels


def get_margin(board: BoardMatch) -> str:
    """Return the symbols before a board, or else its indentation."""
    return re.sub(r"[\w\s]", "", board.left_text) if board.left_text else " " * board.spans[0].start


def make_goal_error(problem: SearchProblem, stated_goal: Hashable) -> ValueError:
    message = N_(
        "The printout states the goal {stated}, but the problem has another goal. Check the argument goal."
    )
    return ValueError(_(message, stated=problem.format_state(stated_goal)))


def reject_other_goal(matches: list[BoardMatch], puzzle: Puzzle) -> None:
    """Reject a printout that labels another board as the goal, above its steps."""
    labelled = [board for board in matches[:4] if classify_last_heading(board.text_before) == "goal"]
    stated = {board.tiles for board in labelled} - {puzzle.start, b""}
    is_above_steps = any(board.tiles in stated for board in matches[:-1][:2] if board in labelled)
    if is_above_steps and len(stated) == 1 and stated.isdisjoint(get_endpoints(puzzle)):
        raise make_goal_error(puzzle, *stated)


def remove_preamble(
    matches: list[BoardMatch], puzzle: Puzzle, is_iterative: bool = False
) -> list[BoardMatch]:
    """Remove the start and the goal that precede the search. A start that is not repeated is kept."""
    start, goal = get_endpoints(puzzle)
    boards = list(matches)
    if len(boards) > 1 and boards[0].error and boards[1].tiles == start:
        del boards[0]  # Probably a student ID.
    for i, (board, next_board) in enumerate(pairwise(boards[:3])):
        if board.tiles == goal != start and (is_labelled_goal(board) or next_board.tiles == start):
            if i == 1 and boards[0].tiles == next_board.tiles == start:
                return boards[2:]
            del boards[i]
            break
    tiles = [board.tiles for board in boards[:3]]
    if tiles[:2] == [start, start]:  # Each iteration of an iterative search closes the start again.
        is_echo = has_distinct_separator(boards, 1) or is_start_echoed(start, tiles, list_labels(boards[:4]))
        if classify_last_heading(boards[0].text_before) == "start" or (is_echo and not is_iterative):
            del boards[0]
    return boards


def select_trace(boards: list[BoardMatch], puzzle: Puzzle) -> list[BoardMatch]:
    """Remove the path or the repeated goal that follows the search. Every other board is a step."""
    start, goal = get_endpoints(puzzle)
    tiles = [board.tiles for board in boards]
    end = tiles.index(goal) + 1 if goal in tiles else len(tiles)
    if path_index := find_path_index(boards, start, end):  # A program may stop before it prints the goal.
        return boards[:path_index]
    if end == len(boards):
        return boards
    is_path_first = has_path_label(boards[0]) and not has_path_label(boards[end]) and tiles[end] == start
    if is_path_first and is_walk(tiles[:end], puzzle):
        return boards[end:]
    return boards[:end] if is_epilogue(boards, end, puzzle) else boards


def is_epilogue(boards: list[BoardMatch], index: int, puzzle: Puzzle) -> bool:
    """Return whether boards[index:] repeat the goal, or are the path in either direction."""
    start, goal = get_endpoints(puzzle)
    tiles = [board.tiles for board in boards[index:]]
    if not has_distinct_separator(boards, index):
        return {tiles[0], tiles[-1]} == {start, goal} and len(tiles) > 1 and is_walk(tiles, puzzle)
    inner = [board for board in tiles if board not in (start, goal)]  # The path may omit its ends.
    is_summary = len(tiles) <= 2 and not inner and WORD.search(boards[index].text_before)
    if is_summary or has_path_label(boards[index]):
        return True
    return len(tiles) > 1 and (
        (tiles[0] == goal and has_path_label(boards[index + 1]))
        or is_walk([start, *inner, goal], puzzle)
        or is_walk([goal, *inner, start], puzzle)
    )


def select_path(boards: list[BoardMatch], puzzle: Puzzle) -> list[BoardMatch]:
    """Remove the trace that precedes the path, and the repeated goal that follows it."""
    start, goal = get_endpoints(puzzle)
    last_index = len(boards) - 1
    if [board.tiles for board in boards[-2:]] == [goal, goal] and has_distinct_separator(boards, last_index):
        boards = boards[:-1]
    return boards if has_path_label(boards[0]) else boards[find_path_index(boards, start, len(boards) - 1) :]
