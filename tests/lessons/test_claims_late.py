"""What the prose of lessons 6 to 11 says and no cell shows, with the answers to its questions.

Names begin with the lesson's number. The figures that come from outside the course are in test_reference.py.
"""

import re
from functools import cache
from itertools import pairwise
from statistics import mean, median

import numpy as np
import pytest
from lesson_source import load_lesson
from pytest import approx

import ninegrid as ng
from ninegrid.problems.puzzle import pattern_database

GOAL, RING, SUBOPTIMAL = ng.Board("123/456/780"), "123/804/765", "418/203/765"
FIFTEEN = "2 9 10 14/7 11 12 0/4 1 5 8/3 13 6 15"
all_boards, audit = cache(ng.all_boards), cache(ng.audit)


def load_cells(number):
    return load_lesson(f"{number:02}").build_notebook("en").cells


def execute_definitions(number, *starts):
    """The names left by the lesson's own code: the cells and folded solutions that start so."""
    cells = load_cells(number)
    sources = [
        fence for cell in cells for fence in re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)
    ]
    sources += [cell.source for cell in cells if cell.cell_type == "code"]
    names = {"ng": ng}
    for start in starts:
        source = next(source for source in sources if source.startswith(start))
        exec(re.sub(r"(?m)^ng\.(check_|audit|plot_|race).*", "", source), names)
    return names


def read_table_rows(number, heading):
    """The body of the lesson's table that has this heading."""
    (text,) = (cell.source for cell in load_cells(number) if heading in cell.source)
    lines = text[text.index(heading) :].split("\n\n")[0].splitlines()[2:]
    return [[entry.strip(" `") for entry in line.strip("|").split("|")] for line in lines]


def sample_boards(count):
    return all_boards()["board"].sample(count, random_state=1).tolist()


def compute_solved_fraction(boards, strategy, **options):
    return mean(ng.search(board, strategy, **options).outcome == "solved" for board in boards)


def compute_medians(results, measure):
    return results.pivot_table(measure, "depth", "strategy", "median")


def load_stored_results(*strategies):
    results = ng.stored_comparison()
    return results[results["strategy"].isin(strategies)]


def test_6_local_search_saves_work_and_global_search_saves_moves():
    results = load_stored_results("local", "global")
    work, length = compute_medians(results, "expanded"), compute_medians(results, "length")
    assert set(results["outcome"]) == {"solved"}
    assert (work["local"] < work["global"])[20:].all()
    assert work["local"].max() < 350 and work["global"][26] > 10 * work["global"][18]
    assert (length["global"] == length.index).all() and length["local"][22] > 150


def test_6_dashboard_the_winner_at_depth_16_depends_on_the_sample():
    work = {
        n: compute_medians(ng.compare(["local", "global"], range(14, 18), n), "expanded") for n in (3, 10, 50)
    }
    shares = {n: table["local"] / table["global"] for n, table in work.items()}
    assert shares[3][14] < 1 < shares[3][16]
    assert 0.5 < shares[10][16] < 1 and 0.5 < shares[50][16] < 1


def test_6_memory_has_the_shape_of_work():
    results = load_stored_results("local", "global").query("depth >= 10")
    assert (
        (compute_medians(results, "peak_open") / compute_medians(results, "expanded"))
        .stack()
        .between(0.4, 1.2)
        .all()
    )


def test_6_the_labs_local_search_fails_early_and_its_global_search_fails_abruptly():
    results = load_stored_results("lab-local", "lab-global")
    solved = results.assign(solved=results["outcome"] == "solved").pivot_table("solved", "depth", "strategy")
    assert solved["lab-global"].loc[:10].min() == 1 and solved["lab-global"].loc[13:].max() < 0.15
    assert solved["lab-local"].loc[:2].min() == 1 > solved["lab-local"].loc[3:].max()
    assert ng.search(ng.scramble(14, seed=0), "lab-global").result.limit == "max_open"


def test_6_either_change_sends_the_blank_to_the_top_left_again():
    def measure_search(**change):
        runs = [ng.search(board, "lab-local", max_closed=None, **change) for board in sample_boards(12)]
        blanks = [node.state.index(0) for run in runs for node in run.trace.closed]
        return median(run.expanded for run in runs), np.bincount(blanks) / len(blanks)

    work, visits = measure_search()
    assert visits[0] < 0.01 and visits[[4, 5, 7, 8]].sum() > 0.75
    assert measure_search(ties="newest")[0] == approx(work, rel=0.25)
    for expanded, frequencies in [measure_search(h="manhattan"), measure_search(ties="oldest")]:
        assert 30 * expanded < work
        assert frequencies[0] > 3 * visits[0]


