"""Split typed text, such as "S A 3, S-B: 4", into edges."""

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ninegrid.utils.i18n import _
from ninegrid.utils.text import make_line_error, normalize_text

COMMENT = re.compile(r"(?:^|\s)(?:#|//).*|^\s*```.*")
SIMPLE_EDGE = re.compile(r"\s*(\w+)(?:\s+|\s*(?:(->)|(-))\s*)(\w+):?\s+(\d[\d.]*)\s*")
TUPLE = re.compile(r"[(\[]([^()\[\]]*,[^()\[\]]*)[)\]]\]?(?:\s*[,;]|$)")
SEPARATORS = ";|\t,、"  # Of edges or of fields, from the outermost.
NUMBER = re.compile(r"[-+−]?(?:\d[\d.,]*|\.\d+)(?:e[-+]?\d+)?", re.I)
LINK = re.compile(
    r"\s*(?:(?P<both><[-=]+>|↔)|(?P<forward>[-=–—]*>|[→⟶⇒➔])|(?P<backward><-+|←)|--+|[–—]+|\s-\s)\s*"
)
EXPLICIT_COST = re.compile(r"(.+?)\s*(?:(?<![<=])[:=](?![=>])\s*(.*)|[(\[]\s*([-+−]?[\d.][^()\[\]]*)[)\]])")
WORD = re.compile(r'"[^"]+"|“[^”]+”|\S+')


class Edge(NamedTuple):
    number: int  # Of its line, row or list item, from 1; or 0 if it has none.
    source: Hashable
    target: Hashable
    cost: object = None  # Not validated. None if it is missing.
    link: str = ""  # What joins the vertices in text: "forward", "both", "dash" or nothing.


def iter_text_edges(text: str, first_number: int = 1) -> Iterator[Edge]:
    for number, line in enumerate(normalize_text(text).split("\n"), first_number):
        if all(matches := list(map(SIMPLE_EDGE.fullmatch, line.split(",")))):  # The fast path.
            for source, arrow, dash, target, cost in (match.groups() for match in matches if match):
                yield Edge(number, source, target, cost, "forward" if arrow else "dash" if dash else "")
        elif line := COMMENT.sub("", line).strip(" \t。" + SEPARATORS):
            if re.fullmatch(r"[\[\],\s]*", TUPLE.sub("", line)):
                yield from (convert_fields(number, each.split(","), line) for each in TUPLE.findall(line))
            else:
                yield from split_edges(number, line.replace("\t", " ") if LINK.search(line) else line)


def split_edges(number: int, text: str) -> Iterator[Edge]:
    """A separator divides edges if there are two names in each part. Otherwise it divides one edge."""
    separator = next((each for each in SEPARATORS if each in text), None)
    if separator is None:
        yield parse_edge(number, text)
        return
    parts = [part.strip() for part in text.split(separator) if part.strip()]
    if all(map(has_two_names, parts)):
        for part in parts:
            yield from split_edges(number, part)
    elif len(parts) == 2 and has_two_names(parts[0]) and NUMBER.fullmatch(parts[1]):
        has_decimal_comma = re.search(r"\s\d+,\d+$", text) and len(re.findall(r"\w+", text)) > 3
        yield parse_edge(number, text if has_decimal_comma else ": ".join(parts))
    else:
        yield convert_fields(number, parts, text)


def has_two_names(text: str) -> bool:
    is_one_field = NUMBER.fullmatch(text) or (
        text.startswith(('"', "'")) and text.count(text[0]) == 2 and text.endswith(text[0])
    )
    return not is_one_field and bool(re.search(r"\S[\s,;|、-]+\S", text) or LINK.search(text))


def parse_edge(number: int, text: str) -> Edge:
    """Parse text without separators: two names, which a link may join, and an optional cost."""
    match = EXPLICIT_COST.fullmatch(text)
    names, costs = (match[1], [match[2] or match[3] or ""]) if match else (text, [])
    if link := LINK.search(names):
        source, target = names[: link.start()], names[link.end() :]
        if not costs and (match := re.fullmatch(r"(.+?)(?:\s+-)?\s+([-+−.]?\d\S*)", target)):
            target, costs = match[1], [match[2]]
        kind = link.lastgroup or "dash"
        if kind == "backward":
            source, target, kind = target, source, "forward"
        return convert_fields(number, [source, target, *costs], text, kind)
    tokens = WORD.findall(names)
    has_one_word = len(tokens) == 1 or (len(tokens) == 2 and not costs and NUMBER.fullmatch(tokens[1]))
    if has_one_word and "-" in tokens[0][1:]:
        return convert_fields(number, [*tokens[0].split("-"), *tokens[1:], *costs], text, "dash")
    return convert_fields(number, [*tokens, *costs] if len(tokens) > 1 else tokens, text)


def convert_fields(number: int, fields: list[str], text: str, link: str = "") -> Edge:
    fields = [field.strip().strip("\"'“”‘’") for field in fields]
    is_name_an_edge = any(
        re.search(r"^\S+\s+\S+\s+-?\d[\d.]*$|^\S+-\S+:? +\d|[<>→←↔:]", name) for name in fields[:2]
    )
    if len(fields) not in (2, 3) or not all(fields) or is_name_an_edge:
        raise make_edge_error(number, text)
    return Edge(number, fields[0], fields[1], fields[2] if len(fields) == 3 else None, link)


def make_edge_error(number: int, text: str) -> ValueError:
    message = _(
        "{text!r} is not an edge. Write a source, a target and a cost, such as S A 3. "
        "If a name contains a space, separate the three with commas.",
        text=text[:80],
    )
    return make_line_error(number, message)
