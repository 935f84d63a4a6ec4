"""Real text in a PDF file, with each distinct word typeset only once.

matplotlib needs about a millisecond to typeset a string, and a slide has hundreds, most of which
also occur on the previous slide. The operators that it writes for a word are recorded and reused.
"""

from typing import Any
from weakref import WeakKeyDictionary

from matplotlib.font_manager import FontProperties

type WordKey = tuple[str, tuple[str, ...], bool, float]  # the word, its font families, boldness and size

OPERATORS_BY_FILE: WeakKeyDictionary[object, dict[WordKey, bytes]] = WeakKeyDictionary()


class PdfTextWriter:
    """Writes text to the current page of `renderer`, a RendererPdf, for which matplotlib has no types."""

    def __init__(self, renderer: Any) -> None:
        self.renderer, self.file, self.context = renderer, renderer.file, renderer.new_gc()
        self.operators = OPERATORS_BY_FILE.setdefault(self.file, {})  # font names are specific to a file

    def set_color(self, color: str) -> None:
        self.context.set_foreground(color)
        self.renderer.check_gc(self.context, self.context.get_rgb())

    def write_word(self, x: float, y: float, key: WordKey, font: FontProperties) -> None:
        """Write a word whose baseline starts at (x, y), in points."""
        if key not in self.operators:
            self.operators[key] = self.record_operators(key[0], font)
        self.file.write(b"q 1 0 0 1 %.2f %.2f cm %b Q\n" % (x, y, self.operators[key]))

    def record_operators(self, word: str, font: FontProperties) -> bytes:
        """Return what matplotlib writes for `word` at the origin. It also registers the glyphs to embed."""
        chunks: list[bytes] = []
        self.file.write = chunks.append
        try:
            self.renderer.draw_text(self.context, 0, 0, word, font, 0)
        finally:
            del self.file.write
        return b"".join(chunks)
