"""`plot_solution`: a path as a grid of boards, or as text boxes joined by arrows."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise, starmap
from math import ceil

from matplotlib.axes import Axes

from ninegrid.plotting.boards import GAP, MAX_SCENE_HEIGHT, MAX_SCENE_WIDTH, count_columns, draw_board_grid
from ninegrid.plotting.state_space.figures import plot_solution_path
from ninegrid.plotting.state_space.registry import has_state_space_picture
from ninegrid.plotting.tree.node_text import MOVE_LABELS
from ninegrid.problems.base import SearchProblem
from ninegrid.rendering.figures import TITLE_FONT_SIZE, plot_scene
from ninegrid.rendering.scene import CENTER, LINE_HEIGHT, Scene
from ninegrid.rendering.style import use_supported_language
from ninegrid.rendering.text import MIN_FONT_SIZE, measure_text, truncate_to_width, wrap_lines
from ninegrid.solver.run import Run, validate_run
from ninegrid.solver.summary import describe_outcome
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import _, format_move_count, join_sentences
from ninegrid.utils.palette import MUTED_TEXT, PATH, PLAIN, Role

MAX_STATE_COUNT = 72  # legible in one window
MAX_CAPTION_MOVE_COUNT = 12
MAX_BOX_WIDTH, MAX_BOX_LINE_COUNT = 200, 5
MAX_TEXT_LENGTH = 1000  # more than a box can hold, so the rest is not measured
FONT_SIZES = [20, 17, 15, MIN_FONT_SIZE]


@use_supported_language
def plot_solution(run: Run, ax: Axes | None = None) -> Axes:
    """Draw the solution path: on the picture of a Graph or a Grid, and otherwise as a sequence of states.

    If the sequence does not fit the window, evenly spaced states and both ends are drawn.

    Args:
        run: A result of `search`. If it has no solution, the start and the goal are drawn.
        ax: The Axes to draw in. The default is a new figure.

    Returns:
        The Axes.

    Raises:
        ValueError: `run` is not a Run.

    Examples:
        >>> ng.plot_solution(ng.search("123/405/786")).get_title()
        'astar: 2 moves of the blank'
    """
    problem, length = validate_run(run).problem, run.length
    if has_state_space_picture(problem):
        return plot_solution_path(run, ax)
    if length is None:
        ends = [problem.start] if callable(problem.goal) else [problem.start, problem.goal]
        scene = draw_states(problem, ends, [_("start"), _("goal")][: len(ends)], [], PLAIN)
        return plot_scene(scene, ax, describe_outcome(run))

    name = truncate_to_width(run.strategy, MAX_SCENE_WIDTH / 3, TITLE_FONT_SIZE)
    if problem.get_tiles(problem.start):
        title = _("{strategy}: {moves} of the blank", strategy=name, moves=format_move_count(length))
    else:
        title = _("{strategy}: {outcome}", strategy=name, outcome=describe_outcome(run))
    costs = list(accumulate(starmap(problem.get_true_cost, pairwise(run.result.path)), initial=0))
    for stride in sorted({max(ceil(length / gap_count), 1) for gap_count in range(1, MAX_STATE_COUNT)}):
        indexes = [*range(0, length, stride), length]
        captions, arrow_labels = format_path_labels(run, indexes, costs)
        states = [run.result.path[index] for index in indexes]
        scene = draw_states(problem, states, [_("start"), *captions], arrow_labels, PATH)
        if scene.height <= MAX_SCENE_HEIGHT:
            break
    note = _("(one state in {n:,} is shown)", n=stride) if stride > 1 else ""
    return plot_scene(scene, ax, join_sentences(title, note))


def format_path_labels(run: Run, indexes: list[int], costs: list[float]) -> tuple[list[str], list[str]]:
    """Return a caption and an arrow label for each of the path's `indexes` after the first.

    `costs` holds the path cost g of every state on the path.
    """
    path, segments = run.result.path, list(pairwise(indexes))
    empty_labels, omits_states = [""] * len(segments), len(indexes) < len(path)
    if run.problem.has_move_names:
        return [format_moves(run, start, end, omits_states) for start, end in segments], empty_labels
    if costs == list(range(len(path))):
        return [format_move_count(end) for _start, end in segments], empty_labels
    captions = [_("cost {cost}", cost=format_number(costs[end])) for _start, end in segments]
    return captions, [f"+{format_number(costs[end] - costs[start])}" for start, end in segments]


def format_moves(run: Run, start: int, end: int, abbreviate: bool) -> str:
    """Return the path index `end` and, unless there are too many, the moves since index `start`."""
    if end - start > MAX_CAPTION_MOVE_COUNT:
        return f"{end:,}"
    moves = "".join(starmap(run.problem.get_move_name, pairwise(run.result.path[start : end + 1])))
    return _("{n}: {move}", n=end, move=moves if abbreviate else _(MOVE_LABELS[moves]))


def draw_states[S](
    problem: SearchProblem[S], states: Sequence[S], captions: list[str], arrow_labels: list[str], role: Role
) -> Scene:
    """Draw boards if the states have tiles, and otherwise text boxes in the largest font that fits."""
    if boards := [tiles for tiles in map(problem.get_tiles, states) if tiles]:
        return draw_board_grid(boards, captions, role)
    texts = [problem.format_state(state)[:MAX_TEXT_LENGTH] for state in states]
    for font_size in FONT_SIZES:
        scene = layout_text_boxes(texts, captions, arrow_labels, role, font_size)
        if scene.height <= MAX_SCENE_HEIGHT:
            break
    return scene


def layout_text_boxes(
    texts: list[str], captions: list[str], arrow_labels: list[str], role: Role, font_size: float
) -> Scene:
    """`arrow_labels` has one entry for each box after the first, or is empty for no arrows."""
    box_lines = [wrap_lines(text, MAX_BOX_WIDTH, font_size, MAX_BOX_LINE_COUNT) for text in texts]
    line_height = LINE_HEIGHT * font_size
    width = max(measure_text(line, font_size) for line in chain(captions, *box_lines)) + 2 * GAP
    height = max(1, *map(len, box_lines)) * line_height + GAP
    arrow_length = max([2 * font_size, *(measure_text(label, font_size) + GAP for label in arrow_labels)])
    cell_width, cell_height = arrow_length + width + 2, height + line_height + font_size
    column_count = count_columns(len(texts), cell_width)

    scene = Scene(column_count * cell_width, ceil(len(texts) / column_count) * cell_height + GAP)
    for index, (lines, caption) in enumerate(zip(box_lines, captions)):
        row, column = divmod(index, column_count)
        left, top = column * cell_width + arrow_length, row * cell_height + GAP
        x, y = left + width / 2, top + height / 2
        scene.draw_framed_box(left, top, width, height, role, frame=2)
        for line_index, line in enumerate(lines):
            scene.draw_text(x, y + (line_index - (len(lines) - 1) / 2) * line_height, line, font_size, CENTER)
        scene.draw_text(x, top + height + 0.6 * line_height, caption, font_size, CENTER, MUTED_TEXT)
        if index and arrow_labels:
            tip, tails = (left - 3, y), [(left - arrow_length + 2, y), (left - 10, y - 4), (left - 10, y + 4)]
            scene.draw_lines([(tail, tip) for tail in tails], role.stroke_color, 2)
            label_x, label_y = left - arrow_length / 2, y - font_size / 2 - 5
            scene.draw_text(label_x, label_y, arrow_labels[index - 1], font_size, CENTER)
    return scene
