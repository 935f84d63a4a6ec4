import random
from itertools import islice

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES

EXAMPLE, HARDEST, UNSOLVABLE = "023/145/786", "867/254/301", "123/456/870"
EVALUATION_FUNCTIONS = {
    "g+h": lambda g, h, parent: g + h,
    "h": lambda g, h, parent: h,
    "g": lambda g, h, parent: g,
    "cumulative": lambda g, h, parent: parent + h,
}


def search_puzzle(puzzle, strategy="astar", **options):
    start, goal, width = puzzle
    return ng.search(oracle.split_rows(start, width), strategy, oracle.split_rows(goal, width), **options)


def estimate_inconsistently(board, goal):
    """Return an admissible but inconsistent heuristic value."""
    return oracle.compute_manhattan(board, goal, board.shape[1]) * (hash(board) % 3 > 0)


def get_tables(run, step):
    timeline = run.timeline
    node_lists = [
        [timeline.nodes[n] for n in numbers] for numbers in (timeline.get_open(step), timeline.closed[:step])
    ]
    return tuple([(n.number, tuple(n.state), n.g, n.f) for n in nodes] for nodes in node_lists)


@settings(max_examples=400)
@given(
    oracle.puzzles(walk=30),
    st.sampled_from(["local", "global", "beam", "hill"]),
    st.sampled_from(list(EVALUATION_FUNCTIONS)),
    st.permutations("ULRD").map("".join),
    st.sampled_from(["oldest", "newest", "deepest", "deepest-newest", "lab"]),
    st.booleans(),
    st.booleans(),
)
def test_tables_match_the_oracle_at_every_step(puzzle, kind, f, order, ties, reopen, consistent):
    start, goal, width = puzzle
    ties = "oldest" if ties == "lab" and kind in ("beam", "hill") else ties
    beam_width = 3 if kind == "beam" else None

    def h(tiles, _goal=None):
        return oracle.compute_manhattan(tiles, goal, width) * (consistent or hash(tuple(tiles)) % 3 > 0)

    # The lab's sort also permutes superseded nodes, which the oracle does not model.
    reopen = reopen and ties != "lab"
    options = {"f": f, "order": order, "ties": ties, "reopen": reopen, "width": beam_width, "max_closed": 40}
    run = search_puzzle(puzzle, kind, h="manhattan" if consistent else h, **options)
    expected = list(
        islice(
            oracle.iter_tables(
                start, goal, width, kind, EVALUATION_FUNCTIONS[f], h, order, ties, reopen, beam_width
            ),
            41,
        )
    )
    assert [get_tables(run, step) for step in range(run.steps + 1)] == expected
    fronts = [[node[0] for node in frontier[:3]] for frontier, _ in expected]
    assert list(run.timeline.iter_open_prefixes(3)) == fronts
    assert run.peak_open == max(len(frontier) for frontier, _ in expected)
    frontier, closed = expected[-1]
    assert run.outcome == ("solved" if closed[-1][1] == goal else "limit" if frontier else "stuck")


@pytest.mark.parametrize("strategy", ["lab-local", "lab-global"])
def test_long_lab_run_replays_steps_in_any_order(strategy):
    run = ng.search(HARDEST, strategy, max_open=None, max_closed=410)

    def h(tiles):
        return oracle.compute_manhattan(tiles, oracle.GOAL, blank=True)

    steps = oracle.iter_tables(
        run.start.tiles, oracle.GOAL, 3, strategy[4:], EVALUATION_FUNCTIONS["cumulative"], h, ties="lab"
    )
    expected = list(islice(steps, 411))
    for step in [410, 3, 400, 199, 200, 201, 399, 0]:
        assert get_tables(run, step) == expected[step]


def test_lab_sort_replays_with_superseded_nodes():
    run = ng.search(HARDEST, h=estimate_inconsistently, ties="lab", max_closed=3000)
    timeline = run.timeline
    assert run.trace.discarded_count
    for step in range(0, run.steps, 97):
        assert timeline.get_open(step)[0] == timeline.closed[step]
        assert len(timeline.get_open(step)) == timeline.get_open_sizes()[step]


