"""Boards and summary cards as HTML.

Only `style` attributes are used, because untrusted notebooks strip <style> and SVG elements.
Text inherits the theme's colour, except on tiles, which set their own background.
"""

from collections.abc import Sequence
from html import escape

from ninegrid.utils.palette import PLAIN, TEXT

type Rows = Sequence[Sequence[int]]
MIN_FONT_SIZE = 13  # pixels


def render_board_html(rows: Rows, tile_size: int = 44) -> str:
    """Return a <table> whose cells are `tile_size` pixels square."""
    has_two_digits = len(rows) * len(rows[0]) > 10
    font_size = max(round(tile_size * (0.5 if has_two_digits else 0.6)), MIN_FONT_SIZE)
    border = f"border:1px solid {PLAIN.stroke_color}"
    cell_style = f"width:{tile_size}px;height:{tile_size}px;padding:0;text-align:center;{border}"

    def render_cell(tile: int) -> str:
        background = PLAIN.fill_color if tile else "white"
        return f'<td style="{cell_style};background:{background}">{tile or ""}</td>'

    body = "".join(f"<tr>{''.join(map(render_cell, row))}</tr>" for row in rows)
    style = f"border-collapse:collapse;margin:0 auto;line-height:1;font-size:{font_size}px;color:{TEXT}"
    return f'<table style="{style};display:inline-table">{body}</table>'


def render_card(
    lines: Sequence[str], boards: Sequence[tuple[str, Rows]] = (), border_color: str | None = None
) -> str:
    """Return captioned `boards` beside `lines`, the first in bold. `border_color` colours the left border."""
    parts = []
    for caption, rows in boards:
        board = render_board_html(rows, max(84 // len(rows), 22))
        parts.append(f'<div style="text-align:center">{board}<div>{escape(caption)}</div></div>')
    text = "\n".join([f"<b>{escape(lines[0])}</b>", *map(escape, lines[1:])])
    parts.append(f'<div style="flex:1 1 420px;white-space:pre-wrap;overflow-wrap:anywhere">{text}</div>')
    style = "display:flex;flex-wrap:wrap;gap:8px 24px;font-size:15px;line-height:1.55"
    if border_color:
        style += f";border-left:4px solid {border_color};padding:4px 12px"
    return f'<div style="{style}">{"".join(parts)}</div>'
