"""Tests of read_puzzles."""

import json
import zipfile
from pprint import pformat

import pytest
from openpyxl import Workbook

import ninegrid as ng

A, B, C, GOAL = "283/164/705", "023/145/786", "867/254/301", "123/804/765"
GRID_A, GRID_B, GRID_GOAL = "2 8 3\n1 6 4\n7 0 5\n", "  2 3\n1 4 5\n7 8 6\n", "1 2 3\n8 0 4\n7 6 5\n"
FIFTEEN = "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15"
BORDERED_GRID_A = "+---+---+---+\n| 2 | 8 | 3 |\n+---+---+---+\n| 1 | 6 | 4 |\n| 7 |   | 5 |\n+---+---+---+\n"
EXPECTED_ROWS = [["张三", A, GOAL], ["b", B, None], ["c", C, "012/345/678"]]


@pytest.fixture
def read_content(tmp_path):
    def write_and_read(text, name="puzzles.txt", encoding="utf-8", pairs=None):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return ng.read_puzzles(tmp_path / name, pairs)

    return write_and_read


def write_workbook(path, **sheets):
    workbook = Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


def list_pairs(frame):
    return list(zip(frame.start, frame.goal))


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        (GRID_A, [A]),
        (GRID_B, [B]),
        (BORDERED_GRID_A, [A]),
        (GRID_A.replace("\n", "\n\n"), [A]),
        ("# the goal is 123\n2 8 3 # top\n# more\n1 6 4#1\n7 0 5＃", [A]),
        ("Homework 3\n==========\n" + GRID_A, [A]),
        *[(size + "\n" + GRID_B, [B]) for size in ["3", " 3\n", "3 3", "3x3", "3 31", "3×3 4", "8"]],
        ("2 3\n1 2 3\n4 0 5", ["123/405"]),
        ("2 3\n1 2 3 4 0 5", ["123/405"]),
        ("3 2\n1 0\n4 5", ["32/10/45"]),
        ("4\n" + FIFTEEN.replace("/", "\n"), [FIFTEEN]),
        (FIFTEEN.replace("/", "\n"), [FIFTEEN]),
        ("283164705\n023145786\n867254301", [A, B, C]),
        (f"{A}\n\n8,6,7,2,5,4,3,0,1 # hard\n{FIFTEEN}\n", [A, C, FIFTEEN]),
        ("1230\n1203\n0123", ["12/30", "12/03", "01/23"]),
        (f"{GRID_A}\n{GRID_B}\n{GRID_A}", [A, B, A]),
        (f"start\n{GRID_A}{GRID_B}", [A, B]),
        (f"Puzzle 1\n{GRID_A}Puzzle 2\n3\n{GRID_B}", [A, B]),
    ],
)
def test_text_without_goal_yields_starts(read_content, text, starts):
    assert list_pairs(read_content(text)) == [(start, None) for start in starts]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"start\n{GRID_A}goal\n{GRID_GOAL}", [(A, GOAL)]),
        (f"GOAL STATE:\n\n{GRID_GOAL}\nInitial state:\n{BORDERED_GRID_A}", [(A, GOAL)]),
        (f"3\n[start]\n{GRID_B}== Goal ==\n{GRID_GOAL}", [(B, GOAL)]),
        (f"【初始状态】\n{GRID_A}目标状态Sg：\n{GRID_GOAL}", [(A, GOAL)]),
        (f"{GRID_A}goal\n{GRID_GOAL}", [(A, GOAL)]),
        (f"start = {A}, goal = {GOAL}", [(A, GOAL)]),
        ("start\t283164705\ngoal\t123804765", [(A, GOAL)]),
        (f"start:   2 3\n       1 4 5\n       7 8 6\ngoal: {GOAL}", [(B, GOAL)]),
        (f"goal: {GOAL}\nstart 1: {A}\nstart 2: {B}", [(A, GOAL), (B, GOAL)]),
        (f"{A}\n{B}\ngoal {GOAL}", [(A, GOAL), (B, GOAL)]),
        (f"Case 1\nstart {A}\ngoal {GOAL}\nCase 2\nstart {B}\ngoal {C}", [(A, GOAL), (B, C)]),
        ("start\tgoal\n23145786\t123804765", [(B, GOAL)]),
    ],
)
def test_headings_pair_starts_with_goals(read_content, text, expected):
    assert list_pairs(read_content(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{GRID_A}\n{GRID_GOAL}", "Line 5: This board may be the goal"),
        (GRID_A + GRID_GOAL, "Line 4: This board may be the goal"),
        (f"Puzzle 1\n{GRID_A}\n{GRID_GOAL}", "Line 6: This board may be the goal"),
        (f"{GRID_GOAL}start\n{GRID_A}", "Line 1: This board has no heading"),
        (f"start {A}\ngoal {GOAL}\nstart {B}", "Line 2: It is not clear which start"),
        (f"start {A}\ngoal {GOAL}\n{B}", "Line 3: It is not clear which start"),
        (f"goal {GOAL}", "Line 1: It is not clear which start"),
        (f"start {A}\ngoal", "Line 2: There is no board under"),
        (f"start {A}\ngoal\nstart {B}", "Line 2: There is no board under"),
        (f"start {A}\ngoal 123/450", "Line 1: .* line 2 differ in shape"),
        (f"{GRID_A}Ziel:\n{GRID_GOAL}", "Line 5: This board may be the goal"),
        (f"Our goal today\n{GOAL}\n{A}", "Line 1: This line mentions a goal"),
        (f"start {B}\ngaol {A}", "Line 2: 'gaol' is neither"),
        ("4\n" + GRID_A, "Line 2: This board is 3×3, which contradicts its size line"),
        (f"{A}\n# none\n23145786\n{C}", "Line 3: The board has no blank"),
        (f"283164700\n{B}", "Line 1: .*two blanks"),
        ("\n4 1 3\n7 6\n5 2 8", "Line 2: Row 2 does not show"),
        (FIFTEEN.replace("/", "\n").replace("15", "14"), "Line 1: .*14 appears twice"),
        (("1 " * 11 + "\n") * 11, "Line 1: The board is too large"),
        pytest.param("3" + " " * 10**6 + "x", "no board", id="long line"),
        ("", "no board"),
        ("# nothing yet", "no board"),
        ("\0\1\2", "not a text"),
    ],
)
def test_invalid_text_error_names_line_and_cause(read_content, text, message):
    with pytest.raises(ValueError, match=message):
        read_content(text)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "gb18030", "utf-16"])
