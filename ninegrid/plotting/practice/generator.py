"""Random problems whose searches are short enough to perform by hand."""

from collections.abc import Callable, Iterator
from random import Random

from ninegrid.problems.base import SearchProblem
from ninegrid.problems.graph_generator import generate_graph
from ninegrid.problems.grid import Grid
from ninegrid.problems.puzzle.board import Board
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.problems.puzzle.scrambles import random_walk
from ninegrid.solver.run import Run
from ninegrid.solver.searching import search

MIN_STEP_COUNT, MAX_STEP_COUNT = 4, 6
CANDIDATE_COUNT = 40
NODE_BUDGET = 100
GOALS = ["123/456/780", "123/804/765", "012/345/678"]
GRID_SHAPE = (3, 4)
GRID_SYMBOLS = "......##235"


def generate_puzzle(rng: Random) -> Puzzle:
    goal = Board(rng.choice(GOALS))
    return Puzzle(random_walk(rng.randint(3, 12), rng.getrandbits(32), goal), goal)


def generate_grid(rng: Random) -> Grid:
    row_count, column_count = GRID_SHAPE
    rows = [rng.choices(GRID_SYMBOLS, k=column_count) for _row in range(row_count)]
    rng.choice(rows)[0], rng.choice(rows)[-1] = "S", "G"
    return Grid(["".join(row) for row in rows])


GENERATORS: dict[str, Callable[[Random], SearchProblem]] = {
    "puzzle": generate_puzzle,
    "graph": lambda rng: generate_graph(6, rng.getrandbits(32)),
    "grid": generate_grid,
}


def iter_short_runs(strategy: str, problem_type: str, rng: Random) -> Iterator[Run]:
    """Yield runs without end. Each is the first short, solved and unseen candidate, or else the best one."""
    seen_problems: set[object] = set()

    def get_problem_key(run: Run) -> object:
        problem = run.problem
        return tuple((node.state, node.f) for node in run.trace.nodes), problem.format_state(problem.goal)

    def rank_candidate(run: Run) -> tuple[bool, ...]:
        is_solved_briefly = run.outcome == "solved" and run.steps <= MAX_STEP_COUNT
        return run.steps < MIN_STEP_COUNT, get_problem_key(run) in seen_problems, not is_solved_briefly

    while True:
        candidates = []
        for _attempt in range(CANDIDATE_COUNT):
            candidates.append(search(GENERATORS[problem_type](rng), strategy, budget=NODE_BUDGET))
            if not any(rank_candidate(candidates[-1])):
                break
        run = min(candidates, key=rank_candidate)
        seen_problems.add(get_problem_key(run))
        yield run
