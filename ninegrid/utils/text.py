"""Normalization of typed text, and errors that name one of its lines."""

import re
import unicodedata

from ninegrid.utils.i18n import _

MAX_ITEM_COUNT = 500_000  # Boards, moves or rows in one input; keeps memory use under 500 MB.


def normalize_text(text: str) -> str:
    """Apply NFKC, remove invisible characters and ANSI colour codes, and convert line endings to LF."""
    text = re.sub(r"\x1b\[[\d;]*m|[\ufeff\u200b\ufe0f]|_x000D_", "", text)
    text = re.sub("[①-⑳]", r" \g<0>) ", text)  # NFKC would join a circled number to the adjacent digits.
    return "\n".join(unicodedata.normalize("NFKC", text).splitlines())


def make_line_error(line_number: int, cause: object) -> ValueError:
    return ValueError(_("Line {line}: {cause}", line=line_number, cause=cause))
