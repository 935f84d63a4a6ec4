"""Fonts, labels and legends for matplotlib figures. The global rcParams are never modified."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, wraps
from typing import Any

lazy from matplotlib import font_manager, pyplot
lazy from matplotlib.artist import Artist
lazy from matplotlib.axes import Axes
lazy from matplotlib.container import Container

from ninegrid.rendering.scene import WIDTH
from ninegrid.utils.i18n import _, get_language, use_language

DPI = 100  # sizes are given in pixels at this resolution
LINE_SPACING = 1.25  # lines of Chinese text overlap at matplotlib's default
CJK_FONTS = [
    *["Microsoft YaHei", "DengXian", "SimHei", "SimSun"],  # Windows
    *["PingFang SC", "Hiragino Sans GB", "Heiti SC", "Heiti TC", "STHeiti", "Arial Unicode MS"],  # macOS
    *["Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Source Han Sans CN"],  # Linux
    *["WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Noto Sans CJK JP"],
]


@cache
def find_cjk_font(required: bool) -> str | None:
    """Return the name of an installed Chinese font, or None.

    If `required`, also scan for fonts installed after matplotlib built its cache, and warn if there is none.
    """
    manager = font_manager.fontManager
    if required and set(manager.get_font_names()).isdisjoint(CJK_FONTS):
        for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
            with suppress(OSError, RuntimeError):
                manager.addfont(path)
    installed = manager.get_font_names()
    font_name = next((name for name in CJK_FONTS if name in installed), None)
    if required and not font_name:
        message = _("Figures stay in English until a Chinese font, such as Noto Sans CJK, is installed.")
        warnings.warn(message, stacklevel=2)
    return font_name


def get_font_families() -> tuple[str, ...]:
    is_chinese = get_language() == "zh"
    names = (find_cjk_font(True), "DejaVu Sans") if is_chinese else ("DejaVu Sans", find_cjk_font(False))
    return tuple(name for name in names if name)


def use_supported_language[**P, T](draw: Callable[P, T]) -> Callable[P, T]:
    """Decorate `draw` to use the current language if a font supports it, and English otherwise."""

    @wraps(draw)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        with use_language("zh" if get_language() == "zh" and find_cjk_font(True) else "en"):
            return draw(*args, **kwargs)

    return wrapper


def ensure_axes(ax: Axes | None, width: float = WIDTH, height: float = 460) -> Axes:
    """Validate and return `ax`. If it is None, create a pyplot figure of the given size in pixels."""
    if ax is None:
        return pyplot.figure(figsize=(width / DPI, height / DPI), dpi=DPI, layout="constrained").add_subplot()
    if not isinstance(ax, Axes):
        raise ValueError(_("ax must be a single matplotlib Axes; got {kind}.", kind=type(ax).__name__))
    return ax


def get_text_style(font_size: float = 12) -> dict[str, Any]:
    """Return keyword arguments for matplotlib text. Math parsing is off, since labels may be user input."""
    font = {"fontfamily": list(get_font_families()), "fontsize": font_size}
    return font | {"parse_math": False, "linespacing": LINE_SPACING}


def set_labels(ax: Axes, title: str, x: str = "", y: str = "") -> None:
    ax.set_title(title, **get_text_style(14))
    ax.set_xlabel(x, **get_text_style())
    ax.set_ylabel(y, **get_text_style())


def add_legend(ax: Axes, entries: Mapping[str, Artist | Container], **options: Any) -> None:
    for text in ax.legend(entries.values(), entries, fontsize=11, frameon=False, **options).get_texts():
        text.set(**get_text_style(11))
