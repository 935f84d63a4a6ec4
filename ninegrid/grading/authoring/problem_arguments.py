"""From the arguments of `worksheets` to the list of problems to assign."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Number
from random import Random

from ninegrid.analysis.comparison import parse_puzzles
from ninegrid.grading.authoring.graph_selection import generate_graphs
from ninegrid.grading.authoring.puzzle_selection import generate_puzzles
from ninegrid.grading.authoring.rosters import MAX_NAME_COUNT
from ninegrid.grading.key_columns import export_problem, parse_graph
from ninegrid.grading.search_config import SearchConfig
from ninegrid.problems.base import SearchProblem
from ninegrid.problems.graph import Graph
from ninegrid.problems.puzzle.board import BoardLike
from ninegrid.problems.puzzle.problem import Puzzle
from ninegrid.utils.i18n import _, format_step_count
from ninegrid.utils.validation import validate_choice, validate_integer

type StepRange = int | tuple[int, int] | range

DEFAULT_PUZZLE_STEPS, DEFAULT_GRAPH_STEPS = (6, 14), (5, 9)
LAB_LOCAL_STEPS = (6, 17)  # On most shorter sheets, greedy search gives the same trace.
MAX_STEP_COUNTS = {
    "tables": 20,
    "tree": 32,
}  # For each question type. A longer search does not fit its pages.
MAX_DEPTH = 19
MAX_BOARD_SIDE = 4
MAX_VERTEX_COUNT = 26
MIN_BOARD_DIGIT_COUNT = 8  # A number of this length is a board, not a count of boards.


@dataclass(frozen=True)
class ProblemArguments:
    """The arguments of `worksheets` that select the problems."""

    problem: object
    boards: object
    goal: BoardLike | None
    steps: StepRange | None
    depth: int | None
    question: str

    @property
    def is_puzzle(self) -> bool:
        return not isinstance(self.problem, Graph) and self.validate_problem_name() == "puzzle"

    def validate_problem_name(self) -> str:
        if not isinstance(self.problem, str):
            message = _(
                'problem must be "puzzle", "graph" or a Graph; got {type}.', type=type(self.problem).__name__
            )
            raise ValueError(message)
        return validate_choice("problem", self.problem, ["puzzle", "graph"])

    def parse_steps(self, default: StepRange) -> range:
        steps, limit = default if self.steps is None else self.steps, MAX_STEP_COUNTS[self.question]
        low, high = steps if isinstance(steps, (tuple, list)) and len(steps) == 2 else (steps, steps)
        if isinstance(steps, range) and steps:
            low, high = sorted([steps[0], steps[-1]])
        minimum = validate_integer("steps", low, 2, limit)
        return range(minimum, validate_integer("steps", high, minimum, limit) + 1)


def resolve_problems(
    arguments: ProblemArguments, student_count: int, config: SearchConfig, rng: Random
) -> tuple[Sequence[SearchProblem], SearchConfig]:
    """Return the problems to assign, and `config` with the defaults that they require."""
    if arguments.is_puzzle:
        return resolve_puzzles(arguments, student_count, config, rng)
    for name in ("boards", "goal", "depth"):
        if getattr(arguments, name) is not None:
            raise ValueError(_('{name} applies only to problem="puzzle". Omit it.', name=name))
    if not isinstance(graph := arguments.problem, Graph):
        return generate_graphs(student_count, config, arguments.parse_steps(DEFAULT_GRAPH_STEPS), rng), config
    if error := find_graph_error(graph) or find_search_error(graph, config, arguments):
        raise ValueError(_("The graph cannot be assigned. {error}", error=error))
    parse_graph(str(export_problem(graph)[0]["graph"]))  # Raises if `mark` could not read the key.
    return [graph], config


def resolve_puzzles(
    arguments: ProblemArguments, student_count: int, config: SearchConfig, rng: Random
) -> tuple[Sequence[Puzzle], SearchConfig]:
    boards, goal, depth = arguments.boards, arguments.goal, arguments.depth
    if boards is not None and not (isinstance(boards, Number) and len(str(boards)) < MIN_BOARD_DIGIT_COUNT):
        if depth is not None:
            raise ValueError(_("depth={depth!r} applies only to generated boards. Omit it.", depth=depth))
        puzzles = [Puzzle(*pair) for pair in parse_puzzles(boards, goal)[:student_count]]
        validate_puzzles(puzzles, config, arguments)
        return puzzles, config
    if goal is not None:
        raise ValueError(
            _("goal={goal!r} requires boards, because generated boards have their own goals.", goal=goal)
        )
    # With any tie-break allowed, only trivial searches would fit on a page.
    if config.strategy == "lab-local":
        config = SearchConfig.validate(config.strategy, {"ties": "newest"} | config.options)
    count = student_count if boards is None else validate_integer("boards", boards, 1, MAX_NAME_COUNT)
    steps = arguments.parse_steps(LAB_LOCAL_STEPS if config.strategy == "lab-local" else DEFAULT_PUZZLE_STEPS)
    depths = range(1, min(steps[-1], MAX_DEPTH + 1))
    if depth is not None:
        depth = validate_integer("depth", depth, 1, MAX_DEPTH)
        depths = range(depth, depth + 1)
    return generate_puzzles(count, config, depths, steps, rng), config


def validate_puzzles(puzzles: list[Puzzle], config: SearchConfig, arguments: ProblemArguments) -> None:
    if not puzzles:
        raise ValueError(_("boards is empty. Pass at least one board, or omit boards."))
    for number, puzzle in enumerate(puzzles, 1):
        if error := find_puzzle_error(puzzle, config) or find_search_error(puzzle, config, arguments):
            board = puzzle.start_board
            raise ValueError(
                _("Board {n}, {board}, cannot be assigned. {error}", n=number, board=board, error=error)
            )


def find_puzzle_error(puzzle: Puzzle, config: SearchConfig) -> str | None:
    if max(puzzle.shape) > MAX_BOARD_SIDE:
        return _("A worksheet supports boards of up to {side}×{side}.", side=MAX_BOARD_SIDE)
    if config.settings.check_parity and puzzle.is_unsolvable():
        return _(
            "It cannot reach {goal}, which has a different parity. Check the goal.", goal=puzzle.goal_board
        )
    return None


def find_graph_error(graph: Graph) -> str | None:
    if len(graph.vertices) <= MAX_VERTEX_COUNT:
        return None
    return _(
        "It has {n:,} vertices, and a worksheet supports {limit}.",
        n=len(graph.vertices),
        limit=MAX_VERTEX_COUNT,
    )


def find_search_error(
    problem: SearchProblem, config: SearchConfig, arguments: ProblemArguments
) -> str | None:
    if problem.is_goal(problem.start):
        return _("The start is already the goal.")
    limit = MAX_STEP_COUNTS[arguments.question]
    step_count = config.search(problem, limit + 1).steps
    if step_count > limit:
        return _(
            'The search takes over {limit} steps. The maximum is {tables} for question="tables" and {tree} '
            'for question="tree". Choose an easier problem, or pass max_closed={limit}.',
            limit=limit,
            **MAX_STEP_COUNTS,
        )
    if arguments.steps is not None and step_count not in arguments.parse_steps(limit):
        return _(
            "The search takes {count}, which is outside the range of steps.",
            count=format_step_count(step_count),
        )
    return None
