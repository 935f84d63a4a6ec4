"""`search`: from the user's arguments, through a runner, to a Run."""

import gc
from dataclasses import replace
from itertools import pairwise, starmap
from typing import Unpack

from ninegrid.core.problem import Problem
from ninegrid.core.strategies import Strategy
from ninegrid.execution.errors import ResourceLimitError
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.puzzle.board import BoardLike
from ninegrid.solver.options import SearchOptions, StrategyLike, validate_strategy
from ninegrid.solver.preparation import prepare_search, wrap_evaluation_function
from ninegrid.solver.result import SearchResult
from ninegrid.solver.run import Run
from ninegrid.solver.runners import (
    BestFirstRunner,
    BidirectionalRunner,
    IterationTracer,
    IterativeRunner,
    RecordingRunner,
    Runner,
)
from ninegrid.utils.delegation import report_call
from ninegrid.utils.formatting import get_name
from ninegrid.utils.i18n import _
lazy from ninegrid.execution import monitor

STEP_TIMEOUT_SECONDS = 5  # enough for a heuristic that builds a table on its first call
MAX_TRACED_NODE_COUNT = 200_000  # of an iterative search
RUNNER_TYPES: dict[str, type[Runner]] = {"iterative": IterativeRunner, "bidirectional": BidirectionalRunner}


def search(
    start: BoardLike | Problem,
    strategy: StrategyLike = "astar",
    goal: BoardLike | None = None,
    **options: Unpack[SearchOptions],
) -> Run:
    """Run a search to its end.

    Args:
        start: A board, or a Problem such as a Graph or a Grid.
        strategy: local, global, greedy, bfs, dfs, ucs, astar, beam, hill, ids, idastar, bidirectional,
            lab-local or lab-global; or a function from a Problem to the states from start to goal, or None.
        goal: The goal board. The default has the tiles in order and the blank last.
        **options: Overrides of the strategy's settings.
            h: misplaced, manhattan, manhattan+blank, linear_conflict, pattern, perfect, zero, or a function.
            f: g+h, h, g, cumulative, or a function f(g, h).
            weight: The factor of h.
            order: The order of the blank's moves, such as "LURD".
            ties: oldest, newest, deepest, deepest-newest, alphabetical or lab.
            reopen: Whether a cheaper path to a reached state enters OPEN.
            duplicates: Drop a child whose state was reached ("all"), is in CLOSED ("closed"), is on its
                own path ("path") or is its grandparent's ("parent"); or drop no child ("none").
            goal_test: Test a node when it is "closed", or when it is "generated".
            width: The number of nodes that beam search keeps.
            max_open, max_closed, budget: Limits on OPEN, CLOSED and the nodes generated, or None.
            max_depth: The depth at which nodes are not expanded.
            check_parity: False searches an unsolvable board until OPEN is empty.

    Returns:
        The Run, whether or not the search found a solution.

    Raises:
        ValueError: If an argument is invalid, or a user's function fails or stops making progress.

    Examples:
        >>> ng.search("283/164/705", "global", goal="123/804/765", h="misplaced").moves
        'UULDR'
    """
    report_call("search")
    strategy = validate_strategy(strategy)
    problem, settings = prepare_search(start, strategy, goal, options)
    result = execute_search(problem, settings, strategy)
    cost = sum(starmap(problem.get_true_cost, pairwise(result.path))) if result.path else None
    return Run(problem, get_name(strategy), settings, result, cost)


def execute_search(problem: SearchProblem, settings: Strategy, strategy: StrategyLike) -> SearchResult:
    runs_user_code = problem.runs_user_code or any(map(callable, [strategy, settings.f]))
    # Nodes form no reference cycles, so the collector is paused unless user code might create some.
    pauses_collector = gc.isenabled() and not runs_user_code
    try:
        if pauses_collector:
            gc.disable()
        return execute_runner(create_runner(problem, settings, strategy), runs_user_code)
    except KeyboardInterrupt:
        pass
    finally:
        if pauses_collector:
            gc.enable()
    # Raised outside the handler, this exception references no frame of the search, and so no node.
    raise KeyboardInterrupt(_("The search was interrupted."))


def create_runner(problem: SearchProblem, settings: Strategy, strategy: StrategyLike) -> Runner:
    if callable(strategy):
        return RecordingRunner(problem, settings, strategy)
    return RUNNER_TYPES.get(settings.kind, BestFirstRunner)(problem, wrap_evaluation_function(settings))


def trace_iterations(run: Run) -> SearchResult:
    """Repeat an iterative search, and this time store its nodes."""
    if run.generated > MAX_TRACED_NODE_COUNT:
        message = _(
            "This run generated {n:,} nodes, and the steps of an iterative search are recorded only up to "
            "{limit:,}. Use run.iterations, or search again with a smaller budget.",
            n=run.generated,
            limit=MAX_TRACED_NODE_COUNT,
        )
        raise ValueError(message)
    bounds = [iteration.bound for iteration in run.result.iterations]
    tracer = IterationTracer(run.problem, wrap_evaluation_function(run.settings), bounds, run.steps)
    return execute_runner(tracer, run.problem.runs_user_code or callable(run.settings.f))


def execute_runner(runner: Runner, runs_user_code: bool) -> SearchResult:
    is_unsolvable = runner.settings.check_parity and runner.problem.is_unsolvable()

    def run_algorithm() -> None:
        with runner.limits:
            runner.initialize()
            if not is_unsolvable:
                runner.execute()

    if not runs_user_code:
        run_algorithm()
    else:
        max_memory = monitor.MAX_MEMORY_BYTES if runner.settings.budget else None
        limits = monitor.LimitMonitor(
            runner.get_progress, STEP_TIMEOUT_SECONDS, max_memory, capture_output=False
        )
        try:
            limits.run(run_algorithm)
        except ResourceLimitError as error:
            if error.resource != "memory" or not runner.get_progress():
                raise
            runner.limits.exceeded = "memory"
            return replace(runner.build_result(), detail=str(error))
    result = runner.build_result()
    return replace(result, outcome="unsolvable") if is_unsolvable else result
