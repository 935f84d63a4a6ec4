"""Excerpts of OPEN and CLOSED, drawn in a scene as a table or a list, or rendered as HTML."""

from collections.abc import Sequence
from html import escape
from itertools import accumulate
from math import ceil

lazy from IPython.display import HTML

from ninegrid.plotting.runs.excerpts import (
    CLOSED_TITLE,
    OPEN_TITLE,
    TableExcerpt,
    format_cell,
    get_closed_excerpt,
    get_column_labels,
    get_open_excerpt,
)
from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.tree.node_style import sample_nodes
from ninegrid.plotting.tree.node_text import format_choice, format_node_entry, format_node_tooltip
from ninegrid.rendering.scene import RIGHT, Box, Scene, Target
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text, truncate_to_width
from ninegrid.solver.run import Run, validate_run
from ninegrid.utils.html_cards import render_board_html
from ninegrid.utils.i18n import _
from ninegrid.utils.palette import EDGE, MUTED_TEXT, TEXT
from ninegrid.utils.validation import validate_integer

# Sizes are in pixels.
ROW_HEIGHT = 17
COLUMN_GAP, ENTRY_GAP = 8, 8
MIN_TEXT_WIDTH = 70
MAX_TEXT_TILE_COUNT = 10  # a larger board does not fit a row; its parent and move identify it


