"""`worksheets`: a printable page for each student, and the answer key."""

from collections.abc import Iterable
from itertools import cycle
from os import PathLike
from secrets import randbelow
from typing import Unpack

import pandas as pd

from ninegrid.checks.moves import find_optimal_cost
from ninegrid.grading.authoring.pages import PageOptions, render_answer_pages, render_question_pages
from ninegrid.grading.authoring.problem_arguments import (
    MAX_STEP_COUNTS,
    ProblemArguments,
    StepRange,
    resolve_problems,
)
from ninegrid.grading.authoring.rosters import read_names
from ninegrid.grading.errors import hide_error_tracebacks
from ninegrid.grading.keys import KEY_FILE_NAME, SHEETS_FILE_NAME, Sheet, compute_set_id, read_seed
from ninegrid.grading.search_config import SearchConfig
from ninegrid.grading.spreadsheets import encode_workbook, save_files
from ninegrid.grading.tables import LocalizedTable
from ninegrid.problems.graph import Graph
from ninegrid.problems.puzzle.board import BoardLike
from ninegrid.solver.options import SearchOptions
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import create_rng, validate_choice, validate_integer, validate_path

SEED_LIMIT = 10**11  # A spreadsheet displays a longer number in scientific notation.
MAX_TITLE_LENGTH = 100


@hide_error_tracebacks
def worksheets(
    names: Iterable[object] | PathLike[str],
    folder: str | PathLike[str],
    seed: int | None = None,
    *,
    problem: str | Graph = "puzzle",
    boards: int | BoardLike | Iterable[BoardLike] | pd.DataFrame | None = None,
    goal: BoardLike | None = None,
    question: str = "tables",
    title: str | None = None,
    strategy: str | None = None,
    steps: StepRange | None = None,
    depth: int | None = None,
    overwrite: bool = False,
    encoding: str | None = None,
    **options: Unpack[SearchOptions],
) -> pd.DataFrame:
    """Write worksheets.html, answer_key.html and key.xlsx for a class.

    Args:
        names: A list of names, text with a name on each line, or the path of a roster file.
        folder: The output directory. It is created if necessary.
        seed: The same seed, names and options give the same sheets. By default it is the seed in the
            key.xlsx of `folder`, or else a new random one. The key records it.
        problem: "puzzle"; "graph" for a generated graph for each student; or a Graph for the whole class.
        boards: The boards to assign cyclically, in any form that `compare` accepts, or the number of
            boards to generate. By default, each student gets a generated board and goal of equal difficulty.
        goal: The goal of those `boards` that have none.
        question: "tables" to fill in OPEN and CLOSED, or "tree" to draw the search tree.
        title: A line at the top of each page, such as the course and the date.
        strategy: A best-first strategy, bfs or dfs. The default is "global", or "astar" on a graph.
        steps: The length of a trace, as a number or (min, max), up to 20, or 32 for
            `question="tree"`. The default is (6, 14) for generated boards and (5, 9) for generated graphs.
        depth: The optimal solution length of the generated boards.
        overwrite: Whether to replace existing files that have different content.
        encoding: The encoding of a roster that is a text file. By default it is detected.
        **options: The options of `search`. `f` and `h` must be names.

    Returns:
        The answer key, with a row for each student. Pass it, or key.xlsx, to `mark`.

    Raises:
        ValueError: If an argument is invalid, too few problems meet the requirements, or a file cannot be
            written. No file is changed in that case.

    Examples:
        >>> key = ng.worksheets(["Ann", "Bob"], "week1", boards=["123/405/786", "123/456/078"])
        >>> key["moves"].tolist()
        ['RD', 'RR']
        >>> graph = ng.Graph("S A 2, S G 9, A B 2, B G 2", "S", "G")
        >>> ng.worksheets(["Ann"], "week2", problem=graph, strategy="ucs")["moves"].tolist()
        ['S A B G']
    """
    student_names, output_directory = read_names(names, encoding), validate_path(folder, "folder")
    question = validate_choice("question", question, MAX_STEP_COUNTS)
    if title is not None and not (isinstance(title, str) and len(title) <= MAX_TITLE_LENGTH):
        raise ValueError(
            _("title must be text of up to {n} characters; got {value!r}.", n=MAX_TITLE_LENGTH, value=title)
        )
    arguments = ProblemArguments(problem, boards, goal, steps, depth, question)
    default_strategy = "global" if arguments.is_puzzle else "astar"
    config = SearchConfig.validate(default_strategy if strategy is None else strategy, options)
    seed = read_seed(output_directory) if seed is None else validate_integer("seed", seed)
    seed = randbelow(SEED_LIMIT) if seed is None else seed
    problems, config = resolve_problems(arguments, len(student_names), config, create_rng(seed))

    sheets = [
        Sheet(number, name, problem, config)
        for number, (name, problem) in enumerate(zip(student_names, cycle(problems)), 1)
    ]
    optimal_costs = {problem: find_optimal_cost(problem) for problem in problems[: len(sheets)]}
    rows = [sheet.build_key_row(optimal_costs[sheet.problem]) for sheet in sheets]
    page_options = PageOptions(question, title or "", compute_set_id(rows))
    # A spreadsheet would round a long seed if it were a number.
    key = LocalizedTable(rows).assign(
        seed=seed if seed < SEED_LIMIT else str(seed), set_id=page_options.set_id
    )
    files = {  # The key is replaced last, so an interruption cannot lose the seed of printed sheets.
        SHEETS_FILE_NAME: render_question_pages(sheets, page_options),
        "answer_key.html": render_answer_pages(sheets, optimal_costs, page_options),
        KEY_FILE_NAME: encode_workbook(key),
    }
    save_files(output_directory, files, overwrite)
    return key
