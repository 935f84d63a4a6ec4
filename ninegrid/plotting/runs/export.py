"""Saving a run as an animated GIF, as PDF slides, or as an HTML stepper."""

import io
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image

from ninegrid.plotting.practice.page import render_practice_page
from ninegrid.plotting.practice.question import build_question
from ninegrid.plotting.runs.layouts import PageLayout, list_pictures, resolve_picture
from ninegrid.plotting.runs.narration import format_run_name
from ninegrid.plotting.runs.playback import MODE_LABELS, render_stepper_player
from ninegrid.plotting.runs.step_page import StepPage
from ninegrid.rendering.figures import create_scene_figure, render_image
from ninegrid.rendering.player import render_page
from ninegrid.rendering.style import use_supported_language
from ninegrid.solver.run import Run, validate_run
from ninegrid.solver.summary import describe_outcome
from ninegrid.utils.checksums import CHECKSUM_PLACEHOLDER, check_replaceable, write_with_checksum
from ninegrid.utils.i18n import N_, _, create_progress_bar, join_sentences
from ninegrid.utils.validation import collect_limited, is_finite, validate_choice, validate_path

MAX_SLIDE_COUNT = 500
MAX_HTML_STEP_COUNT = 200
SLIDE_LAYOUT = PageLayout(896, 504)  # 16:9


def resolve_output_path(path: str | PathLike[str], suffix: str) -> Path:
    """Return `path` with `suffix`. It is checked before rendering, which can take a minute."""
    if not isinstance(path, (str, PathLike)) or not Path(path).name:
        message = N_('path must be a file name, such as "search{suffix}"; got {value!r:.60}.')
        raise ValueError(_(message, suffix=suffix, value=path))
    path = validate_path(path)
    path = path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
    check_replaceable(path)
    return path


def resolve_steps(run: Run, steps: Iterable[int] | None) -> list[int]:
    last_step = validate_run(run).validate_step(None)
    if steps is None:
        return [*range(min(last_step, MAX_SLIDE_COUNT - 1)), last_step]
    selected = collect_limited(MAX_SLIDE_COUNT, steps, _("steps")) if isinstance(steps, Iterable) else []
    if not selected:
        message = N_("steps must list 1 to {maximum} steps, such as range(20); got {value!r}.")
        raise ValueError(_(message, maximum=MAX_SLIDE_COUNT, value=steps))
    return [run.validate_step(step) for step in selected]


def generate_slides(run: Run, steps: list[int], picture: str | None) -> Iterator[Figure]:
    """Yield a figure for each step. If the end of the run is omitted or skipped to, a figure says so."""
    page, notices = StepPage(run, SLIDE_LAYOUT, picture), [""] * len(steps)
    if len(steps) > 1 and max(steps) < run.steps:
        message = N_("This file ends at step {step:,}. The search continues to step {last:,}.")
        notices[-1] = join_sentences(_(message, step=max(steps), last=run.steps), describe_outcome(run))
    elif len(steps) > 1 and steps[-2] + 1 < steps[-1] == run.steps:
        notices[-2] = _(
            "This file skips from step {step:,} to the last step, {last:,}.", step=steps[-2], last=run.steps
        )
    with create_progress_bar(_("Drawing steps"), len(steps)) as progress_bar:
        for step, notice in zip(steps, notices):
            yield create_scene_figure(page.draw_step(step, notice))
            progress_bar.update()


