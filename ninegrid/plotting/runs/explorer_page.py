"""The explorer without a kernel: its static scene, and its frames for the HTML player."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from ninegrid.plotting.runs.frames import StepFrames
from ninegrid.plotting.runs.playback import list_frame_indexes, render_frame
from ninegrid.problems.puzzle.board import Board, depth, solvable
from ninegrid.rendering.player import Frame, Track, render_player
from ninegrid.rendering.scene import CENTER, WIDTH, Scene
from ninegrid.solver.run import Run
from ninegrid.utils.i18n import _, format_move_count

# Sizes are in pixels.
BOARDS_WIDTH = 170  # of the start and the goal, beside the stepper
BOARDS_HEIGHT = 120  # of the start and the goal, above the stepper on a phone
STEPPER_WIDTH = WIDTH - BOARDS_WIDTH
INITIAL_STEP_COUNT = 6  # the player holds these steps of each run, and its last step
STRATEGY_STEP_COUNT = 25  # likewise, in a player with a track for each strategy


def describe_optimal_length(start: Board, goal: Board) -> str:
    if not solvable(start, goal):
        return _("No solution: the board and the goal differ in parity.")
    return _("Optimal solution: {moves}.", moves=format_move_count(depth(start, goal)))


def draw_labelled_board(scene: Scene, x: float, y: float, label: str, board: Board, tile_size: int) -> None:
    """Draw `label` centred on (x, y), and `board` under it."""
    scene.draw_text(x, y, label, 15, CENTER)
    scene.draw_board(x - 1.5 * tile_size, y + 13, board.rows, tile_size)


def draw_boards_beside(run: Run, step_scene: Scene) -> Scene:
    scene = Scene(BOARDS_WIDTH + step_scene.width, step_scene.height)
    draw_labelled_board(scene, BOARDS_WIDTH / 2, 13, _("board"), run.start, 50)
    draw_labelled_board(scene, BOARDS_WIDTH / 2, 200, _("goal"), run.goal, 32)
    scene.draw_paragraph(6, 335, describe_optimal_length(run.start, run.goal), BOARDS_WIDTH - 12)
    scene.draw_inset(BOARDS_WIDTH, 0, step_scene)
    return scene


def draw_boards_above(run: Run, step_scene: Scene) -> Scene:
    scene = Scene(step_scene.width, BOARDS_HEIGHT + step_scene.height)
    draw_labelled_board(scene, 50, 10, _("board"), run.start, 30)
    draw_labelled_board(scene, 155, 10, _("goal"), run.goal, 30)
    scene.draw_paragraph(215, 35, describe_optimal_length(run.start, run.goal), step_scene.width - 215)
    scene.draw_inset(0, BOARDS_HEIGHT, step_scene)
    return scene


class PuzzleFrames(StepFrames):
    """Each step with the start and the goal beside it, under the depth slider."""

    def __init__(self, run: Run) -> None:
        super().__init__(run, width=STEPPER_WIDTH, control_row_count=2, always_show_outcome=True)

    def draw(self, index: int, layout: str) -> Scene:
        draw_boards = draw_boards_above if layout == "phone" else draw_boards_beside
        return draw_boards(self.run, super().draw(index, layout))


def generate_frames(create_sequence: Callable[[], StepFrames], step_count: int) -> Iterator[Frame]:
    """Yield the first steps and the last. The search is deferred, so only one run is in memory at a time."""
    sequence = create_sequence()
    for index in list_frame_indexes(sequence, range(step_count + 1)):
        yield render_frame(sequence, index)._replace(step=None)


def describe_truncation(step_count: int) -> str:
    return _("This page has only the first {n} steps and the last step of each run.", n=step_count)


def render_explorer_player(
    get_run: Callable[[int], Run], max_depth: int, selected_depth: int, opens_at_end: bool
) -> str:
    """Return a player with a track for each depth."""

    def create_track(depth: int) -> Track:
        frames = generate_frames(lambda: PuzzleFrames(get_run(depth)), INITIAL_STEP_COUNT)
        return Track(str(depth), frames, -1 if opens_at_end else 0)

    tracks, note = [*map(create_track, range(max_depth + 1))], describe_truncation(INITIAL_STEP_COUNT)
    return render_player(
        tracks, _("step"), _("exact depth"), selected_depth, use_selector_slider=True, note=note
    )


def render_strategy_player(
    get_run: Callable[[str], Run],
    labels: Sequence[str],
    selected_label: str,
    picture: str,
    opens_at_end: bool,
) -> str:
    """Return a player with a track for each strategy label whose `get_run` raises no ValueError."""
    tracks, note = {}, ""
    for label in labels:
        with suppress(ValueError):
            run = get_run(label)
            create_sequence = partial(StepFrames, run, picture, always_show_outcome=True)
            frames = list(generate_frames(create_sequence, STRATEGY_STEP_COUNT))
            tracks[label] = Track(label, frames, -1 if opens_at_end else 0)
            if len(frames) <= run.steps:
                note = describe_truncation(STRATEGY_STEP_COUNT)
    selected_index = list(tracks).index(selected_label) if selected_label in tracks else 0
    return render_player(list(tracks.values()), _("step"), _("strategy"), selected_index, note=note)
