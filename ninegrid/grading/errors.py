"""Displaying the errors of the teacher's functions in a notebook."""

from collections.abc import Callable
from functools import wraps

from ninegrid.execution.errors import hide_traceback


def hide_error_tracebacks[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Decorate `function` so that IPython displays only the message of a ValueError."""

    @wraps(function)
    def call_function(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except ValueError as error:
            hide_traceback(error)
            raise

    return call_function
