"""Latency from a key press to the new image, in JupyterLab and on a saved page.

The baseline is a slider that only swaps pre-rendered PNGs, which is Jupyter's minimum latency.

python benchmarks/controls.py [ninegrid] [plain]

The arguments select who starts the server; the default is both. It takes about 2 minutes for each,
and needs the test extra, and Chromium or Chrome on PATH.
"""

import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from baseline import report_target
from playwright.sync_api import sync_playwright

import ninegrid as ng

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from lab import NINEGRID_COMMAND, PLAIN_COMMAND, evaluate_in_kernel, launch_browser, run_last_cell, start_lab

SETUP_CELL = """
import itertools, random
import ipywidgets as w
import matplotlib.pyplot as plt
import ninegrid as ng
from ninegrid.rendering.figures import render_png, create_scene_figure
from ninegrid.rendering.tree_layout import layout_tree

runs = (ng.search(ng.scramble(18, seed)) for seed in itertools.count())
run = next(run for run in runs if 195 <= run.generated <= 215)
whole_space = ng.search("867/254/301", "bfs")
graph_run = ng.search(ng.generate_graph(24, seed=0), "ucs")
grid_run = ng.search(ng.Grid(["S" + "." * 39, *["..." + "#..." * 9 + "."] * 23, "." * 39 + "G"]), "ucs")
scenes = [ng.stepper(run, run.steps - n).draw_static_scene() for n in range(4)]
images = [render_png(create_scene_figure(scene, 1200 / 820)) for scene in scenes]
"""
BASELINE_CELL = """
slider, image = w.IntSlider(max=999), w.Image(value=images[0])
slider.observe(lambda change: setattr(image, "value", images[change.new % 4]), "value")
w.VBox([slider, image])
"""
INTERACT_CELL = """
xs = layout_tree(run.timeline.parent.tolist())

@w.interact(step=w.IntSlider(run.steps - 5, max=run.steps))
def draw(step):
    ax = plt.figure(figsize=(12, 6)).add_subplot()
    for node in run.timeline.nodes[: run.timeline.count_nodes(step)]:
        x, y = 4 * xs[node.number], -4 * node.g
        ax.plot([x, 4 * xs[(node.parent or node).number]], [y, y + 4])
        for cell, tile in enumerate(node.state):
            ax.add_patch(plt.Rectangle((x + cell % 3, y - cell // 3), 1, 1, fill=False))
            ax.text(x + cell % 3, y - cell // 3, tile, size=5)
    plt.show()
"""
CELLS = {
    "baseline": BASELINE_CELL,
    "200 nodes": "ng.stepper(run, run.steps - 70)",
    "whole space": "(whole_space_stepper := ng.stepper(whole_space, random.randrange(90_000, 180_000)))",
    "graph": "ng.stepper(graph_run)",
    "grid": "ng.stepper(grid_run, 300)",
    "race": "ng.race(run, ng.search(run.start, 'global'))",
    "explorer": "ng.explorer(depth=20, step=None, seed=None)",
}
STEPPED_VIEWS = [name for name in CELLS if name != "explorer"]
SERVER_COMMANDS = {"ninegrid": NINEGRID_COMMAND, "plain": PLAIN_COMMAND}
# The timer stops when the browser has finished the first frame that contains the new image, PNG or SVG.
TIMER_SCRIPT = """() => {
    const start = () => Object.assign(window, {startTime: performance.now(), elapsed: null});
    const stop = () => requestAnimationFrame(() => {
        const afterFrame = new MessageChannel();
        afterFrame.port1.onmessage = () => { window.elapsed = performance.now() - window.startTime };
        afterFrame.port2.postMessage(null);
    });
    for (const kind of ["keydown", "pointerdown", "pointerup"]) addEventListener(kind, start, true);
    document.addEventListener("load", event => event.target.tagName === "IMG" && stop(), true);
    const addsImage = change => [...change.addedNodes].some(node => node.matches?.("svg, div:has(> svg)"));
    const observer = new MutationObserver(changes => changes.some(addsImage) && stop());
    for (const area of document.querySelectorAll(".jp-OutputArea, .ninegrid-screen"))
        observer.observe(area, {childList: true, subtree: true});
}"""
REFRESH_SCRIPT = """async () => {
    const frame = () => new Promise(requestAnimationFrame), first = await frame();
    let last;
    for (let n = 0; n < 60; n++) last = await frame();
    return (last - first) / 60;
}"""
KEY_INTERVAL_MS = 350
ROUND_COUNT = 3


def locate_output(page, cell_index):
    output_area = page.locator(".jp-Cell").nth(cell_index).locator(".jp-OutputArea").first
    output_area.locator("img, div > svg").first.wait_for()
    output_area.evaluate("output => output.scrollIntoView()")
    page.wait_for_timeout(KEY_INTERVAL_MS)
    return output_area


