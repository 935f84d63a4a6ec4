"""Comparison of floating-point path costs, whose rounding error depends on the order of addition."""

from collections.abc import Callable
from math import isclose

RELATIVE_TOLERANCE = 1e-12
SPLITTER = 2**16 + 1  # Veltkamp's constant for rounding a float to 37 significant bits
MAX_GROUP_COUNT = 500_000


def is_same_cost(first: float, second: float) -> bool:
    """Compare integers exactly, and floats with a relative tolerance."""
    if type(first) is int and type(second) is int:
        return first == second
    return isclose(first, second, rel_tol=RELATIVE_TOLERANCE)


def round_product(weight: float, h: float) -> float:
    """Multiply, and keep 12 significant digits, so that 1.1 × 3 is 3.3."""
    product = weight * h
    return product if type(product) is int else float(f"{product:.12g}")


def merge_close_values(f: Callable[[float, float, float], float]) -> Callable[[float, float, float], float]:
    """Make results of `f` that differ only by rounding equal, so that the tie rule orders them."""
    representatives: dict[float, float] = {}

    def evaluate_f(g: float, h: float, parent_f: float) -> float:
        value = f(g, h, parent_f)
        if type(value) is int:
            return value
        if len(representatives) > MAX_GROUP_COUNT:
            representatives.clear()
        scaled = value * SPLITTER
        return representatives.setdefault(scaled - (scaled - value), value)

    return evaluate_f
