"""Generating 8-puzzles for a class: equal difficulty, no shortcut, distinct answers on adjacent sheets."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import cycle, islice, product
from math import inf
from random import Random
from typing import NamedTuple

from ninegrid.grading.authoring import shortcuts
from ninegrid.grading.legal_traces import Selector, select_any
from ninegrid.grading.other_strategies import count_edits, is_near_other_trace, list_other_configs
from ninegrid.grading.search_config import SearchConfig, list_closed_states
from ninegrid.problems.puzzle.board import Board, get_state_space
from ninegrid.problems.puzzle.moves import get_symmetries
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.solver.preparation import prepare_search
from ninegrid.utils.i18n import _

SHAPE = (3, 3)
GOALS = ["123/456/780", "123/456/708", "123/405/678"]  # The blank in a corner, on an edge and in the centre.
MAX_EXHAUSTIVE_DEPTH = 11  # Deep enough to include the few short A* runs that replace a node in OPEN.
SAMPLE_SIZE = 40  # Boards for each goal and each depth beyond MAX_EXHAUSTIVE_DEPTH.
DISTINCT_SOLUTION_COUNT = 10  # This many consecutive sheets have distinct solutions.
MIN_REOPENING_SOLUTION_COUNT = 3  # The lower requirement for boards on which A* must reopen a state.


class BoardPair(NamedTuple):
    start: Board
    goal: Board


class Candidate(NamedTuple):
    problem: Puzzle
    canonical: BoardPair  # The boards before rotation or reflection.
    depth: int
    step_count: int
    moves: str
    replaces_node: bool  # Whether a shorter path replaced a node in OPEN.


def generate_puzzles(
    count: int, config: SearchConfig, depths: range, steps: range, rng: Random
) -> list[Puzzle]:
    """Return `count` puzzles that have the same optimal cost and distinct start states."""
    pool = select_pool(config, depths, steps, min(count, DISTINCT_SOLUTION_COUNT))
    puzzles: dict[bytes, Puzzle] = {}
    for candidate in islice(cycle(rng.sample(pool, len(pool))), count):
        puzzle = shuffle_tile_labels(candidate.problem, rng)
        while puzzle.start in puzzles:
            puzzle = shuffle_tile_labels(candidate.problem, rng)
        puzzles[puzzle.start] = puzzle
    return list(puzzles.values())


def shuffle_tile_labels(puzzle: Puzzle, rng: Random) -> Puzzle:
    """Permute the tile labels, which changes the start and the goal but not the search."""
    labels = [0, *rng.sample(range(1, 9), 8)]
    boards = puzzle.start_board, puzzle.goal_board
    start, goal = (Board.create_unchecked([labels[tile] for tile in board], SHAPE) for board in boards)
    return Puzzle(start, goal)


@lru_cache(maxsize=32)
def select_pool(config: SearchConfig, depths: range, steps: range, min_size: int) -> list[Candidate]:
    """Return at least `min_size` candidates of one depth that have distinct solutions.

    A filter is applied only if `min_size` solutions remain and their step counts stay nearly equal.
    """

    def count_solutions(group: list[Candidate]) -> int:
        return len(find_largest_pool(group, steps, len(steps)))

    def find_min_window(group: list[Candidate]) -> float:
        windows = range(1, len(steps) + 1)
        return next((size for size in windows if len(find_largest_pool(group, steps, size)) >= min_size), inf)

    candidates = list_candidates(config, depths, steps)
    if (solution_count := count_solutions(candidates)) < min_size:
        message = _(
            "Too few boards meet the requirements: they have {count} distinct solutions, and {required} are "
            "required. Widen steps=({low}, {high}), omit depth, or choose a more informed strategy or h.",
            count=solution_count,
            required=min_size,
            low=steps[0],
            high=steps[-1],
        )
        raise ValueError(message)
    # A trace with no more steps than the solution path can be copied from any solver.
    goal_step = int(config.settings.goal_test == "closed")
    with_detour = [
        candidate for candidate in candidates if candidate.step_count > candidate.depth + goal_step
    ]
    if not can_exceed_page(config) and count_solutions(with_detour) >= min_size:
        candidates = with_detour
    with_reopening = [candidate for candidate in candidates if needs_reopening(candidate, config)]
    if (solution_count := count_solutions(with_reopening)) >= min(min_size, MIN_REOPENING_SOLUTION_COUNT):
        candidates, min_size = with_reopening, min(min_size, solution_count)

    if (config.settings.kind == "local" or config.settings.f == "h") and not can_exceed_page(config):
        # These searches often run straight to the goal, as greedy search and A* do.
        distinctive = [candidate for candidate in candidates if is_distinctive(candidate, config)]
        if count_solutions(distinctive) >= min_size:
            candidates = distinctive

    max_window = max(find_min_window(candidates), 2)
    for predicate in iter_filters(config, max_step_count=2 * steps[-1]):
        filtered = list(filter(predicate, candidates))
        if find_min_window(filtered) <= max_window:
            candidates = filtered
    pool = find_largest_pool(candidates, steps, int(find_min_window(candidates)))
    distinctive = [candidate for candidate in pool if not is_near_other_trace(candidate.problem, config)]
    return distinctive if len(distinctive) >= min_size else pool


def find_largest_pool(candidates: list[Candidate], steps: range, window: int) -> list[Candidate]:
    """Return the largest set of distinct solutions at one depth within `window` consecutive step counts."""
    pools: dict[tuple[int, int], dict[str, Candidate]] = defaultdict(dict)
    for candidate, low in product(candidates, steps[: len(steps) - window + 1]):
        if low <= candidate.step_count < low + window:
            pools[candidate.depth, low][candidate.moves] = candidate
    return list(max(pools.values(), key=len, default={}).values())


@lru_cache(maxsize=32)
def list_candidates(config: SearchConfig, depths: range, steps: range) -> list[Candidate]:
    """The result is shared by classes of every size."""
    return list(iter_candidates(config, depths, steps))


def iter_candidates(config: SearchConfig, depths: range, steps: range) -> Iterator[Candidate]:
    for depth in depths:
        for boards, canonical in enumerate_boards(depth):
            puzzle = Puzzle(*boards)
            run = config.search(puzzle, steps[-1], check_parity=False)  # All are solvable.
            if run.outcome == "solved" and run.steps in steps:
                replaces_node = run.trace.discarded_count > 0
                yield Candidate(puzzle, canonical, depth, run.steps, run.moves, replaces_node)


@cache
def enumerate_boards(depth: int) -> list[tuple[BoardPair, BoardPair]]:
    """Return (boards, canonical boards) for the puzzles at `depth` that differ in more than tile labels.

    A symmetry preserves the depth but changes the move order, and with it the tie-breaks and the solution.
    """
    by_pattern: dict[tuple[int, ...], tuple[BoardPair, BoardPair]] = {}
    for goal in map(Board, GOALS):
        space = get_state_space(goal)
        count = int((space.depths == depth).sum()) if depth <= MAX_EXHAUSTIVE_DEPTH else SAMPLE_SIZE
        for tiles in space.sample(
            depth, count, Random(0)
        ):  # A fixed seed gives every class equal difficulty.
            canonical = BoardPair(Board.create_unchecked(tiles, SHAPE), goal)
            for cells in get_symmetries(SHAPE):
                boards = BoardPair(
                    *(Board.create_unchecked([board[i] for i in cells], SHAPE) for board in canonical)
                )
                pattern = (boards.goal.blank, *map(boards.goal.index, boards.start))
                by_pattern.setdefault(pattern, (boards, canonical))
    return list(by_pattern.values())


def needs_reopening(candidate: Candidate, config: SearchConfig) -> bool:
    """Return whether discarding every duplicate, even one with a shorter path, changes the trace."""
    if not candidate.replaces_node:
        return False
    without_reopening = config.search(candidate.problem, candidate.step_count, reopen=False)
    return list_closed_states(without_reopening) != list_closed_states(config.search(candidate.problem))


def is_distinctive(candidate: Candidate, config: SearchConfig) -> bool:
    """Return whether the trace is more than one error away from those of greedy search and A*."""
    run = config.search(candidate.problem, check_parity=False)
    trace = list_closed_states(run)
    if config.strategy == "lab-local" and not matches_lab_ties(candidate, config):
        return False
    others = (other for other in list_other_configs(run.settings) if other.strategy in ("greedy", "astar"))
    runs = (other.search(candidate.problem, len(trace) + 2, check_parity=False) for other in others)
    return count_edits(trace, run.result.path) != 1 and all(
        count_edits(trace, list_closed_states(other)) > 1 for other in runs
    )


def matches_lab_ties(candidate: Candidate, config: SearchConfig) -> bool:
    return config.search(candidate.problem, candidate.step_count, ties="lab").moves == candidate.moves


def can_exceed_page(config: SearchConfig) -> bool:
    """Return whether one tie-break can make the trace too long for a page, as in a local search."""
    return config.allows_any_ties and config.settings.kind == "local"


@lru_cache(maxsize=20_000)
def can_reach_outcome(
    config: SearchConfig, boards: BoardPair, select: Selector, step_limit: int, *outcomes: str
) -> bool:
    """The result holds for all eight symmetries of `boards`, because every move order is tried."""
    problem, settings = prepare_search(
        boards.start, config.strategy, boards.goal, config.limit_steps(step_limit)
    )
    return shortcuts.can_reach_outcome(problem, settings, select, outcomes)


def iter_filters(config: SearchConfig, max_step_count: int) -> Iterator[Callable[[Candidate], bool]]:
    """Yield the predicates that a candidate should satisfy, in order of priority."""

    can_reach = partial(can_reach_outcome, config)

    def is_always_short(candidate: Candidate) -> bool:
        return not can_reach(candidate.canonical, select_any, max_step_count, "limit")

    def has_detour(candidate: Candidate) -> bool:
        return not can_reach(candidate.canonical, shortcuts.select_child, candidate.depth + 1, "solved")

    def make_shortcut_filter(select: Selector) -> Callable[[Candidate], bool]:
        return lambda candidate: not can_reach(candidate.canonical, select, max_step_count, "solved", "limit")

    if can_exceed_page(config):
        yield is_always_short
    elif config.strategy == "lab-local":
        yield partial(matches_lab_ties, config=config)
    yield has_detour
    if config.settings.kind == "local":
        yield make_shortcut_filter(shortcuts.select_global_best)
    else:
        yield make_shortcut_filter(shortcuts.select_child)
        yield make_shortcut_filter(shortcuts.select_local_best)
    if config.settings.f != "h":
        yield make_shortcut_filter(shortcuts.select_greedy)
