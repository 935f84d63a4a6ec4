import random
from functools import partial
from itertools import count
from pathlib import Path
from threading import Thread

import pandas as pd
import pytest
from classroom import (
    FIFTEEN_PUZZLE,
    LARGE_CLASS_NAMES,
    OUTPUT_FILES,
    RING_GOAL,
    START,
    read_directory,
    read_pages,
)

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def test_custom_boards_are_assigned_cyclically_with_their_goals(tmp_path):
    boards = pd.DataFrame({"start": [START, "413/205", FIFTEEN_PUZZLE], "goal": [RING_GOAL, None, None]})
    key = ng.worksheets(list("ABCDE"), tmp_path, boards=boards, question="tree", strategy="astar")
    assert list(key["board"]) == [START, "413/205", FIFTEEN_PUZZLE, START, "413/205"]
    assert list(key["goal"][:2]) == [RING_GOAL, "123/450"] and list(key["depth"][:3]) == [5, 5, 5]
    assert ng.mark(tmp_path / "key.xlsx", key[["name", "trace", "moves"]])["ok"].all()
    assert all(
        "Draw the tree" in page.text and not page.table for page in read_pages(tmp_path / "worksheets.html")
    )
    assert ng.worksheets(list("ABCDE"), tmp_path / "two", boards=2)["board"].nunique() == 2


def test_repeated_call_is_idempotent_and_new_seed_requires_overwrite(tmp_path):
    state = random.getstate()
    key = ng.worksheets(["A", "B"], tmp_path, seed=3)
    before = read_directory(tmp_path)
    assert ng.worksheets("A\r\n\r\n B \n", tmp_path, seed=3).equals(key)
    with pytest.raises(ValueError, match="overwrite=True"):
        ng.worksheets(["A", "B"], tmp_path, seed=4)
    assert read_directory(tmp_path) == before and random.getstate() == state
    other = ng.worksheets(["A", "B"], tmp_path, seed=4, overwrite=True)
    assert list(pd.read_excel(tmp_path / "key.xlsx")["board"]) == list(other["board"]) != list(key["board"])


@pytest.mark.parametrize("name", OUTPUT_FILES)
def test_one_conflicting_file_prevents_all_writes(tmp_path, name):
    (tmp_path / name).write_bytes(b"my notes")
    with pytest.raises(ValueError, match=name):
        ng.worksheets(["A"], tmp_path)
    assert read_directory(tmp_path) == {name: b"my notes"}


def test_locked_file_leaves_directory_unchanged(tmp_path, monkeypatch):
    def replace_unless_locked(path, target, original=Path.replace):
        if target.name == "answer_key.html":
            raise PermissionError("in use")
        return original(path, target)

    (tmp_path / "key.xlsx").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", replace_unless_locked)
    with pytest.raises(ValueError, match="Nothing was written"):
        ng.worksheets(["A"], tmp_path, overwrite=True)
    assert read_directory(tmp_path) == {"key.xlsx": b"old"}


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        ([], {}, "number of names"),
        (["A", float("nan")], {}, "Name 2 is empty"),
        (pd.DataFrame({"name": ["A"]}), {}, "one column"),
        *[(text, {}, "on each line") for text in ["张三，李四", "张三 李四", "Ann, Bob", [["A"]]]],
        (LARGE_CLASS_NAMES, {"depth": 2}, "Too few boards.*omit depth"),
        (LARGE_CLASS_NAMES, {"steps": 2}, r"Widen steps=\(2, 2\)"),
        (["A"], {"steps": (9, 6)}, "steps must be"),
        (["A"], {"strategy": "ids"}, "'ids' is not supported here. Choose from"),
        (["A"], {"strategy": "idastar"}, "'idastar' is not supported here. Choose from"),
        (["A"], {"h": "pattern"}, "by hand"),
        (["A"], {"f": max}, "f must be a name"),
        (["A"], {"wait": 2}, "option.*'wait'"),
        (count(), {}, "too many names"),
        (["A"], {"boards": (START for _n in count())}, "too many boards"),
        (["A"], {"steps": range(10**12)}, "steps must be"),
        ("names.txt", {}, "Cannot read"),
        (["A"], {"goal": RING_GOAL}, "goal='123/804/765' requires boards"),
        (["A"], {"problem": "maze"}, "Invalid problem: 'maze'"),
        (["A"], {"problem": ng.Grid("S.G")}, "or a Graph; got Grid"),
        (["A"], {"problem": "graph", "depth": 3}, "depth applies only"),
        (["A"], {"problem": ng.Graph([(n, n + 1) for n in range(30)], 0, 2)}, "31 vertices"),
        (["A"], {"problem": ng.Graph([(range(1), range(2))], range(1), range(2))}, "vertices must be"),
        (
            ["A"],
            {"problem": ng.Graph("S A, S G", "S", "G"), "strategy": "dfs", "duplicates": "none"},
            "over 20",
        ),
        (["A"], {"title": 3}, "title must be"),
        (["A"], {"boards": []}, "empty"),
        (["A"], {"boards": [START]}, "Board 1, 283/164/705, cannot be assigned.*parity"),
        (["A"], {"boards": [START], "goal": RING_GOAL, "strategy": "bfs"}, "over 20 steps"),
        (["A"], {"boards": [START], "goal": RING_GOAL, "steps": 9}, "takes 6 steps"),
        (["A"], {"boards": [RING_GOAL], "goal": RING_GOAL}, "already the goal"),
    ],
)
def test_invalid_arguments_raise_and_write_nothing(tmp_path, names, options, message):
    with pytest.raises(ValueError, match=message):
        ng.worksheets(names, tmp_path / "new", **options)
    assert not read_directory(tmp_path)


