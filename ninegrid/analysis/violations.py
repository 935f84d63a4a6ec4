"""The tests for admissibility and consistency, on arrays indexed by state."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ninegrid.core.rounding import RELATIVE_TOLERANCE

TOLERANCE = 1e-9  # floating-point error, as in a sum of square roots, relative to the cheapest move

type FloatArray = NDArray[np.float64]


def find_excess(values: FloatArray, bounds: ArrayLike, min_cost: float = 1) -> NDArray[np.bool_]:
    """Test which values exceed their bounds by more than rounding error. Integers are compared exactly."""
    bounds = np.asarray(bounds, float)
    are_integers = (values == np.rint(values)) & (bounds == np.rint(bounds))
    tolerances = np.where(are_integers, 0, TOLERANCE * min_cost + RELATIVE_TOLERANCE * bounds)
    return np.asarray(values > bounds + tolerances)


def find_inconsistent_edges(
    values: FloatArray, edges: NDArray[np.int_], costs: FloatArray | float = 1, min_cost: float = 1
) -> NDArray[np.bool_]:
    """Test each row (n, n′) of `edges` for h(n) > c(n, n′) + h(n′)."""
    return find_excess(values[edges[:, 0]], costs + values[edges[:, 1]], min_cost)
