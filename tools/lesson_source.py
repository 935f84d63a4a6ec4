"""Parse a lesson source, `lessons/NAME.md`, and build its notebook in each of its languages.

Jupytext splits the source into cells. docs/authoring.md describes the syntax for the Chinese text.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from copy import deepcopy
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import nbformat
from jupytext.myst import myst_to_notebook
from nbformat import NotebookNode
from pygments.lexers import PythonLexer
from pygments.token import Comment

from ninegrid.course.notebooks import PAGE_SOURCE_KEY, PREDICT_TAG, SET_CHINESE_STATEMENT

ROOT = Path(__file__).resolve().parent.parent
LESSON_PATHS = sorted((ROOT / "lessons").glob("*.md"))
NOTEBOOK_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
    "language_info": {"name": "python"},
}

MARKER_PATTERN = re.compile(r"^<!-- zh ?(\w*) -->$", re.MULTILINE)
LISTING_PATTERN = re.compile(r"^```\w*\n(.*?)^```$", re.MULTILINE | re.DOTALL)
VARIANT_PATTERN = re.compile(r"<(notebook|page)-only>(.*?)</\1-only>", re.DOTALL)
QUESTION_PATTERN = re.compile(r"\*\*(?:Predict\.|预测)\*\*")
HAN_PATTERN = re.compile("[一-鿿]")
BILINGUAL_COMMENT_PATTERN = re.compile(r"# (?P<en>.+) \| (?P<zh>.*[一-鿿].*)")


def compute_fingerprint(text: str) -> str:
    """Hash `text`, ignoring differences in whitespace."""
    return sha256(" ".join(text.split()).encode()).hexdigest()[:8]


@dataclass
class Passage:
    """A Markdown cell, with the fingerprint that its English had when the Chinese was last approved."""

    english: str
    approved_fingerprint: str
    chinese: str

    @property
    def current_fingerprint(self) -> str:
        """The fingerprint of the English without its listings, which both languages share."""
        return compute_fingerprint(LISTING_PATTERN.sub("", self.english))

    def find_error(self) -> str | None:
        if not HAN_PATTERN.search(self.chinese):
            return "the Chinese is missing"
        if len(LISTING_PATTERN.findall(self.chinese)) != len(LISTING_PATTERN.findall(self.english)):
            return "the Chinese needs an empty fence for each listing in the English"
        if self.approved_fingerprint != self.current_fingerprint:
            return "the English is new or has changed: update the Chinese, then approve it"
        return None

    def get_text(self, language: str) -> str:
        if language == "en":
            return LISTING_PATTERN.sub(lambda listing: translate_comments("en", listing[0]), self.english)
        listings = iter(
            [translate_comments("zh", listing[0]) for listing in LISTING_PATTERN.finditer(self.english)]
        )

        def fill_listing(match: re.Match[str]) -> str:
            listing = next(listings)
            return match[0] if match[1] else listing

        return LISTING_PATTERN.sub(fill_listing, self.chinese)


def find_comments(code: str) -> list[str]:
    return [text for kind, text in PythonLexer().get_tokens(code) if kind in Comment]


def translate_comments(language: str, code: str) -> str:
    for comment in find_comments(code):
        if match := BILINGUAL_COMMENT_PATTERN.fullmatch(comment):
            code = code.replace(comment, f"# {match[language]}", 1)
    return code


def find_untranslated_comments(code: str) -> list[str]:
    """Return the English-only comments, except nbgrader's ### directives."""
    prose_comments = [
        text for text in find_comments(code) if re.search("[a-z]{2}", text) and not text.startswith("###")
    ]
    return [text for text in prose_comments if not BILINGUAL_COMMENT_PATTERN.fullmatch(text)]


def select_variant(text: str, variant: str) -> str:
    """Resolve the <notebook-only> and <page-only> elements of `text` for `variant`, "notebook" or "page"."""
    return VARIANT_PATTERN.sub(lambda match: match[2] if match[1] == variant else "", text).strip()


def find_variant_error(text: str) -> str | None:
    notebook_text = select_variant(text, "notebook")
    if tag := re.search("</?(notebook|page)-only>", notebook_text + select_variant(text, "page")):
        return f"{tag[0]} is unmatched or nested"
    if text and not notebook_text:
        return "a text cell needs some text outside <page-only>"
    return None