def test_encodings_and_line_endings_give_the_same_result(read_content, encoding, newline):
    text = f"初始状态：\n{GRID_A}目标状态：\n{GRID_GOAL}".replace("\n", newline)
    assert list_pairs(read_content(text, encoding=encoding)) == [(A, GOAL)]
    table = f"名称,初始状态,目标状态{newline}张三,{A},{GOAL}{newline}"
    assert read_content(table, "a.csv", encoding).values.tolist() == EXPECTED_ROWS[:1]


@pytest.mark.parametrize(
    "text",
    [
        "name,start,goal\n张三,283164705,1.23804765E+08\nb,23145786,\nc,867254301,12345678",
        f"Week 3, set 2\n\n;;\nNAME;Start;Goal (optional)\n张三;{A};{GOAL}\n;;\nb;{B}\nc;{C};012345678\n",
        f"notes\tgoal_state\t Initial State \tname\nx\t{GOAL}\t{A}\t张三\n\t-\t{B}\tb\n\t12345678.0\t{C}\tc",
        f'name, board, goal\n张三, "2,8,3,1,6,4,7,0,5", {GOAL}\nb, "23,145,786"\nc, {C}, ="012345678"',
        f'sep=;\nname;start;goal\n张三;"{GRID_A}";{GOAL}\n# b\nname;start;goal\nb;{B};\nc;{C};12.345.678,00',
    ],
)
def test_csv_dialects_give_the_same_result(read_content, text):
    assert read_content(text, "a.CSV").values.tolist() == EXPECTED_ROWS


def test_csv_of_only_boards_needs_no_header(read_content):
    assert list_pairs(read_content("2,8,3\n,,\n1,6,4\n7,,5\n,,\n", "a.csv")) == [(A, None)]
    assert list_pairs(read_content("283164705\n23145786\n", "a.csv", pairs=False)) == [(A, None), (B, None)]


