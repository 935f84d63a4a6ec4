import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from locations import SUPPORT

import ninegrid as ng

STRATEGIES = ["lab-local", "lab-global", "local", "global", "greedy", "bfs", "dfs", "astar"]
GOALS = ["123/456/780", "123/804/765", "012/345/678", "123/450"]
START, RING_GOAL = "283/164/705", "123/804/765"
TRACE = ["283/164/705", "283/104/765", "203/184/765", "023/184/765", "123/084/765", "123/804/765"]
seeded = settings(derandomize=True, deadline=None, max_examples=25)


def get_closed_states(run):
    return [node.state for node in run.trace.closed]


def make_boards(trace, template):
    return [ng.Board.create_unchecked(tiles, template.shape) for tiles in trace]


def run_reference_search(start, goal, strategy, random, limit):
    """An independent search that breaks ties at random. Yields the legal boards, the choice, and all seen."""
    width, lab = goal.shape[1], strategy.startswith("lab")

    def compute_distance(i, j):
        return abs(i // width - j // width) + abs(i % width - j % width)

    def compute_f(board, g, parent_f):
        h = sum(compute_distance(i, goal.index(tile)) for i, tile in enumerate(board) if tile or lab)
        return parent_f + h if lab else {"greedy": h, "bfs": g, "dfs": g}.get(strategy, g + h)

    frontier, best_g = {start: (0, compute_f(start, 0, 0))}, {start: 0}
    for step in range(1, min(limit, 99 if strategy == "lab-local" else limit) + 1):
        if not frontier or (strategy == "lab-global" and len(frontier) > 99):
            return
        best_rank = min(frontier.values())
        legal = [board for board in frontier if frontier[board] == best_rank]
        board = random.choice(legal)
        yield legal, board, list(best_g)
        if board == goal:
            return
        del frontier[board]
        g = best_g[board] + 1
        for child in [board.slide(i) for i in range(len(board)) if compute_distance(i, board.blank) == 1]:
            if child not in best_g or (strategy == "astar" and g < best_g[child]):
                group = -step if strategy in ("local", "lab-local", "dfs") else 0
                frontier[child], best_g[child] = (group, compute_f(child, g, best_rank[1])), g


@pytest.mark.parametrize("strategy", STRATEGIES)
@seeded
@given(
    goal=st.sampled_from(GOALS),
    depth=st.integers(0, 20),
    seed=st.integers(0, 999),
    order=st.permutations("ULRD").map("".join),
    ties=st.sampled_from(["oldest", "newest", "deepest", "lab"]),
    h=st.sampled_from([None, "misplaced", "manhattan+blank", lambda board, goal: board[0] * 1.1]),
    f=st.sampled_from([None, None, "g+h", "cumulative"]),
    max_depth=st.sampled_from([None, None, 6]),
)
def test_every_run_is_accepted(strategy, goal, depth, seed, order, ties, **options):
    options |= {} if strategy.startswith("lab") else {"max_closed": 400}
    run = ng.search(ng.scramble(depth, seed, goal), strategy, goal, order=order, ties=ties, **options)
    assert ng.check_trace(
        run.start, make_boards(get_closed_states(run), run.goal), strategy, goal, **options
    ).ok


@pytest.mark.parametrize("strategy", STRATEGIES)
@seeded
@given(st.sampled_from(GOALS), st.integers(1, 20), st.integers(0, 999), st.randoms(use_true_random=True))
def test_random_ties_are_accepted_and_mutations_are_reported_at_their_step(
    strategy, goal, depth, seed, random
):
    goal = ng.Board(goal)
    start = ng.scramble(depth, seed, goal)
    steps = list(run_reference_search(start, goal, strategy, random, limit=300))
    trace = [board for _, board, _ in steps]

    def check_states(trace):
        limit = {} if strategy.startswith("lab") else {"max_closed": 300}
        verdict = ng.check_trace(start, trace, strategy, goal, **limit)
        return verdict.status, verdict.step

    assert check_states(trace) == ("right", None)
    assert check_states([*trace, start]) == ("wrong", len(trace) + 1)
    for i in random.sample(range(len(trace)), min(4, len(trace))):
        legal, _, seen = steps[i]
        illegal = random.choice([board for board in [*seen, goal] if board not in legal])
        assert check_states([*trace[:i], illegal, *trace[i + 1 :]]) == ("wrong", i + 1)
        assert check_states(trace[:i]) == ("unfinished", i + 1)


def test_lab_program_runs_are_right_and_their_prefixes_unfinished():
    runs = json.loads((SUPPORT / "lab_runs.json").read_text(encoding="utf-8"))
    assert {run["outcome"] for run in runs} >= {"solved", "limit"}
    for run in runs:
        trace = [board for board, _ in run["closed"]]
        assert ng.check_trace(run["start"], trace, run["strategy"]).ok
        short = ng.check_trace(run["start"], trace[:-1], run["strategy"])
        assert (short.status, short.step) == ("unfinished", len(trace))


def test_exceeding_lab_limit_is_wrong_unless_limit_is_raised():
    run = ng.search("123/460/758", "lab-local", max_closed=120)
    verdict = ng.check_trace(run.start, run.closed_table(), "lab-local")
    assert verdict.step == 100 and "node limit" in verdict.message
    assert ng.check_trace(run.start, run.closed_table(), "lab-local", max_closed=120).ok


def test_unsolvable_board_takes_no_steps_or_empties_open():
    run = ng.search("21/30", "bfs", check_parity=False)
    assert "OPEN empty" in ng.check_trace("21/30", run.closed_table(), "bfs").message
    assert ng.check_trace("21/30", [], "bfs").ok
    assert ng.check_trace("21/30", ["21/30"], "bfs").status == "unfinished"


def test_wrong_step_lists_open_and_expected_board():
    verdict = ng.check_trace(START, [START, "283/164/075"], "global", RING_GOAL)
    assert verdict.message == (
        "Step 2 is wrong: it selects 283/164/075 (g = 1, f = 7), but 283/104/765 (g = 1, f = 5) has a "
        "lower f. Expected 283/104/765. OPEN holds 283/104/765 (g = 1, f = 5), 283/164/075 (g = 1, f = 7), "
        "283/164/750 (g = 1, f = 7)."
    )
    assert "Expected" in verdict._repr_html_()


@pytest.mark.parametrize(
    ("strategy", "trace", "cause"),
    [
        ("global", TRACE[1:], "Step 1 is wrong: 283/104/765 is not in OPEN"),
        ("global", [*TRACE[:2], START], "in CLOSED since step 1"),
        ("dfs", [*TRACE[:2], "283/164/075"], "the newer child"),
        ("global", TRACE[:-1], "unfinished: step 6 is missing. Expected 123/804/765"),
    ],
)
def test_each_fault_is_explained(strategy, trace, cause):
    assert cause in ng.check_trace(START, trace, strategy, RING_GOAL).message


DIGITS = [board.replace("/", "") for board in TRACE]
GRIDS = ["\n".join(" ".join(row) for row in board.split("/")) for board in TRACE]


def format_numbered_items(pattern, items):
    return [pattern.format(i, item) for i, item in enumerate(items, 1)]


@pytest.mark.parametrize(
    "trace",
    [
        *(separator.join(TRACE) for separator in ["\n", "\r\n", " ", ", ", ";", "，", "、", " -> ", "→"]),
        *(separator.join(DIGITS) for separator in ["\n", " ", ",", "\t"]),
        *(separator.join(GRIDS) for separator in ["\n", "\n\n", "\n-----\n", "\n  |\n  v\n"]),
        "\n\n".join(GRIDS).replace("0", " "),
        "\n\n".join(GRIDS).replace("0", "_"),
        "\n\n".join(GRIDS).replace("\n", " \r\n"),
        "\n\n".join(GRIDS).replace(" ", ""),
        "\n\n".join(GRIDS).replace(" ", "\t").replace("0", ""),
        " ".join(GRIDS).replace("\n", " "),
        "\n".join(" ".join(board) for board in DIGITS),
        ", ".join(TRACE).replace("/", " "),
        ", ".join(TRACE).replace("0", "x"),
        "CLOSED:\n"
        + "\n".join(format_numbered_items("Step {}: f=5, g = 1\n{}\n", GRIDS))
        + "Solved in 5 moves.",
        "\n".join(format_numbered_items("第{}步：\n{}", GRIDS)) + "\n搜索成功，共5步",
        "\n".join(format_numbered_items("{}. {}", TRACE)),
        " ".join(format_numbered_items("{}: {}", TRACE)),
        "\n".join(format_numbered_items("{}) {}", DIGITS)),
        "\n".join(format_numbered_items("step {} board {} value 12", DIGITS)),
        "\n".join(format_numbered_items("{:3} {} 14", DIGITS)),
        "CLOSED: " + " ".join(DIGITS),
        *("\n".join(f"{word} {' '.join(board)}" for board in DIGITS) for word in ["node:", "扩展节点："]),
        "\n".join(format_numbered_items("{}. {}", map(" ".join, DIGITS))),
        *(
            "\n".join(format_numbered_items(pattern, TRACE))
            for pattern in ["{}.{}", "closed[{}]: {}", "S{} {}(5)", "node: {} {}"]
        ),
        *(
            "\n".join(format_numbered_items(pattern + "\n{}", GRIDS))
            for pattern in ["----- {} -----", "[{}]", "S{}"]
        ),
        "\n".join(f"Current: {grid}\nd(n)=1 w(n)=4" for grid in GRIDS),
        "\n".join(["学号：2021012345", *GRIDS, "Process returned 0 (0x0)   execution time : 0.031 s"]),
        "_x000D_\n".join(TRACE),
        "\n\n".join("\n".join("[{}] [{}] [{}]".format(*row) for row in board.split("/")) for board in TRACE),
        str(TRACE),
        str([list(map(int, board)) for board in DIGITS]),
        list(map(int, DIGITS)),
        np.array([ng.Board(board).rows for board in TRACE]),
        GRIDS,
    ],
    ids=lambda trace: repr(trace)[:40],
)
def test_each_trace_notation_is_accepted(trace):
    assert ng.check_trace(START, trace, "global", RING_GOAL).ok


@pytest.mark.parametrize("start", ["1 2 3 4/5 6 0 8/9 10 7 11/13 14 15 12", "413/205", "03/21"])
def test_text_is_parsed_for_other_shapes(start):
    run = ng.search(start)
    path = make_boards(get_closed_states(run), run.goal)
    grids = "\n".join(" ".join(f"{tile:2}" for tile in row) for board in path for row in board.rows)
    assert ng.check_trace(start, grids).ok
    assert ng.check_trace(start, ", ".join(map(str, path))).ok


@pytest.mark.parametrize("separator", [None, "\n", ", "])
@pytest.mark.parametrize("typo", ["203/184/766", "23/184/765", "203/184", "2033/184/765", "23184765"])
@pytest.mark.parametrize("length", [3, 6])
def test_parse_error_names_the_step(separator, typo, length):
    trace = [*TRACE[:2], typo, *TRACE[3:length]]
    with pytest.raises(ValueError, match="Step 3 cannot be read"):
        ng.check_trace(START, separator.join(trace) if separator else trace, "global", RING_GOAL)


@pytest.mark.parametrize(
    ("trace", "strategy", "cause"),
    [("no idea", "global", "not a board"), (None, "global", "not a board"), (TRACE, "beam", "Choose from")],
)
def test_check_trace_rejects_invalid_arguments(trace, strategy, cause):
    with pytest.raises(ValueError, match=cause):
        ng.check_trace(START, trace, strategy, RING_GOAL)
