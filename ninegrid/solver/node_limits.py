"""The limits on a search's node counts, and the progress bar of a long search."""

from contextlib import ExitStack
from functools import cached_property
from math import inf
from typing import Never

lazy from tqdm import tqdm

from ninegrid.core.strategies import Strategy
from ninegrid.utils.i18n import _, create_progress_bar

REPORT_INTERVAL = 2000  # nodes between updates of the progress bar


class NodeLimits(ExitStack):
    """`exceeded` is the name of the option whose limit ended the search, if any did."""

    def __init__(self, settings: Strategy) -> None:
        super().__init__()
        self.budget = settings.budget or inf
        self.max_open = settings.max_open or inf
        self.max_closed = settings.max_closed or inf
        self.exceeded: str | None = None
        self.schedule_report(REPORT_INTERVAL)

    def schedule_report(self, generated: int) -> None:
        self.next_report = generated
        self.next_check = min(generated, self.budget, self.max_open - 1, self.max_closed - 1)

    @cached_property
    def progress_bar(self) -> tqdm[Never]:
        bar = create_progress_bar(_("Searching"), unit=" " + _("nodes"), unit_scale=True, position=0)
        return self.enter_context(bar)

    def is_exceeded(self, generated: int, open_count: int = 0, closed_count: int = 0) -> bool:
        """A caller may skip this call while `generated` is below `next_check`."""
        if generated >= self.next_report:
            self.progress_bar.update(generated - self.progress_bar.n)
            self.schedule_report(generated + REPORT_INTERVAL)
        if closed_count >= self.max_closed:
            self.exceeded = "max_closed"
        elif open_count >= self.max_open:
            self.exceeded = "max_open"
        elif generated >= self.budget:
            self.exceeded = "budget"
        return self.exceeded is not None