def test_names_are_preserved_and_default_to_the_position(read_content):
    frame = read_content(f"name,start\n007,{A}\nNA,{A}\n#1,{A}\n,{A}\ne\u0301,{A}", "a.csv")
    assert list(frame.name) == ["007", "NA", "#1", "4", "é"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"name,tiles\na,{A}", "no start column"),
        (f"start,initial\n{A},{B}", "Line 1: There are two start"),
        (f"name,start\n\na,{A}\nb,", "Line 4: The start cell is empty"),
        (f"start,Goal\n{A},123/450", "Line 2: Goal: .*2×3, not 3×3"),
        ("name,start\na,2,8,3,1,6,4,7,0,5", "Line 2: There are more cells"),
        ("name,start\na,2.83E+08", r"Line 2: .* rounded to 2\.83E\+08"),
        (f'start,notes\n{A},"so easy\n{B},\n', "Line 2: A quotation mark"),
        (f"start\n#N/A\n{A}", "Line 2: start: .* not a board"),
        ("name,start\n", "no board"),
    ],
)
def test_invalid_csv_error_names_line_and_cause(read_content, text, message):
    with pytest.raises(ValueError, match=message):
        read_content(text, "a.csv")


def test_visible_sheets_with_a_start_column_are_read(tmp_path):
    first = [["第三周"], [], [None, "名称", "初始状态", "目标状态"], [None, "张三", 283164705, GOAL]]
    second = [["Start", "Goal", "Name"], [23145786, None, "b"], [], [867254301.0, 12345678, "c"]]
    path = write_workbook(tmp_path / "a.xlsx", notes=[["Read me"]], one=first, hidden=first, two=second)
    assert ng.read_puzzles(str(path)).values.tolist() == EXPECTED_ROWS


def test_invalid_workbook_is_rejected(tmp_path):
    path = tmp_path / "a.xlsx"
    with pytest.raises(ValueError, match=r"a\.xlsx: \[week\] Line 3: start: .*two blanks"):
        ng.read_puzzles(write_workbook(path, week=[["start"], [], [283164700]]))
    with pytest.raises(ValueError, match="no start column"):
        ng.read_puzzles(write_workbook(path, week=[["tiles"], [A]]))
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(ValueError, match="damaged"):
        ng.read_puzzles(path)


def test_oversized_file_is_rejected(tmp_path):
    path = tmp_path / "a.xlsx"
    with zipfile.ZipFile(write_workbook(path, week=[["start"], [A]]), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", bytes(51 * 2**20))
    with pytest.raises(ValueError, match="unpacks to over 50 MB"):
        ng.read_puzzles(path)
    path.write_bytes(b"#" * (10 * 2**20 + 1))
    with pytest.raises(ValueError, match="over 10 MB"):
        ng.read_puzzles(path)


def test_directory_missing_file_and_non_path_are_rejected(tmp_path):
    for path in (tmp_path, tmp_path / "missing.txt"):
        with pytest.raises(ValueError, match="Cannot read"):
            ng.read_puzzles(path)
    with pytest.raises(ValueError, match="path must be"):
        ng.read_puzzles(None)


def test_result_rows_are_valid_search_arguments(read_content):
    frame = read_content(f"start,goal\n{A},{GOAL}\n23145786,", "a.csv")
    assert list(frame) == ["name", "start", "goal"]
    assert frame.goal[1] is None
    assert [ng.search(row.start, goal=row.goal).length for row in frame.itertuples()] == [5, 4]
    assert [ng.search(row.start, goal=row.goal).length for _, row in frame.iterrows()] == [5, 4]


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        (f"初始状态S0：{A}\n目标状态Sg：{GOAL}", "p.txt", [(A, GOAL)]),
        (f"目的状态\n{GOAL}\n初始局面\n{A}", "p.txt", [(A, GOAL)]),
        (f"初始状态,最终目标\n{A},{GOAL}", "p.csv", [(A, GOAL)]),
        (f"第1题\n{A}\n第 2 题：\n{GRID_B}", "p.txt", [(A, None), (B, None)]),
        (f"1. 283164705\n2、{B}\n(3) 8 6 7 2 5 4 3 0 1", "p.txt", [(A, None), (B, None), (C, None)]),
        (f"start,room\n{A},1230", "p.csv", [(A, None)]),
    ],
)
def test_list_numbering_and_chinese_headings_are_recognized(read_content, text, name, expected):
    assert list_pairs(read_content(text, name)) == expected


