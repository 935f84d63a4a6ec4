"""Parse the boards that a search closed, from a student's answer or a program's output."""

import re
from collections.abc import Iterable, Sequence
from statistics import mode

from ninegrid.parsing.boards.inline import AMBIGUOUS_TILES
from ninegrid.parsing.boards.match import BoardMatch, is_board
from ninegrid.parsing.f_values import extract_f_values
from ninegrid.parsing.finder import find_boards
from ninegrid.parsing.headings import classify_last_heading
from ninegrid.parsing.labels import CHILD_LABEL
from ninegrid.parsing.lines import (
    DIGIT,
    NUMBER,
    WORD,
    RepeatedStartError,
    TraceEntry,
    make_step_error,
    validate_answer_length,
)
from ninegrid.parsing.printouts import (
    get_endpoints,
    get_margin,
    list_labels,
    reject_other_goal,
    remove_annotations,
    remove_preamble,
    select_trace,
)
from ninegrid.parsing.step_inference import has_competing_labels, infer_steps
from ninegrid.problems.puzzle.board_parser import parse_board
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.utils.i18n import N_, _
from ninegrid.utils.text import MAX_ITEM_COUNT
from ninegrid.utils.validation import collect_limited

FIRST_BOARD_SEARCH_LENGTH = 5000
DIGITS_TO_ZERO = str.maketrans("123456789", "0" * 9)


def parse_board_trace(puzzle: Puzzle, answer: object, is_iterative: bool) -> list[TraceEntry]:
    """Parse text, a list of boards or of lines, or a table with a column `board` and an optional `f`."""
    if isinstance(answer, str):
        return parse_trace_text(answer, puzzle, is_iterative)
    items = list_items(get_column(answer, "board", default=answer), _("boards"))
    try:
        boards = parse_board_list(items, puzzle.shape)
    except ValueError:
        lines = [item for item in items if isinstance(item, str)]
        if len(lines) < len(items) or is_board(lines[0], puzzle.shape):
            raise
        return parse_trace_text("\n".join(line.rstrip("\r\n") for line in lines), puzzle, is_iterative)
    f_values = list_items(get_column(answer, "f", default=[None] * len(boards)), "f")
    return list(map(TraceEntry, boards, map(parse_number, f_values)))


def get_column(answer: object, name: str, default: object) -> object:
    """Return a column of a DataFrame, without importing pandas."""
    return answer[name] if name in getattr(answer, "columns", ()) else default  # type: ignore[index]


def list_items(answer: object, item_name: str) -> list[object]:
    if hasattr(answer, "to_numpy"):
        answer = answer.to_numpy()
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return [answer]  # Text, or one board that a spreadsheet converted to a number.
    return collect_limited(MAX_ITEM_COUNT, answer, item_name)


def parse_number(value: object) -> float | None:
    text = str(value).strip()
    return float(text) if re.fullmatch(r"-?\d+(?:\.\d*)?(?:e[-+]?\d+)?", text) else None


def parse_board_list(items: Sequence[object], shape: Shape) -> list[bytes]:
    boards = []
    for step, item in enumerate(items, 1):
        has_other_shape = isinstance(item, tuple) and getattr(item, "shape", shape) != shape
        try:
            tiles, _shape = parse_board(getattr(item, "rows", item) if has_other_shape else item, shape)
        except ValueError as error:
            raise make_step_error(step, str(item), error) from None
        boards.append(bytes(tiles))
    return boards


def find_answer_boards(text: str, puzzle: Puzzle) -> tuple[list[BoardMatch], str]:
    return find_boards(validate_answer_length(text), puzzle.shape, expected_boards=get_endpoints(puzzle))


