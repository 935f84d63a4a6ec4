"""Short text for numbers, long strings and functions."""


def format_number(value: float) -> str:
    """Format with enough digits to distinguish different values, and without rounding noise."""
    return f"{value:.6g}" if abs(value) < 1 else f"{round(value, 6):.10g}"


def format_value(value: object) -> str:
    """Like str, but a set is sorted, and the strings inside a set or a plain tuple have no quotes."""
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(format_value, value))) + "}"
    if type(value) is tuple:
        return "(" + ", ".join(map(format_value, value)) + ")"
    return str(value)


def truncate_text(text: str, max_length: int) -> str:
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def get_name(choice: object) -> str:
    """Return the name of a strategy, f or h that was given as a string or as a function."""
    if isinstance(choice, str):
        return choice
    return str(getattr(choice, "__name__", type(choice).__name__))
