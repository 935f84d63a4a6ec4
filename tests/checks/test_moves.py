from itertools import cycle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ninegrid as ng

START, RING_GOAL = "283/164/705", "123/804/765"


@pytest.mark.parametrize(
    "answer",
    [
        "UULDR",
        "uuldr",
        " U U L D R\n",
        "U, u, L, d, R.",
        "U-U-L-D-R",
        "U->U->L->D->R",
        "U → U → L → D → R",
        "ＵＵＬＤＲ",
        "Up, up, LEFT, then down and right",
        "upupleftdownright",
        "['Up', 'Up', 'Left', 'Down', 'Right']",
        "1. up\n2. up\n3. left\n4. down\n5. right",
        "↑↑←↓→",
        "⬆️⬆️⬅️⬇️➡️",
        "上上左下右",
        *[
            "“UULDR”",
            "【上，上，左，下，右】",
            "U—U—L—D—R",
            "UULDR，共5步",
            "UULDR, 5 moves",
            "68218 (5 moves)",
        ],
        "第1步：上 第2步：上 第3步：左 第4步：下 第5步：右",
        "Step 1: Up_x000D_\nStep 2: Up\nStep 3: Left\nStep 4: Down\nStep 5: Right",
        "向上、向上，空格左移；下移→右移。",
        ["U", "up", "←", "下", "r"],
        "6 8 2 1 8",
        "6→8→2→1→8",
        "68218",
        68218,
        68218.0,
        [6, 8, 2, 1, 8],
        np.array([6, 8, 2, 1, 8]),
    ],
    ids=repr,
)
def test_each_notation_of_optimal_path_is_accepted(answer):
    verdict = ng.check_moves(START, answer, RING_GOAL)
    assert (verdict.ok, verdict.step, verdict.shortest) == (True, None, True)


def test_right_arrows_alone_are_moves():
    assert ng.check_moves("123/456/078", "→→").shortest


def test_longer_path_is_right_but_not_shortest():
    verdict = ng.check_moves(START, "LRUULDR", RING_GOAL)
    assert (verdict.ok, verdict.shortest) == (True, False)
    assert "7 moves" in verdict.message and "shortest path has length 5" in verdict.message


@pytest.mark.parametrize(
    ("answer", "status", "step", "fragment"),
    [
        ("UUULDR", "wrong", 3, "off the edge of 203/184/765"),
        ("6 8 1", "wrong", 3, "tile 1 is not next to the blank"),
        ("6 9", "wrong", 2, "tile 9"),
        ("UULDRR", "wrong", 6, "goal had been reached"),
        ("UULD", "unfinished", 5, "123/084/765"),
        ("", "unfinished", 1, "unfinished"),
        ("DDRUL", "wrong", 1, "moves of the tile. A move names where the blank goes: write UULDR"),
    ],
)
def test_first_wrong_move_is_reported(answer, status, step, fragment):
    verdict = ng.check_moves(START, answer, RING_GOAL)
    assert not verdict
    assert (verdict.status, verdict.step, verdict.shortest) == (status, step, None)
    assert fragment in verdict.message


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("UUXDR", "'uuxdr'"), ("no idea", "'no'"), (None, "'none'"), ("U 6 L", "mixes"), ("6 0", "'0'")],
)
def test_parse_error_quotes_the_token(answer, cause):
    with pytest.raises(ValueError, match=cause):
        ng.check_moves(START, answer, RING_GOAL)


def test_path_of_weighted_problem_is_compared_by_cost():
    edges = {"S": {"A": 1, "G": 5}, "A": {"G": 1}, "G": {}}
    problem = ng.Problem("S", "G", edges.get, cost=lambda state, child: edges[state][child])
    assert ng.check_moves(problem, ["S", "A", "G"]).shortest
    assert ng.check_moves(problem, ["S", "G"]).shortest is False
    assert "S is not one move from A" in ng.check_moves(problem, ["S", "A", "S"]).message


def test_solved_board_needs_no_moves():
    assert ng.check_moves("123/456/780", "").shortest


def test_larger_boards_have_two_digit_tiles():
    start = "1 2 3 4/5 6 0 8/9 10 7 11/13 14 15 12"
    assert ng.check_moves(start, "7, 11, 12").shortest
    assert ng.check_moves(start, "7 7 7 11 12").shortest is False


def test_shortest_is_none_if_proof_exceeds_budget(monkeypatch):
    monkeypatch.setattr("ninegrid.checks.moves.PROOF_BUDGET", 1)
    verdict = ng.check_moves("1 2 3 4/5 6 0 8/9 10 7 11/13 14 15 12", "DRD")
    assert verdict.ok and verdict.shortest is None


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 31), st.integers(0, 999))
def test_any_solution_is_accepted_and_measured(depth, seed):
    run = ng.search(ng.scramble(depth, seed=seed), "greedy")
    verdict = ng.check_moves(run.start, run.moves)
    assert verdict.ok and verdict.shortest == (run.length == depth)


def test_verdict_renders_as_text_and_html():
    verdict = ng.check_moves(START, "UUU", RING_GOAL)
    assert repr(verdict).startswith("✗ Move 3")
    assert "Before move 3" in verdict._repr_html_()


