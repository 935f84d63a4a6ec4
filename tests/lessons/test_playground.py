"""The playground runs top to bottom, whatever board, strategy and options its first cell is given."""

import pytest
from lesson_source import load_lesson

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES
from ninegrid.course.notebooks import get_code_cells

CELLS = [cell.source for cell in get_code_cells(load_lesson("playground").build_notebook("en"))]
NEAR = "123/450/786"
CHOICES = [(NEAR, None, strategy, {}) for strategy in STRATEGIES if strategy not in ("bfs", "dfs", "ucs")] + [
    (NEAR, None, "dfs", {"max_depth": 1}),
    ("123/405/678", "123/045/678", "bfs", {"goal_test": "generated", "order": "LURD"}),
    ("123/405/678", "123/045/678", "ucs", {"order": "LURD"}),
    (NEAR, None, "beam", {"width": 2}),
    (NEAR, None, "IDA*", {"heuristic": "misplaced", "weight": 2}),
    ("213/456/780", None, "idastar", {}),  # unsolvable
    ("123/456/780", None, "local", {}),  # solved already
    ("12/03/54", "12/30/54", "global", {}),
    ("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", None, "lab-local", {}),
    (ng.Graph("S A 2, A G 1", "S", "G"), None, "astar", {"ties": "alphabetical"}),
    (ng.Grid(["S5G"]), None, "bidirectional", {}),
]


def run_all(board, goal, strategy, options):
    """The names that are left. The explorer and the dashboard take none of the choices, and are left out."""
    names = {"start": board, "goal": goal, "strategy": strategy, "options": options}
    for cell in CELLS:
        if "examples = " in cell:
            cell = cell[cell.index("run = ") :]
        if not cell.startswith(("ng.explorer", "ng.dashboard")):
            exec(cell.replace("save = False", "save = True"), names)
    return names


@pytest.mark.parametrize(("board", "goal", "strategy", "options"), CHOICES, ids=str)
def test_every_choice_runs_and_races_another_kind_of_search(
    board, goal, strategy, options, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    names = run_all(board, goal, strategy, options)
    assert STRATEGIES[names["other_strategy"]].kind != names["run"].settings.kind
    for name in {"order", "weight", "max_depth", "goal_test"} & set(options):
        assert getattr(names["other_run"].settings, name) == options[name]
    assert sorted(path.suffix for path in tmp_path.glob("*/*")) == [".gif", ".html", ".pdf"]


def test_a_second_run_replaces_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = run_all(NEAR, None, "local", {})["gif"].read_bytes()
    assert run_all("123/456/708", None, "local", {})["gif"].read_bytes() != first
