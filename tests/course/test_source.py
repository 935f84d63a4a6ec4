import ast
import inspect
import re

import pytest

import ninegrid as ng
from ninegrid.core.best_first import best_first
from ninegrid.course.source import index_definitions

# The names that released notebooks pass to show_source, by the path that must define them.
RELEASED_NAMES = {
    "core/": "Node best_first expand deepen oldest lab_sort STRATEGIES "
    "Local Global Beam Hill LabLocal LabGlobal",
    "problems/puzzle/moves.py": "parity solvable random_walk expansion_rows",
    "problems/puzzle/": "evaluation_rows from_distance linear_conflict must_leave",
}


def dump_code(source):
    """Return the syntax tree as text, without the one-line docstrings."""
    return ast.dump(ast.parse(re.sub('""".*"""', "...", source)))


@pytest.mark.parametrize(
    ("path", "name"), [(path, name) for path, names in RELEASED_NAMES.items() for name in names.split()]
)
def test_show_source_finds_released_name(path, name):
    markdown = ng.show_source(name).data
    assert markdown.startswith(f"```python\n# ninegrid/{path}")
    assert re.search(rf"^(def |class )?{name}\b", markdown, re.MULTILINE)


def test_show_source_defaults_to_the_search_loop():
    source = inspect.getsource(best_first)
    assert source in ng.show_source().data
    assert len(source.splitlines()) <= 20


def test_show_source_includes_decorators():
    assert "@cache\ndef expansion_rows" in ng.show_source("expansion_rows").data


def test_show_source_suggests_a_similar_name():
    with pytest.raises(ValueError, match="'best_first'"):
        ng.show_source("best_frist")


@pytest.mark.parametrize("name", ["best_first", "expand", "Local", "Global", "deepen", "lab_sort", "Node"])
def test_source_fits_the_window_and_only_comments_are_translated(name):
    english = index_definitions()[name].source
    assert len(english.splitlines()) <= 26 and max(map(len, english.splitlines())) <= 88
    ng.set_language("zh")
    chinese = ng.show_source(name).data.split("\n", 2)[2].removesuffix("\n```")
    assert chinese != english and dump_code(chinese) == dump_code(english)
