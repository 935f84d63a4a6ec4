"""Build notebooks from a small bilingual lesson source."""

import build_lessons
import pytest
from lesson_source import Lesson

from ninegrid.course import notebooks
from ninegrid.course.notebooks import PAGE_SOURCE_KEY, PREDICT_TAG, read_notebook

TEXT = """\
**Predict.** How many?

<!-- zh -->

有几个？

```{code-cell}
print("# no comment")  # count them | 数一数
```

Like this:

```python
len(children)  # quick | 很快
```

<!-- zh -->

像这样：

```python
```
"""
ASSIGNMENT = """
```{code-cell}
---
nbgrader: {grade_id: mine, solution: true, grade: false, locked: false, schema_version: 3}
---
### BEGIN SOLUTION
secret = 1
### END SOLUTION
```
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    path = tmp_path / "01_a.md"
    path.write_text(TEXT, encoding="utf-8")
    monkeypatch.setattr(build_lessons, "LESSON_PATHS", [path])
    monkeypatch.setattr(notebooks, "locate_resource", lambda name: tmp_path / name)
    monkeypatch.setattr(
        build_lessons, "execute_notebook", lambda notebook: notebook.cells[1].update(execution_count=1)
    )
    build_lessons.main(["--approve"])
    return path


def edit_source(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def find_error_lines(path):
    return [int(error.split(":")[1]) for error in Lesson(path).find_errors()]


def test_languages_have_separate_text_and_identical_code(path):
    english, chinese = (Lesson(path).build_notebook(language).cells for language in ("en", "zh"))
    assert [cell.source for cell in english] == [
        "**Predict.** How many?",
        'print("# no comment")  # count them',
        "Like this:\n\n```python\nlen(children)  # quick\n```",
    ]
    assert [cell.source for cell in chinese] == [
        "有几个？",
        'print("# no comment")  # 数一数\n\nng.set_language("zh")',
        "像这样：\n\n```python\nlen(children)  # 很快\n```",
    ]
    assert [cell.metadata.get("tags") for cell in chinese] == [[PREDICT_TAG], None, None]


def test_changed_passage_is_reported_until_approved(path):
    edit_source(path, "How many?", "How few?")
    assert find_error_lines(path) == [3]
    edit_source(path, "Like this", "Or this")
    with pytest.raises(SystemExit, match=r"^lessons/01_a.md:17: the English is new or has changed[^\n]*$"):
        build_lessons.main(["--approve", "3"])


def test_changed_listing_or_line_break_needs_no_approval(path):
    edit_source(path, "How many", "How\nmany")
    edit_source(path, "len(children)", "len(moves)")
    assert find_error_lines(path) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("有几个？", "", "the Chinese is missing"),
        ("<!-- zh", "<!-- hz", "needs one `<!-- zh -->`"),
        (" | 数一数", "", "# count them | 中文"),
        ("```python\n```", "", "an empty fence"),
    ],
)
def test_approve_rejects_missing_translation(path, old, new, message):
    edit_source(path, old, new)
    with pytest.raises(SystemExit) as exit_info:
        build_lessons.main(["--approve"])
    assert message in str(exit_info.value)


def test_changed_text_reuses_saved_outputs(path, monkeypatch):
    built = path.parent / "notebooks" / "01_a.ipynb"
    before = read_notebook(built).cells
    monkeypatch.setattr(build_lessons, "execute_notebook", pytest.fail)
    edit_source(path, "How many?", "How few?")
    build_lessons.main(["--approve", "3"])
    first, *rest = read_notebook(built).cells
    assert first.source.endswith("How few?") and rest == before[1:] and rest[0].execution_count == 1


def test_changed_code_is_executed(path, capsys):
    edit_source(path, "print(", "repr(")
    build_lessons.main([])
    assert "kept" not in capsys.readouterr().out


def test_only_the_assignment_source_contains_solutions(path):
    path.write_text(TEXT + ASSIGNMENT, encoding="utf-8")
    build_lessons.main(["--approve"])
    directory = path.parent / "notebooks" / "zh"
    student_cell, source = (
        read_notebook(directory / "01_a.ipynb").cells[-1],
        read_notebook(directory / "source/01_a.ipynb").cells[-1],
    )
    assert student_cell.source == "...  # 在这里写代码" and "secret = 1" in source.source
    assert student_cell.metadata.nbgrader.items() >= source.metadata.nbgrader.items()


def test_page_wording_is_stored_in_the_cell_metadata(path):
    edit_source(path, "Like this:", "<notebook-only>Run</notebook-only><page-only>Read</page-only> this:")
    cell = Lesson(path).build_notebook("en").cells[-1]
    assert cell.source.startswith("Run this:") and cell.metadata[PAGE_SOURCE_KEY].startswith("Read this:")


@pytest.mark.parametrize(
    ("text", "message"),
    [("有<page-only>几个？", "unmatched"), ("<page-only>有几个？</page-only>", "text outside <page-only>")],
)
def test_invalid_page_wording_is_rejected(path, text, message):
    edit_source(path, "有几个？", text)
    with pytest.raises(SystemExit, match=message):
        build_lessons.main([])


@pytest.mark.parametrize(
    ("question", "built"),
    [("**Predict.** How many?", "notebooks/02_b.ipynb"), ("**预测**：有几个？", "notebooks/zh/02_b.ipynb")],
)
def test_lesson_without_markers_is_built_in_its_own_language(tmp_path, path, monkeypatch, question, built):
    source_path = tmp_path / "02_b.md"
    source_path.write_text(f"{question}\n\n```{{code-cell}}\n1  # untranslated\n```\n", encoding="utf-8")
    monkeypatch.setattr(build_lessons, "LESSON_PATHS", [source_path])
    build_lessons.main([])
    assert list(tmp_path.rglob("02_b.ipynb")) == [tmp_path / built]
    assert read_notebook(tmp_path / built).cells[0].metadata.tags == [PREDICT_TAG]
