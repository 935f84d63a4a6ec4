"""Redirection of one thread's print(), display() and input(). Other threads are unaffected."""

import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from threading import get_ident
from typing import TextIO


class StreamProxy:
    """Replaces stdout or stderr, and passes the text from `thread_ids` to `on_output`."""

    def __init__(self, stream: TextIO, thread_ids: set[int], on_output: Callable[[str], None]) -> None:
        self.stream = stream
        self.thread_ids = thread_ids
        self.on_output = on_output

    def write(self, text: str) -> int:
        if get_ident() not in self.thread_ids:
            return self.stream.write(text)
        self.on_output(text)
        return len(text)

    def flush(self) -> None:
        if get_ident() not in self.thread_ids:
            self.stream.flush()

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)


@contextmanager
def intercept_output(on_output: Callable[[str], None]) -> Iterator[None]:
    """Pass the text that this thread prints to `on_output`, and discard its display() calls."""
    thread_ids = {get_ident()}

    def discard_display(message: object) -> None:
        """An ipykernel display hook, registered per thread, drops the message by returning None."""

    with ExitStack() as cleanup:
        cleanup.callback(thread_ids.clear)  # a logging handler or another thread may keep a proxy
        cleanup.enter_context(redirect_stdout(StreamProxy(sys.stdout, thread_ids, on_output)))
        cleanup.enter_context(redirect_stderr(StreamProxy(sys.stderr, thread_ids, on_output)))
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if shell and hasattr(shell.display_pub, "register_hook"):
            shell.display_pub.register_hook(discard_display)
            cleanup.callback(shell.display_pub.unregister_hook, discard_display)
        yield


@contextmanager
def intercept_input(on_input: Callable[[Callable[[], str]], str]) -> Iterator[None]:
    """Make input() in this thread return `on_input(read_line)`, where `read_line` is the original call."""
    thread_ids = {get_ident()}
    original_input = builtins.input

    def read_input(prompt: object = "") -> str:
        read_line = partial(original_input, prompt)
        return on_input(read_line) if get_ident() in thread_ids else read_line()

    try:
        vars(builtins).update(input=read_input)
        yield
    finally:
        thread_ids.clear()
        if builtins.input is read_input:  # another thread may have replaced it since
            vars(builtins).update(input=original_input)
