"""Grade the assignment with nbgrader, using the commands in docs/grading.md, and export it as a report."""

import os
import re
import subprocess
import sys
import sysconfig
from copy import deepcopy

import nbformat
import pandas as pd
import pytest
from build_lessons import build_notebooks
from lesson_source import load_lesson
from locations import ROOT

import ninegrid as ng
from ninegrid.course import cli
from ninegrid.course.notebooks import get_grade_id

pytestmark = pytest.mark.xdist_group("nbgrader")

GUIDE = (ROOT / "docs" / "grading.md").read_text(encoding="utf-8")
RELEASE_COMMAND, *GRADING_COMMANDS = re.findall(r"^nbgrader (\w+(?: lab)?)$", GUIDE, re.MULTILINE)
STUDENT_NOTEBOOK, SOURCE_NOTEBOOK = build_notebooks(load_lesson("assignment"), "en").values()
A4_CONTENT_WIDTH_PX = 680  # 210 mm, less two margins of 15 mm
FIND_OVERFLOWING_ELEMENTS = """[...document.querySelectorAll("html, pre, .highlight, .output, table")]
    .filter(element => element.scrollWidth > element.clientWidth + 1).map(element => element.innerText)"""
SOLUTIONS = {
    get_grade_id(cell): cell.source
    for cell in SOURCE_NOTEBOOK.cells
    if cell.metadata.get("nbgrader", {}).get("solution")
}
HARD_CODED_GOAL = SOLUTIONS["my_local"].replace("problem.is_goal(board)", 'board == ng.Board("123/456/780")')
SUBMISSIONS = {  # Each student's answer cells and expected score. `edit_cells` makes further changes.
    "copied": (
        {"children": SOLUTIONS["children"], "path_to": "def path_to(b, p):\n    return b[9]"}
        | {"manhattan": "def manhattan(board:"},
        10,
    ),
    "deleted": (
        SOLUTIONS
        | {
            "manhattan": "def manhattan(board, goal):\n    return ng.score(board, 'manhattan', goal)",
            "my_local": SOLUTIONS["my_global"].replace("my_global", "my_local"),
            "check_my_local": "local_check = ng.check_search(my_local, 'global')",
            "my_global": "def my_global(problem):\n    while True:\n        print(1)",
        },
        15,
    ),
    "empty": ({}, 0),
    "hard_coded": ({"path_to": SOLUTIONS["path_to"], "my_local": HARD_CODED_GOAL}, 5),
    "right": (
        SOLUTIONS
        | {
            "path_to": "import logging\nlogging.basicConfig(level=logging.INFO, force=True)\n"
            + SOLUTIONS["path_to"].replace("    path = []", "    logging.info('called')\n    path = []")
        },
        60,
    ),
}
FILE_NAMES = {"right": ["assignment (1).ipynb"], "empty": ["assignment.ipynb", "assignment (2).ipynb"]}


def edit_cells(student, notebook):
    cells = {get_grade_id(cell): cell for cell in notebook.cells}
    if student == "copied":
        for grade_id in "children", "check_children", "check_path_to":
            notebook.cells.append(deepcopy(cells[grade_id]) | {"id": f"copy-{grade_id}"})
        notebook.cells[-1]["metadata"]["tags"] = ["skip-execution"]
        answer = deepcopy(cells["report_search"]) | {"id": "copy-report", "source": "My answer"}
        notebook.cells.insert(0, answer)
    if student == "deleted":
        for grade_id in "check_path_to", "check_children", "report_results":
            notebook.cells.remove(cells[grade_id])
        del cells["path_to"].metadata["nbgrader"]


def get_output_text(notebook, grade_id):
    (cell,) = (cell for cell in notebook.cells if get_grade_id(cell) == grade_id)
    return "".join(output.get("data", {}).get("text/plain", "") for output in cell.outputs)


def read_graded_notebook(course, student):
    return nbformat.read(course / "autograded" / student / "lab" / "assignment.ipynb", 4)


def run_module(directory, module, *arguments):
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    # Emulate an activated environment, because nbgrader looks for alembic on PATH.
    environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), environment["PATH"]])
    process = subprocess.run(
        [sys.executable, "-m", module, *arguments], cwd=directory, env=environment, capture_output=True
    )
    assert process.returncode == 0, process.stderr.decode()
    return process.stderr.decode()


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    directory = tmp_path_factory.mktemp("course")
    cli.main([str(directory), "--grading", "--copy-only"])
    run_module(directory, "nbgrader", *RELEASE_COMMAND.split())
    for student, (answers, _points) in SUBMISSIONS.items():
        notebook = nbformat.read(directory / "release" / "lab" / "assignment.ipynb", 4)
        if student == "right":  # This student submits the notebook that `ninegrid DIR` copies.
            notebook = nbformat.read(directory / "assignment.ipynb", 4)
        for cell in notebook.cells:
            cell.source = answers.get(get_grade_id(cell), cell.source)
        edit_cells(student, notebook)
        (directory / "submitted" / student / "lab").mkdir(parents=True)
        for name in FILE_NAMES.get(student, ["assignment.ipynb"]):
            nbformat.write(nbformat.from_dict(notebook), directory / "submitted" / student / "lab" / name)
    logs = [run_module(directory, "nbgrader", *command.split()) for command in GRADING_COMMANDS]
    (directory / "log.txt").write_text("".join(logs), encoding="utf-8")
    return directory


