"""The public solvers report their calls to a running check."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import ninegrid as ng
from ninegrid import score
from ninegrid.utils.delegation import ForbiddenCall, forbid_calls

CALLS = [
    ("search", lambda: ng.search("12/03")),
    ("search", lambda: ng.compare(["bfs"], depths=[1], boards=1)),
    ("score", lambda: ng.score("12/03")),
    ("perfect", lambda: ng.score("12/03", "perfect")),
    ("depth", lambda: ng.depth("12/03")),
    ("all_boards", lambda: ng.all_boards("12/30")),
    ("audit", lambda: ng.audit("zero", "12/30")),
]


@pytest.mark.parametrize(("name", "call"), CALLS)
def test_solver_is_forbidden_only_inside_the_context(name, call):
    with forbid_calls({name}) as calls, pytest.raises(ForbiddenCall):
        call()
    call()
    assert calls == [name]


def test_other_names_and_other_threads_are_allowed():
    with forbid_calls({"depth", "perfect"}) as calls, ThreadPoolExecutor() as pool:
        assert ng.score("12/03") == pool.submit(ng.depth, "12/03").result() == 1
    assert calls == []


def test_manhattan_exercise_rejects_imported_score_even_if_the_exception_is_caught():
    def catch_exception(board, goal):
        try:
            return score(board, "manhattan", goal)
        except BaseException:
            return 0

    for attempt in (lambda board, goal: score(board, "manhattan", goal), catch_exception):
        verdict = ng.check_exercise("manhattan", attempt)
        assert verdict.status == "wrong" and "calls ng.score" in verdict.message
