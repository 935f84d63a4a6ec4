"""The colours of every figure. They are colour-blind safe and distinguishable in greyscale."""

from typing import NamedTuple

from ninegrid.utils.i18n import N_


class Role(NamedTuple):
    """The legend label and colours of a node status."""

    name: str
    fill_color: str
    stroke_color: str  # of borders, lines and dots


class SeriesStyle(NamedTuple):
    color: str
    marker: str
    line_style: str


# Based on the Okabe-Ito palette.
OPEN = Role(N_("in OPEN"), "#DDF0FC", "#3D9FDB")
CLOSED = Role(N_("in CLOSED"), "#C6C6C6", "#595959")
PRUNED = Role(N_("pruned or replaced"), "#FFFFFF", "#C0C0C0")
PATH = Role(N_("solution path"), "#84D8BC", "#00664A")
CURRENT = Role(N_("current node"), "#FFC94D", "#D55E00")
DUPLICATE = Role(N_("duplicate"), "#FFFFFF", "#A23C86")
BACKWARD_OPEN = Role(N_("in backward OPEN (←)"), "#FBE3F0", "#CC79A7")
BACKWARD_CLOSED = Role(N_("in backward CLOSED (←)"), "#B9A5D6", "#4B2E83")
MEETING = Role(N_("meeting state"), "#F0E442", "#00664A")
PLAIN = Role("", "#F4EEE0", "#595959")
TEXT, MUTED_TEXT, EDGE = "#1A1A1A", "#595959", "#A6A6A6"
PANEL_BACKGROUND, WARNING_BACKGROUND = "#F0F0F0", "#FFE9B3"  # backgrounds of panels and of warnings
NEXT, SUCCESS, FAILURE = "#0B62A4", "#00664A", "#B3261E"  # backgrounds for white text

# Paul Tol's muted palette, then his vibrant one. The lengths differ, so a repeated colour gets a new marker.
SERIES_COLORS = [
    *["#CC6677", "#44AA99", "#882255", "#117733", "#999933", "#6699CC", "#AA4499", "#0099BB", "#332288"],
    *["#C4A52F", "#777777", "#000000", "#EE7733", "#0077BB", "#EE3377", "#663333", "#33BBEE", "#CC3311"],
]
SERIES_MARKERS = "v^d>DsphoPX*<"
SERIES_LINE_STYLES = ["--", "-", "--", "-", "-.", "-", "--", "-", "-", "-.", "--", "-.", "-"]


def get_series_style(index: int) -> SeriesStyle:
    """Return the style of chart series number `index`."""
    return SeriesStyle(
        SERIES_COLORS[index % len(SERIES_COLORS)],
        SERIES_MARKERS[index % len(SERIES_MARKERS)],
        SERIES_LINE_STYLES[index % len(SERIES_LINE_STYLES)],
    )