class Lesson:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        notebook = myst_to_notebook(self.text, add_source_map=True)
        self.cells: dict[int, NotebookNode] = {}  # Keyed by first line number.
        for start, cell in zip(notebook.metadata.source_map, notebook.cells):
            self.cells[start + 1] = cell

    @property
    def languages(self) -> list[str]:
        """Both languages if the source has a marker, even a misspelled one, else that of its first cell."""
        if re.search(r"^<!-- \w+ ?\w* -->$", self.text, re.MULTILINE):
            return ["en", "zh"]
        return ["zh" if HAN_PATTERN.search(next(iter(self.cells.values())).source) else "en"]

    def find_passages(self) -> dict[int, Passage]:
        """Map each marker's line number to its passage. Skip cells without exactly one marker."""
        passages = {}
        lines = self.text.split("\n")
        for start, cell in self.cells.items():
            if cell.cell_type == "markdown" and (passage := parse_passage(cell)):
                line = next(n for n in range(start, len(lines) + 1) if MARKER_PATTERN.match(lines[n - 1]))
                passages[line] = passage
        return passages

    def find_errors(self) -> list[str]:
        errors = [
            (line, error) for line, passage in self.find_passages().items() if (error := passage.find_error())
        ]
        for line, cell in self.cells.items():
            errors += [(line, error) for error in self.find_cell_errors(cell)]
        return [f"lessons/{self.path.name}:{line}: {error}" for line, error in sorted(errors)]

    def find_cell_errors(self, cell: NotebookNode) -> Iterator[str]:
        is_bilingual = len(self.languages) == 2
        if cell.cell_type == "markdown":
            yield from filter(None, map(find_variant_error, MARKER_PATTERN.split(cell.source)[::2]))
            if is_bilingual and not parse_passage(cell):
                yield "a text cell needs one `<!-- zh -->`, and `+++` separates it from the next"
        elif is_bilingual:
            yield from (f"write `{text} | 中文`" for text in find_untranslated_comments(cell.source))

    def update_fingerprints(self, marker_lines: Collection[int]) -> str:
        """Return the source with the current fingerprint in the marker on each of `marker_lines`."""
        lines, passages = self.text.split("\n"), self.find_passages()
        for line in marker_lines:
            lines[line - 1] = f"<!-- zh {passages[line].current_fingerprint} -->"
        return "\n".join(lines)

    def build_notebook(self, language: str) -> NotebookNode:
        """Build the unexecuted notebook. A cell's id depends only on its own English text."""
        cells, occurrences = deepcopy(list(self.cells.values())), Counter[str]()
        for cell in cells:
            passage = parse_passage(cell) if cell.cell_type == "markdown" else None
            english = passage.english if passage else cell.source
            occurrences[name := compute_fingerprint(english)] += 1
            cell.id = f"{name}-{occurrences[name]}"
            cell.source = passage.get_text(language) if passage else translate_comments(language, cell.source)
            if cell.cell_type == "markdown" and QUESTION_PATTERN.search(english):
                cell.metadata.setdefault("tags", []).append(PREDICT_TAG)
            if cell.cell_type == "markdown" and VARIANT_PATTERN.search(cell.source):
                cell.metadata[PAGE_SOURCE_KEY] = select_variant(cell.source, "page")
                cell.source = select_variant(cell.source, "notebook")
        code_cells = [cell for cell in cells if cell.cell_type == "code"]
        if language == "zh" and code_cells:
            code_cells[0].source += f"\n\n{SET_CHINESE_STATEMENT}"
        return nbformat.v4.new_notebook(cells=cells, metadata=NOTEBOOK_METADATA)


def load_lesson(prefix: str) -> Lesson:
    """Load the one lesson whose file name starts with `prefix`."""
    (path,) = (path for path in LESSON_PATHS if path.name.startswith(prefix))
    return Lesson(path)


def parse_passage(cell: NotebookNode) -> Passage | None:
    match MARKER_PATTERN.split(cell.source):
        case [english, approved_fingerprint, chinese]:
            return Passage(english.strip(), approved_fingerprint, chinese.strip())
    return None
