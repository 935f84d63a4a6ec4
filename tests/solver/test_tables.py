import pytest

import ninegrid as ng


def test_step_table_matches_the_textbook():
    run = ng.search("283/164/705", "global", "123/804/765", h="misplaced", order="LURD")
    table = run.step_table()
    assert table.index.tolist() == list(range(8))
    assert table.loc[0].tolist() == ["", "", "#0(4)", ""]
    assert table.loc[1].tolist() == ["#0(4)", "283/164/705", "#2(4) #1(6) #3(6)", "#0(4)"]
    assert table.loc[2, "CLOSED"] == "#0(4) #2(4)"
    assert table.loc[7, "OPEN"] in table.tail(2)._repr_html_()


def test_long_step_table_counts_omitted_nodes():
    run = ng.search(ng.scramble(16, 0), "bfs")
    row, frontier = run.step_table().loc[5000], run.open_table(5000)
    *front, _ellipsis, omitted_count = row["OPEN"].split()
    assert front == [f"#{n}({f})" for n, f in frontier["f"].head(len(front)).items()]
    assert len(front) + int(omitted_count) == len(frontier)
    earlier, _ellipsis, *last = row["CLOSED"].split()
    assert (int(earlier) + len(last), last[-1]) == (5000, row["node"])


@pytest.mark.parametrize("method", ["step_table", "closed_table", "open_table"])
def test_table_displays_translated_headings_and_keeps_english_column_names(method):
    ng.set_language("zh")
    table = getattr(ng.search("123/506/478"), method)().head(3)
    html = table._repr_html_()
    assert "board" in table.columns and ">棋局<" in html and ">节点<" in html
    assert not any(f">{heading}<" in html for heading in ["step", "node", "board", "parent", "move"])
