"""Generating and grading worksheets for 1,200 students. python benchmarks/marking.py"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from baseline import report_target, time_call
from peak_memory import measure_script_memory

import ninegrid as ng

STUDENT_COUNT = 1200
GRAPH_COUNT = 150
GRADING_SCRIPT = """
import sys
import ninegrid as ng
directory, student_count = sys.argv[1], int(sys.argv[2])
key = ng.worksheets([f"Student {n}" for n in range(student_count)], directory)
ng.save_table(key[["sheet", "name", "trace", "moves"]], f"{directory}/answers.xlsx")
assert ng.mark(f"{directory}/key.xlsx", f"{directory}/answers.xlsx")["ok"].all()
"""


def benchmark_memory(directory):
    peak = measure_script_memory(GRADING_SCRIPT, directory, str(STUDENT_COUNT))
    key_size = Path(directory, "answer_key.html").stat().st_size / 1e6
    return [
        report_target(peak < 400, f"{STUDENT_COUNT:,} worksheets peak at {peak:.0f} MB (under 400 MB)"),
        report_target(key_size < 20, f"the answer key has {key_size:.1f} MB (under 20 MB)"),
    ]


def benchmark_scaling(directory):
    """Half of the rows have a misspelt name and no trace, which forces approximate name matching."""
    names = [f"Student {number}" for number in range(STUDENT_COUNT)]
    generation_seconds, key = time_call(ng.worksheets, names, directory)
    answers = key[["name", "trace", "moves"]].copy()
    answers.loc[::2, "trace"] = ""
    answers.loc[::2, "name"] = answers["name"].str.replace("Student", "Studnet")
    row_counts = (STUDENT_COUNT // 10, STUDENT_COUNT)
    small, large = (time_call(ng.mark, key[:count], answers[:count])[0] for count in row_counts)
    times = f"{large:.1f} s against {small:.2f} s; worksheets took {generation_seconds:.1f} s"
    return report_target(
        large < 20 * small,
        f"10x the students take {large / small:.1f}x as long to grade, {times} (under 20x)",
    )


def benchmark_graphs(directory):
    counts = (GRAPH_COUNT // 5, GRAPH_COUNT)
    keys, seconds = [], []
    for count in counts:
        keys.append(ng.worksheets(range(count), f"{directory}/graphs{count}", seed=0, problem="graph"))
        answers = keys[-1][["name", "moves"]].assign(trace=keys[-1]["trace"][::-1].to_numpy())
        seconds.append(time_call(ng.mark, keys[-1], answers)[0])
    path_count, ratio = keys[-1]["moves"].nunique(), seconds[1] / seconds[0]
    return [
        report_target(
            path_count == GRAPH_COUNT, f"{GRAPH_COUNT} graph sheets have {path_count} distinct paths"
        ),
        report_target(ratio < 10, f"5x the graph sheets take {ratio:.1f}x as long to grade (under 10x)"),
    ]


if __name__ == "__main__":
    with TemporaryDirectory() as memory_directory, TemporaryDirectory() as scaling_directory:
        results = [*benchmark_memory(memory_directory), benchmark_scaling(scaling_directory)]
        sys.exit(not all([*results, *benchmark_graphs(scaling_directory)]))
