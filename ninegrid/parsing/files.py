"""Read puzzles from text, JSON, CSV and xlsx files."""

import os

lazy import pandas as pd

from ninegrid.parsing.headings import classify_puzzle_column
from ninegrid.parsing.puzzles import tabular
from ninegrid.parsing.puzzles.pairing import PuzzleRecord, parse_text_puzzles
from ninegrid.utils.files import prefix_errors, read_file
from ninegrid.utils.i18n import _
from ninegrid.utils.tables import detect_delimiter, parse_csv
from ninegrid.utils.validation import validate_path


def read_puzzles(
    path: str | os.PathLike[str], pairs: bool | None = None, encoding: str | None = None
) -> pd.DataFrame:
    """Read the puzzles in a text, JSON, CSV or xlsx file.

    Args:
        path: The file to read, of at most 10 MB.
        pairs: How to read boards that have no heading: True if starts and goals alternate, False if all
            are starts. With None, a file that allows both readings is rejected.
        encoding: The encoding of a text file, such as "cp1250". By default it is detected.

    Returns:
        One row per puzzle, with the columns name, start and goal. The name defaults to the 1-based
        position, and the goal is None if the file specifies none.

    Raises:
        ValueError: The file is unreadable, has no board, or has a malformed or ambiguous line.

    Examples:
        >>> from pathlib import Path
        >>> _ = Path("week3.txt").write_text("start: 283/164/705, goal: 123/804/765")
        >>> ng.read_puzzles("week3.txt")
          name        start         goal
        0    1  283/164/705  123/804/765
    """
    path = validate_path(path)
    if pairs not in (None, True, False):
        raise ValueError(_("pairs must be True, False or None, not {value!r}.", value=pairs))
    with prefix_errors(path, encoding):
        content = read_file(path, encoding)
        if isinstance(content, bytes):
            records = tabular.parse_workbook_puzzles(content, pairs)
        else:
            records = parse_text_file(content, path.suffix.lower() in (".csv", ".tsv"), pairs)
        if not records:
            raise ValueError(_("There is no board in the file. Write one like 283/164/705."))
    rows = [(name or str(position), start, goal) for position, (name, start, goal) in enumerate(records, 1)]
    return pd.DataFrame(rows, columns=["name", "start", "goal"], dtype=object)


def parse_text_file(text: str, is_csv: bool, pairs: bool | None) -> list[PuzzleRecord]:
    """Outside a CSV file, a single column is a heading with boards under it, not a table."""
    _delimiter, preview = detect_delimiter(text, classify_puzzle_column)
    if (is_csv or len(preview.columns) > 1) and tabular.is_puzzle_table(preview):
        return tabular.parse_puzzle_table(parse_csv(text, classify_puzzle_column))
    return tabular.parse_free_layout(text, preview, pairs) if is_csv else parse_text_puzzles(text, pairs)