def test_6_each_problem_in_the_table_shows_with_its_goal_and_its_fix_works():
    parity, tie, overflow, suboptimal = (
        {"start": start, "goal": goal[-len(RING) :]}
        for start, goal, *_ in read_table_rows(6, "| Start | Goal |")
    )
    assert ng.search(**parity).outcome == "unsolvable"
    assert ng.search(strategy="bfs", check_parity=False, **parity).steps == 181_440
    assert ng.search(strategy="lab-local", **tie).outcome == "limit"
    assert ng.search(strategy="lab-local", h="manhattan", **tie).length == 3
    assert ng.search(strategy="lab-global", **overflow).result.limit == "max_open"
    assert ng.search(strategy="lab-global", f="g+h", **overflow).length == 11
    assert [ng.search(strategy=name, **suboptimal).length for name in ("global", "astar")] == [14, 12]


def test_6_exit_the_labs_scrambles_overstate_its_success_rate():
    scrambles = [ng.random_walk(seed=seed) for seed in range(300)]
    assert compute_solved_fraction(scrambles, "lab-global") == approx(0.88, abs=0.04)
    assert mean(map(ng.depth, scrambles)) == approx(7.4, abs=0.6)
    assert compute_solved_fraction(sample_boards(300), "lab-global") < 0.02


def test_7_the_cheaper_path_that_was_dropped():
    run = ng.search(SUBOPTIMAL, "global", RING)
    assert (str(run.path[7]), ng.depth(run.path[7], run.start)) == ("208/143/765", 5)
    assert run.closed_table(27)["g"].iloc[-1] == 4
    assert run.open_table(27).loc[33, ["board", "g"]].tolist() == ["208/143/765", 7]
    assert ("U", None, 33) in [
        (child.move, child.node, child.earlier_node) for child in run.timeline.iter_children(27)
    ]


def test_7_on_the_puzzle_a_shorter_path_occurs_only_late():
    for board in all_boards().query("depth <= 10")["board"]:
        assert ng.search(board, max_closed=12).trace.discarded_count == 0


def test_7_the_race_differs_before_the_change_and_not_after_it():
    given = execute_definitions(7, "def path_to")["my_astar"]
    corrected = execute_definitions(7, "def path_to", "def my_astar")["my_astar"]
    ours = ng.search(SUBOPTIMAL, "astar", RING, ties="oldest").closed_table()["board"].tolist()
    assert ng.search(SUBOPTIMAL, given, RING).closed_table()["board"].tolist() != ours
    assert ng.search(SUBOPTIMAL, corrected, RING).closed_table()["board"].tolist() == ours


def test_7_slider_the_weight():
    runs = {w: ng.search("724/506/831", goal="012/345/678", weight=w) for w in [1, 1.2, 1.5, 1.75, 2, 5]}
    assert [run.length for run in runs.values()] == [26, 26, 26, 30, 30, 42]
    assert min(runs[1.2].steps, runs[1.5].steps) > 0.8 * runs[1].steps
    assert round(runs[1].steps / runs[2].steps) == 6
    assert runs[5].steps > runs[2].steps


def test_7_the_check_catches_plain_h():
    assert "more than 1.5 times" in ng.check_exercise("hurried_f", lambda g, h: h).message


def test_7_a_bounded_search_first_meets_a_board_of_the_solution_too_deep():
    stuck, solved = (ng.search("283/704/615", "dfs", RING, max_depth=8, reopen=r) for r in (False, True))
    met = stuck.closed_table().set_index("board")["g"]
    assert solved.length == ng.depth(solved.start, RING) == 8
    assert any(met.get(str(board), 0) > g for g, board in enumerate(solved.path))


def test_8_the_table_beside_russell_and_norvigs():
    generated = ng.stored_comparison().query("depth == 24").groupby("strategy")["generated"].mean()
    rows = read_table_rows(8, "| Search | Theirs |")
    for strategy, (_name, *numbers) in zip(["bfs", "astar misplaced", "astar"], rows, strict=True):
        theirs, their_b, ours, our_b = (float(number.replace(",", "")) for number in numbers)
        assert ours == round(generated[strategy])
        for nodes, b in [(theirs, their_b), (ours, our_b)]:
            assert max(np.roots([1] * 24 + [-nodes]).real) == approx(b, abs=0.005)


