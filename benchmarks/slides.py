"""The cost of a PDF slide relative to a GIF frame, and of drawing a step. python benchmarks/slides.py"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from baseline import report_target, time_call

import ninegrid as ng
from ninegrid.plotting.runs.step_page import StepPage
from ninegrid.rendering.svg import render_svg

MAX_PDF_RATIO = 2
MAX_STEP_RATIO = 1.5  # to a step of the puzzle
STEP_COUNT = 40


def create_runs():
    rows = ["".join("#" if x % 8 == 4 and (x + y) % 11 > 2 else "." for x in range(40)) for y in range(25)]
    return {
        "puzzle": ng.search("418/203/765", "global", "123/804/765"),
        "Romania": ng.search(ng.load_romania(), "ucs", duplicates="path"),
        "40×25 grid": ng.search(ng.Grid(rows, (0, 0), (24, 39), diagonal=True), "ucs"),
    }


def select_steps(run):
    return range(0, run.steps, max(run.steps // STEP_COUNT, 1))[:STEP_COUNT]


def time_slide(save, run, path):
    """Return the CPU seconds for each slide, after a first call has loaded the fonts."""
    save(run, path, [0])
    steps = select_steps(run)
    return time_call(save, run, path, steps)[0] / len(steps)


def time_step(run):
    """Return the median CPU seconds to draw a step as SVG."""
    page = StepPage(run)
    seconds = [time_call(lambda i: render_svg(page.draw_step(i)), step)[0] for step in select_steps(run)]
    return sorted(seconds)[len(seconds) // 2]


def main():
    results, runs = [], create_runs()
    step_seconds = {name: time_step(run) for name, run in runs.items()}
    for name, seconds in step_seconds.items():
        ratio = seconds / step_seconds["puzzle"]
        description = f"{name}: a step takes {1000 * seconds:.1f} ms, {ratio:.2f}× a step of the puzzle"
        results.append(report_target(ratio <= MAX_STEP_RATIO, description))
    with TemporaryDirectory() as directory:
        for name, run in runs.items():
            gif, pdf = (time_slide(save, run, Path(directory, "run")) for save in (ng.save_gif, ng.save_pdf))
            description = f"{name}: a PDF slide takes {1000 * pdf:.0f} ms, {pdf / gif:.2f}× a GIF frame"
            results.append(report_target(pdf / gif <= MAX_PDF_RATIO, description))
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
