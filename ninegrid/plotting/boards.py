"""`plot_board` and `plot_boards`: a grid of captioned boards."""

from collections.abc import Iterable, Sequence
from math import ceil

from matplotlib.axes import Axes

from ninegrid.problems.puzzle.board import Board, BoardLike, list_boards
from ninegrid.rendering.figures import plot_scene
from ninegrid.rendering.scene import CENTER, HEIGHT, LINE_HEIGHT, WIDTH, Rows, Scene
from ninegrid.rendering.style import use_supported_language
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text, wrap_lines
from ninegrid.utils.i18n import N_, _, translate_title
from ninegrid.utils.palette import PLAIN, Role
from ninegrid.utils.validation import collect_limited

MAX_BOARD_COUNT = 60
MAX_DEFAULT_CAPTION_COUNT = 30  # more boards leave no space for default captions
MAX_SCENE_WIDTH, MAX_SCENE_HEIGHT = WIDTH - 10, HEIGHT - 45  # inside the margins, below a title
MAX_TILE_SIZE = 60
GAP = 8


def count_columns(item_count: int, cell_width: float) -> int:
    """Return the smallest column count that gives the minimum number of rows."""
    row_count = ceil(item_count / max(MAX_SCENE_WIDTH // cell_width, 1))
    return ceil(item_count / row_count)


def draw_board_grid(boards: Sequence[Rows], captions: Sequence[str], role: Role = PLAIN) -> Scene:
    """Use the largest tile size that fits. If none fits, use the smallest legible size in a taller scene."""
    has_two_digits = any(len(rows) * len(rows[0]) > 10 for rows in boards)
    min_tile_size = 19 if has_two_digits else 16
    max_height = min(max(24 * len(boards), 300), MAX_SCENE_HEIGHT)  # a few boards leave space for prose
    for tile_size in range(MAX_TILE_SIZE, min_tile_size - 1, -1):
        scene = layout_boards(boards, captions, role, tile_size)
        if scene.height <= max_height:
            break
    return scene


def layout_boards(boards: Sequence[Rows], captions: Sequence[str], role: Role, tile_size: int) -> Scene:
    board_width = tile_size * max(len(rows[0]) for rows in boards)
    board_height = tile_size * max(map(len, boards))
    font_size = min(max(round(0.5 * tile_size), MIN_FONT_SIZE), 20)
    line_height = LINE_HEIGHT * font_size
    max_caption_width = max(1.3 * board_width, 7 * font_size, MAX_SCENE_WIDTH / len(boards) - 2 * GAP)
    caption_lines = [wrap_lines(caption, max_caption_width, font_size, max_lines=3) for caption in captions]
    line_widths = [measure_text(line, font_size) for lines in caption_lines for line in lines]
    cell_width = max([board_width + tile_size // 3, *line_widths]) + GAP
    cell_height = board_height + line_height * max(map(len, caption_lines)) + tile_size // 6 + GAP
    column_count = count_columns(len(boards), cell_width)

    scene = Scene(column_count * cell_width, ceil(len(boards) / column_count) * cell_height)
    for index, (rows, lines) in enumerate(zip(boards, caption_lines)):
        row, column = divmod(index, column_count)
        center_x, top = (column + 0.5) * cell_width, row * cell_height + 3
        scene.draw_board(center_x - len(rows[0]) * tile_size / 2, top, rows, tile_size, role, frame=2)
        caption_top = top + len(rows) * tile_size + 3
        for line_index, line in enumerate(lines):
            scene.draw_text(center_x, caption_top + (line_index + 0.5) * line_height, line, font_size, CENTER)
    return scene


def resolve_captions(captions: Iterable[object] | None, boards: list[Board]) -> list[str]:
    if captions is None:
        has_space = len(boards) <= MAX_DEFAULT_CAPTION_COUNT
        return [str(board) if has_space and len(board) <= 10 else "" for board in boards]
    if isinstance(captions, str) and len(boards) == 1:
        return [captions]
    texts = [str(caption) for caption in collect_limited(MAX_BOARD_COUNT, captions, _("captions"))]
    if len(texts) != len(boards):
        message = N_("captions must have one entry for each of the {n} boards; got {count}.")
        raise ValueError(_(message, n=len(boards), count=len(texts)))
    return texts


@use_supported_language
def plot_boards(
    boards: Iterable[BoardLike],
    captions: Iterable[object] | None = None,
    ax: Axes | None = None,
    title: str = "",
) -> Axes:
    """Draw boards in rows, with a caption below each.

    Args:
        boards: From 1 to 60 boards.
        captions: One caption per board. The default is the board's text, where it fits.
        ax: The Axes to draw in. The default is a new figure.
        title: The figure's title.

    Returns:
        The Axes.

    Raises:
        ValueError: A board is invalid, or the number of boards or captions is wrong.

    Examples:
        >>> ax = ng.plot_boards(["123/405/786", "123/456/780"], ["start", "goal"])
    """
    parsed = [Board(board) for board in list_boards(boards, MAX_BOARD_COUNT)]
    if not parsed:
        raise ValueError(_("boards must contain at least one board."))
    scene = draw_board_grid([board.rows for board in parsed], resolve_captions(captions, parsed))
    return plot_scene(scene, ax, "" if title is None else translate_title(str(title)))


def plot_board(board: BoardLike, ax: Axes | None = None, title: str = "") -> Axes:
    """Draw one board.

    Args:
        board: The board, in any form that `Board` accepts.
        ax: The Axes to draw in. The default is a new figure.
        title: The figure's title.

    Returns:
        The Axes.

    Raises:
        ValueError: `board` is invalid.

    Examples:
        >>> ax = ng.plot_board("123/405/786", title="The start")
    """
    return plot_boards([Board(board)], ax=ax, title=title)