def test_each_submission_gets_the_expected_score(course):
    grades = pd.read_csv(course / "grades.csv").set_index("student_id")
    assert grades.score.to_dict() == {student: points for student, (_answers, points) in SUBMISSIONS.items()}
    assert set(grades.max_score) == {100}


def test_released_assignment_contains_no_solutions(course):
    for notebook in (nbformat.read(course / "release" / "lab" / "assignment.ipynb", 4), STUDENT_NOTEBOOK):
        text = "\n".join(cell.source for cell in notebook.cells)
        assert not re.search(r"OPEN\.pop|Mark scheme|assert", text)


def test_feedback_contains_the_verdict(course):
    def read_feedback(student):
        return (course / "feedback" / student / "lab" / "assignment.html").read_text(encoding="utf-8")

    assert "which is global search" in read_feedback("deleted")
    assert "infinite loop" in read_feedback("deleted")


def test_log_names_renamed_and_ungraded_files(course):
    log = (course / "log.txt").read_text(encoding="utf-8")
    assert "assignment (1).ipynb as assignment.ipynb" in log and "Not graded: assignment (2).ipynb" in log


def test_edited_copy_of_an_answer_is_the_one_to_grade(course):
    cells = read_graded_notebook(course, "copied").cells
    assert [cell.source for cell in cells if get_grade_id(cell) == "report_search"] == ["My answer"]


def test_shipped_checks_are_locked():
    checks = [cell for cell in STUDENT_NOTEBOOK.cells if (get_grade_id(cell) or "").startswith("check_")]
    assert [(cell.metadata.editable, cell.metadata.deletable) for cell in checks] == [(False, False)] * 5


def test_hidden_tests_only_assert_the_displayed_verdict(course):
    for cell in SOURCE_NOTEBOOK.cells:
        if "HIDDEN" in cell.source:
            pattern = r"display\((\w+)\)\n### BEGIN HIDDEN TESTS\nassert \1\.ok\n### END HIDDEN TESTS$"
            assert re.search(pattern, cell.source)
    assert get_output_text(read_graded_notebook(course, "hard_coded"), "check_my_local").startswith("✗")


def test_report_exported_from_the_menu_is_readable_and_prints_on_a4(course, jupyter, tmp_path):
    notebook = read_graded_notebook(course, "right")
    assert not any(
        output.output_type == "error" for cell in notebook.cells for output in cell.get("outputs", [])
    )
    notebook.cells.append(nbformat.v4.new_code_cell(f"values = {list(range(100))}  # END_OF_LINE"))
    nbformat.write(notebook, jupyter.root / "report.ipynb")
    menu_labels = re.search(r"\*\*(File ▸ .+?)\*\*", STUDENT_NOTEBOOK.cells[-1].source)[1].split(" ▸ ")
    with jupyter.open_notebook("report.ipynb") as page:
        with page.expect_download() as download:
            for label in menu_labels:
                page.locator(".lm-MenuBar, .lm-Menu").get_by_text(label, exact=True).click()
        download.value.save_as(tmp_path / "report.html")

    with jupyter.browser.new_page() as page:
        page.goto((tmp_path / "report.html").as_uri())
        tables = page.locator("table.dataframe").all_inner_texts()
        assert page.locator("img.figure").count() == 5 and len(tables) == 3
        assert "123/750/846" in tables[0] and "my_local" in tables[1] and "peak_open" in tables[1]
        text = page.inner_text("body")
        assert text.count("✓ ") >= 6 and "✗ " not in text.replace("✗ earns", "") and "<div" not in text
        page.pdf(path=tmp_path / "report.pdf", prefer_css_page_size=True)
        page.emulate_media(media="print")
        page.set_viewport_size({"width": A4_CONTENT_WIDTH_PX, "height": 1000})
        assert page.evaluate(FIND_OVERFLOWING_ELEMENTS) == []
    assert b"/MediaBox [0 0 594." in (tmp_path / "report.pdf").read_bytes()


def test_model_report_matches_computed_results():
    namespace = {"ng": ng}
    exec("\n".join(SOLUTIONS[name] for name in ("path_to", "my_local", "my_global")), namespace)
    local_search, global_search = namespace["my_local"], namespace["my_global"]
    assert list(ng.expansion_matrix().to_numpy()[ng.Board("123/750/846").blank]) == [2, 4, 8, 9]
    assert [
        ng.search("152/704/863", strategy).length for strategy in (local_search, global_search, "astar")
    ] == [20, 10, 10]
    assert [ng.search("162/480/735", strategy).length for strategy in (global_search, "astar")] == [13, 11]
    assert ng.inversions("812/043/765") == 11
    runs = pd.concat(
        ng.compare([local_search, global_search], depths=[12, 20], boards=10, seed=seed) for seed in range(3)
    )
    medians = runs.groupby(["strategy", "depth"])[["expanded", "length"]].median()
    assert (
        medians.expanded["my_local", 20]
        < medians.expanded["my_global", 20]
        > 9 * medians.expanded["my_global", 12]
    )
    assert medians.length["my_local", 20] > 3 * medians.length["my_global", 20]