def test_default_seed_is_fresh_recorded_and_reused(tmp_path):
    first, second = (ng.worksheets(["A", "B"], tmp_path / name) for name in ("week1", "week2"))
    assert set(first["board"]).isdisjoint(second["board"])
    assert ng.worksheets(["A", "B"], tmp_path / "week1").equals(first)
    assert ng.worksheets(["A", "B"], tmp_path / "copy", seed=first["seed"][0]).equals(first)
    assert ng.worksheets(["A", "C"], tmp_path / "week1", overwrite=True)["board"].equals(first["board"])


def test_long_seed_is_reused_exactly(tmp_path):
    key = ng.worksheets(["A"], tmp_path, seed=2**70 + 1)
    assert ng.worksheets(["A"], tmp_path).equals(key)


def test_key_beside_other_worksheets_is_rejected(tmp_path):
    old, new = (ng.worksheets(["A"], tmp_path / name) for name in ("old", "new"))
    for name in ("worksheets.html", "answer_key.html"):
        assert f"Set {old['set_id'][0]}" in read_pages(tmp_path / "old" / name)[0].text
    (tmp_path / "new" / "key.xlsx").replace(tmp_path / "old" / "key.xlsx")
    with pytest.raises(ValueError, match=f"set {new['set_id'][0]}.*set {old['set_id'][0]}"):
        ng.mark(tmp_path / "old" / "key.xlsx", new)


def test_concurrent_replacements_leave_one_set(tmp_path, monkeypatch):
    """The second writer starts between the first writer's renames, and has time to finish."""
    write = partial(ng.worksheets, ["A"], tmp_path, overwrite=True)
    write(seed=1)
    second_writer = Thread(target=write, kwargs={"seed": 3})

    def replace_and_start_second_writer(path, target, original=Path.replace):
        original(path, target)
        if not second_writer.ident:
            second_writer.start()
            second_writer.join(0.5)

    monkeypatch.setattr(Path, "replace", replace_and_start_second_writer)
    write(seed=2)
    second_writer.join()
    key = pd.read_excel(tmp_path / "key.xlsx")
    assert key["seed"][0] == 3 and sorted(read_directory(tmp_path)) == OUTPUT_FILES
    assert all(key["set_id"][0] in path.read_text(encoding="utf-8") for path in tmp_path.glob("*.html"))


@pytest.mark.parametrize(
    ("options", "step_count"),
    [
        ({"strategy": "bfs", "boards": "283/104/765"}, 26),
        ({"strategy": "dfs", "boards": START, "max_depth": 5}, 31),
    ],
)
def test_tree_sheet_admits_classic_questions(tmp_path, options, step_count):
    key = ng.worksheets(["A"], tmp_path, question="tree", goal=RING_GOAL, order="LURD", **options)
    assert key["steps"][0] == step_count and ng.mark(key, key[["name", "moves"]])["ok"].all()
    assert "Type all of CLOSED" not in read_pages(tmp_path / "worksheets.html")[0].text


def test_title_is_printed_as_text_and_no_example_gives_an_answer(tmp_path):
    key = ng.worksheets(["A"], tmp_path, title="AI <b>101</b>", boards="283/104/765", goal=RING_GOAL)
    (sheet,), (answer,) = read_pages(tmp_path / "worksheets.html"), read_pages(tmp_path / "answer_key.html")
    assert "AI <b>101</b>" in sheet.text and "AI <b>101</b>" in answer.text
    assert key["moves"][0] == "ULDR" and "ULDR" not in sheet.text
