"""Classifying the column headings that teachers and online forms write."""

import re

from ninegrid.utils.text import normalize_text

QUESTION_NUMBER = re.compile(r"^\W*(?:(?:q|question|第)? ?\d+ ?(?:题\W*|[^\w]+))?")
PARENTHESIZED_TEXT = re.compile(r"\([^()]*\)")
ANSWER_METADATA = re.compile(  # For example, the columns that a quiz adds for each question.
    r"\b(?:points|feedback|score|comments?|move order)\b"
    r"|\b(?:how many|number of (?:moves|steps|nodes)|length|count|cost)\b"
    "|步数|次数|长度|得分|多少|几步|备注|移动次序"
)
NON_ANSWER_HEADING = re.compile(  # Columns that resemble answers, but that no student typed.
    r"(?:right|correct|model|expected|sample) (?:answer|response|solution)s?\b.*|answer key|seed|set id"
    "|(?:正确|标准|参考)的?答案.*"
)
MOVE_ORDER_HEADING = re.compile(r"\border\b|[顺次]序")
TIME_HEADING = re.compile(  # Of several columns of times, this one orders the submissions.
    "timestamp|(?:completion|submission|submit|end|finish) (?:time|date)|(?:submitted|completed)(?: at| on)?"
    "|时间戳记?|(?:提交|完成|结束).*时间"
)
NUMBER_HEADING = re.compile(r"编号|题号|number|no")  # Either a sheet number or a serial number.
ROLE_KEYWORDS = re.compile(
    r"""(?P<trace>\btraces?\b|closed|expan\w+\ (?:order|sequence|nodes|boards)
        |closing\ order|order\ of\ expansion|搜索过程|扩展[顺次]序)
    | (?P<moves>\bmoves?\b|\bpath\b|移动|走法|路径)
    | (?P<answer>\banswers?\b|\bsolution\b|答案)
    | (?P<sheet>\b(?:work)?sheet|\bpaper\ n|卷号|(?:练习|试)卷|卷子)
    | (?P<name>\b(?:full|first|last|sur|fore)?names?\d*\b|^(?:student|pupil)s?$
        |姓名|名字|^学生$|^名单$|^[姓名]$)
    """,
    re.VERBOSE,
)
NON_STUDENT_NAME = re.compile(
    r"\b(?:user|file|class|course|group|teacher|tutor|instructor|school)(?:'s)? name"
    "|(?:教师|老师|导师|家长)的?(?:姓名|名字)"
)


def normalize_heading(heading: object) -> str:
    """Fold the case, and remove the question number and trailing punctuation."""
    text = " ".join(normalize_text(str(heading)).casefold().replace("_", " ").split())
    return QUESTION_NUMBER.sub("", text).rstrip(" :*?.") or text


def classify_heading(heading: str) -> str | None:
    """Return the column's role (trace, moves, answer, sheet, number, name, time or ignore), or None."""
    text = normalize_heading(heading[:300])
    title = PARENTHESIZED_TEXT.sub(" ", text).strip(" :")
    if NON_ANSWER_HEADING.fullmatch(title):
        return "ignore"
    if TIME_HEADING.fullmatch(title):
        return "time"
    if NUMBER_HEADING.fullmatch(title):
        return "number"
    keywords = list(ROLE_KEYWORDS.finditer(title)) or ROLE_KEYWORDS.finditer(text)
    roles = [keyword.lastgroup for keyword in keywords]
    questions = [role for role in roles if role in ("trace", "moves")]
    if ANSWER_METADATA.search(title) or NON_STUDENT_NAME.search(title):
        return None
    return next(iter(questions or roles), None)
