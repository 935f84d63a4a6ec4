"""The worksheets and the answer key as printable, self-contained HTML."""

import io
import textwrap
from collections.abc import Iterator, Mapping
from copy import copy
from math import ceil
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from ninegrid.core.trace import get_path
from ninegrid.grading.authoring.rule_text import describe_limits, describe_rules, uses_h
from ninegrid.grading.keys import Sheet
from ninegrid.parsing.state_index import list_all_states
from ninegrid.plotting.state_space.registry import create_renderer
from ninegrid.plotting.tree.full_tree import render_tree_svg
from ninegrid.problems.base import SearchProblem
from ninegrid.rendering.svg import render_svg
from ninegrid.solver.options import get_strategy_title
from ninegrid.solver.run import Run
from ninegrid.solver.summary import describe_outcome
from ninegrid.utils.formatting import format_number
from ninegrid.utils.i18n import _, create_progress_bar, get_language, join_sentences

COLUMN_COUNT, NARROW_COLUMN_COUNT = 10, 12  # Nodes in one band of an empty table.
MAX_NARROW_GRID_SIDE = 3  # A larger grid of tiles is illegible in a narrow column.
MIN_OPEN_BAND_COUNT = 3
MIN_ROW_COUNT = 12  # Of the empty step table.
MAX_ONE_PAGE_NODE_COUNT = 40  # A larger tree gets a second page.
MAX_LEVEL_COUNT = 10  # A deeper tree gets a second page, and the key prints it beside the steps.
MAX_SMALL_GRAPH_VERTEX_COUNT = 10
SMALL_GRAPH_SIZE, LARGE_GRAPH_SIZE = (700, 270), (700, 400)  # Pixels.
TREE_WIDTH, DEEP_TREE_WIDTH = 700, 470  # Pixels.
MAX_OPEN_TEXT_LENGTH = 92
SVG_NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"'  # Inline SVG does not need it.


class PageOptions(NamedTuple):
    question: str
    title: str
    set_id: str


def render_template(name: str, first_sheet: Sheet, **context: object) -> bytes:
    """Render a page whose title and rules, which all sheets share, are those of `first_sheet`."""
    loader = PackageLoader("ninegrid.grading.authoring")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals.update(
        _=_, lang=get_language(), join_sentences=join_sentences, format_number=format_number
    )
    context |= {
        "strategy_title": get_strategy_title(first_sheet.config.strategy),
        "rules": describe_rules(first_sheet),
    }
    buffer = io.BytesIO()
    environment.get_template(name).stream(context).dump(buffer, encoding="utf-8")
    return buffer.getvalue()


def render_question_pages(sheets: list[Sheet], options: PageOptions) -> bytes:
    """Give every sheet the same number of empty cells, so that it does not reveal the size of the search."""
    node_count = max(len(sheet.run.trace.nodes) for sheet in sheets)
    grids = filter(None, (sheet.problem.get_tiles(sheet.problem.start) for sheet in sheets))
    fits_narrow_columns = all(max(len(rows), len(rows[0])) <= MAX_NARROW_GRID_SIDE for rows in grids)
    is_narrow = fits_narrow_columns and node_count > MIN_OPEN_BAND_COUNT * COLUMN_COUNT
    column_count = NARROW_COLUMN_COUNT if is_narrow else COLUMN_COUNT
    return render_template(
        "worksheets.html",
        sheets[0],
        sheets=sheets,
        options=options,
        render_picture=render_picture,
        row_count=max(MIN_ROW_COUNT, *(sheet.run.steps + 2 for sheet in sheets)),
        may_fail=bool(describe_limits(sheets[0].config))
        or not all(sheet.run.result.path for sheet in sheets),
        column_count=column_count,
        open_band_count=max(ceil(node_count / column_count), MIN_OPEN_BAND_COUNT),
        needs_second_page=node_count > MAX_ONE_PAGE_NODE_COUNT
        or any(has_deep_tree(sheet.run) for sheet in sheets),
    )


def render_answer_pages(
    sheets: list[Sheet], optimal_costs: Mapping[SearchProblem, float | None], options: PageOptions
) -> bytes:
    answers = iter_answers(sheets)
    return render_template(
        "answer_key.html", sheets[0], answers=answers, optimal_costs=optimal_costs, options=options
    )


def iter_answers(sheets: list[Sheet]) -> Iterator[dict[str, object]]:
    """Yield the context of one page at a time, which bounds the memory for a large class."""
    with create_progress_bar(_("Drawing the answer key"), len(sheets)) as progress_bar:
        for sheet in sheets:
            run = copy(sheet.run)  # The timeline is cached on the copy, and freed with it.
            is_deep = has_deep_tree(run)
            yield {
                "sheet": sheet,
                "outcome": describe_outcome(run),
                "steps": zip(run.trace.closed, format_open_lists(run)),
                "is_deep": is_deep,
                "tree": render_tree_svg(run, DEEP_TREE_WIDTH if is_deep else TREE_WIDTH).replace(
                    SVG_NAMESPACE, ""
                ),
            }
            progress_bar.update()


def render_picture(run: Run) -> str:
    """Return the state space as an <svg> element, with h if the search uses it."""
    is_small = len(list_all_states(run.problem)) <= MAX_SMALL_GRAPH_VERTEX_COUNT
    renderer = create_renderer(
        run.problem, *(SMALL_GRAPH_SIZE if is_small else LARGE_GRAPH_SIZE), show_h=uses_h(run)
    )
    return render_svg(renderer.draw()[0]).replace(SVG_NAMESPACE, "") if renderer else ""


def has_deep_tree(run: Run) -> bool:
    return any(len(get_path(node)) > MAX_LEVEL_COUNT for node in run.trace.nodes)


def format_open_lists(run: Run) -> list[str]:
    """Return the beginning of OPEN after each step, such as "#2(4) #1(6)"."""
    labels = [f"{run.problem.format_node(node)}({format_number(node.f)})" for node in run.trace.nodes]
    _initial, *open_lists = run.timeline.iter_open_prefixes(len(labels))
    lines = (" ".join(labels[number] for number in numbers) for numbers in open_lists)
    return [textwrap.shorten(line, MAX_OPEN_TEXT_LENGTH, placeholder=" …") for line in lines]
