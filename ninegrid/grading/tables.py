"""The DataFrames that `worksheets` and `mark` return. Their columns are English, and their display is not."""

from collections.abc import Hashable
from typing import Self

import pandas as pd

from ninegrid.utils.i18n import N_, _, get_language

HEADINGS: dict[Hashable, str] = {
    "sheet": N_("sheet number"),
    "name": N_("student name"),
    "board": N_("start board"),
    "start": N_("start vertex"),
    "goal": N_("goal state"),
    "depth": N_("optimal cost"),
    "steps": N_("step count"),
    "strategy": N_("search strategy"),
    "order": N_("move order"),
    "ties": N_("tie-breaking rule"),
    "trace": N_("trace"),
    "moves": N_("solution path"),
    "ok": N_("all right"),
    "verdict": N_("verdict"),
    "score": N_("score from 0 to 1"),
    "review": N_("needs review"),
    "trace_step": N_("first wrong step"),
    "moves_step": N_("first wrong move"),
    "shortest": N_("path is optimal"),
    "comment": N_("comment"),
}
VERDICT_COLUMNS = ("verdict", "trace", "moves")
VERDICT_LABELS: dict[Hashable, str] = {
    "right": N_("right answer"),
    "other_ties": N_("other tie-breaking rule"),
    "wrong": N_("wrong answer"),
    "unfinished": N_("unfinished answer"),
    "missing": N_("no answer"),
    "unreadable": N_("unreadable answer"),
    "ambiguous": N_("ambiguous student"),
    "unmatched": N_("unmatched student"),
}


class LocalizedTable(pd.DataFrame):
    """A DataFrame that a notebook displays in full, with translated headings."""

    @property
    def _constructor(self) -> type[Self]:
        return type(self)

    def _repr_html_(self) -> str | None:
        with pd.option_context("display.max_colwidth", None, "display.max_rows", None):
            html: str | None = translate_table(self)._repr_html_()  # type: ignore[operator]
        return html


class Gradebook(LocalizedTable):
    """The result of `mark`. `save_table` translates it too, unlike a key, which `mark` must read again."""


def translate_table(table: LocalizedTable) -> pd.DataFrame:
    frame = pd.DataFrame(table)
    if get_language() == "en":
        return frame
    labels = {verdict: _(label) for verdict, label in VERDICT_LABELS.items()}
    frame = frame.replace(dict.fromkeys(VERDICT_COLUMNS, labels))
    for column in frame.select_dtypes("bool"):
        frame[column] = frame[column].map({True: _("yes"), False: _("no")})
    return frame.rename(columns={column: _(heading) for column, heading in HEADINGS.items()})