@given(oracle.puzzles(walk=25), st.sampled_from(list(STRATEGIES)))
def test_every_strategy_returns_a_legal_path(puzzle, strategy):
    start, goal, width = puzzle
    run = search_puzzle(puzzle, strategy, budget=2000)
    if run.outcome == "solved":
        assert run.path == oracle.apply_moves(start, width, run.moves)
        assert (run.path[-1], run.length) == (goal, len(run.moves))
    else:
        assert (run.length, run.path, run.moves) == (None, [], "")
        assert run.outcome == "limit" or strategy in ("beam", "hill")


@settings(max_examples=200)
@given(
    oracle.puzzles(),
    st.sampled_from(["astar", "idastar"]),
    st.sampled_from(["zero", "misplaced", "manhattan", "linear_conflict", estimate_inconsistently]),
    st.permutations("ULRD").map("".join),
)
def test_admissible_search_is_optimal_for_any_goal_and_shape(puzzle, strategy, h, order):
    assert search_puzzle(puzzle, strategy, h=h, order=order).length == oracle.compute_distance(*puzzle)


@given(oracle.puzzles(walk=10))
def test_bfs_is_optimal(puzzle):
    assert search_puzzle(puzzle, "bfs").length == oracle.compute_distance(*puzzle)


@pytest.mark.parametrize("goal", [oracle.GOAL, oracle.RING])
@pytest.mark.parametrize(
    ("h", "count"), [("manhattan", 300), ("pattern", 300), (estimate_inconsistently, 20)]
)
def test_astar_is_optimal_on_a_sample_of_the_state_space(goal, h, count):
    for start, depth in random.Random(0).sample(list(oracle.compute_depths(goal, 3).items()), count):
        assert ng.search(start, goal=goal, h=h).length == depth


def test_inconsistent_h_makes_astar_reopen_closed_states():
    run = ng.search(HARDEST, h=estimate_inconsistently)
    assert run.length == 31
    assert run.closed_table()["board"].duplicated().any()


@given(oracle.puzzles(), st.sampled_from([1.5, 2, 5]))
def test_weighted_astar_is_suboptimal_by_at_most_its_weight(puzzle, weight):
    run = search_puzzle(puzzle, weight=weight)
    assert run.length <= weight * oracle.compute_distance(*puzzle)
    assert all(node.f == node.g + weight * node.h for node in run.timeline.nodes)


@given(
    oracle.puzzles(walk=8), st.sampled_from(["dfs", "bfs", "local", "greedy", "idastar"]), st.integers(0, 8)
)
def test_depth_limited_search_is_complete_within_the_bound(puzzle, strategy, bound):
    run = search_puzzle(puzzle, strategy, max_depth=bound)
    assert run.outcome == ("solved" if oracle.compute_distance(*puzzle) <= bound else "stuck")
    assert (run.length or 0) <= bound


def test_nodes_at_the_depth_bound_are_closed_but_not_expanded():
    run = ng.search(HARDEST, "bfs", max_depth=1)
    assert (run.steps, run.expanded, run.generated) == (4, 1, 3)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_solved_and_unsolvable_boards_need_no_expansion(strategy):
    solved, unsolvable = ng.search(oracle.GOAL, strategy), ng.search(UNSOLVABLE, strategy)
    assert (solved.outcome, solved.length, solved.moves, solved.expanded, solved.generated) == (
        "solved",
        0,
        "",
        0,
        0,
    )
    assert (unsolvable.outcome, unsolvable.length, unsolvable.steps, unsolvable.generated) == (
        "unsolvable",
        None,
        0,
        0,
    )
    assert "parity" in repr(unsolvable)


@pytest.mark.parametrize("options", [{}, {"h": "perfect", "weight": 0}, {"h": "perfect", "f": max}])
def test_open_is_exhausted_without_the_parity_check(options):
    run = ng.search("213/450", check_parity=False, **options)
    assert (run.outcome, run.closed_table()["board"].nunique(), len(run.open_table())) == ("stuck", 360, 0)


def test_search_stops_at_max_closed_and_max_open():
    assert ng.search(HARDEST, max_closed=7).steps == 7
    sizes = ng.search(HARDEST, max_open=20).timeline.get_open_sizes()
    assert sizes[:-1].max() < 20 <= sizes[-1]
