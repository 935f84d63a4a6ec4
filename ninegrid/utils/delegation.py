"""Detecting checked code that passes its work to one of the package's solvers.

Each public solver calls `report_call`, so detection does not depend on how the solver was imported.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# The names that the running check forbids, and the list of those that have been called.
restriction: ContextVar[tuple[Collection[str], list[str]]] = ContextVar("restriction", default=((), []))


class ForbiddenCall(BaseException):
    """Aborts checked code at its call of a solver. `except Exception` does not catch it."""


def report_call(name: str) -> None:
    """Raise ForbiddenCall if a running check forbids this public function or named heuristic."""
    forbidden_names, calls = restriction.get()
    if name in forbidden_names:
        calls.append(name)
        raise ForbiddenCall(name)


@contextmanager
def forbid_calls(names: Collection[str]) -> Iterator[list[str]]:
    """Replace the forbidden names in this thread. The list holds their calls, even if they were caught."""
    calls: list[str] = []
    with restriction.set((names, calls)):
        yield calls