@pytest.mark.parametrize(
    "text", [f"start,gaol\n{A},{GOAL}", f"start,\n{A},123804765", f"目标状态：{GOAL}\nname,start\na,{A}"]
)
def test_board_outside_known_columns_is_rejected(read_content, text):
    with pytest.raises(ValueError, match=f"{GOAL} is in no start or goal column"):
        read_content(text, "p.csv")


def test_merged_goal_applies_to_each_row(tmp_path):
    workbook = Workbook()
    for row in [["start", "goal"], [GRID_A.replace("\n", "_x000D_\n"), GOAL], [B], [C]]:
        workbook.active.append(row)
    workbook.active.merge_cells("B2:B3")
    workbook.save(tmp_path / "p.xlsx")
    puzzles = ng.read_puzzles(tmp_path / "p.xlsx")
    assert list_pairs(puzzles) == [(A, GOAL), (B, GOAL), (C, None)]
    assert ng.compare("astar", boards=puzzles[:1].rename(columns=str.title))["length"].tolist() == [5]


def format_flat(board):
    return " ".join(map(str, ng.Board(board).tiles))


def to_nested_list(board):
    return [list(row) for row in ng.Board(board).rows]


def join_side_by_side(left, right, gap="    ", middle="    "):
    lines = zip(left.splitlines(), [gap, middle, gap], right.splitlines())
    return "".join("".join(line) + "\n" for line in lines)


GRID_C = "8 6 7\n2 5 4\n3 0 1\n"
OTHER_FIFTEEN = "3 1 2 0/4 5 6 7/8 9 10 11/12 13 14 15"


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        (f"1 {format_flat(A)}\n2 {format_flat(B)}\n3 {format_flat(C)}", [A, B, C]),
        (f"1 {format_flat(A)}\n2 {format_flat(C)}", [A, C]),
        (
            f"4 {format_flat(C)}\n5 {format_flat(A)}\n6 {format_flat(B)}\n9 {format_flat(C)}",
            [C, A, B, C],
        ),  # 5 is also A's last tile.
        (f"{format_flat(A)} 2\n{format_flat(B)} 4\n{format_flat(C)} 31", [A, B, C]),
        (
            f"No. tiles h nodes\n 1  {format_flat(FIFTEEN)}  41  2763619\n"
            f"12  {format_flat(OTHER_FIFTEEN)}  43  1530044",
            [FIFTEEN, OTHER_FIFTEEN],
        ),
        (f"2\n{A}\n{B}", [A, B]),
        (f"2\n\n{GRID_A}\n{GRID_B}", [A, B]),
        (f"3\n{GRID_A}{GRID_C}{GRID_A}", [A, C, A]),
        (f"1\n{GRID_A}2\n{GRID_C}", [A, C]),
        (f"Instance #1\n{GRID_A}Instance #2\n{GRID_C}", [A, C]),
        *[
            (GRID_A + end, [A])
            for end in ["END", "end\n", "EOF", "END OF FILE", "-1", "0", "0 0 0", "结束", "$"]
        ],
        (f"{GRID_A}END\n{GRID_B}END\n{GRID_C}END", [A, B, C]),
        *[
            (rule.join([GRID_A, GRID_B, GRID_C]), [A, B, C])
            for rule in ["-----\n", "*****\n", "~~~\n", "#####\n", "=== 8 ===\n", "%%\n"]
        ],
        *[(GRID_A.replace("0", letter), [A]) for letter in "EeGSoOzX#"[:-1]],
        (f"{A.replace('0', 'G')}\n{B.replace('0', 'G')}\n{C.replace('0', 's')}", [A, B, C]),
        (join_side_by_side(join_side_by_side(GRID_A, GRID_B), GRID_C), [A, B, C]),
        (f"{A}, {B}, {C}.", [A, B, C]),
        (json.dumps([to_nested_list(A), to_nested_list(B), to_nested_list(C)], indent=2), [A, B, C]),
        (json.dumps({"size": 3, "puzzles": [A, B]}), [A, B]),
        ("int board[3][3] = {{2, 8, 3},\n    {1, 6, 4},\n    {7, 0, 5}};  // the first", [A]),
        (f"CS 4100, Spring 2013\nDue 2013-02-10 at 23:59\n\n{GRID_A}", [A]),
        (f"# the usual goal\n{A}\n# 4 moves to the goal\n{B}\n# {GOAL}\n{C}", [A, B, C]),
        ("start\n1 2 3\n4 0 5\n4 1 3\n2 0 5\n", ["123/405", "413/205"]),
        ("1 2 3\n4 5 6\n7 8 9\n10 11 0", ["1 2 3/4 5 6/7 8 9/10 11 0"]),
        ("1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12", ["1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12"]),
        ("\n".join(format_flat(A).split()), [A]),
    ],
)
def test_starts_are_found_among_numbers_and_prose(read_content, text, starts):
    assert list_pairs(read_content(text)) == [(start, None) for start in starts]