@use_supported_language
def save_gif(
    run: Run,
    path: str | PathLike[str],
    steps: Iterable[int] | None = None,
    seconds: float = 1,
    picture: str | None = None,
) -> Path:
    """Save a run as a looping GIF with one frame for each step.

    Args:
        run: A run from `search` or `replay`.
        path: The output file. A missing ".gif" suffix is added, and missing directories are created.
        steps: Up to 500 steps; by default all steps, or steps 0 to 498 and the last step.
        seconds: The duration of each frame, from 0.02 to 60.
        picture: For a Graph or a Grid: "space" (the default) for the state space, "tree" for the
            search tree, or "both". Other problems have only "tree".

    Returns:
        The path of the file.

    Raises:
        ValueError: If an argument is invalid, the file cannot be written, or it exists and is not
            an unmodified ninegrid output.

    Examples:
        >>> ng.save_gif(ng.search("123/506/478"), "search", steps=[0, 1]).name
        'search.gif'
    """
    if not (is_finite(seconds) and 0.02 <= seconds <= 60):
        raise ValueError(_("seconds must be a number from 0.02 to 60; got {value!r}.", value=seconds))
    path, buffer = resolve_output_path(path, ".gif"), io.BytesIO()
    figures = generate_slides(run, resolve_steps(run, steps), picture)
    frames = (render_image(figure).quantize(method=Image.Quantize.FASTOCTREE) for figure in figures)
    next(frames).save(
        buffer,
        "gif",
        save_all=True,
        append_images=frames,
        duration=1000 * seconds,
        loop=0,
        comment=CHECKSUM_PLACEHOLDER,
        optimize=False,
    )
    return write_with_checksum(path, buffer.getvalue())


@use_supported_language
def save_pdf(
    run: Run, path: str | PathLike[str], steps: Iterable[int] | None = None, picture: str | None = None
) -> Path:
    """Save a run as 16:9 PDF slides with one page for each step.

    Args:
        run: A run from `search` or `replay`.
        path: The output file. A missing ".pdf" suffix is added, and missing directories are created.
        steps: Up to 500 steps; by default all steps, or steps 0 to 498 and the last step.
        picture: For a Graph or a Grid: "space" (the default) for the state space, "tree" for the
            search tree, or "both". Other problems have only "tree".

    Returns:
        The path of the file.

    Raises:
        ValueError: If an argument is invalid, the file cannot be written, or it exists and is not
            an unmodified ninegrid output.

    Examples:
        >>> ng.save_pdf(ng.search("123/506/478"), "search", steps=[1]).name
        'search.pdf'
    """
    path, buffer = resolve_output_path(path, ".pdf"), io.BytesIO()
    slides = generate_slides(run, resolve_steps(run, steps), picture)
    metadata = {"Creator": "ninegrid", "Keywords": CHECKSUM_PLACEHOLDER, "CreationDate": None}
    # matplotlib embeds OpenType fonts, such as Noto Sans CJK, correctly only as Type 3.
    with (
        rc_context({"pdf.fonttype": 3, "pdf.use14corefonts": False}),
        PdfPages(buffer, metadata=metadata) as pdf,
    ):
        for slide in slides:
            pdf.savefig(slide, bbox_inches=slide.bbox_inches)
    return write_with_checksum(path, buffer.getvalue())


def save_html(run: Run, path: str | PathLike[str], mode: str = "steps", picture: str | None = None) -> Path:
    """Save the stepper for a run's first 200 steps and last step, as a file that needs no Python.

    Args:
        run: A run from `search` or `replay`.
        path: The output file. A missing ".html" suffix is added, and missing directories are created.
        mode: The initial mode, as for `stepper`. "practice" saves a practice question instead.
        picture: The initial picture, as for `save_gif`.

    Returns:
        The path of the file.

    Raises:
        ValueError: If an argument is invalid, the file cannot be written, or it exists and is not
            an unmodified ninegrid output.

    Examples:
        >>> ng.save_html(ng.search("123/506/478"), "search").name
        'search.html'
    """
    start = validate_run(run).problem.format_state(run.trace.nodes[0].state)
    path = resolve_output_path(path, ".html")
    picture = resolve_picture(picture, list_pictures(run))
    title = _("{strategy} from {start}", strategy=format_run_name(run), start=start)
    if (mode := validate_choice("mode", mode, [*MODE_LABELS, "practice"])) == "practice":
        body = render_practice_page([build_question(run)], run)
    else:
        body = render_stepper_player(run, mode=mode, picture=picture, max_step_count=MAX_HTML_STEP_COUNT)
    page = render_page(title, body)
    return write_with_checksum(path, f"{page}\n<!-- {CHECKSUM_PLACEHOLDER} -->\n".encode(errors="replace"))
