"""`dashboard`: a comparison chart that is recomputed when its controls change."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from math import inf
from time import monotonic
from typing import NamedTuple

import ipywidgets as w
import pandas as pd
from matplotlib.axes import Axes

from ninegrid.analysis.comparison import (
    Instance,
    Row,
    StrategiesLike,
    Variant,
    build_table,
    measure_run,
    resolve_variants,
    sample_puzzles,
    to_list,
)
from ninegrid.core.strategies import STRATEGIES
from ninegrid.plotting.comparisons import plot_comparison
from ninegrid.plotting.series import MEASURES
from ninegrid.rendering.player import Frame, Track, render_player
from ninegrid.solver.options import format_strategy_label
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import create_rng, validate_choice, validate_integer
from ninegrid.widgets.base import (
    CONTENT_WIDTH_LAYOUT,
    FULL_LABEL_STYLE,
    Debouncer,
    View,
    create_image,
    create_row,
    make_layout,
    observe_values,
    render_chart_png,
    render_text_html,
)
from ninegrid.widgets.chart_images import CHART_SCALE, discard_output, render_chart_html

CHART_HEIGHT = 405
MAX_DEPTH, MAX_BOARDS_PER_DEPTH = 31, 100
TIME_SLICE_SECONDS = 0.25  # of searching, between opportunities to handle control events
DEBOUNCE_SECONDS = 0.02
BOARD_MEASURES = {name: entry for name, entry in MEASURES.items() if name != "cost"}  # which equals length
STYLESHEET = """<style>
.ninegrid-stale { opacity: 0.25 }
.ninegrid-presenting .ninegrid-strategies { display: none !important }
</style>"""


class Job(NamedTuple):
    label: str
    instance: Instance


class Dashboard(View):
    def __init__(
        self, selected: dict[str, Variant], depths: list[int], board_count: int, measure: str, seed: int
    ) -> None:
        self.seed, self.debouncer = seed, Debouncer(DEBOUNCE_SECONDS)
        self.variants = {name: Variant(name, {}) for name in STRATEGIES} | selected
        self.cached_rows: dict[Job, Row] = {}
        create_checkbox = partial(w.Checkbox, indent=False, layout=CONTENT_WIDTH_LAYOUT)
        self.strategies = {
            name: create_checkbox(name in selected, description=format_strategy_label(name))
            for name in self.variants
        }
        options = {"continuous_update": False, "layout": make_layout(), "style": FULL_LABEL_STYLE}
        depth_range = min(depths), max(depths)
        self.depths = w.IntRangeSlider(value=depth_range, max=MAX_DEPTH, description=_("depths"), **options)
        self.boards = w.IntSlider(
            board_count, 1, MAX_BOARDS_PER_DEPTH, description=_("boards per depth"), **options
        )
        measures = [(_(entry.axis_label), name) for name, entry in BOARD_MEASURES.items()]
        self.measure = w.Dropdown(options=measures, value=measure, layout=make_layout(15))
        self.measure.add_class("ninegrid-step-target")
        self.progress, self.status = w.IntProgress(layout=make_layout(10)), w.HTML(layout=make_layout())
        self.image = create_image(CHART_HEIGHT, control_row_count=4)
        self.schedule_jobs()
        self.run_jobs(deadline=inf)  # the cell's static output needs the first chart
        self.update_chart()
        observe_values(self.on_change, *self.strategies.values(), self.depths, self.boards, self.measure)
        checkboxes = create_row(*self.strategies.values()).add_class("ninegrid-strategies")
        checkboxes.layout.flex_flow, checkboxes.layout.grid_gap = "row wrap", "0 0.9em"
        controls = create_row(self.depths, self.boards, self.measure)
        stylesheet = w.HTML(STYLESHEET, layout={"display": "none"})
        super().__init__(controls, checkboxes, create_row(self.status, self.progress), self.image, stylesheet)

    def on_change(self) -> None:
        """Mark the chart as stale at once, and redraw it after the control events that are queued."""
        self.set_status(_("Updating the chart."), is_chart_valid=False)
        self.schedule_jobs()
        if not self.debouncer.schedule(self.update_chart):
            self.update_chart()

    def schedule_jobs(self) -> None:
        labels = [label for label, checkbox in self.strategies.items() if checkbox.value]
        low, high = self.depths.value
        puzzles = sample_puzzles(range(low, high + 1), self.boards.value, self.seed, None)
        instances = [Instance(str(start), start, goal) for start, goal in puzzles]
        self.jobs = [Job(*pair) for pair in product(labels, instances)]
        self.reused_count = sum(job in self.cached_rows for job in self.jobs)
        self.pending_jobs = [job for job in dict.fromkeys(reversed(self.jobs)) if job not in self.cached_rows]
        self.progress.max = max(len(self.pending_jobs), 1)

    def run_jobs(self, deadline: float) -> None:
        while self.pending_jobs and monotonic() < deadline:
            job = self.pending_jobs[-1]
            self.cached_rows[job] = measure_run(job.instance, job.label, self.variants[job.label])
            self.pending_jobs.pop()

    def update_chart(self) -> None:
        """Run the pending jobs in time slices, so that a control change can replace them, and then draw."""
        self.debouncer.cancel()
        while self.pending_jobs:
            try:
                with discard_output():
                    self.run_jobs(monotonic() + TIME_SLICE_SECONDS)
            except ValueError as error:  # from the user's code; Jupyter hides exceptions in callbacks
                self.pending_jobs.clear()
                self.set_status(str(error), is_chart_valid=False)
                return
            if self.pending_jobs and self.debouncer.schedule(self.update_chart):
                self.progress.value = self.progress.max - len(self.pending_jobs)
                message = _("Searching: {n:,} runs remaining.", n=len(self.pending_jobs))
                self.set_status(message, is_chart_valid=False)
                return
        self.image.value = self.render_chart(self.measure.value)
        if self.jobs:
            self.set_status(
                _("{n:,} runs, {reused:,} of them reused.", n=len(self.jobs), reused=self.reused_count)
            )
        else:
            self.set_status(_("Choose at least one strategy."), is_chart_valid=False)

    def set_status(self, message: str, is_chart_valid: bool = True) -> None:
        """Show `message`. A chart that does not match the controls is dimmed."""
        self.status.value = render_text_html(message, highlighted=not is_chart_valid)
        (self.image.remove_class if is_chart_valid else self.image.add_class)("ninegrid-stale")
        self.progress.layout.visibility = "visible" if self.pending_jobs else "hidden"

    @property
    def results(self) -> pd.DataFrame:
        """The runs that the controls select, in the format that `compare` returns."""
        self.run_jobs(deadline=inf)
        return build_table([self.cached_rows[job] for job in self.jobs if job in self.cached_rows])

    def render_chart(self, measure: str) -> bytes:
        draw = partial(plot_comparison, self.results, measure) if self.jobs else Axes.set_axis_off
        return render_chart_png(draw, CHART_HEIGHT, CHART_SCALE)

    def render_png(self) -> bytes:
        return bytes(self.image.value)

    def page(self) -> str:
        """Return HTML with a chart of the current runs for each measure."""
        tracks = [
            Track(_(entry.axis_label), [Frame(render_chart_html(self.render_chart(name)))])
            for name, entry in BOARD_MEASURES.items()
        ]
        return render_player(tracks, selector_label=_("measure"), selected_index=self.measure.index)


def dashboard(
    strategies: StrategiesLike = ("lab-local", "lab-global", "astar"),
    depths: Iterable[int] | int = (1, 16),
    boards: int = 10,
    measure: str = "expanded",
    seed: int | None = 0,
) -> Dashboard:
    """Show a comparison chart of 3×3 boards, with controls for the arguments below.

    Args:
        strategies: The initially selected strategies or variants, as for `compare`.
        depths: Optimal costs from 0 to 31. The initial range runs from their minimum to their maximum.
        boards: The number of boards per depth, from 1 to 100.
        measure: The initial measure, as for `plot_comparison`.
        seed: The seed for sampling boards, or None for a random seed.

    Returns:
        A widget. Its `results` attribute is the table of the charted runs.

    Raises:
        ValueError: `strategies` is empty, a name is unknown, or a number is out of range.

    Examples:
        >>> len(ng.dashboard("astar", depths=(4, 5), boards=2).results)
        4
    """
    selected = resolve_variants(strategies, {})
    if not selected:
        raise ValueError(_("Choose at least one strategy."))
    return Dashboard(
        selected,
        [validate_integer("depth", depth, 0, MAX_DEPTH) for depth in to_list(depths)] or [1],
        validate_integer("boards", boards, 1, MAX_BOARDS_PER_DEPTH),
        validate_choice("measure", measure, BOARD_MEASURES),
        create_rng(None).getrandbits(32) if seed is None else seed,
    )
