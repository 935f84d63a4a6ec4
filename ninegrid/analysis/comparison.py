"""`compare`: runs several strategies on the same boards or problems, with one row per run."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import product, zip_longest
from numbers import Number
from random import Random
from time import perf_counter
from typing import NamedTuple, Unpack, cast

lazy import pandas as pd

from ninegrid.core.problem import Problem
from ninegrid.problems.puzzle.board import (
    MAX_BOARD_COUNT,
    Board,
    BoardLike,
    get_state_space,
    list_boards,
    parse_goal,
    parse_start_and_goal,
)
from ninegrid.problems.puzzle.scrambles import sample_boards
from ninegrid.solver.options import SearchOptions, StrategyLike, validate_strategy
from ninegrid.solver.preparation import create_problem, prepare_search
from ninegrid.solver.searching import search
from ninegrid.utils.formatting import get_name
from ninegrid.utils.i18n import _, create_progress_bar
from ninegrid.utils.validation import collect_limited, create_rng, validate_integer
lazy from ninegrid.parsing.headings import classify_puzzle_column

type VariantLike = StrategyLike | Mapping[str, object]
type StrategiesLike = StrategyLike | Iterable[StrategyLike] | Mapping[str, VariantLike]

type Row = dict[str, object]

COLUMNS = ["strategy", "depth", "board", "outcome", "length", "expanded", "generated", "peak_open", "seconds"]
COLUMNS += ["cost", "effective_branching_factor"]
RUN_COLUMNS = [name for name in COLUMNS if name not in ("strategy", "depth", "board", "seconds")]
OPTIONAL_COLUMNS = ["depth", "length", "cost", "effective_branching_factor"]  # None becomes NaN
MAX_ITEM_COUNT = 1000  # strategies, depths or leaderboard entries
MAX_RUN_COUNT = 600_000


class Variant(NamedTuple):
    strategy: StrategyLike
    options: SearchOptions


class Instance(NamedTuple):
    name: str
    start: BoardLike | Problem
    goal: Board | None = None


def compare(
    strategies: StrategiesLike,
    depths: Iterable[int] | int = range(2, 21, 2),
    boards: int | BoardLike | pd.DataFrame = 20,
    seed: int | None = 0,
    goal: BoardLike | None = None,
    *,
    problems: Problem | Iterable[Problem] | Mapping[str, Problem] | None = None,
    **options: Unpack[SearchOptions],
) -> pd.DataFrame:
    """Run every strategy on the same boards or problems.

    Args:
        strategies: A strategy's name or a search function, a list of them, or named variants such as
            {"A* misplaced": {"h": "misplaced"}, "mine": {"strategy": mine}}. A variant's strategy
            defaults to astar. In place of its options, a string is a strategy and a function is an h.
        depths: The optimal costs h* at which boards are sampled.
        boards: The number of boards to sample at each depth; or a list of boards; or a table with a
            start column and an optional goal column, as `read_puzzles` returns it.
        seed: The random seed of the sample.
        goal: The goal of every board that has none of its own.
        problems: Instead of boards: a Graph, a Grid or another Problem, a list of them, or a dict from
            names to them. The problems of a list are named "1", "2" and so on.
        **options: Options of `search` for all strategies. A variant's options override them.

    Returns:
        One row per run, with the columns strategy, depth, board, outcome, length, expanded, generated,
        peak_open, seconds, cost and effective_branching_factor. With `problems`, the third column is
        problem. length, cost and effective_branching_factor are NaN if the run failed. depth is NaN
        except for a solvable board of at most nine cells.

    Raises:
        ValueError: If an argument is invalid, or a user's function fails.

    Examples:
        >>> ng.compare(["bfs", "astar"], depths=[4], boards=1)["length"].tolist()
        [4, 4]
        >>> ng.compare(["greedy", "astar"], problems=[ng.load_romania()])["cost"].tolist()
        [450, 418]
    """
    variants = resolve_variants(strategies, options)
    if problems is None:
        is_sample = isinstance(boards, Number)
        puzzles = sample_puzzles(depths, boards, seed, goal) if is_sample else parse_puzzles(boards, goal)
        instances = [Instance(str(start), start, goal_board) for start, goal_board in puzzles]
        templates = [Instance("", board, board) for board in {goal_board for _start, goal_board in puzzles}]
    elif goal is None and isinstance(boards, Number):
        instances = templates = parse_problems(problems)
    else:
        raise ValueError(_("problems cannot be combined with a list of boards or with goal."))
    if not (variants and instances):
        message = _("There is nothing to compare: strategies, depths, boards and problems must not be empty.")
        raise ValueError(message)
    run_count = validate_integer(_("The number of runs"), len(instances) * len(variants), 1, MAX_RUN_COUNT)
    # Validates all options before the first search, and builds lookup tables outside the timed calls.
    for template, variant in product(templates, variants.values()):
        prepare_search(template.start, variant.strategy, template.goal, variant.options)

    rows = []
    with create_progress_bar(_("Comparing"), run_count) as progress_bar:
        for instance, (name, variant) in product(instances, variants.items()):
            rows.append(measure_run(instance, name, variant))
            progress_bar.update()
    return build_table(rows).rename(columns={} if problems is None else {"board": "problem"})


def measure_run(instance: Instance, label: str, variant: Variant) -> Row:
    start_time = perf_counter()
    run = search(instance.start, variant.strategy, instance.goal, **variant.options)
    seconds = perf_counter() - start_time
    row = {"strategy": label, "depth": run.problem.get_optimal_length(), "board": instance.name}
    return {**row, "seconds": seconds, **{column: getattr(run, column) for column in RUN_COLUMNS}}


def build_table(rows: list[Row]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=COLUMNS)
    return table.assign(**{column: pd.to_numeric(table[column]) for column in OPTIONAL_COLUMNS})


def parse_problems(problems: object) -> list[Instance]:
    named = problems.items() if isinstance(problems, Mapping) else enumerate(to_list(problems, "problems"), 1)
    instances = [Instance(str(name), cast(Problem, problem)) for name, problem in named]
    for instance in instances:
        try:
            create_problem(instance.start)
        except ValueError as error:
            message = _("Problem {name} of problems is invalid. {error}", name=instance.name, error=error)
            raise ValueError(message) from None
    return instances


def to_list(value: object, label: str = "values") -> list[object]:
    """Return the items of an iterable, or else a list that contains only `value`."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return collect_limited(MAX_ITEM_COUNT, value, label)


