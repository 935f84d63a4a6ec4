"""Random boards: at an exact depth, or by the lab's random walk."""

from random import Random

from ninegrid.problems.puzzle import moves
from ninegrid.problems.puzzle.board import Board, BoardLike, get_state_space, parse_goal
from ninegrid.problems.puzzle.moves import Shape
from ninegrid.utils.validation import create_rng, validate_integer

MAX_DRAW_COUNT = 1_000_000


def sample_boards(depth: int, goal: Board, count: int, rng: Random) -> list[Board]:
    """Return `count` boards at an exact depth. None repeats until all at that depth have occurred."""
    space = get_state_space(goal)
    depth = validate_integer("depth", depth, 0, space.max_depth)
    return [Board.create_unchecked(tiles, goal.shape) for tiles in space.sample(depth, count, rng)]


def scramble(
    depth: int, seed: int | None = None, goal: BoardLike | None = None, shape: Shape | None = None
) -> Board:
    """Draw a board uniformly from those whose optimal solution has `depth` moves.

    Args:
        depth: The optimal cost h* of the board.
        seed: The random seed. None gives a different board each time.
        goal: The goal board, of at most nine cells.
        shape: (rows, columns) of the default goal.

    Returns:
        The board.

    Raises:
        ValueError: If no board has this depth, or the goal is invalid or too large.

    Examples:
        >>> ng.depth(ng.scramble(12, seed=1))
        12
    """
    return sample_boards(depth, parse_goal(goal, shape), 1, create_rng(seed))[0]


def random_walk(
    draws: int | None = None,
    seed: int | None = None,
    goal: BoardLike | None = None,
    shape: Shape | None = None,
) -> Board:
    """Scramble the goal as the lab does, by random draws from the expansion matrix.

    Args:
        draws: The number of draws, at most a million. The default is random, from 31 to 40.
        seed: The random seed. None gives a different board each time.
        goal: The goal board.
        shape: (rows, columns) of the default goal.

    Returns:
        A solvable board.

    Raises:
        ValueError: If an argument is invalid.

    Examples:
        >>> ng.random_walk(200, seed=1, shape=(4, 4)).shape
        (4, 4)
    """
    rng, goal = create_rng(seed), parse_goal(goal, shape)
    draws = rng.randint(31, 40) if draws is None else validate_integer("draws", draws, 0, MAX_DRAW_COUNT)
    return Board.create_unchecked(moves.random_walk(bytes(goal), goal.shape, draws, rng), goal.shape)
