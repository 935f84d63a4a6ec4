"""The stepper and the race as saved pages."""

from collections.abc import Iterable, Iterator

from ninegrid.plotting.runs.frames import FRAME_TYPES, FrameSequence, RaceFrames
from ninegrid.plotting.runs.layouts import LAYOUTS, PICTURE_LABELS, list_pictures
from ninegrid.rendering.player import Frame, Track, render_player
from ninegrid.solver.run import Run
from ninegrid.utils.i18n import N_, _, create_progress_bar

MODE_LABELS = {"steps": N_("whole steps"), "fine": N_("line by line"), "quiz": N_("quiz")}
MAX_EMBEDDED_STEP_COUNT = 100  # in a view on the course's web pages


def render_frame(sequence: FrameSequence, index: int) -> Frame:
    layouts, step = {name: sequence.render_html(index, name) for name in LAYOUTS}, sequence.get_step(index)
    return Frame(layouts.pop("notebook"), f"{step:,}", layouts, step, sequence.list_choices(index))


def select_step_range(step: int, last_step: int, max_step_count: int) -> range:
    """Return a range that starts at 0 if it then includes `step`, and is centred on `step` otherwise."""
    first_step = 0 if step <= max_step_count else min(step - max_step_count // 2, last_step - max_step_count)
    return range(first_step, min(first_step + max_step_count, last_step) + 1)


def list_frame_indexes(sequence: FrameSequence, steps: range) -> list[int]:
    """Return the indexes of the frames of `steps`, and of the last step."""
    last_step = sequence.get_step(sequence.last_index)
    final_indexes = range(max(sequence.find_index(last_step - 1) + 1, 0), sequence.last_index + 1)
    return sorted({*range(sequence.find_index(steps[0]), sequence.find_index(steps[-1]) + 1), *final_indexes})


def describe_truncation(steps: range, last_step: int) -> str:
    if steps[0] == 0 and steps[-1] >= last_step - 1:
        return ""
    if steps[-1] == last_step:
        message = N_("This page has only steps {first:,} to {end:,} of {last:,}.")
    else:
        message = N_("This page has only steps {first:,} to {end:,} and the last step, {last:,}.")
    return _(message, first=steps[0], end=steps[-1], last=last_step)


def render_stepper_player(
    run: Run,
    step: int = 0,
    mode: str = "steps",
    picture: str | None = None,
    max_step_count: int = MAX_EMBEDDED_STEP_COUNT,
) -> str:
    """Return a player opened at `step` in `mode`. To limit its size, only whole steps have every picture."""
    pictures, steps = list_pictures(run), select_step_range(step, run.steps, max_step_count)
    picture = picture or pictures[0]
    keys = [("steps", name) for name in pictures] + [("fine", picture), ("quiz", picture)]
    sequences = [FRAME_TYPES[track_mode](run, track_picture) for track_mode, track_picture in keys]
    index_lists = [list_frame_indexes(sequence, steps) for sequence in sequences]

    def generate_frames(sequence: FrameSequence, indexes: Iterable[int]) -> Iterator[Frame]:
        for index in indexes:
            yield render_frame(sequence, index)
            progress_bar.update()

    tracks = [
        Track(
            _(MODE_LABELS[track_mode]),
            generate_frames(sequence, indexes),
            indexes.index(sequence.find_index(step)),
            _(PICTURE_LABELS[track_picture]),
        )
        for (track_mode, track_picture), sequence, indexes in zip(keys, sequences, index_lists)
    ]
    note = describe_truncation(steps, run.steps)
    with create_progress_bar(_("Drawing steps"), sum(map(len, index_lists))) as progress_bar:
        return render_player(tracks, _("step"), selected_index=keys.index((mode, picture)), note=note)


def render_race_player(selected: RaceFrames, step: int) -> str:
    """Return a player with a track for each picture, opened at `step` of `selected`."""
    page = selected.get_page("notebook")
    steps = select_step_range(step or page.difference_step or 0, page.last_step, MAX_EMBEDDED_STEP_COUNT)
    indexes, jump = list_frame_indexes(selected, steps), None
    if page.difference_step and page.difference_step in indexes:
        jump = _("first difference"), indexes.index(page.difference_step)

    def create_track(picture: str) -> Track:
        sequence = RaceFrames(*selected.runs, picture)
        frames = (render_frame(sequence, index) for index in indexes)
        return Track("", frames, max(step - steps[0], 0), _(PICTURE_LABELS[picture]))

    return render_player(
        [create_track(picture) for picture in page.pictures],
        _("step"),
        selected_index=page.pictures.index(page.picture),
        jump=jump,
        note=describe_truncation(steps, page.last_step),
    )
