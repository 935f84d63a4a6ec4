"""Peak memory of child processes, in MB."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil


def measure_peak_memory(function, poll_interval=0.02):
    """Call `function`. Return the peak total memory of this process's descendants, and the result."""
    peak_bytes = 0
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(function)
        while not future.done():
            with suppress(psutil.NoSuchProcess):
                descendants = psutil.Process().children(recursive=True)
                peak_bytes = max(peak_bytes, sum(process.memory_info().rss for process in descendants))
            time.sleep(poll_interval)
    return peak_bytes / 1e6, future.result()


def measure_script_memory(source, *arguments):
    """Run Python source in a new process, and return its peak memory."""
    process = psutil.Popen([sys.executable, "-c", source, *arguments], stdout=subprocess.DEVNULL)
    peak_bytes = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak_bytes = max(peak_bytes, process.memory_info().rss)
        time.sleep(0.001)
    assert process.returncode == 0
    return peak_bytes / 1e6
