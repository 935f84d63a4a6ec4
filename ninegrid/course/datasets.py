"""The data sets that are distributed with the package."""

import csv
from pathlib import Path

lazy import pandas as pd

from ninegrid.problems.graph import Graph
from ninegrid.utils.i18n import _
from ninegrid.utils.validation import validate_choice


def locate_resource(name: str) -> Path:
    """Return the directory `data` or `notebooks`: inside an installed package, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def classroom_boards() -> pd.DataFrame:
    """Load the example boards that the lessons use.

    Returns:
        One row per board: `name`, `start`, `goal`, `depth` (the optimal solution length) and `shows`
        (what the board demonstrates, in the current language).

    Examples:
        >>> list(ng.classroom_boards())
        ['name', 'start', 'goal', 'depth', 'shows']
    """
    boards = pd.read_csv(locate_resource("data") / "boards.csv")
    return boards.assign(shows=boards["shows"].map(_))


def load_romania(start: str = "Arad") -> Graph:
    """Load the road map of Romania from Russell and Norvig, Artificial Intelligence: A Modern Approach.

    Args:
        start: One of the 20 cities.

    Returns:
        A Graph to Bucharest. Its costs are the road distances in kilometres, and its h is the
        straight-line distance to Bucharest. Its positions are schematic.

    Raises:
        ValueError: If `start` is not one of the cities.

    Examples:
        >>> run = ng.search(ng.load_romania(), "astar")
        >>> run.path, run.cost
        (['Arad', 'Sibiu', 'Rimnicu', 'Pitesti', 'Bucharest'], 418)
    """
    roads = [(source, target, int(cost)) for source, target, cost in read_data_rows("romania_roads.csv")]
    cities = read_data_rows("romania_cities.csv")
    return Graph(
        roads,
        validate_choice("start", start, [city for city, *_values in cities]),
        "Bucharest",
        h={city: int(h) for city, h, _x, _y in cities},
        positions={city: (float(x), float(y)) for city, _h, x, y in cities},
    )


def read_data_rows(name: str) -> list[list[str]]:
    """Return the rows of a CSV file in `data`, without its header and without importing pandas."""
    return list(csv.reader((locate_resource("data") / name).read_text().splitlines()[1:]))


def stored_comparison() -> pd.DataFrame:
    """Load a precomputed comparison of eight strategies on 20 boards at each depth from 1 to 31.

    Returns:
        One row per run, with the columns of `compare`.

    Examples:
        >>> len(ng.stored_comparison())
        4960
    """
    return pd.read_csv(locate_resource("data") / "comparison.csv")
