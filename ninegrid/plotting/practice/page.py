"""A practice question without a kernel: as a saved page, and as a static picture."""

from collections.abc import Sequence
from dataclasses import asdict

from ninegrid.plotting.practice.heuristics import is_h_given
from ninegrid.plotting.practice.model import ERROR_LABELS, Question
from ninegrid.plotting.practice.rules import describe_rules, format_title
from ninegrid.plotting.state_space.registry import create_renderer
from ninegrid.plotting.tree.node_text import format_state_text
from ninegrid.rendering.player import render_shell, render_template
from ninegrid.rendering.scene import CENTER, LINE_HEIGHT, WIDTH, Scene
from ninegrid.rendering.svg import render_svg
from ninegrid.rendering.text import wrap_text
from ninegrid.solver.run import Run
from ninegrid.utils import palette
from ninegrid.utils.i18n import _, join_sentences

FONT_SIZE, MARGIN, BOARD_SIZE, PICTURE_HEIGHT = 15, 12, 210, 340


def get_labels() -> dict[str, object]:
    """Return the translated text that all questions share. The script fills in the remaining fields."""
    return {
        "check": _("check"),
        "next": _("continue"),
        "new": _("new question"),
        "restart": _("restart"),
        "correct": _("Correct."),
        "incorrect": _("Incorrect."),
        "dropped": _("dropped"),
        "kept": _("kept"),
        "summary": _("Summary."),
        "propagated": _("Your f follows from your own g and h, so only those were wrong."),
        "invalid": _("Enter a number for {name}.", name="{name}"),
        "score": _("Correct answers: {correct} of {total}.", correct="{correct}", total="{total}"),
        "columns": [_("type of error"), _("count")],
        "errors": [(error, _(label)) for error, label in ERROR_LABELS.items()],
        "separator": join_sentences(".", ".").strip("."),
    }


def draw_static_question(run: Run) -> Scene:
    """Draw the problem and the task, for a reader who works on paper. No answer is shown."""
    problem = run.problem
    task = _(
        "For each step, give the node that leaves OPEN, the duplicates among its children, "
        "and g, h and f of the others."
    )
    lines = wrap_text(join_sentences(describe_rules(run), task), WIDTH - 2 * MARGIN, FONT_SIZE)
    top = 2 * MARGIN + (len(lines) + 1) * LINE_HEIGHT * FONT_SIZE
    scene = Scene(WIDTH, top + PICTURE_HEIGHT)
    for index, line in enumerate([format_title(run), *lines]):
        scene.draw_text(
            MARGIN, MARGIN + (index + 0.5) * LINE_HEIGHT * FONT_SIZE, line, FONT_SIZE, bold=not index
        )
    if renderer := create_renderer(problem, WIDTH, PICTURE_HEIGHT, show_h=is_h_given(run)):
        scene.draw_inset(0, top, renderer.draw()[0])
        return scene
    states = {_("start"): problem.start} | ({} if callable(problem.goal) else {_("goal"): problem.goal})
    for index, (title, state) in enumerate(states.items()):
        x = WIDTH * (index + 1) / 3
        scene.draw_text(x, top + MARGIN, title, FONT_SIZE, CENTER, bold=True)
        if tiles := problem.get_tiles(state):
            tile_size = BOARD_SIZE // max(len(tiles), len(tiles[0]))
            scene.draw_board(x - tile_size * len(tiles[0]) / 2, top + 3 * MARGIN, tiles, tile_size)
        else:
            scene.draw_paragraph(
                x - BOARD_SIZE / 2, top + 3 * MARGIN, format_state_text(run, state), BOARD_SIZE
            )
    return scene


def render_practice_page(questions: Sequence[Question], first_run: Run) -> str:
    """Return a self-contained HTML fragment with a pool of questions. A page can hold several."""
    data = {"labels": get_labels(), "questions": list(map(asdict, questions))}
    static_svg = render_svg(draw_static_question(first_run))
    return render_shell(render_template("practice.html", data=data, static_svg=static_svg, palette=palette))
