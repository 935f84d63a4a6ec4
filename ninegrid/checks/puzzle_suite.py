"""The groups of boards on which `check_search` runs a search. Each group is in order of difficulty."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import islice
from random import Random

from ninegrid.checks.attempts import MIN_STEP_COUNT
from ninegrid.checks.puzzle_cases import MAX_SHALLOW_DEPTH, PuzzleCase
from ninegrid.checks.rules import DuplicateRule, iter_correct_variants, needs_reopening
from ninegrid.checks.validator import TraceValidator
from ninegrid.core.ties import TIE_RULES
from ninegrid.problems.puzzle.board import Board, depth, get_state_space
from ninegrid.problems.puzzle.scrambles import sample_boards
from ninegrid.solver.preparation import prepare_search
from ninegrid.solver.searching import search
from ninegrid.solver.user_heuristic import score

MAX_STEPS = 310  # slightly more than the lab's largest table
MAX_LONG_STEPS = 2000  # several times the number of states with six movable cells
MAX_DEEP_STEPS = 5000  # enough for A* at depth 28
BOARD_COUNT_BY_DEPTH = dict.fromkeys(range(1, 9), 4) | dict.fromkeys(range(9, 17), 2) | {18: 2, 20: 1}
GOAL_SORT_DEPTH = 2  # a start that is the goal is a special case, so it follows the boards of this depth
REPLACEMENT_DEPTHS, REPLACEMENT_SAMPLE_SIZE, REPLACEMENT_BOARD_COUNT = range(11, 15), 500, 3
RESTRICTED_DEPTHS = (3, 7, 12)
DEEP_OFFSETS, DEEP_SAMPLE_SIZE = (5, 3, 1), 100  # from the greatest depth
REOPENING_OFFSET, REOPENING_SAMPLE_SIZE, REOPENING_BOARD_COUNT = 3, 40, 2
CONSISTENT_HEURISTICS = ("zero", "misplaced", "manhattan", "linear_conflict", "perfect")


class PuzzleSuite:
    def __init__(self, strategy: str, goal: Board, options: Mapping[str, object]) -> None:
        problem, self.settings = prepare_search(goal, strategy, goal, options)
        self.goal, self.max_depth = goal, get_state_space(goal).max_depth
        self.template = PuzzleCase(
            settings=self.settings,
            variants=list(iter_correct_variants(problem, self.settings)),
            max_steps=MAX_STEPS,
            start=goal,
            goal=goal,
            h=cache(problem.h),
            order=self.settings.order,
        )
        self.is_best_first_by_sum = self.settings.kind == "global" and self.settings.f == "g+h"
        self.is_astar = (
            self.is_best_first_by_sum
            and self.template.variants[0].duplicates is DuplicateRule.REPLACE_IF_CHEAPER
        )

    def create_cases(self, boards: Iterable[Iterable[int]], max_steps: int = MAX_STEPS) -> list[PuzzleCase]:
        starts = (Board.create_unchecked(board, self.goal.shape) for board in boards)
        return [replace(self.template, start=start, max_steps=max_steps) for start in starts]

    def sample_boards_by_depth(self) -> list[Board]:
        rng = Random(0)
        return [
            board
            for moves, count in BOARD_COUNT_BY_DEPTH.items()
            if moves <= self.max_depth
            for board in sample_boards(moves, self.goal, count, rng)
        ]

    @cached_property
    def standard_cases(self) -> list[PuzzleCase]:
        boards, h = [*self.sample_boards_by_depth(), self.goal], self.settings.h
        if self.is_best_first_by_sum:
            boards += find_replacement_boards(self.goal, h if isinstance(h, str) else "manhattan")
        return self.create_cases(
            sorted(dict.fromkeys(boards), key=lambda board: depth(board, self.goal) or GOAL_SORT_DEPTH)
        )

    def list_reversed_cases(self) -> list[PuzzleCase]:
        """Return the shallow cases with the move order reversed, since one order can hide a mistake."""
        cases = [case for case in self.standard_cases if depth(case.start, self.goal) <= MAX_SHALLOW_DEPTH]
        return [replace(case, order=case.order[::-1]) for case in cases]

    def list_restricted_cases(self) -> list[PuzzleCase]:
        """Return puzzles with only six movable cells. The last is unsolvable.

        They have 360 reachable states, so depth-first search reaches the goal and any search empties OPEN.
        """
        movable_cells = select_movable_cells(self.goal)
        fixed_tiles = tuple(tile for cell, tile in enumerate(self.goal) if cell not in movable_cells)
        template = replace(self.template, order="ULRD", fixed_tiles=fixed_tiles)
        layers = [[bytes(self.goal)]]
        reached = set(layers[0])
        for _depth in range(max(RESTRICTED_DEPTHS)):
            generated = [child for state in layers[-1] for child in template.list_children(state)]
            layers.append([state for state in dict.fromkeys(generated) if state not in reached])
            reached.update(generated)
        states = [layers[moves][-1] for moves in RESTRICTED_DEPTHS if layers[moves]]
        cases = self.create_cases([*states, self.create_unsolvable_board()], MAX_LONG_STEPS)
        return [replace(case, fixed_tiles=fixed_tiles) for case in cases]

    def create_unsolvable_board(self) -> list[int]:
        tiles = list(self.goal)
        first, second = [cell for cell in select_movable_cells(self.goal) if tiles[cell]][-2:]
        tiles[first], tiles[second] = tiles[second], tiles[first]
        return tiles

    def list_deep_cases(self) -> list[PuzzleCase]:
        """Return deep boards with a high h, then an unsolvable one, on which any search is long."""
        if self.settings.duplicates == "none":  # a tree search is long on the other boards
            return []
        samples = [
            sample_boards(self.max_depth - offset, self.goal, DEEP_SAMPLE_SIZE, Random(0))
            for offset in DEEP_OFFSETS
            if offset < self.max_depth
        ]
        boards = [max(sample, key=lambda board: score(board, goal=self.goal)) for sample in samples]
        max_steps = MAX_DEEP_STEPS if self.settings.kind == "global" else MAX_LONG_STEPS
        return self.create_cases([*boards, self.create_unsolvable_board()], max_steps)

    def list_deepest_cases(self) -> list[PuzzleCase]:
        """Return a board of the greatest depth, on which even an uninformed search ends soon.

        Its only states are those of one optimal solution, and their children.
        """
        space, list_children = get_state_space(self.goal), self.template.list_children
        path = list(space.sample(self.max_depth, 1, Random(0)))
        while path[-1] != bytes(self.goal):
            path.append(min(list_children(path[-1]), key=lambda state: space.get_depth(state) or 0))
        states = frozenset(child for state in path for child in [state, *list_children(state)])
        return [replace(case, allowed_states=states) for case in self.create_cases(path[:1])]

    def iter_reopening_cases(self) -> Iterator[PuzzleCase]:
        """Yield boards on which an admissible but inconsistent h makes A* reopen a state."""
        is_consistent = self.settings.h in CONSISTENT_HEURISTICS
        if self.is_astar and not is_consistent and needs_reopening(self.template.problem, self.settings):
            moves = max(self.max_depth - REOPENING_OFFSET, 0)
            boards = dict.fromkeys(sample_boards(moves, self.goal, REOPENING_SAMPLE_SIZE, Random(0)))
            cases = self.create_cases(boards, MAX_LONG_STEPS)
            yield from islice(filter(is_reopening_required, cases), REOPENING_BOARD_COUNT)

    def list_weighted_cases(self) -> list[list[PuzzleCase]]:
        groups = [self.standard_cases, self.list_restricted_cases()]
        return [[replace(case, is_weighted=True) for case in cases] for cases in groups]


def is_reopening_required(case: PuzzleCase) -> bool:
    """Return whether a search that never reopens takes an illegal step under every tie rule."""
    for ties in reversed(TIE_RULES):
        run = search(
            case.start,
            goal=case.goal,
            h=case.settings.h,
            ties=ties,
            duplicates="closed",
            max_closed=MIN_STEP_COUNT,
        )
        if TraceValidator(case.problem, case.variants[0]).follow([node.state for node in run.trace.closed]):
            return False
    return True


@lru_cache(maxsize=16)
def find_replacement_boards(goal: Board, h: str) -> list[Board]:
    """Return boards on which dropping a shorter path lengthens the solution under every tie rule."""

    def needs_replacement(board: Board) -> bool:
        runs = (search(board, "global", goal, h=h, ties=ties, max_closed=100) for ties in TIE_RULES)
        return all((run.length or 0) > depth(board, goal) for run in runs)

    candidates = (
        board
        for moves in REPLACEMENT_DEPTHS
        if moves <= get_state_space(goal).max_depth
        for board in dict.fromkeys(sample_boards(moves, goal, REPLACEMENT_SAMPLE_SIZE, Random(0)))
    )
    return list(islice(filter(needs_replacement, candidates), REPLACEMENT_BOARD_COUNT))


def select_movable_cells(goal: Board) -> list[int]:
    """Return a block of 2×3 or 3×2 cells that contains the blank, clipped to the board."""
    row_count, column_count = goal.shape
    height, width = (2, 3) if column_count > 2 else (min(row_count, 3), 2)
    blank_row, blank_column = divmod(goal.blank, column_count)
    top, left = min(blank_row, row_count - height), min(blank_column, column_count - width)
    return [
        row * column_count + column
        for row in range(top, top + height)
        for column in range(left, left + width)
    ]
