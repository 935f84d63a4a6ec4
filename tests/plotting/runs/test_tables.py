"""OPEN and CLOSED as HTML."""

import re

from scenes import get_run, search_by_deepening

import ninegrid as ng


def test_show_tables_draws_boards_and_escapes_states():
    run = get_run("textbook")
    html = ng.show_tables(run, step=2, rows=2).data
    cells = re.findall(r"<t[dh][^>]*>([^<]*)</t[dh]>", html)
    assert cells[:7] == ["node", "board", "parent", "move", "g", "h", "f"]
    assert cells[7:22] == ["#4", "2", "8", "3", "", "1", "4", "7", "6", "5", "#2", "L", "2", "3", "5"]
    assert "OPEN: 5, in removal order" in html and "and 3 more, 1 of them new" in html
    roads = ng.show_tables(get_run("roads"), step=1).data
    assert "&lt;b&gt;Sibiu" in roads and "<b>Sibiu" not in roads


def get_cells(html):
    return re.findall(r"<t[dh] [^>]*>([^<]*)</t[dh]>", html)


def test_text_states_have_a_translated_state_column_and_no_move_column():
    ng.set_language("zh")
    assert get_cells(ng.show_tables(get_run("roads"), step=0).data)[:4] == ["节点", "状态", "父节点", "g"]


def test_root_of_a_later_iteration_has_no_parent():
    run = ng.search(ng.Problem(0, 2, lambda n: [n + 1]), search_by_deepening)
    root = run.trace.roots[1]
    cells = get_cells(ng.show_tables(run, root.entered_at).data)
    assert cells[4:9] == [f"#{root.number}", "0", "–", "0", "node"]