def time_key_presses(page, control, keys, interval_ms=KEY_INTERVAL_MS):
    """Return the latency of each key press. With interval_ms=0, the next press follows each image at once."""
    control.focus()
    times = []
    for key in keys:
        page.keyboard.press(f"Arrow{key}")
        times.append(page.wait_for_function("window.elapsed", polling=10).json_value())
        page.wait_for_timeout(interval_ms)
    return times


def time_drag(page, view, random):
    """Drag the handle to the other end. Return the time from its release to the final image."""
    track, handle = (view.locator(part).first.bounding_box() for part in (".noUi-base", ".noUi-handle"))
    y = handle["y"] + handle["height"] / 2
    is_in_right_half = handle["x"] > track["x"] + track["width"] / 2
    fraction = random.uniform(0.05, 0.2) if is_in_right_half else random.uniform(0.65, 0.8)
    page.mouse.move(handle["x"] + handle["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(track["x"] + fraction * track["width"], y, steps=40)
    page.mouse.up()
    page.wait_for_timeout(2000)
    return page.evaluate("window.elapsed") or 0


def time_views(page):
    """Return the key press latencies of each view, and the longest latency after a drag."""
    times, cell_indexes = defaultdict(list), {name: index for index, name in enumerate(CELLS, 1)}

    def locate_handle(name):
        return locate_output(page, cell_indexes[name]).locator(".noUi-handle").first

    page.evaluate(TIMER_SCRIPT)
    for _round in range(ROUND_COUNT):  # interleaved, so that load affects all views equally
        for name in STEPPED_VIEWS:
            handle = locate_handle(name)
            times[name] += time_key_presses(page, handle, ["Right"] * 5)
            times[f"{name}, held key"] += time_key_presses(page, handle, ["Right"] * 10, interval_ms=0)
            if name == "graph":  # its run is too short for a second round
                handle.press("Home")
        times["explorer"] += time_key_presses(page, locate_handle("explorer"), ["Left", "Right"] * 2)[1::2]
    drag_times = [
        time_drag(page, locate_output(page, cell_indexes[name]), Random())
        for name in ["whole space", "explorer"]
    ]

    view = locate_output(page, cell_indexes["whole space"])
    step = round(float(view.locator(".noUi-handle").get_attribute("aria-valuenow")))
    assert f"step {step:,} of" in view.text_content()
    assert evaluate_in_kernel(page, "whole_space_stepper.step") == str(step)

    run_last_cell(page, INTERACT_CELL)
    interact_handle = locate_output(page, len(CELLS) + 1).locator(".noUi-handle")
    times["interact"] = time_key_presses(page, interact_handle, ["Right"] * 3)
    return times, max(drag_times)


def check_live_views(server_name):
    """Print the latencies on one kind of server, and return whether each target is met."""
    print(f"JupyterLab, {server_name} server", flush=True)
    with (
        start_lab(SERVER_COMMANDS[server_name]) as jupyter,
        jupyter.run_notebook(SETUP_CELL, *CELLS.values(), "") as page,
    ):
        times, drag_time = time_views(page)
    medians, ratios = {name: median(values) for name, values in times.items()}, {}
    for name, milliseconds in medians.items():
        ratios[name] = milliseconds / medians["baseline, held key" if "held" in name else "baseline"]
        print(f"{name:24}{milliseconds:7.0f} ms {ratios[name]:6.2f}× the baseline")
    step_ratio = max(ratio for name, ratio in ratios.items() if name.partition(",")[0] in STEPPED_VIEWS[1:])
    speedup = medians["interact"] / medians["200 nodes"]
    return [
        report_target(step_ratio <= 1, f"the slowest step takes {step_ratio:.2f}× the baseline (1× allowed)"),
        report_target(ratios["explorer"] <= 5, "explorer: a change to depth 20 is within 5× the baseline"),
        report_target(speedup >= 15, f"the stepper is {speedup:.0f}× as fast as interact (15× required)"),
        report_target(drag_time <= 500, f"a drag completes in {drag_time:.0f} ms (500 allowed)"),
    ]


def check_saved_page():
    """Print the latency of a saved page in screen refreshes, and return whether the target is met."""
    with TemporaryDirectory() as directory, sync_playwright() as driver, launch_browser(driver) as browser:
        path = ng.save_html(ng.search(ng.scramble(22, seed=1), max_closed=80), Path(directory) / "saved")
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(path.as_uri())
        page.locator(".ninegrid-label:not(:empty)").wait_for()
        page.evaluate(TIMER_SCRIPT)
        times = time_key_presses(page, page.locator(".ninegrid-index"), ["Right"] * 80, interval_ms=50)
        refresh_ms = page.evaluate(REFRESH_SCRIPT)
    refresh_count = median(times) / refresh_ms
    description = f"a saved page steps in {refresh_count:.1f} refreshes of {refresh_ms:.0f} ms (2 allowed)"
    return report_target(refresh_count <= 2, description)


def main():
    results = [is_met for name in sys.argv[1:] or SERVER_COMMANDS for is_met in check_live_views(name)]
    sys.exit(not all([*results, check_saved_page()]))


if __name__ == "__main__":
    main()
