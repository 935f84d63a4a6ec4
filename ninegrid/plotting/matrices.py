"""`plot_expansion` and `plot_evaluation`: the lab's two matrices, each beside a board."""

from collections.abc import Collection, Sequence

from matplotlib.axes import Axes

from ninegrid.plotting.boards import MAX_SCENE_HEIGHT, MAX_SCENE_WIDTH
from ninegrid.plotting.tree.node_text import MOVE_LABELS
from ninegrid.problems.puzzle.board import Board, BoardLike, parse_start_and_goal
from ninegrid.problems.puzzle.moves import Shape, evaluation_rows, expansion_rows, get_neighbors
from ninegrid.rendering.figures import plot_scene
from ninegrid.rendering.scene import CENTER, RIGHT, Box, Scene
from ninegrid.rendering.style import use_supported_language
from ninegrid.rendering.text import MIN_FONT_SIZE
from ninegrid.utils.i18n import _
from ninegrid.utils.palette import CURRENT, MUTED_TEXT, OPEN, PLAIN, PRUNED, TEXT

HEADING_HEIGHT = 28
MAX_MATRIX_ROW_COUNT = 16
MIN_NUMBERED_TILE_SIZE = 40  # a smaller tile has no space for its cell index


def draw_heading(scene: Scene, center_x: float, top: float, text: str) -> None:
    scene.draw_text(center_x, top + 12, text, 15, CENTER)