@pytest.mark.parametrize(
    "text",
    [
        join_side_by_side(GRID_A, GRID_GOAL, "      ", "  ->  "),
        "start    goal\n" + join_side_by_side(GRID_A, GRID_GOAL),
        "start\tgoal\n" + join_side_by_side(GRID_A, GRID_GOAL, "\t", "\t"),
        "Goal state:  Initial state:\n" + join_side_by_side(GRID_GOAL, GRID_A, " " * 8, " " * 8),
        "初始状态    目标状态\n" + join_side_by_side(GRID_A, GRID_GOAL).replace("0", " "),
        f"{A} → {GOAL}",
        f"{GRID_A}  ↓\n{GRID_GOAL}",
        f"{A} (start)\n{GOAL} (goal)",
        f"{A}  # start\n{GOAL}  # goal",
        f"# start\n{GRID_A}\n# goal\n{GRID_GOAL}",
        f"// Goal state\n{GRID_GOAL}// Start state\n{GRID_A}",
        f"# goal: {GOAL}\n{A}",
        f"# Week 3. The goal is {format_flat(GOAL)}.\n{GRID_A}",
        f"# 目标状态：\n# 1 2 3\n# 8 0 4\n# 7 6 5\n{GRID_A}",
        f"Homework 3 (goal {GOAL})\n\n{GRID_A}",
        f"第三次作业，目标状态为{GOAL}\n{A}",
        f"# goal: 123/456/780\nstart {A}\ngoal {GOAL}",
        f"Enter the start state, row by row:\n{GRID_A}Now enter the goal state:\n{GRID_GOAL}END",
        f"start\n{GRID_A}end\n{GRID_GOAL}",
        f"initial_state = {to_nested_list(A)}\ngoal_state = np.array({to_nested_list(GOAL)})",
        "int[] startBoard = {2,8,3,1,6,4,7,0,5};\nint[] goalBoard = {1,2,3,8,0,4,7,6,5};",
        f"Start Goal\n{A} {GOAL}",
        f"初始状态和目标状态：\n{GRID_A}\n{GRID_GOAL}",
        f"| start | goal |\n|---|---|\n| {A} | {GOAL} |",
        f"Solve each puzzle to reach {GOAL}\n{A}",
        f"The goal for all of these puzzles is {GOAL}\nTest #1: {A}",
        f"# {GOAL} is the goal\n{A}",
        f"int S0[9]={{{format_flat(A).replace(' ', ',')}}}, Sg[9]={{{format_flat(GOAL).replace(' ', ',')}}};",
        "start:\n - [2, 8, 3]\n - [1, 6, 4]\n - [7, 0, 5]\ngoal:\n - [1, 2, 3]\n - [8, 0, 4]\n - [7, 6, 5]",
        *(
            json.dumps({"n": 3, "goal": to_nested_list(GOAL), "start": to_nested_list(A)}, indent=indent)
            for indent in (None, 4)
        ),
        '{"start": [[2,8,3],\n [1,6,4],\n [7,null,5]],\n "goal": [[1,2,3],\n [8,null,4],\n [7,6,5]]}',
    ],
)
def test_goal_is_found_in_any_position(read_content, text):
    assert list_pairs(read_content(text)) == [(A, GOAL)]


@pytest.mark.parametrize("indent", [None, 2])
def test_each_json_object_keeps_its_name_and_goal(read_content, indent):
    records = [{"name": "张三", "start": A, "goal": GOAL}, {"start": to_nested_list(B), "name": "b"}]
    records.append({"name": "c", "target": list(range(9)), "board": C})
    assert (
        read_content(json.dumps(records, indent=indent, ensure_ascii=False), "a.json").values.tolist()
        == EXPECTED_ROWS
    )
    assert read_content(json.dumps(records, indent=indent), "a.json").values.tolist() == EXPECTED_ROWS
    assert read_content("\n".join(map(json.dumps, records)), "a.jsonl").values.tolist() == EXPECTED_ROWS
    shared = json.dumps({"puzzles": records[1:], "goal": GOAL}, indent=indent)
    assert list_pairs(read_content(shared, "a.json")) == [(B, GOAL), (C, "012/345/678")]


