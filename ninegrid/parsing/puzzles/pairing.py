"""Decide which boards of a text are starts, and assign a goal and a name to each."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from ninegrid.parsing.boards.match import BoardMatch
from ninegrid.parsing.boards.scanner import parse_size_line
from ninegrid.parsing.finder import find_boards
from ninegrid.parsing.headings import classify_heading, has_goal_mention
from ninegrid.parsing.lines import NUMBER, WORD
from ninegrid.parsing.puzzles.sections import (
    OBJECT_START,
    Section,
    has_goal,
    make_unrecognized_line_error,
    parse_sections,
    split_by_object,
)
from ninegrid.problems.puzzle.moves import format_boards
from ninegrid.utils.i18n import N_, _, join_sentences
from ninegrid.utils.text import make_line_error, normalize_text

type Pair = tuple[BoardMatch, BoardMatch | None]  # A start and its goal.

ARROW = re.compile(r"[-=]+>|[→⇒⟶➡↓]|^\W*to\W*$")
NAME = re.compile(r"""([^\W\d]\w*(?:[ -]\d+)?)["']?(?:\[\w*\])*\s*[=:](?:\W|np|array|new|int|Board)*$""")
GOAL_SYNONYMS = "goal target after output to solved solution result finish 输出 结果"
MISSING_HEADING = N_("This board has no heading. Write start or goal above it.")


class PuzzleRecord(NamedTuple):
    name: str
    start: str
    goal: str | None


def format_match(board: BoardMatch) -> str:
    return format_boards([board.tiles], board.shape)[0]


def parse_text_puzzles(text: str, pairs: bool | None) -> list[PuzzleRecord]:
    text = normalize_text(text)
    sections, tail = parse_sections(text)
    if pairs is None and sections and not has_goal(sections):
        reject_unparsed_goal(text, [board for section in sections for board in section.boards])
    groups = split_by_object(sections, tail) if OBJECT_START.search(text) else [("", sections)]
    return [record for name, group in groups for record in build_records(pair_sections(group, pairs), name)]


def build_records(board_pairs: list[Pair], object_name: str) -> list[PuzzleRecord]:
    """Variable names, as in `easy = [...]`, are used only if every start has one."""
    use_names = all(find_name(start) for start, _goal in board_pairs)
    records = []
    for start, goal in board_pairs:
        if goal and start.shape != goal.shape:
            message = _("This start and the goal on line {n} differ in shape.", n=goal.line_number)
            raise make_line_error(start.line_number, message)
        name = object_name or (find_name(start) if use_names else "")
        records.append(PuzzleRecord(name, format_match(start), format_match(goal) if goal else None))
    return records


def find_name(board: BoardMatch) -> str:
    name = NAME.search(board.text_before.rstrip()[-100:])
    return name[1] if name and not classify_heading(name[1] + ":") else ""


def reject_unparsed_goal(text: str, boards: list[BoardMatch]) -> None:
    """Reject a title or a comment that may specify the goal, such as "the last board is the goal"."""
    lines = text.split("\n")
    hint = _("Write goal above it, or pass pairs=False if there is none.")
    for line_number, line in enumerate(lines, 1):
        label, colon, _value = line.partition(":")
        may_specify_goal = len(boards) > 1 or (colon and classify_heading(label) == "goal")
        if may_specify_goal and WORD.search(line) and has_goal_mention(line):
            message = _("This line mentions a goal, but no board has the heading goal.")
            raise make_line_error(line_number, join_sentences(message, hint))
    commented_boards, _tail = find_boards("\n".join(lines[: boards[0].line_number - 1]), boards[0].shape)
    starts = {board.tiles for board in boards}
    for board in commented_boards:
        if board.tiles and board.tiles not in starts and is_in_sentence(board):
            message = _("The board in this comment may be the goal.")
            raise make_line_error(board.line_number, join_sentences(message, hint))


