"""Exceptions for failures in user code, with short tracebacks that quote only the user's lines."""

import os
import re
import sysconfig
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from itertools import islice
from pathlib import Path
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Literal
lazy import ast
lazy import linecache

from ninegrid.utils.i18n import _

type Resource = Literal["time", "memory", "blocked"]
type Stack = list[tuple[FrameType, int]]  # (frame, line number), innermost first

ANONYMOUS_SCOPES = ("<locals>", "<genexpr>")
UNORDERED_PATTERN = re.compile(r"'[<>]' not supported between instances of '(?!NoneType)(\w+)' and '\1'")
MAX_CYCLE_ORIGIN_COUNT = 200_000
MAX_QUOTE_LENGTH = 300  # characters of an exception message or a source line


class UserCodeError(ValueError):
    """User code raised an exception or returned an invalid value. The message is ready to display."""

    def _render_traceback_(self) -> list[str]:
        """IPython displays this in place of the traceback."""
        return [f"ValueError: {self}"]


class ResourceLimitError(UserCodeError):
    """User code was stopped because it exceeded the limit on `resource`."""

    def __init__(self, message: str, resource: Resource = "time") -> None:
        super().__init__(message)
        self.resource = resource


def hide_traceback[E: BaseException](error: E) -> E:
    """Make IPython display only the message of `error`, without this package's frames."""
    vars(error)["_render_traceback_"] = lambda: [f"{type(error).__name__}: {error}"]
    return error


def shorten_interrupt[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Decorate `function` so that IPython displays a KeyboardInterrupt in it as one line."""

    @wraps(function)
    def call_function(*args: P.args, **kwargs: P.kwargs) -> T:
        with suppress(KeyboardInterrupt):
            return function(*args, **kwargs)
        raise hide_traceback(KeyboardInterrupt(_("The check was interrupted.")))

    return call_function


@cache
def get_library_prefixes() -> tuple[str, ...]:
    """Return the path prefixes of this package, the standard library and installed packages."""
    directories = map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib"))
    return (f"{Path(__file__).parents[1]}{os.sep}", *directories, "<frozen")


def is_user_code(code: CodeType) -> bool:
    return not code.co_filename.startswith(get_library_prefixes()) and "site-packages" not in code.co_filename


def select_user_frames(stack: Stack) -> Stack:
    return [(frame, line_number) for frame, line_number in stack if is_user_code(frame.f_code)]


def find_user_stack(error: BaseException) -> Stack:
    return select_user_frames(list(walk_tb(error.__traceback__))[::-1])


def format_exception(error: BaseException) -> str:
    """Describe `error`, and quote the line of user code that raised it."""
    if isinstance(error, UserCodeError):
        return str(error)
    stack = find_user_stack(error)
    if type(error) is ValueError and not stack:  # this package's message, which may wrap a user's exception
        return "\n".join([str(error), *format_current_line(find_user_stack(error.__cause__ or error))])
    if error.__cause__ and not stack:
        return format_exception(error.__cause__)
    summary = type(error).__name__
    if str(error):
        summary += f": {str(error)[:MAX_QUOTE_LENGTH]}"
    lines = [_("The function raised {error}", error=summary), *format_current_line(stack)]
    if isinstance(error, RecursionError):
        lines.append(_("The recursion is too deep. Check that every call gets closer to a base case."))
    elif isinstance(error, TypeError) and (match := UNORDERED_PATTERN.match(str(error))):
        hint = _(
            "{type} objects have no order, and tuples with equal f are compared by their next item. "
            "Add a tie-breaker, as in (f, next(counter), node) with counter = itertools.count().",
            type=match[1],
        )
        lines.append(hint)
    return "\n".join(lines)


def format_source_line(code: CodeType, line_number: int) -> list[str]:
    source = linecache.getline(code.co_filename, line_number).strip()[:MAX_QUOTE_LENGTH]
    if not source:
        return []
    scopes = reversed(code.co_qualname.split("."))
    name = next((scope for scope in scopes if scope not in ANONYMOUS_SCOPES), code.co_name)
    return [_("Line {line}, in {name}:", line=line_number, name=name), f"    {source}"]


def format_current_line(stack: Stack) -> list[str]:
    """Quote the innermost line of user code."""
    for frame, line_number in select_user_frames(stack):
        return format_source_line(frame.f_code, line_number)
    return []


def format_current_loop(stack: Stack) -> list[str]:
    """Quote the innermost running `while` statement of user code, or else the innermost line.

    If the loop reads a dict that has a cycle, the mistake is elsewhere, so that is reported instead.
    """
    for frame, line_number in select_user_frames(stack):
        with suppress(SyntaxError):
            tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
            loops = [
                node
                for node in ast.walk(tree)
                if isinstance(node, ast.While) and node.lineno <= line_number <= (node.end_lineno or 0)
            ]
            if loops:
                loop = max(loops, key=lambda node: node.lineno)
                return describe_cycle(loop, frame) or format_source_line(frame.f_code, loop.lineno)
    return format_current_line(stack)


def describe_cycle(loop: ast.While, frame: FrameType) -> list[str]:
    for name in dict.fromkeys(node.id for node in ast.walk(loop) if isinstance(node, ast.Name)):
        parents = frame.f_locals.get(name, frame.f_globals.get(name))
        if type(parents) is dict and has_cycle(parents):
            message = _(
                "The dict {name} has a cycle, so following it never reaches the start. "
                "Set a parent only for a child that passes the duplicate test.",
                name=name,
            )
            return [message]
    return []


def has_cycle(parents: dict[object, object]) -> bool:
    """Return whether the links from keys to values form a cycle of two or more keys."""
    origins: dict[object, object] = {}  # the key from which each key was first reached
    with suppress(TypeError):  # an unhashable value is not a link
        for origin in islice(parents, MAX_CYCLE_ORIGIN_COUNT):
            key = origin
            while key in parents and key not in origins:
                origins[key], key = origin, parents[key]
            if key in parents and origins[key] is origin and parents[key] != key:
                return True
    return False
