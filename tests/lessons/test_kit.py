"""The teacher's kit with a real class, and the statements that its prose makes about the demonstration."""

import IPython.display
import pandas as pd
import pytest
from lesson_source import load_lesson

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def run_kit(**file_names):
    """Run the kit with these file names filled in, and return its variables."""
    cells = load_lesson("teacher_kit").build_notebook("en").cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    for variable, name in file_names.items():
        assert f'{variable} = ""' in code
        code = code.replace(f'{variable} = ""', f"{variable} = {name!r}")
    exec(code, variables := {})
    return variables


def test_kit_displays_grades_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    displayed = []
    monkeypatch.setattr(IPython.display, "display", lambda *values: displayed.extend(values))
    (tmp_path / "roster.csv").write_text("Name\nAnn\nBob\n")
    (tmp_path / "answers.csv").write_text("Name,Moves\nAnn,U\nBob,no idea\n")
    variables = run_kit(roster="roster.csv", answers_file="answers.csv")
    sheets_link, _key_link, grades, review_rows = displayed
    assert sheets_link.path == "week1/worksheets.html"
    assert list(grades["name"]) == ["Ann", "Bob"] and list(review_rows["name"]) == ["Bob"]
    directory = tmp_path / "week1"
    assert list(pd.read_excel(directory / "marks.xlsx")["review"]) == [False, True]

    marks = variables["marks"][:7]
    assert list(marks["verdict"]) == ["right", "other_ties", "wrong", "wrong", "right", "missing", "right"]
    assert list(marks["score"][2:]) == [0.2, 0.84, 1, 0, 1]
    assert list(marks["name"][marks["review"]]) == ["S004", "S005"]
    verdict = ng.check_moves(variables["start"], "DDRUL", variables["goal"])
    assert verdict.message.startswith("These moves work only")

    (directory / "marks.xlsx").write_bytes(b"adjusted by hand")
    contents = {path: path.read_bytes() for path in directory.iterdir()}
    with pytest.raises(ValueError, match=r"marks\.xlsx already exists"):
        run_kit(roster="roster.csv", answers_file="answers.csv")
    assert {path: path.read_bytes() for path in directory.iterdir()} == contents
