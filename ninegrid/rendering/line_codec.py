"""A compact encoding of many similar HTML frames. `templates/saved_player.js` decodes it.

gzip finds only nearby repeats, so two steps precede it:

- Each distinct line is stored once, next to the lines that differ from it only in their numbers.
- A frame has one code for each line: PREDICTED if the line follows the same line as on the previous
  occasion, NEW if it occurs for the first time, and otherwise its index plus FIRST_INDEX_CODE.
"""

import gzip
import json
import re
from base64 import b64encode
from itertools import pairwise

PREDICTED, NEW, FIRST_INDEX_CODE = 0, 1, 2
NUMBER_PATTERN = re.compile(r"[\d.]+")


class LineEncoder:
    """Frames must be decoded in the order in which they were encoded."""

    def __init__(self) -> None:
        self.indexes: dict[str, int] = {}  # in order of first occurrence
        self.successors: dict[str | None, str] = {}

    def encode_html(self, html: str) -> list[int]:
        codes, previous_line = [], None
        for line in html.split("\n"):
            if self.successors.get(previous_line) == line:
                codes.append(PREDICTED)
            elif line in self.indexes:
                codes.append(self.indexes[line] + FIRST_INDEX_CODE)
            else:
                codes.append(NEW)
                self.indexes[line] = len(self.indexes)
            self.successors[previous_line] = line
            previous_line = line
        return codes

    def export_lines(self) -> dict[str, object]:
        """Return the lines in storage order, and the differences between their consecutive indexes."""
        lines = sorted(self.indexes, key=lambda line: NUMBER_PATTERN.sub("", line))
        indexes = [0, *(self.indexes[line] for line in lines)]
        return {"lines": lines, "indexDeltas": [index - previous for previous, index in pairwise(indexes)]}


def compress_json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(errors="replace"), mtime=0)).decode()