def count_rows(height: float, table_count: int) -> int:
    """Return how many nodes fit in `height`, beside the title, column labels and footer of each table."""
    return int(height // ROW_HEIGHT) - 3 * table_count


class NodeTable:
    """Draws excerpts with the same column widths at every step. It is as narrow as its columns allow."""

    def __init__(self, run: Run, max_width: float, min_width: float = 0, show_parents: bool = True) -> None:
        self.run, self.labels, tiles = run, get_column_labels(run), run.problem.get_tiles(run.problem.start)
        self.labels.pop("state" if tiles and sum(map(len, tiles)) > MAX_TEXT_TILE_COUNT else "move", None)
        if not show_parents and "move" not in self.labels:
            del self.labels["parent"]
        numbers, widths = [node.number for node in sample_nodes(run)], {}
        for column, label in self.labels.items():
            texts = {label, _(label), *(format_cell(run, number, column) for number in numbers)}
            widths[column] = max(measure_text(text, MIN_FONT_SIZE) for text in texts) + COLUMN_GAP
        # The state has priority over the parent. It is truncated before g and h are omitted.
        self.text_column = "state" if "state" in widths else "node"
        if sum(widths.values()) > max_width:
            widths.pop("parent", None)
        titles = [_(title, n=len(run.timeline.nodes)) for title in (OPEN_TITLE, CLOSED_TITLE)]
        min_width = max(min_width, *(measure_text(title, MIN_FONT_SIZE, True) for title in titles))
        preferred_width = sum(widths.values()) + (0 if tiles else COLUMN_GAP * len(widths))
        self.width = ceil(max(min(preferred_width, max_width), min_width))
        if (excess := sum(widths.values()) - self.width) > 0 and not tiles:
            widths[self.text_column] = max(widths[self.text_column] - excess, MIN_TEXT_WIDTH)
        for column in ["h", "g", "state"]:
            if sum(widths.values()) > self.width + 1:
                widths.pop(column, None)
        padding = (self.width - sum(widths.values())) / len(widths)
        self.widths = {column: width + padding for column, width in widths.items()}

    def draw(self, excerpt: TableExcerpt) -> Scene:
        scene = Scene(self.width, (len(excerpt.nodes) + 2 + bool(excerpt.footer)) * ROW_HEIGHT)
        title = truncate_to_width(excerpt.title, self.width, MIN_FONT_SIZE, True)
        scene.draw_text(0, ROW_HEIGHT / 2, title, MIN_FONT_SIZE, bold=True)
        self.draw_row(scene, ROW_HEIGHT, [_(self.labels[column]) for column in self.widths], MUTED_TEXT)
        scene.draw_lines([((0, 2 * ROW_HEIGHT - 0.5), (self.width, 2 * ROW_HEIGHT - 0.5))], EDGE)
        for row_index, number in enumerate(excerpt.nodes, 2):
            box = Box(0, row_index * ROW_HEIGHT, self.width, ROW_HEIGHT)
            annotate_entry(scene, box, self.run, excerpt, number)
            self.draw_row(scene, box.y, [format_cell(self.run, number, name) for name in self.widths], TEXT)
        footer = truncate_to_width(excerpt.footer, self.width, MIN_FONT_SIZE)
        scene.draw_text(0, scene.height - ROW_HEIGHT / 2, footer, MIN_FONT_SIZE, stroke_color=MUTED_TEXT)
        return scene

    def draw_row(self, scene: Scene, top: float, texts: Sequence[str], color: str) -> None:
        for text, (column, width), right in zip(texts, self.widths.items(), accumulate(self.widths.values())):
            if column in (self.text_column, "parent"):
                text = truncate_to_width(text, width - 4, MIN_FONT_SIZE)
            scene.draw_text(right - 3, top + ROW_HEIGHT / 2, text, MIN_FONT_SIZE, RIGHT, color)


def annotate_entry(scene: Scene, box: Box, run: Run, excerpt: TableExcerpt, number: int) -> None:
    """Add the highlight, the tooltip and the Target of the row or list entry in `box`."""
    if number in excerpt.highlighted_nodes:
        scene.add(box._replace(fill=excerpt.highlight_role.fill_color))
    scene.draw_tooltip(*box[:4], format_node_tooltip(run, run.timeline.nodes[number]))
    if excerpt.is_selectable:
        scene.add(Target(*box[:4], str(number), format_choice(run, number, excerpt.nodes)))


def draw_node_list(run: Run, excerpt: TableExcerpt, width: float, line_count: int) -> Scene:
    """Draw an excerpt as textbooks list it, in `line_count` lines. The choices of a quiz may take more."""
    title = excerpt.title
    entries = {node: format_node_entry(run, node) for node in excerpt.nodes}
    for count in range(len(entries), -1, -1):
        nodes = excerpt.nodes[len(entries) - count :] if excerpt.omits_first_rows else excerpt.nodes[:count]
        omitted_count = excerpt.omitted_count + len(entries) - count
        items: list[tuple[int | None, str]] = [(node, entries[node]) for node in nodes]
        if omitted_count:
            items.insert(0 if excerpt.omits_first_rows else count, (None, _("({n:,} more)", n=omitted_count)))
        boxes = arrange_entries(
            [text for _node, text in items], measure_text(title, MIN_FONT_SIZE, True), width
        )
        if excerpt.is_selectable or not boxes or boxes[-1].y < line_count * ROW_HEIGHT:
            break
    scene = Scene(width, max(line_count * ROW_HEIGHT, boxes[-1].y + ROW_HEIGHT if boxes else 0))
    scene.draw_text(0, ROW_HEIGHT / 2, title, MIN_FONT_SIZE, bold=True)
    for (node, text), box in zip(items, boxes):
        if node is not None:
            annotate_entry(scene, box, run, excerpt, node)
        color = MUTED_TEXT if node is None else TEXT
        scene.draw_text(box.x + 2, box.y + ROW_HEIGHT / 2, text, MIN_FONT_SIZE, stroke_color=color)
    return scene


def arrange_entries(texts: list[str], indent: float, width: float) -> list[Box]:
    """Return a box for each text, in lines of `width`. The first line starts after `indent`."""
    boxes, x, y = [], indent + ENTRY_GAP, 0
    for text in texts:
        entry_width = measure_text(text, MIN_FONT_SIZE) + 4
        if x + entry_width > width:
            x, y = 0, y + ROW_HEIGHT
        boxes.append(Box(x, y, entry_width, ROW_HEIGHT))
        x += entry_width + ENTRY_GAP - 4
    return boxes


def render_excerpt_html(run: Run, excerpt: TableExcerpt) -> str:
    """Return a table with inline styles only, since an untrusted notebook loses <style> and SVG."""
    labels, style = get_column_labels(run), "padding:2px 7px;text-align:right;vertical-align:middle"
    rows = [
        "".join(
            f'<th style="{style};font-weight:normal">{escape(_(label))}</th>' for label in labels.values()
        )
    ]
    highlight_style = f"{style};background:{excerpt.highlight_role.fill_color};color:{TEXT}"
    for number in excerpt.nodes:
        cells = {column: escape(format_cell(run, number, column)) for column in labels}
        if tiles := run.problem.get_tiles(run.timeline.nodes[number].state):
            cells["state"] = render_board_html(tiles, 18)
        cell_style = highlight_style if number in excerpt.highlighted_nodes else style
        rows.append("".join(f'<td style="{cell_style}">{html}</td>' for html in cells.values()))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    table = f'<table style="border-collapse:collapse;margin:0;font-size:15px">{body}</table>'
    return f"<div><b>{excerpt.title}</b>{table}<i>{excerpt.footer}</i></div>"


def show_tables(run: Run, step: int | None = None, rows: int = 7) -> HTML:
    """Show OPEN beside CLOSED after a step, with the rows that the step added highlighted.

    Args:
        run: A run from `search` or `replay`.
        step: The step, by default the last.
        rows: The maximum number of rows in each table, from 1 to 1,000.

    Returns:
        An IPython HTML object, to be the last line of a notebook cell.

    Raises:
        ValueError: If `run` is not a run or has no trace, or `step` or `rows` is out of range.

    Examples:
        >>> tables = ng.show_tables(ng.search("123/506/478"), step=2)
    """
    snapshot = SearchSnapshot(run, validate_run(run).validate_step(step))
    row_count = validate_integer("rows", rows, 1, 1000)
    excerpts = get_open_excerpt(snapshot, row_count), get_closed_excerpt(snapshot, row_count)
    tables = "".join(render_excerpt_html(run, excerpt) for excerpt in excerpts)
    style = "display:flex;flex-wrap:wrap;gap:8px 24px;font-size:15px"
    return HTML(f'<div class="mathjax_ignore tex2jax_ignore" style="{style}">{tables}</div>')