def resolve_variants(strategies: object, options: Mapping[str, object]) -> dict[str, Variant]:
    """Return the strategy and the merged options for each name in the strategy column."""
    if not isinstance(strategies, Mapping):
        distinct = dict.fromkeys(map(validate_strategy, to_list(strategies, "strategies")))
        strategies = {get_name(strategy): {"strategy": strategy} for strategy in distinct}
        if len(strategies) < len(distinct):
            message = _('Two strategies have the same name. Pass a dict: {{"mine": {{"strategy": mine}}}}.')
            raise ValueError(message)
    variants = {}
    for name, overrides in strategies.items():
        if not isinstance(overrides, Mapping):
            overrides = {"h" if callable(overrides) else "strategy": overrides}
        merged = {**options, **overrides}
        strategy = validate_strategy(merged.pop("strategy", "astar"))
        variants[str(name)] = Variant(strategy, cast(SearchOptions, merged))
    return variants


def sample_puzzles(
    depths: object, count: object, seed: int | None, goal: object
) -> list[tuple[Board, Board]]:
    """Return (start, goal) pairs. Each depth has its own generator, so other depths do not affect it."""
    goal_board = parse_goal(goal)
    base_seed, max_depth = create_rng(seed).getrandbits(64), get_state_space(goal_board).max_depth
    distinct_depths = dict.fromkeys(
        validate_integer("depth", depth, 0, max_depth) for depth in to_list(depths, "depths")
    )
    board_count = validate_integer("boards", count, 0, MAX_BOARD_COUNT // max(len(distinct_depths), 1))
    return [
        (start, goal_board)
        for depth in distinct_depths
        for start in sample_boards(depth, goal_board, board_count, Random(base_seed + depth))
    ]


def parse_puzzles(boards: object, goal: object) -> list[tuple[Board, Board]]:
    """Return (start, goal) pairs for one board, a list of boards, or a table."""
    if isinstance(boards, pd.DataFrame):
        starts, goals = get_board_columns(boards)
    else:
        starts, goals = list_boards(boards), []
    puzzles = []
    for number, (start, row_goal) in enumerate(zip_longest(starts, goals), 1):
        try:
            puzzles.append(parse_start_and_goal(start, goal if pd.isna(row_goal) is True else row_goal))
        except ValueError as error:
            raise ValueError(_("Board {n} of boards is invalid. {error}", n=number, error=error)) from None
    return puzzles


def get_board_columns(table: pd.DataFrame) -> tuple[list[object], list[object]]:
    """Return the start and goal columns, under any heading that `read_puzzles` accepts."""
    columns = defaultdict(list)
    for heading, column in table.items():
        columns[classify_puzzle_column(str(heading).strip())].append(column.tolist())
    starts, goals = columns["start"] or columns["board"], columns["goal"]
    if not starts:
        raise ValueError(_("boards has no start column; its columns are {names}.", names=list(table)))
    if len(starts) > 1 or len(goals) > 1:
        raise ValueError(_("boards has two start or two goal columns among {names}.", names=list(table)))
    return starts[0], goals[0] if goals else []
