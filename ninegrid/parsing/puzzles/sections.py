"""Group the boards of a puzzle file into sections, by heading and by enclosing JSON object."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, zip_longest
from typing import NamedTuple

from ninegrid.parsing.boards.match import BoardMatch
from ninegrid.parsing.boards.scanner import parse_size_line
from ninegrid.parsing.finder import find_boards, list_gaps
from ninegrid.parsing.headings import (
    classify_heading,
    classify_last_heading,
    has_only_keywords,
    is_labelled_goal,
    parse_double_heading,
)
from ninegrid.parsing.lines import DIGIT, NUMBER, WORD
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.text import make_line_error

type ObjectPath = tuple[int, ...]  # The enclosing objects, outermost first, numbered in opening order.

COMMENT = re.compile(r"(?:(?<![a-zA-Z] )#|#(?!\d)|//).*")  # Does not match "Test #2".
COMMENT_BLOCK = re.compile(rf"{COMMENT.pattern}(?:\n[ \t]*(?:#|//).*)*")
END_MARKER = re.compile(r"\W*(?:end|结束)\W*", re.I)
OBJECT_START = re.compile(r"""\{(?=\s*["'])""")
OBJECT_TOKEN = re.compile(
    rf"""(?P<open>{OBJECT_START.pattern})|\}}|["'](?:name|id|名称)["']\s*:\s*(?P<name>"[^"\n]*"|'[^'\n]*'|\d+)"""
)
MAX_NESTING_DEPTH = 20


class Section(NamedTuple):
    role: str | None  # "start", "goal" or "puzzle"; None before the first heading.
    boards: list[BoardMatch]


def has_goal(sections: list[Section]) -> bool:
    return any(section.role == "goal" for section in sections)


def parse_sections(text: str) -> tuple[list[Section], str]:
    """Return the sections and the text after them. Comments are read only if there is no goal elsewhere."""
    sections, tail = find_sections(COMMENT.sub("", text))
    if not has_goal(sections) and any(map(is_relevant_comment, COMMENT.findall(text))):
        return find_sections(COMMENT_BLOCK.sub(extract_comment_text, text))
    return sections, tail


def is_relevant_comment(comment: str) -> bool:
    phrases = re.split(r"(?<![a-zA-Z])\d", comment)
    return is_heading_only(comment) or "goal" in map(classify_heading, phrases)


def is_heading_only(line: str) -> bool:
    """Match a line such as "Puzzle 12", with no sentence around the heading and no board after it."""
    return bool(classify_heading(line)) and has_only_keywords(line) and len(DIGIT.findall(line)) <= 2


def extract_comment_text(comment: re.Match[str]) -> str:
    """Uncomment the whole block if it contains the goal, and otherwise only its headings."""
    lines = [re.sub(r"^\s*(?:#+|//+)", " ", line) for line in comment[0].split("\n")]
    boards, _tail = find_boards("\n".join(lines), None)
    if not any(map(is_labelled_goal, boards)):
        lines = [line if is_heading_only(line) else "" for line in lines]
    return "\n".join(lines)


def find_sections(text: str) -> tuple[list[Section], str]:
    boards, tail = find_boards(text, None)
    if any(board.shape != (2, 2) for board in boards):
        boards = [board for board in boards if not is_number_in_prose(board)]
    if not boards:
        return [], tail
    for board in boards:
        if board.error:
            raise make_line_error(board.line_number, board.error)
        if board.lines_above:
            may_precede_goal = classify_last_heading(board.text_before) != "start"
            validate_skipped_lines(board.lines_above, board.line_number, may_precede_goal)
    validate_skipped_lines(tail, text.count("\n") + 1, may_precede_goal=False)
    if len(boards) == 1:
        validate_size_line(boards[0])
    return split_at_headings(boards, tail), tail


def is_number_in_prose(board: BoardMatch) -> bool:
    """The 2013 in a title is a year, although it is also a valid 2×2 board."""
    has_prose = WORD.search(board.left_text + board.right_text) and not classify_heading(board.left_text)
    return board.shape == (2, 2) and not board.is_grid and bool(has_prose)


def validate_skipped_lines(text: str, last_line_number: int, may_precede_goal: bool) -> None:
    """Reject a goal heading without a board, and numbers that are not a size, a count or an end marker."""
    for line_number, line in enumerate(text.split("\n"), last_line_number - text.count("\n")):
        is_goal_heading = classify_heading(line) == "goal" and has_only_keywords(line)
        if is_goal_heading and not may_precede_goal and not END_MARKER.fullmatch(line):
            message = _("There is no board under this heading. Write the goal, or remove the heading.")
            raise make_line_error(line_number, message)
        has_numbers = len(set(NUMBER.findall(line))) > 1
        if has_numbers and not (parse_size_line(line) or WORD.search(line) or re.search("[=:]", line)):
            raise make_unrecognized_line_error(line_number, line)


def make_unrecognized_line_error(line_number: int, line: str) -> ValueError:
    message = N_("{text!r} is neither a board nor a heading. Write start or goal, or begin a comment with #.")
    return make_line_error(line_number, _(message, text=line.strip()[:40]))


def validate_size_line(board: BoardMatch) -> None:
    """A number above the only board must be its size, its index (0 or 1) or the board count (1)."""
    height, width = board.shape
    allowed = (0, 1, height, height**2 - 1, height**2) if height == width else (0, 1)
    sizes = list(filter(None, map(parse_size_line, board.lines_above.splitlines())))
    if sizes and not any(size == board.shape or size[0] in allowed for size in sizes):
        message = N_("This board is {height}×{width}, which contradicts its size line. Correct that line.")
        raise make_line_error(board.line_number, _(message, height=height, width=width))


def split_at_headings(boards: list[BoardMatch], tail: str) -> list[Section]:
    has_end_marker = any(map(END_MARKER.fullmatch, tail.splitlines()))  # If so, "end" never means the goal.
    sections = [Section(None, [])]
    alternating_roles: Iterator[str] = iter(())
    carried_text = ""  # A "goal:" after one board is the heading of the next.
    for board, next_board in zip_longest(boards, boards[1:]):
        lines = (carried_text + board.text_before).splitlines()
        lines = [line for line in lines if not (has_end_marker and END_MARKER.fullmatch(line))]
        suffix = "" if next_board and next_board.line_number == board.line_number else board.right_text
        carried_text = suffix + "\n" if re.search("[:=]", suffix) else ""
        if role := classify_last_heading("\n".join(lines)):
            alternating_roles = cycle(parse_double_heading(next(filter(classify_heading, reversed(lines)))))
        elif suffix and not carried_text and has_only_keywords(suffix):
            role = classify_heading(suffix)
        if role := next(alternating_roles, role):
            sections.append(Section(role, []))
        sections[-1].boards.append(board)
    return [section for section in sections if section.boards]


def split_by_object(sections: list[Section], tail: str) -> Iterator[tuple[str, list[Section]]]:
    """Yield the name and the sections of each JSON object or dict. Nested objects inherit a missing goal."""
    if not sections:
        return
    paths, names = locate_objects(list_gaps([board for each in sections for board in each.boards], tail))
    board_paths = iter(paths)
    objects: defaultdict[ObjectPath, list[Section]] = defaultdict(list)
    for section in sections:
        for i, (board, path) in enumerate(zip(section.boards, board_paths)):
            if i == 0 or not objects[path]:
                objects[path].append(Section(section.role if i == 0 else None, []))
            objects[path][-1].boards.append(board)
    ancestor_paths = {path[:depth] for path in objects for depth in range(len(path))}
    for path, own in objects.items():
        if path in ancestor_paths and all(section.role == "goal" for section in own):
            continue
        for depth in reversed(range(len(path))):
            if not has_goal(own):
                own = own + [section for section in objects.get(path[:depth], []) if section.role == "goal"]
        yield names.get(path, ""), own


def locate_objects(gaps: list[str]) -> tuple[list[ObjectPath], dict[ObjectPath, str]]:
    """Return the path at the end of each gap between boards, and the name of each named object."""
    paths, names = [], {}
    path: ObjectPath = ()
    object_count = 0
    for gap in gaps:
        for token in OBJECT_TOKEN.finditer(gap):
            if token["name"]:
                names[path] = unquote_name(token["name"])
            elif token["open"]:
                object_count += 1
                path = (*path[:MAX_NESTING_DEPTH], object_count)
            else:
                path = path[:-1]
        paths.append(path)
    return paths, names


def unquote_name(name: str) -> str:
    try:
        return str(json.loads(name))
    except ValueError:
        return name.strip("\"'")
