"""The lessons: their source and the notebooks built from it."""

import json
import re

import pytest
from build_lessons import build_notebooks
from lesson_source import LESSON_PATHS, Lesson
from nbformat.v4 import new_code_cell

from ninegrid.course.notebook_runner import execute_notebook
from ninegrid.course.notebooks import WIDGET_MIME_TYPE, get_code_cells, get_notebook_directory, read_notebook
from ninegrid.course.solutions import CHECK_CALL_PATTERN, find_exercises

REBUILD = "run tools/build_lessons.py --run"
QUESTION = re.compile(r"\*\*(?:Predict|Try it)\.\*\*|\*\*(?:预测|试一试)\*\*：")
FOLD = re.compile(
    r"(<details>\s*<summary>[^\n]+</summary>\n\n((?!</details>).)+\n\n</details>\s*)+", re.DOTALL
)

# The code is the same in both languages, so Chinese is run only where it writes most of its own text.
ALSO_IN_CHINESE = ("05", "playground", "teacher_kit")
EDITIONS = [(path, language) for path in LESSON_PATHS for language in Lesson(path).languages]
RUNS = [(path, Lesson(path).languages[0]) for path in LESSON_PATHS]
RUNS += [(path, "zh") for path in LESSON_PATHS if path.name.startswith(ALSO_IN_CHINESE)]


def get_test_id(value):
    return getattr(value, "stem", value)


each_lesson = pytest.mark.parametrize("path", LESSON_PATHS, ids=get_test_id)
each_edition = pytest.mark.parametrize(("path", "language"), EDITIONS, ids=get_test_id)
each_language = pytest.mark.parametrize("language", ["en", "zh"])


def read_saved_notebook(path, language):
    return read_notebook(get_notebook_directory(language) / f"{path.stem}.ipynb")


def get_outputs(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def tokenize_outputs(cells):
    """What the cells print or return, as words. Pictures are left out, since they differ with the fonts."""
    texts = [
        o.get("text") or o.data.get("text/markdown") or o.data.get("text/plain") for o in get_outputs(cells)
    ]
    return [text.split() for text in texts if text and not text.startswith("<")]


def make_solution_cells(cells):
    """A cell for each exercise, in which the solution must pass the check."""
    for exercise, solution in find_exercises(cells):
        asserts = [
            f"verdict = {check}\nassert verdict.ok, verdict"
            for check in CHECK_CALL_PATTERN.findall(exercise.source)
        ]
        yield new_code_cell("\n".join([solution, *asserts]))


@each_lesson
def test_every_passage_has_its_chinese(path):
    assert Lesson(path).find_errors() == []


@each_edition
def test_a_question_is_followed_by_code_and_then_by_a_folded_explanation(path, language):
    lesson = Lesson(path)
    cells = lesson.build_notebook(language).cells
    asked = [n for n, cell in enumerate(cells) if QUESTION.search(cell.source)]
    assert asked or not path.name[0].isdigit()
    for n in asked:
        question, *after = QUESTION.split(cells[n].source)[1:]
        assert not after and "\n#" not in question, f"a question must end its cell: {question}"
        assert cells[n + 1].cell_type == "code" or FOLD.fullmatch(cells[n + 1].source), question
        explanation = next(cell for cell in cells[n + 1 :] if cell.cell_type == "markdown")
        assert FOLD.fullmatch(explanation.source), f"fold all of the explanation of: {question}"


@each_edition
def test_the_text_works_in_a_copied_folder_and_on_the_web(path, language):
    for cell in Lesson(path).build_notebook(language).cells:
        if cell.cell_type == "markdown":
            assert set(re.findall(r"\]\((.+?)\)", cell.source)) <= {f"{p.stem}.ipynb" for p in LESSON_PATHS}
            assert not re.search(r"\$.+\$", cell.source), "the web pages have no MathJax"


@each_edition
def test_the_notebooks_are_built_from_the_text(path, language):
    def get_cell_inputs(notebook):
        return [(cell.id, cell.source, cell.metadata) for cell in notebook.cells]

    for built, notebook in build_notebooks(Lesson(path), language).items():
        assert get_cell_inputs(read_notebook(built)) == get_cell_inputs(notebook), REBUILD


@each_language
def test_no_other_file_ships_as_a_notebook(language):
    shipped = {path.name for path in get_notebook_directory(language).glob("[!.]*.*")}
    assert shipped == {f"{path.stem}.ipynb" for path, edition in EDITIONS if edition == language}


@each_edition
def test_a_saved_notebook_reads_well_without_a_kernel(path, language):
    notebook = read_saved_notebook(path, language)
    assert len(json.dumps(notebook)) < 900_000
    assert "widgets" not in notebook.metadata and WIDGET_MIME_TYPE not in json.dumps(notebook)
    for cell in get_code_cells(notebook):
        if re.search(r"^ng\.(plot_|stepper|explorer|race|dashboard|slider)", cell.source, re.MULTILINE):
            assert any("image/png" in output.get("data", {}) for output in cell.outputs), cell.source


@pytest.mark.parametrize(("path", "language"), RUNS, ids=get_test_id)
def test_a_notebook_runs_as_saved_and_its_solutions_pass(path, language):
    notebook = read_saved_notebook(path, language)
    lesson, solutions = list(notebook.cells), list(make_solution_cells(notebook.cells))
    assert solutions or not path.name[0].isdigit()
    notebook.cells += solutions
    execute_notebook(notebook)
    assert not [output for output in get_outputs(notebook.cells) if output.get("name") == "stderr"]
    assert tokenize_outputs(lesson) == tokenize_outputs(read_saved_notebook(path, language).cells), REBUILD