def pair_sections(sections: list[Section], pairs: bool | None) -> list[Pair]:
    """A single goal, first or last, applies to every start. Otherwise starts and goals must alternate."""
    if pairs is None and [section.role for section in sections[:2]] == [None, "start"]:
        raise make_line_error(sections[0].boards[0].line_number, _(MISSING_HEADING))
    if not has_goal(sections):
        return [pair for section in sections for pair in pair_unlabelled_boards(section, pairs)]
    if len(sections) == 1 and len(boards := sections[0].boards) > 1:  # The goal is in the title.
        return [(start, boards[0]) for start in boards[1:]]
    order = "".join({"goal": "g", None: "u"}.get(section.role, "s") for section in sections)
    starts = [section.boards for section in sections if section.role != "goal"]
    goals = [board for section in sections if section.role == "goal" for board in section.boards]
    if len(goals) != order.count("g") or not re.fullmatch("s+g|gs+|[us]g(sg)*|(gs)+", order):
        message = _("It is not clear which start this goal is for. Write each start, then its one goal.")
        raise make_line_error(goals[-1].line_number, message)
    return [(start, goals[i % len(goals)]) for i, boards in enumerate(starts) for start in boards]


def pair_unlabelled_boards(section: Section, pairs: bool | None) -> list[Pair]:
    """Pair the boards of a text that has no goal heading, or return each as a start."""
    boards = section.boards
    if section.role == "start":
        captioned = next((board for board in boards[1:] if WORD.search(board.text_before)), None)
        if pairs is None and captioned and not has_distinct_labels(boards):  # Possibly a misspelt "goal".
            caption = captioned.text_before.strip().splitlines()[-1]
            raise make_unrecognized_line_error(captioned.line_number, caption)
    elif pairs or (pairs is None and is_paired_by_arrows(boards)):
        if len(boards) % 2:
            message = _("This start has no goal after it, though pairs=True.")
            raise make_line_error(boards[-1].line_number, message)
        return list(zip(boards[::2], boards[1::2]))
    elif pairs is None and is_first_in_title(boards):
        raise make_line_error(boards[0].line_number, _(MISSING_HEADING))
    elif pairs is None and is_pairing_ambiguous(boards):
        message = _(
            "This board may be the goal of the previous board, or another puzzle. "
            "Pass pairs=True if it is the goal and pairs=False if not, or add the headings start and goal."
        )
        raise make_line_error(boards[1].line_number, message)
    return [(board, None) for board in boards]


def is_first_in_title(boards: list[BoardMatch]) -> bool:
    """A board in a sentence, followed by boards without text, is probably their goal."""
    others_have_text = any(WORD.search(board.left_text) for board in boards[1:3])
    return len(boards) > 1 and is_in_sentence(boards[0]) and not others_have_text


def is_in_sentence(board: BoardMatch) -> bool:
    return len(WORD.findall(board.left_text)) > 2


def is_paired_by_arrows(boards: list[BoardMatch]) -> bool:
    return len(boards) % 2 == 0 and all(
        ARROW.search(start.right_text + goal.text_before) and not ARROW.search(start.text_before)
        for start, goal in zip(boards[::2], boards[1::2])
    )


def is_pairing_ambiguous(boards: list[BoardMatch]) -> bool:
    """A start and its goal are commonly written as two grids, two lines, or two boards on one line."""
    if len(boards) % 2 or any(start.shape != goal.shape for start, goal in zip(boards[::2], boards[1::2])):
        return False
    first, second = boards[:2]
    numbers = {number for line in first.lines_above.splitlines() for number in parse_size_line(line) or ()}
    counts = numbers - {*first.shape, len(first.tiles) - 1, len(first.tiles)}
    if len(boards) in counts or has_distinct_labels(boards):
        return False
    return (
        len(boards) == 2
        or first.is_grid
        or first.line_number == second.line_number
        or len(boards) / 2 in counts
    )


def has_distinct_labels(boards: list[BoardMatch]) -> bool:
    """Return whether each board has its own name or number, which makes it a separate puzzle."""
    names = [find_name(board).lower() for board in boards]
    if all(names):
        return not any(get_close_matches(name, GOAL_SYNONYMS.split(), cutoff=0.75) for name in names[1:2])
    numbers = [NUMBER.findall(board.text_before) for board in boards]
    return all(numbers) and len({each[-1] for each in numbers}) == len(boards)