@pytest.mark.parametrize(
    "answer",
    [
        "Path: UULDR",
        "The path is up, up, left, down, right.",
        "My answer is UULDR",
        "UULDR is the shortest path",
        "5\nUULDR\n",
        "5 UULDR",
        "5 moves: U U L D R",
        "U U L D R 5 steps",
        "UULDR 5",
        "UULDR (5)",
        "Solved in 5 moves!\nUp\nUp\nLeft\nDown\nRight\nDone",
        "path_to_goal: ['Up', 'Up', 'Left', 'Down', 'Right']\ncost: 5\nnodes_expanded: 10\ntime: 0.002",
        '{"moves": ["U", "U", "L", "D", "R"], "length": 5}',
        "Solution length = 5, expanded 12 nodes\nmoves = U,U,L,D,R",
        "Action: UP\nAction: UP\nAction: LEFT\nAction: DOWN\nAction: RIGHT",
        "[Move.UP, Move.UP, Move.LEFT, Move.DOWN, Move.RIGHT]",
        "Move 1: up (g=1, h=4)\nMove 2: up (g=2, h=3)\nMove 3: left\nMove 4: down\nMove 5: right",
        "1 up\n2 up\n3 left\n4 down\n5 right",
        "0: U 1: U 2: L 3: D 4: R",
        "(1) U (2) U (3) L (4) D (5) R",
        "①上②上③左④下⑤右",
        "Move the blank up, go up, slide to the left, then down and finally right",
        "start -> U -> U -> L -> D -> R -> goal",
        "移动序列如下：上上左下右，共5步",
        "最少需要5步：上、上、左、下、右",
        "答：空格先向上移动两格，再向左、向下、向右各一格",
        "第一步向上，第二步向上，第三步向左，第四步向下，第五步向右",
        "up 2 steps, left, down, right",
        "up 2, left 1, down 1, right 1",
        "up twice, then left, down, right",
        "2 up, 1 left, 1 down, 1 right",
        "two steps up, left, down, right",
        "2U L D R",
        "U2 L D R",
        "上(2步) 左(1步) 下(1步) 右(1步)",
        "U2L1D1R1",
        "Ux2 L D R",
        "U×2, L, D, R",
        "U(2) L D R",
        "↑2←↓→",
        "上2步 左1步 下1步 右1步",
        "上两步，左一步，下一步，右一步",
        "1. up 2 steps\n2. left\n3. down\n4. right",
        "5 moves: 6 8 2 1 8",
        "5\n6 8 2 1 8",
        "6 8 2 1 8\n5",
        "5: 6,8,2,1,8",
        "Tiles moved: 6, 8, 2, 1, 8\nExpanded: 6\nTime: 0.01 s",
        "moves: 5\npath: 68218",
        "1. 6  2. 8  3. 2  4. 1  5. 8",
        "1) 6\n2) 8\n3) 2\n4) 1\n5) 8",
        "1 6\n2 8\n3 2\n4 1\n5 8",
        "Step 1: 6, Step 2: 8, Step 3: 2, Step 4: 1, Step 5: 8",
        "move tile 6, move tile 8, move tile 2, move tile 1, move tile 8",
        "6. 8. 2. 1. 8.",
        "6 down, 8 down, 2 right, 1 up, 8 left",
        "把数字6下移，把数字8下移，把数字2右移，把数字1上移，把数字8左移",
        "6\n8\n2\n1\n8",
        "依次移动 6、8、2、1、8，共5步",
    ],
)
def test_labels_statistics_and_repeat_counts_are_parsed(answer):
    assert ng.check_moves(START, answer, RING_GOAL).shortest


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("U U L 3 steps D R", "wrong"),
        ("U U L 2 D R", "wrong"),
        ("U U L D R 2 steps", "wrong"),
        ("上2步 左2步 下1步 右1步", "wrong"),
        ("up 999999999999 steps, left", "wrong"),
        ("5 6 8 2 1 8", "wrong"),
        ("U2、L1、D2、R1", "unfinished"),
        ("UULDR 2", "wrong"),
        ("up 1 step, left, down, right", "unfinished"),
        ("Path: UULD\nlength: 5", "unfinished"),
    ],
)
def test_no_number_is_dropped_to_make_an_answer_right(answer, status):
    assert ng.check_moves(START, answer, RING_GOAL).status == status


@pytest.mark.parametrize(
    "answer",
    [
        "up, up, left, down, rihgt",
        "up\nup\nleft\ndown\nrigth",
        "upp up left down right",
        "U U L D X",
        "U U X L D R",
        "上上左下前",
        "up up left down east",
        "UULDR or LLURD",
        "not UULDR",
        "6 down, down, 2 right",
        "^ ^ < D R",
        "U 0 U L D R",
        "sorry, gave up",
        "不会，下次再做",
        "expanded: 6",
        "5 moves",
        "I have 2 questions",
        "6 8 2 or 1 8",
    ],
)
def test_ambiguous_answer_raises_instead_of_being_wrong(answer):
    with pytest.raises(ValueError, match=r"not a move|mixes"):
        ng.check_moves(START, answer, RING_GOAL)


def test_eight_moved_tiles_are_not_parsed_as_a_board():
    for answer in ["6 3 2 1 4 7 8 5.", "63214785", "- 6 3 2 1 4 7 8 5"]:
        assert ng.check_moves("123/456/780", answer, "123/456/078").step == 9


def test_infinite_iterator_is_rejected():
    with pytest.raises(ValueError, match="too many"):
        ng.check_moves(START, cycle("LR"), RING_GOAL)


@pytest.mark.parametrize(
    "answer", ["UULDR (up, up, left, down, right)", "上上左下右\nU U L D R", "↑↑←↓→ = UULDR", "UULDR, d=5"]
)
def test_path_in_two_notations_or_with_its_depth_counts_once(answer):
    assert ng.check_moves(START, answer, RING_GOAL).shortest


def test_path_repeated_in_one_notation_counts_twice():
    assert ng.check_moves(START, "UULDR UULDR", RING_GOAL).status == "wrong"
