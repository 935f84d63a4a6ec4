"""LimitMonitor stops user code at its limits, and otherwise leaves its behaviour unchanged."""

import builtins
import contextvars
import itertools
import math
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from queue import PriorityQueue, Queue, SimpleQueue

import pytest

import ninegrid as ng
from ninegrid.execution.errors import ResourceLimitError, UserCodeError
from ninegrid.execution.monitor import LimitMonitor
from ninegrid.execution.watchdog import TOOL_ID, WAKE_SIGNAL

TIMEOUT = 0.05


def run_until_stopped(function, **options):
    with pytest.raises(ResourceLimitError) as caught:
        LimitMonitor(**{"timeout": TIMEOUT, **options}).run(function)
    return caught.value


def run_forever():
    while True:
        pass


def run_loop_around_bare_except():
    while True:
        try:
            run_forever()
        except:  # noqa: E722
            continue


def run_loop_in_bare_except():
    try:
        run_forever()
    except:  # noqa: E722
        run_forever()


def call_self_in_bare_except():
    try:
        call_self_in_bare_except()
    except:  # noqa: E722
        call_self_in_bare_except()


def finish_in_bare_except():
    try:
        run_forever()
    except:  # noqa: E722
        return "finished"


@pytest.mark.parametrize("capture_output", [True, False])
@pytest.mark.parametrize(
    "function",
    [
        run_forever,
        run_loop_around_bare_except,
        run_loop_in_bare_except,
        call_self_in_bare_except,
        finish_in_bare_except,
    ],
)
def test_infinite_loop_is_stopped(function, capture_output):
    error = run_until_stopped(function, capture_output=capture_output)
    assert error.resource == "time" and "0.05 s" in str(error)


def test_for_loop_that_ends_in_a_branch_is_quoted():
    def count_forever():
        for number in itertools.count():
            if number < 0:
                print(number)

    while True:  # outside the monitor, so it must not be quoted
        assert ", in count_forever:" in str(run_until_stopped(count_forever))
        break


def test_monitoring_is_disabled_after_a_stop():
    run_until_stopped(run_forever)
    LimitMonitor().run(lambda: time.sleep(0.2))
    assert sys.monitoring.get_tool(TOOL_ID) is None


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_doubling_state_is_stopped_below_one_gigabyte():
    script = """
import resource
from ninegrid.execution.monitor import LimitMonitor, ResourceLimitError
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
def double_states(states=["x"], get_children=lambda state: [state + state]):
    while True:
        states += get_children(states[-1])
try:
    LimitMonitor(capture_output=False).run(double_states)
except ResourceLimitError as error:
    print(error.resource, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    resource, peak_kilobytes = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert resource == "memory" and int(peak_kilobytes) < 700_000


def test_max_memory_none_disables_the_memory_limit():
    def allocate_block():
        block = b"x" * 60_000_000
        time.sleep(0.2)
        return len(block)

    assert run_until_stopped(allocate_block, timeout=5, max_memory=10_000_000).resource == "memory"
    assert LimitMonitor(max_memory=None).run(allocate_block) == 60_000_000


def test_sleep_does_not_count_as_cpu_time():
    assert LimitMonitor(timeout=0.3).run(lambda: time.sleep(0.45) or "done") == "done"


def test_progress_restarts_the_timeout():
    def use_cpu():
        deadline = time.process_time() + 3 * TIMEOUT
        while time.process_time() < deadline:
            pass
        return "done"

    assert LimitMonitor(itertools.count().__next__, TIMEOUT).run(use_cpu) == "done"


@pytest.mark.skipif(not WAKE_SIGNAL, reason="needs a signal")
@pytest.mark.parametrize("block", [Queue().get, SimpleQueue().get, lambda: time.sleep(60)])
def test_blocking_call_is_stopped_and_quoted(block):
    def retry_forever():
        while True:
            try:
                block()
            except:  # noqa: E722
                continue

    error = run_until_stopped(retry_forever, timeout=0.1)
    assert error.resource == "blocked" and ("block()" in str(error) or "time.sleep(60)" in str(error))


@pytest.mark.parametrize(("function", "resource"), [(run_forever, "time"), (PriorityQueue().get, "blocked")])
def test_limits_apply_outside_the_main_thread(function, resource):
    with ThreadPoolExecutor() as pool:
        assert pool.submit(run_until_stopped, function, timeout=0.1).result().resource == resource


def test_input_is_rejected_without_a_prompt(monkeypatch):
    prompts = []
    monkeypatch.setattr(builtins, "input", prompts.append)
    error = run_until_stopped(lambda: input("Board?"), timeout=60)
    assert error.resource == "blocked" and 'input("Board?")' in str(error)
    input("restored")
    assert prompts == ["restored"]


def test_uncaptured_input_suspends_the_timeout(monkeypatch):
    monkeypatch.setattr(builtins, "input", lambda prompt: time.sleep(8 * TIMEOUT) or prompt)
    assert LimitMonitor(timeout=TIMEOUT, capture_output=False).run(lambda: input("answer")) == "answer"


def test_captured_output_is_truncated(capsys):
    monitor = LimitMonitor()
    monitor.run(lambda: print(*range(1000), sep="\n"))
    assert [line.strip() for line in monitor.output_lines[1:]] == ["0", "1", "2", "3", "…"]
    assert capsys.readouterr().out == ""


def test_uncaptured_function_shares_the_callers_thread_state(capsys):
    variable = contextvars.ContextVar("variable")
    connection = sqlite3.connect(":memory:")

    def run_query():
        print("visible")
        variable.set(connection.execute("select 7").fetchone()[0])

    LimitMonitor(capture_output=False).run(run_query)
    connection.close()
    assert variable.get() == 7 and capsys.readouterr().out == "visible\n"


def test_original_exception_is_the_cause():
    with pytest.raises(UserCodeError, match="ZeroDivisionError") as caught:
        LimitMonitor(capture_output=False).run(lambda: 1 / 0)
    assert isinstance(caught.value.__cause__, ZeroDivisionError) and "1 / 0" in str(caught.value)


def test_wrapped_exception_names_the_call_and_quotes_the_line():
    def get_children(state):
        return {}[state]

    with pytest.raises(UserCodeError) as caught:
        ng.search(ng.Problem("S", "G", get_children))
    assert "children('S')" in str(caught.value) and "return {}[state]" in str(caught.value)


def test_search_stops_states_that_double_in_size(monkeypatch):
    monkeypatch.setattr("ninegrid.execution.monitor.MAX_MEMORY_BYTES", 20_000_000)
    run = ng.search(ng.Problem("x", None, lambda state: [state + state] if len(state) < 2**28 else []), "bfs")
    assert run.outcome == "limit" and run.result.limit == "memory"


@pytest.mark.parametrize(("capture_output", "expected"), [(True, UserCodeError), (False, SystemExit)])
def test_exit_is_a_failure_only_when_output_is_captured(capture_output, expected):
    with pytest.raises(expected):
        LimitMonitor(capture_output=capture_output).run(sys.exit)


def test_keyboard_interrupt_propagates():
    with pytest.raises(KeyboardInterrupt):
        LimitMonitor().run(lambda: signal.raise_signal(signal.SIGINT))


def test_outer_limit_stops_an_inner_monitor():
    inner = LimitMonitor(timeout=math.inf, capture_output=False)
    assert run_until_stopped(lambda: inner.run(run_forever)).resource == "time"


def test_inner_limit_does_not_stop_the_outer_monitor():
    def continue_after_stop():
        run_until_stopped(run_forever)
        return sum(number for number in range(10))

    assert LimitMonitor().run(continue_after_stop) == 45