def test_7_exit_breadth_first_search_meets_every_board_by_a_shortest_path():
    run = ng.search("867/254/301", "bfs", max_closed=1000)
    assert all(ng.depth(board, run.start) == g for board, g in run.closed_table()[["board", "g"]].to_numpy())


def test_8_each_named_heuristic_dominates_the_one_before():
    audits = [audit(name) for name in ["misplaced", "manhattan", "linear_conflict"]]
    assert all((lower.values <= higher.values).all() for lower, higher in pairwise(audits))
    assert [(found.consistent, round(found.tightness, 2)) for found in audits[1:]] == [
        (True, 0.64),
        (True, 0.69),
    ]


def test_8_a_dominant_h_expands_no_other_board_below_the_solutions_depth():
    board = ng.scramble(18, seed=0)
    weaker, stronger = (ng.search(board, h=h).closed_table() for h in ("misplaced", "manhattan"))
    assert set(stronger.query("f < 18")["board"]) < set(weaker["board"])
    assert weaker["f"].max() == stronger["f"].max() == 18


def test_8_slider_where_manhattan_distance_is_worst():
    scores = audit("manhattan").table
    assert scores.query("h < depth")["depth"].min() == 6
    lowest = [scores[scores["depth"] == depth].nsmallest(10, "h")["board"] for depth in range(16, 27)]
    worst = [ng.Board(board) for boards in lowest for board in boards]
    distance = ng.evaluation_matrix().to_numpy()
    assert mean(int(distance[cell, t - 1] <= 1) for b in worst for cell, t in enumerate(b) if t) > 0.75
    assert mean(ng.score(board, "linear_conflict") > ng.score(board) for board in worst) > 0.85


def test_8_two_boards_with_conflicts():
    assert (ng.score("213/456/870"), ng.depth("213/456/870")) == (4, 22)
    two_per_pair = execute_definitions(8, "from functools", "LINES")["two_per_pair"]
    drawn = "381/654/027"  # by the audit: its middle row and its middle column are both reversed
    assert ng.score(drawn, two_per_pair) > ng.depth(drawn) >= ng.score(drawn, "linear_conflict")


@pytest.mark.parametrize(
    ("board", "h"), [(RING, 0), ("123/084/765", 10), ("013/824/765", 17), ("216/408/753", 60)]
)
def test_8_nilssons_score(board, h):
    assert ng.score(board, execute_definitions(8, "def nilsson")["nilsson"], RING) == h


def test_9_the_default_budgets():
    assert [ng.search(GOAL, name).settings.budget for name in ("astar", "idastar")] == [500_000, 50_000_000]


def test_9_hill_climbing_needs_every_move_to_improve():
    run = ng.search("135/426/780", "hill")
    assert (ng.depth(run.start), run.outcome, run.steps) == (6, "stuck", 1)
    assert [ng.score(run.start.slide(cell)) - ng.score(run.start) for cell in (5, 7)] == [1, 1]
    runs = [ng.search(board, "hill") for board in all_boards().query("depth == 10")["board"]]
    assert {run.peak_open for run in runs} == {1}
    assert {ng.score(run.start) for run in runs if run.outcome == "solved"} == {10}


def test_9_slider_the_width_of_the_beam():
    widths = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50]
    narrowest, *others = (ng.search(ng.scramble(20, seed=2), "beam", width=width) for width in widths)
    lengths = [run.length for run in others]
    assert narrowest.outcome == "stuck"
    assert min(lengths) > 30
    assert any(wider > narrower for narrower, wider in pairwise(lengths))


def test_9_hill_climbing_seldom_succeeds_and_a_beam_of_three_nearly_always():
    assert compute_solved_fraction(sample_boards(200), "hill") < 0.05
    assert compute_solved_fraction(sample_boards(200), "beam", width=3) > 0.95


def test_9_idastar_against_astar_on_a_hardest_board():
    astar, idastar = (ng.search("867/254/301", name) for name in ("astar", "idastar"))
    assert round(idastar.expanded / astar.expanded) == 2
    assert astar.peak_open > 3000 and idastar.length == 31


def test_9_the_summary_gives_the_bound_reached():
    assert "The bound had reached 46." in repr(ng.search(FIFTEEN, "idastar", budget=20_000))


def test_9_the_pattern_groups_and_a_group_of_one_tile():
    sizes = {
        shape: [len(group) for group in groups if group] for shape, groups in pattern_database.GROUPS.items()
    }
    assert sizes == {(3, 3): [4, 4], (4, 4): [6, 6, 3]}
    for cell in range(1, 16):
        assert (
            list(pattern_database.build_table((4, 4), 0, (cell,)))
            == ng.evaluation_matrix((4, 4))[cell].tolist()
        )


