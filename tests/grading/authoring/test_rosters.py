import pytest
from classroom import FORM_NAMES, write_rows

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


@pytest.mark.parametrize(
    ("name", "rows", "encoding", "delimiter"),
    [
        (
            "a.xlsx",
            [["Class list"], [], ["ID", "Name"], *enumerate(FORM_NAMES), [], ["Printed in March"]],
            "",
            "",
        ),
        (
            "a.csv",
            [["序号", "姓名", "班级"], *([n, name, "一班"] for n, name in enumerate(FORM_NAMES))],
            "gbk",
            ";",
        ),
        ("a.txt", [[name] for name in FORM_NAMES], "utf-16", "\t"),
        ("a.csv", [["Names for week 3"], ["Name"], *([name] for name in FORM_NAMES)], "utf-8-sig", ","),
        (
            "a.csv",
            [["Student name", "Teacher's name"], *([name, "Ms A"] for name in FORM_NAMES)],
            "utf-8",
            ",",
        ),
        (
            "a.csv",
            [["First name", "Surname"], *(name.split() if " " in name else name for name in FORM_NAMES)],
            "utf-8",
            ",",
        ),
    ],
)
def test_roster_gives_same_key_as_list(form_key, tmp_path, name, rows, encoding, delimiter):
    path = write_rows(tmp_path / name, rows, encoding, delimiter)
    assert ng.worksheets(str(path), tmp_path / "out", seed=0).equals(form_key)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["id", "group"], [1, "A"]], "no column of names"),
        ([["id", "name", "group"], [1, "Ann", "A"], [2, "", "A"]], "Row 3 has no name"),
        ([["name"]], "contains no names"),
        ([["name", "姓名"], ["Ann", "安"]], "Several columns"),
    ],
)
def test_ambiguous_roster_raises(tmp_path, rows, message):
    with pytest.raises(ValueError, match=f"a.csv: .*{message}"):
        ng.worksheets(write_rows(tmp_path / "a.csv", rows), tmp_path / "out")


def test_rows_that_are_not_students_are_skipped_and_names_are_shown(tmp_path, capsys):
    rows = [
        ["ID", "Student", "Section"],
        ["", "", "Manual Posting"],
        ["", "    Points Possible", "(read only)"],
        [1, "Total, Ann", "A"],
        [2, "张平均", "A"],
        [3, "Student, Test", "A"],
        ["", "Total: 2"],
        ["合计", 2],
        ["", "任课教师签名："],
        ["制表人：王", "", "日期：2026-10-17"],
    ]
    key = ng.worksheets(write_rows(tmp_path / "a.csv", rows), tmp_path / "out")
    assert list(key["name"]) == ["Total, Ann", "张平均"]
    read, skipped = capsys.readouterr().out.splitlines()
    assert (
        read == "Names read (2): Total, Ann; 张平均" and "Points Possible; Student, Test; Total: 2" in skipped
    )


@pytest.mark.parametrize(
    "label", ["Points Possible", "Total: 2", "任课教师签名：", "共 2 人", "Signature: ____"]
)
def test_label_in_list_of_names_is_skipped(tmp_path, label):
    assert list(ng.worksheets(["Page Count", label, "Mean Li"], tmp_path)["name"]) == [
        "Page Count",
        "Mean Li",
    ]