def test_variable_names_become_puzzle_names(read_content):
    source = f"easy = {to_nested_list(B)}\noh_boy = {pformat(to_nested_list(C), width=12)}\n"
    assert read_content(source, "a.py").values.tolist() == [["easy", B, None], ["oh_boy", C, None]]
    assert list(read_content(f"{source}GOAL = {to_nested_list(GOAL)}", "a.py").goal) == [GOAL, GOAL]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{GOAL}",
        f"8-puzzle\n3\n{format_flat(A)}\n{format_flat(GOAL)}\n",
        f"{A} {GOAL}",
        f"{GRID_A}-----\n{GRID_GOAL}",
        f"3\n{GRID_A}3\n{GRID_GOAL}",
        join_side_by_side(GRID_A, GRID_GOAL),
        json.dumps([to_nested_list(A), to_nested_list(GOAL)]),
        f"before = {to_nested_list(A)}\nafter = {to_nested_list(GOAL)}",
    ],
)
def test_two_unlabelled_boards_require_pairs(read_content, text):
    with pytest.raises(ValueError, match=r"may be the goal.*pairs=True"):
        read_content(text)
    assert list_pairs(read_content(text, pairs=True)) == [(A, GOAL)]
    assert list_pairs(read_content(text, pairs=False)) == [(A, None), (GOAL, None)]


def test_pairs_alternates_starts_and_goals(read_content):
    assert list_pairs(read_content(f"{A}\n{GOAL}\n{B}\n{C}", pairs=True)) == [(A, GOAL), (B, C)]
    assert list_pairs(read_content("283164705,123804765\n23145786,867254301", "a.csv", pairs=True)) == [
        (A, GOAL),
        (B, C),
    ]
    with pytest.raises(ValueError, match="Line 3: This start has no goal"):
        read_content(f"{A}\n{GOAL}\n{B}", pairs=True)
    with pytest.raises(ValueError, match="pairs must be"):
        read_content(A, pairs="yes")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"# the last board is the goal\n{A}\n{B}\n{GOAL}", "Line 1: This line mentions a goal"),
        (f"Turn each of them into {GOAL}\n{A}\n{B}", "Line 1: This board has no heading"),
        (f"# goal: 123/804/766\n{A}", "Line 1: .*6 appears twice"),
        (f"5 {format_flat(A)}", "Line 1: It is not clear which of these numbers"),
        (f"1 {format_flat(A)}\n2 2 8 3 1 6 4 7 0 0\n3 {format_flat(C)}", "Line 2: "),
        (f"1 {format_flat(FIFTEEN).replace('15', '14')}", "Line 1: "),
        ("0 1 2 3 4 5 6 7 8 9 10 11", "Line 1: 12 cells make no square"),
        (f"{GRID_A}{GRID_C.replace('1', '2')}{GRID_A}", "Line 4: .*2 appears twice"),
        (join_side_by_side(GRID_A, GRID_GOAL.replace("5", "6")), "Line 1: .*6 appears twice"),
        (f"{GRID_A}\n1 2 3", "Line 5: '1 2 3' is neither"),
        (
            f"easy = {to_nested_list(A)}\nhard = [[1, 2, 3], [4, 5, 6], [7, 7, 0]]",
            "Line 2: .*7 appears twice",
        ),
    ],
)
def test_ambiguous_or_malformed_board_is_rejected(read_content, text, message):
    with pytest.raises(ValueError, match=message):
        read_content(text)


@pytest.mark.parametrize(
    "text",
    [
        f"Week 3 (goal {GOAL})\nname,start\na,{A}",
        f"name,start (goal {GOAL})\na,{A}",
        f"name,start,goal\n# goal: {GOAL}\na,{A},",
        f"goal,{GOAL}\nname,start,goal\na,{A},",
    ],
)
def test_goal_in_table_title_is_rejected(read_content, text):
    with pytest.raises(ValueError, match=f"{GOAL} is in no start or goal column"):
        read_content(text, "p.csv")