def draw_cells(
    scene: Scene,
    area: Box,
    heading: str,
    shape: Shape,
    texts: Sequence[str],
    highlighted: Collection[int] = (),
) -> None:
    """Draw `heading` and, below it, a grid of `shape` with one text per cell."""
    draw_heading(scene, area.x + area.width / 2, area.y, heading)
    size = int(area.width) // max(shape)
    grid_left = area.x + (area.width - size * shape[1]) // 2
    for cell in sorted(range(len(texts)), key=highlighted.__contains__):  # highlighted borders go on top
        row, column = divmod(cell, shape[1])
        x, y = grid_left + column * size, area.y + HEADING_HEIGHT + row * size
        default_role = PLAIN if texts[cell] else PLAIN._replace(fill_color="white")
        scene.draw_framed_box(x, y, size, size, CURRENT if cell in highlighted else default_role)
        if size >= MIN_NUMBERED_TILE_SIZE:
            scene.draw_text(x + 3, y + 9, str(cell), MIN_FONT_SIZE, stroke_color=MUTED_TEXT)
            scene.draw_text(x + 0.56 * size, y + 0.64 * size, texts[cell], round(0.44 * size), CENTER)
        else:
            scene.draw_text(x + size / 2, y + size / 2, texts[cell], max(size // 2, MIN_FONT_SIZE), CENTER)


def format_tiles(board: Board) -> list[str]:
    return [str(tile or "") for tile in board]


@use_supported_language
def plot_expansion(board: BoardLike, ax: Axes | None = None) -> Axes:
    """Draw the expansion matrix with the blank's row highlighted, and the children that the row gives.

    Args:
        board: The board to expand.
        ax: The Axes to draw in. The default is a new figure.

    Returns:
        The Axes.

    Raises:
        ValueError: `board` is invalid.

    Examples:
        >>> ng.plot_expansion("123/405/786").get_title()
        'The blank is in cell 4, so row 4 lists its moves'
    """
    board = Board(board)
    scene, area = Scene(MAX_SCENE_WIDTH, 430), Box(2, 70, 208, 208)
    is_numbered = area.width // max(board.shape) >= MIN_NUMBERED_TILE_SIZE
    heading = _("the board, cells numbered") if is_numbered else _("the board")
    draw_cells(scene, area, heading, board.shape, format_tiles(board), [board.blank])
    draw_expansion_matrix(scene, 286, board)
    draw_children(scene, 424, board)
    return plot_scene(scene, ax, _("The blank is in cell {n}, so row {n} lists its moves", n=board.blank))


def draw_expansion_matrix(scene: Scene, left: float, board: Board) -> None:
    """Draw at most MAX_MATRIX_ROW_COUNT rows, centred on the blank's row."""
    matrix, padding = expansion_rows(board.shape), len(board)
    first_cell = max(min(board.blank - MAX_MATRIX_ROW_COUNT // 2, len(board) - MAX_MATRIX_ROW_COUNT), 0)
    cells = range(len(board))[first_cell : first_cell + MAX_MATRIX_ROW_COUNT]
    width, height = 32, min(372 // len(cells), 40)
    draw_heading(scene, left + 2 * width, 0, _("expansion matrix"))
    for cell in sorted(cells, key=lambda cell: cell == board.blank):  # the highlighted border goes on top
        top, is_blank = HEADING_HEIGHT + (cell - first_cell) * height, cell == board.blank
        y, label_color = top + height / 2, TEXT if is_blank else MUTED_TEXT
        scene.draw_text(left - 8, y, _("cell {n}", n=cell), 15, RIGHT, label_color, bold=is_blank)
        for column, neighbor in enumerate(matrix[cell]):
            x, is_cell = left + column * width, neighbor != padding
            scene.draw_framed_box(x, top, width, height, CURRENT if is_blank else PRUNED)
            font_size, color = (17, TEXT) if is_cell else (MIN_FONT_SIZE, MUTED_TEXT)
            scene.draw_text(x + width / 2, y, str(neighbor), font_size, CENTER, color, bold=is_cell)
    bottom = HEADING_HEIGHT + len(cells) * height
    scene.draw_text(left + 2 * width, bottom + 16, _("{n} is padding", n=padding), 14, CENTER, MUTED_TEXT)


def draw_children(scene: Scene, left: float, board: Board) -> None:
    """Draw the children in two columns, in the order of the matrix row."""
    tile_size = max(150 // max(board.shape), 18)
    width, height = (scene.width - left) / 2, scene.height / 2
    for index, (move, cell) in enumerate(get_neighbors(board.shape)[board.blank].items()):
        row, column = divmod(index, 2)
        center_x, top = left + (column + 0.5) * width, row * height
        draw_heading(scene, center_x, top, _("cell {n}: blank {move}", n=cell, move=_(MOVE_LABELS[move])))
        x = center_x - tile_size * board.shape[1] / 2
        scene.draw_board(x, top + HEADING_HEIGHT, board.slide(cell).rows, tile_size, OPEN, frame=2)


@use_supported_language
def plot_evaluation(
    board: BoardLike, goal: BoardLike | None = None, count_blank: bool = True, ax: Axes | None = None
) -> Axes:
    """Draw the Manhattan distance h(n) as a sum of one evaluation matrix lookup per cell.

    Args:
        board: The board to evaluate. Above 16 cells, the lookups are drawn without the matrix.
        goal: The goal board. The default has the tiles in order and the blank last.
        count_blank: Whether to include the blank's distance, as the lab does.
        ax: The Axes to draw in. The default is a new figure.

    Returns:
        The Axes.

    Raises:
        ValueError: A board is invalid, or the two boards differ in shape.

    Examples:
        >>> ng.plot_evaluation("123/405/786", count_blank=False).get_title()
        'One lookup for each cell gives h(n) = 2'
    """
    board, goal = parse_start_and_goal(board, goal)
    matrix = evaluation_rows(board.shape)
    goal_cells = {cell: goal.index(tile) for cell, tile in enumerate(board) if tile or count_blank}
    distances = {cell: matrix[cell][goal_cell] for cell, goal_cell in goal_cells.items()}
    misplaced = [cell for cell, distance in distances.items() if distance]
    if len(board) <= MAX_MATRIX_ROW_COUNT:
        scene = Scene(MAX_SCENE_WIDTH, MAX_SCENE_HEIGHT - 15)
        board_area, goal_area = Box(2, 0, 168, 168), Box(2, 216, 168, 168)
        draw_evaluation_matrix(scene, 240, board, goal_cells)
    else:
        scene = Scene(MAX_SCENE_WIDTH, HEADING_HEIGHT + 254)
        board_area, goal_area, distance_area = (Box(x, 0, 250, 250) for x in (2, 280, 558))
        texts = [str(distances.get(cell, "")) for cell in range(len(board))]
        draw_cells(scene, distance_area, _("distance to the goal position"), board.shape, texts, misplaced)
    draw_cells(scene, board_area, _("the board"), board.shape, format_tiles(board), misplaced)
    draw_cells(scene, goal_area, _("the goal"), goal.shape, format_tiles(goal))
    return plot_scene(scene, ax, _("One lookup for each cell gives h(n) = {n}", n=sum(distances.values())))


def draw_evaluation_matrix(scene: Scene, left: float, board: Board, goal_cells: dict[int, int]) -> None:
    """Draw the matrix with each row's lookup highlighted and explained on its right."""
    top = HEADING_HEIGHT + 20
    width, height = min(340 // len(board), 48), min(388 // len(board), 48)
    font_size, right = min(round(0.7 * width), 18), left + len(board) * width
    draw_heading(scene, (left + right) / 2, 0, _("evaluation matrix: the column is the goal position"))
    for cell, distances in enumerate(evaluation_rows(board.shape)):
        y = top + (cell + 0.5) * height
        scene.draw_text(left + (cell + 0.5) * width, top - 11, str(cell), MIN_FONT_SIZE, CENTER, MUTED_TEXT)
        scene.draw_text(left - 8, y, _("cell {n}", n=cell), 14, RIGHT, MUTED_TEXT)
        for column, distance in enumerate(distances):
            color = TEXT if goal_cells.get(cell) == column else MUTED_TEXT
            scene.draw_framed_box(left + column * width, top + cell * height, width, height, PRUNED)
            scene.draw_text(left + (column + 0.5) * width, y, str(distance), font_size, CENTER, color)
        if cell in goal_cells:
            name = _("tile {n}", n=board[cell]) if board[cell] else _("the blank")
            scene.draw_text(right + 10, y, _("{tile}: goal position {n}", tile=name, n=goal_cells[cell]), 14)
            scene.draw_text(scene.width - 1, y, f"+{distances[goal_cells[cell]]}", 15, RIGHT)
        else:
            scene.draw_text(right + 10, y, _("the blank is not counted"), 14, stroke_color=MUTED_TEXT)
    for cell, goal_cell in goal_cells.items():
        x, y = left + goal_cell * width + 1, top + cell * height + 1
        scene.draw_framed_box(x, y, width - 2, height - 2, PLAIN if goal_cell == cell else CURRENT, frame=2)
