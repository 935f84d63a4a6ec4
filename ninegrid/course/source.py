"""Display the package's source code, so that no lesson contains a copy that can become outdated."""

import ast
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from IPython.display import Markdown

from ninegrid.utils.i18n import _, get_language, load_catalog
from ninegrid.utils.validation import validate_choice

PACKAGE_DIRECTORY = Path(__file__).parents[1]
# In priority order. moves.py has the implementations that public functions of the same name wrap.
SOURCE_GLOBS = ["core/**/*.py", "problems/puzzle/moves.py", "problems/**/*.py", "solver/**/*.py"]
# Matches the translatable text: a one-line docstring, or a comment that is not a tool directive.
COMMENT_PATTERN = re.compile(r'(?<=""")\w.*?(?=""")|(?<=# )(?!fmt:|type:).+')


class Definition(NamedTuple):
    file: str
    source: str


@cache
def index_definitions() -> dict[str, Definition]:
    """Map each top-level name to its first definition in SOURCE_GLOBS, decorators included."""
    definitions: dict[str, Definition] = {}
    for path in (path for pattern in SOURCE_GLOBS for path in sorted(PACKAGE_DIRECTORY.glob(pattern))):
        file = path.relative_to(PACKAGE_DIRECTORY.parent).as_posix()
        text = path.read_text(encoding="utf-8")
        for node in ast.parse(text).body:
            match node:
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                    first_line = min(part.lineno for part in [node, *node.decorator_list])
                case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                    first_line = node.lineno
                case _:
                    continue
            lines = text.splitlines()[first_line - 1 : node.end_lineno]
            definitions.setdefault(name, Definition(file, "\n".join(lines)))
    return definitions


def show_source(*names: str) -> Markdown:
    """Display the source code of the search's functions, classes and constants.

    Args:
        *names: Top-level names in `core`, `problems` or `solver`. The default is "best_first", the loop.

    Returns:
        A Markdown code block, with its comments in the current language.

    Raises:
        ValueError: A name is not defined in those subpackages.

    Examples:
        >>> "def expand" in ng.show_source("Node", "expand").data
        True
    """
    definitions, catalog = index_definitions(), load_catalog(get_language(), "source.")
    blocks, previous_file = [], None
    for name in names or ["best_first"]:
        file, source = definitions[validate_choice(_("name"), name, definitions)]
        source = COMMENT_PATTERN.sub(lambda comment: catalog.gettext(comment[0]), source)
        blocks.append(source if file == previous_file else f"# {file}\n{source}")
        previous_file = file
    return Markdown("```python\n" + "\n\n\n".join(blocks) + "\n```")
