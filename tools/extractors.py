"""Babel extractors for translatable text that is not an argument of `_`."""

import ast
import csv
import io
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import jupytext

from ninegrid.core.strategies import STRATEGIES
from ninegrid.course.notebooks import get_code_cells
from ninegrid.course.source import COMMENT_PATTERN

type Message = tuple[int, None, str, list[str]]  # Babel's line number, function name, text and comments


def make_messages(texts: Iterable[str]) -> Iterator[Message]:
    return ((0, None, text, []) for text in texts)


def extract_board_descriptions(file: BinaryIO, *_args: object, **_kwargs: object) -> Iterator[Message]:
    return make_messages(row["shows"] for row in csv.DictReader(io.StringIO(file.read().decode())))


def extract_strategy_titles(*_args: object, **_kwargs: object) -> Iterator[Message]:
    """Extract the registry's display names, which `core` cannot mark because it does not import i18n."""
    return make_messages(strategy.title for strategy in STRATEGIES.values())


def extract_comments(file: BinaryIO, *_args: object, **_kwargs: object) -> Iterator[Message]:
    """Extract the comments and one-line docstrings that `show_source` translates."""
    return make_messages(COMMENT_PATTERN.findall(file.read().decode()))


def extract_lesson_titles(file: BinaryIO, *_args: object, **_kwargs: object) -> Iterator[Message]:
    cells = get_code_cells(jupytext.reads(file.read().decode(), "md:myst"))
    return make_messages(find_titles(cell.source for cell in cells))


def find_titles(sources: Iterable[str]) -> Iterator[str]:
    """Yield each literal `title=` argument, and each keyword that labels a slider."""
    for node in ast.walk(ast.parse("\n".join(sources))):
        match node:
            case ast.keyword("title", ast.Constant(str(title))) if title:
                yield title
            case ast.Call(func=ast.Attribute(attr="slider"), keywords=keywords):
                yield from (keyword.arg for keyword in keywords if keyword.arg not in (None, "start"))
