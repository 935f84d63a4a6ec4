"""Lesson 10's exercise: the successor function of missionaries and cannibals."""

from collections.abc import Iterator

from ninegrid.checks.exercises.cases import Case

type RiverState = tuple[int, int, int]  # missionaries, cannibals and boats on the near bank

GROUP_SIZE = 3
START, GOAL = (GROUP_SIZE, GROUP_SIZE, 1), (0, 0, 0)
BOAT_LOADS = [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]


def is_bank_safe(missionaries: int, cannibals: int) -> bool:
    return cannibals >= 0 and (missionaries == 0 or missionaries >= cannibals)


def find_crossings(state: RiverState) -> set[RiverState]:
    missionaries, cannibals, boat = state
    sign = -1 if boat else 1
    near_banks = [(missionaries + sign * m, cannibals + sign * c) for m, c in BOAT_LOADS]
    return {
        (m, c, 1 - boat)
        for m, c in near_banks
        if is_bank_safe(m, c) and is_bank_safe(GROUP_SIZE - m, GROUP_SIZE - c)
    }


def iter_crossing_cases() -> Iterator[Case]:
    """Yield each state that a search can expand, in breadth-first order."""
    states = [START]
    for state in states:
        yield Case({"state": state}, find_crossings(state))
        states += sorted(find_crossings(state) - {GOAL, *states})
