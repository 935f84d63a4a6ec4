"""A failed verdict offers a call that opens the failing step."""

import pytest
from skeletons import ASTAR, GLOBAL, WEIGHTED_ASTAR, compile_search

import ninegrid as ng

NEWEST_FIRST = ("OPEN + new", "new + OPEN")
DROP_CHEAPER = (" or g[board] + problem.cost(board, child) < g[child]", "")


def run_checked_call(call, search):
    """Run `call` as a notebook cell, then the call that its verdict offers."""
    namespace = {"ng": ng, "mine": search, "grid": ng.Grid(["S.9..", ".#9#.", "..2.G"])}
    exec(f"verdict = {call}", namespace)
    offer = namespace["verdict"].message.splitlines()[-1].partition("run: ")[2]
    return namespace["verdict"], offer, eval(offer, namespace)


@pytest.mark.parametrize(
    ("call", "search"),
    [
        ('ng.check_search(mine, "astar")', compile_search(GLOBAL, NEWEST_FIRST, ("+ 1", "+ 2"))),
        ('ng.check_search(mine, "local", goal="123/804/765", h="misplaced")', compile_search(GLOBAL)),
        ('ng.check_search(mine, "ucs", goal="123/450")', compile_search(WEIGHTED_ASTAR, DROP_CHEAPER)),
        ('ng.check_search(mine, "astar", problems=[grid])', compile_search(ASTAR)),
    ],
)
def test_offered_call_opens_the_stepper_at_the_illegal_step(call, search):
    verdict, offer, view = run_checked_call(call, search)
    assert offer == f"ng.stepper({call}.run, step={verdict.step})" and view.step == verdict.step
    selected = verdict.run.problem.format_state(verdict.run.trace.closed[view.step - 1].state)
    assert f"selects {selected}" in verdict.message


def test_argument_without_a_name_is_reached_through_the_verdict():
    call = 'ng.check_search(mine, problems=ng.Grid(["S9G", "..."]))'
    verdict, offer, view = run_checked_call(call, compile_search(ASTAR))
    assert offer.startswith("ng.stepper(verdict.run") and view.step == verdict.step


def test_call_opens_the_last_step_of_a_search_that_raises():
    search = compile_search(ASTAR, ("new.append(child)", "new.add(child)"))
    verdict, _offer, view = run_checked_call("ng.check_search(mine)", search)
    assert "AttributeError" in verdict.message and view.step == 1
