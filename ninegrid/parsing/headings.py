"""Classify the text beside a board, or a column heading, as labelling a start, a goal or a puzzle."""

import re
from functools import lru_cache
from itertools import groupby

from ninegrid.parsing.boards.match import BoardMatch
from ninegrid.parsing.lines import WORD

MAX_HEADING_LENGTH = 300  # Only this many trailing characters of a line are examined.

NOUNS = "state|board|position|config(?:uration)?|layout|grid|node|matrix|array"
NOUNS += "|状?态|棋盘|棋局|布局|局面|节点|矩阵"
NOUN = f"(?:[ _-]?(?:{NOUNS}))?(?:s(?![0g]))?"
START = "(?:starting|start|initial|init|begin|source|src|初始|起始|开始|起点|初态)" + NOUN
GOAL = "(?:goal|target|final|end|destination|dest|dst|最终目标|目标|目的|最终|终止|结束|终点|终态)" + NOUN
PUZZLE = "(?:puzzle|board|problem|case|instance|题目|棋盘)"
NAME = "(puzzle.?)?name|名称|名字|姓名|题名"
COLUMN_PATTERNS = {"start": START, "goal": GOAL, "name": NAME, "board": PUZZLE, "id": "id|编号|序号"}

UNAMBIGUOUS_GOAL = re.compile(
    rf"(?<![a-z])(?:goal|target)|目标|目的状态|终态|(?:final|end|最终|终止)[ _-]?(?:{NOUNS})", re.I
)
GOAL_REFERENCE = re.compile(r"(?:from|usual|default|standard|same)(?: the)? goal|距离?目标|默认目标", re.I)
BOUNDARY = r"(?:(?<![a-z])|(?![a-z]))"  # Unlike \b, this matches between English and Chinese.
REACH = r"reach|ends? (?:at|in)|变[为成]|达到|到达"
KEYWORD = re.compile(
    rf"{BOUNDARY}(?:(?P<goal>(?:{REACH})\W*$|{GOAL}|sg)|(?P<start>{START}|s0)"
    rf"|(?P<puzzle>{PUZZLE}s?|第 *\d+ *题)){BOUNDARY}",
    re.I,
)
STOP_WORD = re.compile(  # May accompany a keyword in a sentence or in source code.
    r"\b(?:the|our|an?|and|then|is|are|here|this|these|below|follows?|as|for|all|each|every|of|s[0g]|state"
    r"|puzzles?|int|const|static|np|array|new|list|tuple|vector|board)\b|如下|以下|下面|所有|[是为的和与]",
    re.I,
)


def classify_puzzle_column(heading: str) -> str | None:
    """Return the column's role: "start", "goal", "board", "name", "id" or None."""
    title = re.sub(r"\(.*\)|[:*#]", "", heading[:99]).strip()
    return next((role for role, regex in COLUMN_PATTERNS.items() if re.fullmatch(regex, title, re.I)), None)


@lru_cache(maxsize=1024)
def classify_heading(line: str) -> str | None:
    """Return "start", "goal" or "puzzle" if the line introduces one; None if it only mentions one."""
    line = split_identifiers(line[-MAX_HEADING_LENGTH:])
    if re.search(r"[:=]\s*\d+\W*$", line):  # A statistic: "moves to the goal: 5".
        return None
    without_parentheses = re.sub(r"\([^()]*\)", " ", line)
    text = without_parentheses if KEYWORD.search(without_parentheses) else line
    keywords = list(KEYWORD.finditer(text))
    if not keywords or GOAL_REFERENCE.search(text):
        return None
    last = ([keyword for keyword in keywords if keyword.lastgroup != "puzzle"] or keywords)[-1]
    is_specific = (
        last.lastgroup != "goal" or UNAMBIGUOUS_GOAL.search(last[0]) or re.match(REACH, last[0], re.I)
    )
    introduces_board = not has_content_word(text[last.end() :]) or re.search(r"[:=]\W*$", text)
    if not (has_only_keywords(text) or (is_specific and introduces_board)):  # Excludes "Final exam".
        return None
    return "start" if last.lastgroup == "puzzle" and last[0].lower().endswith("s") else last.lastgroup


def classify_last_heading(text: str) -> str | None:
    """Classify the last heading in `text`. "Puzzle 2" does not override a "start" or "goal" above it."""
    roles = [role for line in text.splitlines() if (role := classify_heading(line))]
    return ([role for role in roles if role != "puzzle"] or roles)[-1] if roles else None


def is_labelled_goal(board: BoardMatch) -> bool:
    return "goal" in (classify_last_heading(board.text_before), classify_heading(board.right_text))


def parse_double_heading(line: str) -> list[str]:
    """Return both roles in order for a line such as "Start  Goal"; otherwise an empty list."""
    keywords = KEYWORD.finditer(split_identifiers(line[-MAX_HEADING_LENGTH:]))
    roles = [role for role, _group in groupby(str(each.lastgroup) for each in keywords) if role != "puzzle"]
    return roles if len(set(roles)) == len(roles) == 2 and has_only_keywords(line) else []


def has_goal_mention(line: str) -> bool:
    """Return whether the line may specify a goal, as opposed to "moves to the goal" or "the usual goal"."""
    line = split_identifiers(line)
    is_incidental = re.search(r"(?:to|reach(?:es)?|of)(?: the)? goal|到达?目标", line, re.I)
    return bool(UNAMBIGUOUS_GOAL.search(line)) and not is_incidental and not GOAL_REFERENCE.search(line)


def has_only_keywords(line: str) -> bool:
    return not has_content_word(KEYWORD.sub(" ", split_identifiers(line)))


def has_content_word(text: str) -> bool:
    return bool(WORD.search(STOP_WORD.sub(" ", text)))


def split_identifiers(text: str) -> str:
    """Insert spaces in identifiers such as goalState and goal_state."""
    return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", text)
