"""`LimitMonitor`: calls user code under a timeout and a memory limit."""

import gc
import time
from collections.abc import Callable
from contextlib import nullcontext

from ninegrid.execution.capture import intercept_input, intercept_output
from ninegrid.execution.errors import (
    Resource,
    ResourceLimitError,
    UserCodeError,
    format_current_line,
    format_current_loop,
    format_exception,
)
from ninegrid.execution.memory import measure_memory
from ninegrid.execution.watchdog import POLL_INTERVAL_SECONDS, Task, TaskInterrupt, install_signal_handler
from ninegrid.utils.i18n import N_, _

MAX_MEMORY_BYTES = 200_000_000
DEFAULT_TIMEOUT_SECONDS = 3  # CPU time, so that machine load does not change a verdict
IDLE_CPU_FRACTION = 0.01  # code that uses less of the CPU than this is blocked
IDLE_TIMEOUT_FACTOR = 2  # wall-clock limit of blocked code, as a multiple of the timeout
WALL_TIMEOUT_FACTOR = 10  # wall-clock limit of any code, as a multiple of the timeout
MAX_OUTPUT_LENGTH = 400
MAX_OUTPUT_LINE_COUNT = 4

LIMIT_MESSAGES: dict[Resource, str] = {
    "time": N_("The function was stopped at the timeout of {timeout:g} s. Check for an infinite loop."),
    "memory": N_("The function was stopped at the memory limit of {size:g} MB. Check for an infinite loop."),
    "blocked": N_("The function was stopped in a blocking call, such as input() or get() on an empty queue."),
}


class LimitMonitor:
    """Calls a function in the current thread, and stops it if it exceeds a limit.

    Monitors can be nested. Each enforces its own limits, and an inner one never hides an outer one's.

    Args:
        get_progress: Polled from the watchdog thread. The timeout restarts whenever its value changes.
        timeout: CPU seconds without progress. None is DEFAULT_TIMEOUT_SECONDS; math.inf is no timeout.
        max_memory: Bytes by which the process may grow. None is no limit.
        capture_output: Whether to collect printed text in `output_lines`, discard display() calls,
            and treat input() and sys.exit() as failures. If False, the timeout is suspended during input().
    """

    def __init__(
        self,
        get_progress: Callable[[], object] = lambda: None,
        timeout: float | None = None,
        max_memory: int | None = MAX_MEMORY_BYTES,
        capture_output: bool = True,
    ) -> None:
        self.get_progress = get_progress
        self.timeout = timeout or DEFAULT_TIMEOUT_SECONDS
        self.max_memory = max_memory
        self.capture_output = capture_output
        self.output = ""
        self.is_reading_input = False
        self.initial_memory = 0
        self.progress: object = None
        self.cpu_time_at_progress = 0.0
        self.polls_since_progress = 0

    @property
    def output_lines(self) -> list[str]:
        """The first lines of the captured output under a heading, or [] if there was no output."""
        lines = [f"    {line}" for line in self.output.strip().splitlines()]
        if len(lines) > MAX_OUTPUT_LINE_COUNT:
            lines[MAX_OUTPUT_LINE_COUNT:] = ["    …"]
        return [_("The function printed:"), *lines] if lines else []

    def run[T](self, function: Callable[[], T]) -> T:
        """Return `function()`.

        Raises:
            ResourceLimitError: It exceeded a limit, even if it caught the interrupt and returned.
            UserCodeError: It raised an exception, which is the `__cause__`.
        """
        self.initial_memory = 0 if self.max_memory is None else measure_memory()
        self.polls_since_progress = 0
        task = Task(self.find_exceeded_limit)

        def handle_input(read_line: Callable[[], str]) -> str:
            if self.capture_output:
                task.stop("blocked")
                raise TaskInterrupt
            try:
                self.is_reading_input = True
                return read_line()
            finally:
                self.is_reading_input = False

        capture = intercept_output(self.record_output) if self.capture_output else nullcontext()
        try:
            with capture, intercept_input(handle_input), install_signal_handler():
                result = task.run(function)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if not task.exceeded_limit:
                is_failure = self.capture_output or isinstance(error, Exception)
                if not is_failure or isinstance(error, (TaskInterrupt, ResourceLimitError)):
                    raise
                raise UserCodeError(format_exception(error)) from error
        if resource := task.exceeded_limit:
            message = _(LIMIT_MESSAGES[resource], timeout=self.timeout, size=(self.max_memory or 0) / 1e6)
            format_location = format_current_line if resource == "blocked" else format_current_loop
            lines = [message, *format_location(task.stack)]
            task.stack.clear()  # frees the local variables of the user's frames
            if resource == "memory":
                gc.collect()  # few large objects never trigger it, so stopped runs would accumulate
            raise ResourceLimitError("\n".join(lines), resource)
        return result

    def record_output(self, text: str) -> None:
        self.output += text[: MAX_OUTPUT_LENGTH - len(self.output)]

    def find_exceeded_limit(self) -> Resource | None:
        """Called by the watchdog thread at each poll."""
        if self.max_memory is not None and measure_memory() - self.initial_memory > self.max_memory:
            return "memory"
        progress = self.get_progress()
        cpu_time = time.process_time() - time.thread_time()  # excludes the watchdog
        if self.polls_since_progress == 0 or self.is_reading_input or progress != self.progress:
            self.progress, self.cpu_time_at_progress, self.polls_since_progress = progress, cpu_time, 0
        self.polls_since_progress += 1
        cpu_seconds = cpu_time - self.cpu_time_at_progress
        wall_seconds = self.polls_since_progress * POLL_INTERVAL_SECONDS  # excludes system suspension
        if cpu_seconds > self.timeout or wall_seconds > WALL_TIMEOUT_FACTOR * self.timeout:
            return "time"
        if (
            wall_seconds > IDLE_TIMEOUT_FACTOR * self.timeout
            and cpu_seconds < IDLE_CPU_FRACTION * wall_seconds
        ):
            return "blocked"
        return None
