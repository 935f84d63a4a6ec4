"""The menus of the views, built from the registries. A Chinese label also shows the value to type."""

from collections.abc import Callable, Mapping

import ipywidgets as w

from ninegrid.core.strategies import EVALUATION_FUNCTIONS, STRATEGIES
from ninegrid.plotting.runs.layouts import PICTURE_LABELS
from ninegrid.problems.puzzle.heuristics import HEURISTICS
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text
from ninegrid.solver.options import format_strategy_label
from ninegrid.utils.formatting import get_name
from ninegrid.utils.i18n import N_, _, get_language
from ninegrid.widgets.base import CONTENT_WIDTH_LAYOUT, make_layout

type MenuValue = str | Callable[..., object]

MENU_PADDING_PX = 40
F_TITLES = {"cumulative": N_("running total")}  # the other names are formulas


def create_menu(label: str, entries: Mapping[str, MenuValue], value: MenuValue) -> w.Dropdown:
    """Return a menu of `entries`, with an extra entry if `value` is a user's function."""
    if callable(value):
        entries = {**entries, f"{get_name(value)}()": value}
    # The menus share their row in proportion to their longest entries.
    width = max(measure_text(label + entry, MIN_FONT_SIZE) for entry in entries) + MENU_PADDING_PX
    layout = make_layout() | {"flex": f"{width:.0f} 1 0"}
    return w.Dropdown(options=entries, value=value, description=label, layout=layout)


def create_option_menu(option: str, titles: Mapping[str, str], value: MenuValue) -> w.Dropdown:
    """Return a menu of the keys of `titles`. Its first entry, "", selects the strategy's default."""
    entries = {_("strategy's default"): ""}
    for name, title in titles.items():
        entries[f"{name} {_(title)}" if title and get_language() != "en" else name] = name
    return create_menu(option, entries, value)


def create_strategy_menu(value: MenuValue) -> w.Dropdown:
    return create_menu(_("strategy"), {format_strategy_label(name): name for name in STRATEGIES}, value)


def create_picture_menu(pictures: list[str]) -> w.Dropdown:
    """Return a menu of `pictures`, which is hidden if there is only one."""
    layout = CONTENT_WIDTH_LAYOUT | {"display": None if len(pictures) > 1 else "none"}
    return w.Dropdown(options=[(_(PICTURE_LABELS[name]), name) for name in pictures], layout=layout)


def create_f_menu(value: MenuValue) -> w.Dropdown:
    return create_option_menu("f", dict.fromkeys(EVALUATION_FUNCTIONS, "") | F_TITLES, value)


def create_h_menu(value: MenuValue) -> w.Dropdown:
    return create_option_menu("h", {name: entry.title for name, entry in HEURISTICS.items()}, value)
