"""The watchdog thread, which polls running tasks and interrupts those that exceed a limit.

A task runs in its caller's thread at full speed. Only after it exceeds a limit are `sys.monitoring`
events enabled, which raise TaskInterrupt at every loop iteration until the task has ended.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from itertools import takewhile
from traceback import walk_stack
from types import CodeType, FrameType
lazy from queue import Queue

from ninegrid.execution.errors import Resource, Stack, is_user_code

POLL_INTERVAL_SECONDS = 0.01
TOOL_ID = 4  # not one of the sys.monitoring IDs reserved for debuggers, coverage and profilers
EVENTS = sys.monitoring.events
WAKE_SIGNAL = getattr(signal, "SIGURG", None)  # ignored by default, so a late one is harmless


class TaskInterrupt(BaseException):
    """Raised inside a task to stop it. `except Exception` does not catch it."""


class Task:
    """One call in the current thread. The watchdog calls `find_exceeded_limit` at each poll."""

    def __init__(self, find_exceeded_limit: Callable[[], Resource | None]) -> None:
        self.find_exceeded_limit = find_exceeded_limit
        self.context = copy_context()  # ipykernel sends a progress bar to the cell named in the context
        self.thread_id = threading.get_ident()
        self.base_frame: FrameType | None = None
        self.exceeded_limit: Resource | None = None
        self.stack: Stack = []  # at the time when the limit was exceeded

    def run[T](self, function: Callable[[], T]) -> T:
        self.base_frame = sys._getframe()
        try:
            running_tasks.add(self)
            start_watchdog()
            return function()
        finally:
            running_tasks.discard(self)
            self.base_frame = None

    def get_stack(self) -> Stack:
        innermost_frame = sys._current_frames().get(self.thread_id)
        entries = walk_stack(innermost_frame) if innermost_frame else ()
        task_entries = takewhile(lambda entry: entry[0] is not self.base_frame, entries)
        return [(frame, line_number or find_previous_line(frame)) for frame, line_number in task_entries]

    def stop(self, exceeded_limit: Resource) -> None:
        self.stack = self.get_stack()
        self.exceeded_limit = exceeded_limit

    def poll(self) -> None:
        if self.exceeded_limit:
            self.interrupt_blocking_call()
        elif exceeded_limit := self.context.run(self.find_exceeded_limit):
            self.stop(exceeded_limit)

    def interrupt_blocking_call(self) -> None:
        """End a blocking call: any call in the main thread on Unix, and Queue.get() everywhere."""
        if WAKE_SIGNAL and self.thread_id == threading.main_thread().ident:
            signal.pthread_kill(self.thread_id, WAKE_SIGNAL)
        for frame, _line_number in self.get_stack():
            if frame.f_code is Queue.get.__code__:
                condition = frame.f_locals["self"].not_empty
                with condition:
                    condition.notify_all()


running_tasks: set[Task] = set()
watchdog_lock = threading.Lock()
watchdog_thread: threading.Thread | None = None


def start_watchdog() -> None:
    global watchdog_thread
    with watchdog_lock:
        if not (watchdog_thread and watchdog_thread.is_alive()):
            watchdog_thread = threading.Thread(target=run_watchdog, name="ninegrid-watchdog", daemon=True)
            watchdog_thread.start()


def poll_tasks() -> None:
    """A separate function, so that the sleeping watchdog holds no reference to a finished task."""
    for task in running_tasks.copy():
        task.poll()


def run_watchdog() -> None:
    """Run until a poll finds no task, so that consecutive short tasks share one thread."""
    global watchdog_thread
    while True:
        time.sleep(POLL_INTERVAL_SECONDS)
        poll_tasks()
        with watchdog_lock:
            set_interrupts_enabled(any(task.exceeded_limit for task in running_tasks.copy()))
            if not running_tasks:
                watchdog_thread = None
                return


def set_interrupts_enabled(enabled: bool) -> None:
    if enabled and not sys.monitoring.get_tool(TOOL_ID):
        sys.monitoring.use_tool_id(TOOL_ID, "ninegrid")
        sys.monitoring.register_callback(TOOL_ID, EVENTS.JUMP, handle_jump)
        sys.monitoring.register_callback(TOOL_ID, EVENTS.PY_START, handle_call)
        sys.monitoring.set_events(TOOL_ID, EVENTS.JUMP | EVENTS.PY_START)
    elif not enabled and sys.monitoring.get_tool(TOOL_ID) == "ninegrid":
        sys.monitoring.free_tool_id(TOOL_ID)


def interrupt_if_stopped(code: CodeType) -> None:
    """Raise TaskInterrupt in a stopped task, except in this module and in a library's cleanup code."""
    thread_id = threading.get_ident()
    if any(task.exceeded_limit and task.thread_id == thread_id for task in running_tasks.copy()):
        is_cleanup = isinstance(sys.exception(), TaskInterrupt) and not is_user_code(code)
        if not is_cleanup and code.co_filename != __file__:
            raise TaskInterrupt


def handle_jump(code: CodeType, source_offset: int, target_offset: int) -> None:
    if target_offset <= source_offset:
        interrupt_if_stopped(code)


def handle_call(code: CodeType, offset: int) -> None:
    if is_user_code(code):
        interrupt_if_stopped(code)


def handle_signal(signal_number: int, frame: FrameType | None) -> None:
    if frame:
        interrupt_if_stopped(frame.f_code)


@contextmanager
def install_signal_handler() -> Iterator[None]:
    """Let WAKE_SIGNAL interrupt blocking calls. Python runs signal handlers only in the main thread."""
    if not WAKE_SIGNAL or threading.current_thread() is not threading.main_thread():
        yield
        return
    previous_handler = signal.signal(WAKE_SIGNAL, handle_signal)
    try:
        yield
    finally:
        signal.signal(WAKE_SIGNAL, previous_handler or signal.SIG_DFL)


def find_previous_line(frame: FrameType) -> int:
    """Return the line before the current instruction, since a loop's backward jump may have no line."""
    line_numbers = [line for start, _end, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return line_numbers[-1] if line_numbers else frame.f_code.co_firstlineno