def test_goal_on_another_sheet_is_rejected(tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", notes=[["The goal for all:", GOAL]], week=[["start"], [A]])
    with pytest.raises(ValueError, match=rf"\[notes\] Line 1: {GOAL} is in no start"):
        ng.read_puzzles(path)


def test_boards_spread_over_cells_are_read(read_content, tmp_path):
    cells = [["start"], *to_nested_list(A), [], ["goal"], *to_nested_list(GOAL)]
    assert list_pairs(ng.read_puzzles(write_workbook(tmp_path / "a.xlsx", week=cells))) == [(A, GOAL)]
    assert list_pairs(read_content("\n".join(",".join(map(str, row)) for row in cells), "a.csv")) == [
        (A, GOAL)
    ]
    assert list_pairs(read_content(f"start,{A}\ngoal,{GOAL}", "a.csv")) == [(A, GOAL)]
    alone = write_workbook(tmp_path / "b.xlsx", week=[[283164705], [23145786], [C]])
    assert list_pairs(ng.read_puzzles(alone)) == [(A, None), (B, None), (C, None)]


def test_too_many_boards_or_rows_are_rejected(read_content, monkeypatch):
    monkeypatch.setattr("ninegrid.parsing.finder.MAX_ITEM_COUNT", 4)
    with pytest.raises(ValueError, match="too many boards"):
        read_content(f"{A}\n" * 5)
    monkeypatch.setattr("ninegrid.utils.tables.MAX_ITEM_COUNT", 4)
    with pytest.raises(ValueError, match="too many rows"):
        read_content("start\n" + f"{A}\n" * 5, "a.csv")
    with pytest.raises(ValueError, match="line is too long"):
        read_content("1 " * 10**6)


def test_markdown_fence_is_ignored(read_content):
    assert list_pairs(read_content(f"```csv\nname,start\na,{A}\n```\n", "a.csv")) == [(A, None)]


@pytest.mark.parametrize(
    "title",
    [
        "# Solve each into 123804765",
        "// all should end as 1 2 3 8 0 4 7 6 5",
        "# goal: the blank in the centre",
        "Goal: blank first",
    ],
)
def test_unparsed_goal_description_is_rejected(tmp_path, title):
    path = tmp_path / "puzzles.txt"
    path.write_text(f"{title}\n283164705")
    with pytest.raises(ValueError, match=r"Line 1: .* goal.*pairs=False"):
        ng.read_puzzles(path)


@pytest.mark.parametrize(
    "comment", ["# 023145786", "# easy: 023145786", "# boards are written like 283164705"]
)
def test_commented_out_board_is_not_the_goal(tmp_path, comment):
    path = tmp_path / "puzzles.txt"
    path.write_text(f"{comment}\n283164705")
    assert ng.read_puzzles(path).to_numpy().tolist() == [["1", "283/164/705", None]]


def test_western_csv_keeps_accented_names(read_content):
    assert list(read_content(f"name,start\nJürgen Müller,{A}", "a.csv", "cp1252").name) == ["Jürgen Müller"]


def test_encoding_parameter_overrides_detection(tmp_path):
    (tmp_path / "a.csv").write_text(f"name,start\nŁukasz Dvořák,{A}", encoding="cp1250")
    assert list(ng.read_puzzles(tmp_path / "a.csv", encoding="cp1250").name) == ["Łukasz Dvořák"]


@pytest.mark.parametrize(
    "text", ["2，8，3，1，6，4，7，0，5", "2、8、3、1、6、4、7、0、5", "2 8 3 1 6 4 7 空 5"]
)
def test_gbk_file_with_one_distinct_character_is_read(read_content, text):
    assert list(read_content(text, encoding="gbk").start) == [A]


def test_error_in_a_legacy_file_names_the_detected_encoding(read_content, tmp_path):
    with pytest.raises(ValueError, match=r'decoded as Windows-125\d.*encoding="gbk"'):
        read_content("2 8 3 1 6 4 7 空 5\n" * 11, encoding="gbk")
    assert list(ng.read_puzzles(tmp_path / "puzzles.txt", encoding="gbk").start) == [A] * 11


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_error_in_a_unicode_file_does_not_mention_the_encoding(read_content, encoding):
    with pytest.raises(ValueError, match="no board") as error:
        read_content("没有棋局", encoding=encoding)
    assert "encoding" not in str(error.value)
