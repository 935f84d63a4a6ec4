"""Time and peak memory of each notebook, in a new kernel with an empty cache. python benchmarks/lessons.py

The targets apply to lessons 1 to 8, 10 and 11. Lesson 9 builds pattern databases.
"""

import os
import sys
import time
from tempfile import TemporaryDirectory

from baseline import report_target, time_pass
from peak_memory import measure_peak_memory

from ninegrid.course.notebook_runner import execute_notebook
from ninegrid.course.notebooks import list_notebooks, read_notebook

MAX_MEGABYTES = 400
MAX_PASS_COUNT = 20
TARGET_LESSONS = {"01", "02", "03", "04", "05", "06", "07", "08", "10", "11"}


def benchmark_notebook(path, pass_seconds):
    with TemporaryDirectory() as cache_directory:
        os.environ["XDG_CACHE_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = cache_directory
        start_time = time.perf_counter()
        peak, _notebook = measure_peak_memory(lambda: execute_notebook(read_notebook(path)))
        seconds = time.perf_counter() - start_time
    pass_count = seconds / pass_seconds
    is_met = path.stem[:2] not in TARGET_LESSONS or (peak < MAX_MEGABYTES and pass_count <= MAX_PASS_COUNT)
    return report_target(is_met, f"{path.stem:28}{seconds:6.1f} s {pass_count:4.0f} passes {peak:5.0f} MB")


if __name__ == "__main__":
    pass_seconds = time_pass()
    print(f"plain A* on 100 boards: {pass_seconds:.2f} s")
    results = [benchmark_notebook(path, pass_seconds) for path in list_notebooks("en")]
    sys.exit(not all(results))