@pytest.mark.xdist_group("fifteen")
def test_9_most_fresh_fifteen_puzzles_take_under_a_million_nodes():
    boards = [ng.random_walk(2000, seed, shape=(4, 4)) for seed in range(5)]
    assert compute_solved_fraction(boards, "idastar", h="pattern", budget=10**6) > 0.5


def test_10_the_river():
    children = execute_definitions(10, "def is_safe")["children"]
    river = ng.Problem((3, 3, 1), (0, 0, 0), children)
    run = ng.search(river, "bfs")
    assert (run.length, run.path[5:7]) == (11, [(1, 1, 0), (2, 2, 1)])
    assert ng.search(ng.Problem(river.start, lambda state: False, children), "bfs").steps == 16
    assert ng.search(river, execute_definitions(7, "def path_to", "def my_astar")["my_astar"]).length == 11

    def expand_without_parent(state):
        return [child for child in children(state) if sum(child[:2]) - sum(state[:2]) != 2]

    assert ng.search(ng.Problem(river.start, river.goal, expand_without_parent), "bfs").outcome == "stuck"


def test_7_the_small_graph_needs_the_cheaper_path_rule():
    graph = execute_definitions(7, "h = ")["graph"]
    run = ng.search(graph)
    assert ng.audit(graph).admissible
    assert run.step_table()["OPEN"][[1, 3, 4]].tolist() == ["A(3) C(4)", "C(4) D(5)", "D(4)"]
    assert ("".join(run.path), "".join(ng.search(graph, "global").path)) == ("SCDEG", "SABDEG")


def test_9_the_iterations_in_the_two_steppers():
    bounds = ng.search("123/406/758", "ids").closed_table()["bound"]
    assert bounds.value_counts().to_dict() == {0: 1, 1: 5, 2: 13}
    run = ng.search("123/746/580", "idastar")
    assert run.iterations[["bound", "expanded", "generated"]].iloc[0].tolist() == [4, 1, 2]
    assert (run.iterations["bound"].tolist(), run.length) == ([4, 6], 6)


def test_10_the_searches_of_romania():
    romania = ng.load_romania()
    rows = read_table_rows(10, "| Strategy | f(n) | Cost |")
    runs = [ng.search(romania, strategy) for strategy in ["ucs", "greedy", "astar"]]
    assert [[str(run.cost), str(run.expanded)] for run in runs] == [row[2:] for row in rows]
    assert [node.g for node in runs[0].trace.nodes if node.state == "Bucharest"] == [450, 418]
    assert runs[2].open_table(2)[["g", "h"]].head(2).to_numpy().tolist() == [[220, 193], [239, 176]]
    early = ng.search(romania, "ucs", goal_test="generated")
    assert (early.cost, early.path[2]) == (450, "Fagaras")
    tree = ng.search(romania, "dfs", duplicates="none", budget=2000)
    assert set(tree.closed_table()["state"]) == {"Arad", "Sibiu"}


def test_10_the_answer_to_the_exam_question():
    exam = execute_definitions(10, "exam = ")["exam"]
    assert " ".join(ng.search(exam, ties="alphabetical").closed_table()["state"]) == "S A D C G"


def test_11_the_explored_regions():
    field = execute_definitions(11, "field = ")["field"]
    expanded = {
        name: ng.search(field, name).expanded for name in ["bfs", "ucs", "greedy", "astar", "bidirectional"]
    }
    assert expanded["bfs"] == expanded["ucs"] and expanded["greedy"] == expanded["astar"] == 10
    assert (expanded["bidirectional"], expanded["bfs"]) == (82, 210)


def test_11_terrain_and_ties():
    names = execute_definitions(11, "terrain = ", "corners = ")
    runs = [ng.search(names["terrain"], strategy) for strategy in ["bfs", "greedy", "ucs", "astar"]]
    assert [run.cost for run in runs] == [55, 55, 23, 23]
    assert [run.expanded for run in runs[2:]] == [129, 54]
    assert [ng.search(names["corners"], ties=ties).expanded for ties in ["oldest", "deepest"]] == [179, 26]


def test_11_the_maze_misleads_greedy_search():
    (maze,) = (
        rows for cell in load_cells(11) for rows in re.findall(r"```text\n(.*?)```", cell.source, re.DOTALL)
    )
    assert [ng.search(ng.Grid(maze), strategy).length for strategy in ["greedy", "astar"]] == [20, 18]