def parse_trace_text(text: str, puzzle: Puzzle, is_iterative: bool) -> list[TraceEntry]:
    matches, tail = find_answer_boards(text, puzzle)
    if not matches:
        return [TraceEntry(parse_board_list([text], puzzle.shape)[0], None)] if text.strip() else []
    reject_other_goal(matches, puzzle)
    boards = remove_preamble(remove_annotations(matches, puzzle), puzzle, is_iterative)
    if steps := infer_board_steps(boards, puzzle, is_iterative):
        f_values = extract_f_values(boards, tail)
        return [TraceEntry(boards[index].tiles, f_values[index]) for index in steps]
    boards = select_trace(boards, puzzle)
    reject_malformed_boards(boards, puzzle)
    reject_extra_boards(boards, puzzle.start)
    if boards[-1] is not matches[-1]:
        tail = matches[matches.index(boards[-1]) + 1].lines_above
    entries = [TraceEntry(board.tiles, f) for board, f in zip(boards, extract_f_values(boards, tail))]
    if not is_iterative and has_unnumbered_second_start(boards, puzzle.start):
        raise RepeatedStartError(entries)
    return entries


def infer_board_steps(boards: list[BoardMatch], puzzle: Puzzle, is_iterative: bool) -> list[int]:
    """If no words distinguish the steps from their children, the indentation or a symbol may."""
    tiles = [board.tiles for board in boards]
    if not all(tiles) or len(set(tiles)) == len(tiles):
        return []
    steps = infer_steps(puzzle, tiles, list_labels(boards), is_iterative)
    if steps or any(map(has_child_label, boards)):
        return steps
    return infer_steps(puzzle, tiles, list(map(get_margin, boards)), is_iterative)


def has_child_label(board: BoardMatch) -> bool:
    return bool(CHILD_LABEL.search(board.text_before[-60:]))


def reject_malformed_boards(boards: list[BoardMatch], puzzle: Puzzle) -> None:
    """Also reject a board that has no predecessor, if an adjacent number may have replaced a tile."""
    layouts = [board.text.translate(DIGITS_TO_ZERO) for board in boards]
    usual_layout = mode(layouts)
    has_numbers = any(DIGIT.search(board.left_text + board.right_text) for board in boards)
    seen = set(get_endpoints(puzzle))  # A path may be written from either end.
    for step, (board, layout) in enumerate(zip(boards, layouts), 1):
        if board.error:
            raise make_step_error(step, board.text, board.error)
        is_ambiguous = board.touches_numbers or (has_numbers and layout != usual_layout)
        if is_ambiguous and seen.isdisjoint([board.tiles, *puzzle.children(board.tiles)]):
            raise make_step_error(step, board.text, _(AMBIGUOUS_TILES))
        seen.add(board.tiles)


def reject_extra_boards(boards: list[BoardMatch], start: bytes) -> None:
    """Reject boards that are probably not steps, which would make a correct trace be graded as wrong."""
    tiles = [board.tiles for board in boards]
    extras = list(filter(has_child_label, boards[1:]))
    if extras and (len(extras) < len(boards) - 1 or not has_child_label(boards[0]) or tiles[0] != start):
        message = N_("The answer has OPEN or children among its boards (line {n}). Give CLOSED alone.")
        raise ValueError(_(message, n=extras[0].line_number))
    if has_competing_labels(start, tiles, list_labels(boards)):
        raise ValueError(_("The answer repeats its boards under different labels. Give CLOSED alone."))


def has_unnumbered_second_start(boards: list[BoardMatch], start: bytes) -> bool:
    is_repeated = len(boards) > 2 and boards[0].tiles == boards[1].tiles == start
    return is_repeated and [NUMBER.findall(board.text_before)[-1:] for board in boards[:2]] != [["1"], ["2"]]


def find_first_board(answer: str, shape: Shape = (3, 3)) -> bytes | None:
    """Return the first board of an answer, ignoring a labelled goal that precedes it."""
    matches, _tail = find_boards(answer[:FIRST_BOARD_SEARCH_LENGTH], shape)
    boards = [match for match in matches if match.tiles or not WORD.search(match.left_text)]
    if len(boards) > 1 and classify_last_heading(boards[0].text_before) == "goal":
        del boards[0]
    return boards[0].tiles if boards and boards[0].tiles else None
