"""`plot_solution`, checked against the oracle."""

import oracle
import pytest
from oracle import GOAL, RING
from pictures import Picture, assert_legible

import ninegrid as ng

MOVE_NAMES = {"U": "up", "L": "left", "R": "right", "D": "down"}
TEXTBOOK = (2, 8, 3, 1, 6, 4, 7, 0, 5)
ROADS = {"Ash": {"Elm": 9, "Fir": 2}, "Fir": {"Oak": 3.5}, "Oak": {"Elm": 1}, "Elm": {}}
TRIP = ng.Problem("Ash", "Elm", ROADS.get, cost=lambda a, b: ROADS[a][b])


def make_run_of_length(moves, shape):
    """Return a run of a user's search that returns a self-avoiding path of `moves` moves."""
    goal = (*range(1, shape[0] * shape[1]), 0)
    path = [goal]
    while len(path) <= moves:
        unvisited = [tiles for tiles in oracle.get_children(path[-1], shape[1]).values() if tiles not in path]
        path.append(unvisited[len(path) ** 2 % 7 % len(unvisited)])
    boards = [ng.Board(tiles, shape) for tiles in reversed(path)]
    return ng.search(boards[0], lambda problem: boards)


def search_chain(last, format_state=str):
    return ng.search(
        ng.Problem(
            (0, format_state(0)), (last, format_state(last)), lambda s: [(s[0] + 1, format_state(s[0] + 1))]
        )
    )


def test_each_board_is_captioned_with_its_move():
    run = ng.search(TEXTBOOK, "local", RING, h="misplaced", order="LURD")
    picture = Picture(ng.plot_solution(run))
    captions = ["start"] + [f"{n}: {MOVE_NAMES[move]}" for n, move in enumerate(run.moves, 1)]
    path = oracle.apply_moves(TEXTBOOK, 3, run.moves)
    assert path[-1] == RING
    assert picture.get_captioned_boards() == list(zip(path, captions))
    assert picture.title == "local: 9 moves of the blank"


@pytest.mark.parametrize("moves", [54, 62, 63])
def test_long_solution_omits_boards_but_lists_every_move(moves):
    run = make_run_of_length(moves, (4, 4))
    picture = Picture(ng.plot_solution(run))
    (tiles, _start), *others = picture.get_captioned_boards()
    assert tiles == run.start.tiles
    move_count = 0
    for board, caption in others:
        number, letters = caption.split(": ")
        tiles, move_count = oracle.apply_moves(tiles, 4, letters)[-1], move_count + len(letters)
        assert (board, int(number)) == (tiles, move_count)
    assert (move_count, tiles) == (moves, run.goal.tiles)
    assert picture.title.endswith(f"{moves} moves of the blank (one state in 2 is shown)")


def test_very_long_solution_shows_numbered_boards_including_both_ends():
    run = ng.search("867/254/301", "dfs")
    path, (first, *others) = run.path, Picture(ng.plot_solution(run)).get_captioned_boards()
    assert first == (run.start, "start") and others[-1] == (run.goal, f"{len(path) - 1:,}")
    assert all(path[int(caption.replace(",", ""))] == tiles for tiles, caption in others)


def test_failed_run_shows_start_goal_and_outcome():
    picture = Picture(ng.plot_solution(ng.search(TEXTBOOK)))
    assert picture.get_captioned_boards() == [(TEXTBOOK, "start"), (GOAL, "goal")]
    assert picture.title.startswith("Unsolvable")
    for goal, texts in [("Yew", ["Ash", "start", "Yew", "goal"]), (lambda town: False, ["Ash", "start"])]:
        picture = Picture(ng.plot_solution(ng.search(ng.Problem("Ash", goal, ROADS.get))))
        assert picture.get_texts() == texts and picture.title.startswith("No solution")


def test_custom_problem_shows_states_and_costs():
    picture = Picture(ng.plot_solution(ng.search(TRIP, "ucs")))
    assert picture.get_line("Ash") == ["Ash", "Fir", "Oak", "Elm"]
    assert picture.get_line("start") == ["start", "cost 2", "cost 5.5", "cost 6.5"]
    assert picture.get_line("+2") == ["+2", "+3.5", "+1"]
    assert picture.title == "ucs: Solved in 3 moves, at a cost of 6.5."
    assert Picture(ng.plot_solution(ng.search(TRIP, "bfs"))).get_line("start") == ["start", "cost 9"]
    assert Picture(ng.plot_solution(search_chain(2))).get_line("start") == ["start", "1 move", "2 moves"]


FIGURES = {
    "no moves": lambda: ng.plot_solution(ng.search(GOAL)),
    "50 moves": lambda: ng.plot_solution(ng.search("123/506/478", "lab-local")),
    "54 moves of 4×4": lambda: ng.plot_solution(make_run_of_length(54, (4, 4))),
    "62 moves of 4×4": lambda: ng.plot_solution(make_run_of_length(62, (4, 4))),
    "10×10": lambda: ng.plot_solution(make_run_of_length(40, (10, 10))),
    "a trip": lambda: ng.plot_solution(ng.search(TRIP)),
    "500 states": lambda: ng.plot_solution(search_chain(500)),
    "long states": lambda: ng.plot_solution(search_chain(30, lambda n: f"{n} 号" * 300)),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", FIGURES)
def test_figure_is_legible(name, language):
    ng.set_language(language)
    assert_legible(FIGURES[name]())
