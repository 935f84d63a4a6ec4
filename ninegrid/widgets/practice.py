"""The practice view, in which the student performs each step. Only a new question needs the kernel."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice, tee

from anywidget import AnyWidget
from traitlets import Bool, Dict

from ninegrid.plotting.practice import generator
from ninegrid.plotting.practice.page import draw_static_question, get_labels, render_practice_page
from ninegrid.plotting.practice.question import MAX_STEP_COUNT, build_question
from ninegrid.rendering.figures import create_scene_figure, render_png
from ninegrid.rendering.player import render_template
from ninegrid.rendering.style import use_supported_language
from ninegrid.solver.options import validate_strategy
from ninegrid.solver.run import Run
from ninegrid.utils import palette
from ninegrid.utils.formatting import get_name
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import create_rng, validate_choice
from ninegrid.widgets.base import View

POOL_SIZE = 10  # questions on a saved page


class PracticeForm(AnyWidget):
    _esm = render_template("practice.js")
    _css = render_template("practice.css", palette=palette)
    question = Dict().tag(sync=True)
    labels = Dict().tag(sync=True)
    has_more_questions = Bool().tag(sync=True)


class Practice(View):
    """`run` is the search of the current question. `more_runs` supplies those of new questions."""

    def __init__(
        self,
        run: Run,
        step: int | None = 0,
        max_step_count: int = MAX_STEP_COUNT,
        more_runs: Iterator[Run] | None = None,
    ) -> None:
        self.run, self.max_step_count, self.more_runs = (
            run,
            max_step_count,
            more_runs and tee(more_runs, 1)[0],
        )
        self.question = build_question(run, step, max_step_count)
        self.form = PracticeForm(
            question=asdict(self.question), labels=get_labels(), has_more_questions=more_runs is not None
        )
        self.form.on_msg(lambda *_message: self.load_next_question())
        super().__init__(self.form)

    def load_next_question(self) -> None:
        if self.more_runs:
            self.run = next(self.more_runs)
            self.question = build_question(self.run, 0, self.max_step_count)
            self.form.question = asdict(self.question)

    @use_supported_language
    def render_png(self) -> bytes:
        return render_png(create_scene_figure(draw_static_question(self.run)))

    def page(self) -> str:
        runs = islice(tee(self.more_runs or (), 1)[0], POOL_SIZE - 1)  # looks ahead without consuming
        questions = [self.question, *(build_question(run, 0, self.max_step_count) for run in runs)]
        return render_practice_page(questions, self.run)


def show_practice(strategy: str = "astar", problem: str = "puzzle", seed: int | None = None) -> Practice:
    """Show short random questions, in which the student performs each step of a search.

    The student selects the next node, marks its duplicate children, and enters g, h and f of the others.
    A wrong entry is explained, and the end shows a summary by type of error.

    Args:
        strategy: The name of a strategy, as for `search`.
        problem: "puzzle", "graph" or "grid".
        seed: The seed of the sequence of questions, or None for different questions on each call.

    Returns:
        A widget, to be the last line of a notebook cell. Its `run` is the search of the current question.

    Raises:
        ValueError: If `strategy`, `problem` or `seed` is invalid.

    Examples:
        >>> view = ng.show_practice("ucs", "graph", seed=1)
        >>> view.run.outcome
        'solved'
    """
    if not isinstance(name := validate_strategy(strategy), str):
        raise ValueError(
            _("strategy must be the name of a strategy; got the function {name}.", name=get_name(name))
        )
    problem = validate_choice("problem", problem, generator.GENERATORS)
    runs = generator.iter_short_runs(name, problem, create_rng(seed))
    return Practice(next(runs), 0, generator.MAX_STEP_COUNT, runs)
