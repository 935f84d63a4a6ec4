"""The HTML of boards, runs, audits, verdicts and tables, checked against the oracle."""

import re
from functools import partial

import oracle
import pytest
from bs4 import BeautifulSoup
from oracle import GOAL, RING

import ninegrid as ng
from ninegrid.utils.palette import CURRENT, PATH

TEXTBOOK = (2, 8, 3, 1, 6, 4, 7, 0, 5)
RUN = ng.search(TEXTBOOK, "global", RING, h="misplaced", order="LURD")


def parse_html(value):
    return BeautifulSoup(value._repr_html_(), "html.parser")


def read_tiles(table):
    return tuple(int(cell.text or 0) for cell in table.select("td"))


def read_boards(card):
    """(tiles, caption) for each board on a card."""
    return [(read_tiles(table), table.find_next_sibling().text) for table in card.select("table")]


def trace_textbook_example():
    """Return OPEN and CLOSED at each step."""
    h = partial(oracle.count_misplaced, goal=RING)
    return list(oracle.iter_tables(TEXTBOOK, RING, 3, "global", lambda g, h, f: g + h, h, order="LURD"))


@pytest.mark.parametrize("rows", [[[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[5, 0], [1, 2], [4, 3]]])
def test_board_is_rendered_row_by_row(rows):
    assert [list(read_tiles(row)) for row in parse_html(ng.Board(rows)).select("tr")] == rows


def test_run_card_shows_boards_moves_and_counts():
    card, steps = parse_html(RUN), trace_textbook_example()
    assert read_boards(card) == [(TEXTBOOK, "start"), (RING, "goal")]
    moves = re.search(r"Moves of the blank: (\w+)", card.get_text("\n"))[1]
    assert oracle.apply_moves(TEXTBOOK, 3, moves)[-1] == RING
    assert card.b.text == f"Solved in {len(moves)} moves. The shortest solution has 5 moves."
    frontier, closed = steps[-1]
    generated, peak = len(frontier) + len(closed) - 1, max(len(frontier) for frontier, _closed in steps)
    counts = (
        f"{len(closed)} steps: {len(closed) - 1} expanded, {generated} generated, at most {peak} in OPEN."
    )
    assert counts in card.text


def test_card_escapes_user_states():
    card = parse_html(ng.search(ng.Problem("<b>a", "<i>z", lambda state: ["<i>z"])))
    assert "<b>a → <i>z" in card.text and not card.i


def test_audit_card_counts_overestimates_and_shows_the_shallowest():
    depths = oracle.compute_depths()
    h_values = {tiles: oracle.compute_manhattan(tiles, GOAL, blank=True) for tiles in depths}
    overestimated = [tiles for tiles in depths if h_values[tiles] > depths[tiles]]
    card = parse_html(ng.audit("manhattan+blank"))
    assert f"overestimates on {len(overestimated):,} of them" in card.text
    percentage = float(re.search(r"([\d.]+)% of the optimal cost", card.text)[1])
    assert percentage == pytest.approx(100 * sum(h_values.values()) / sum(depths.values()), abs=0.5)
    ((drawn, caption),) = read_boards(card)
    assert drawn in overestimated and depths[drawn] == depths[overestimated[0]]
    assert caption == f"h = {h_values[drawn]}, h* = {depths[drawn]}"


def test_verdict_card_shows_message_and_status_color():
    closed = [tiles for _number, tiles, _g, _f in trace_textbook_example()[-1][1]]
    options = {"h": "misplaced", "order": "LURD"}
    right = ng.check_trace(TEXTBOOK, closed, "global", RING, **options)
    wrong = ng.check_trace(TEXTBOOK, [TEXTBOOK, (2, 8, 3, 1, 6, 4, 0, 7, 5)], "global", RING, **options)
    for verdict, sign, role in [(right, "✓", PATH), (wrong, "✗", CURRENT)]:
        assert f"{sign} {verdict.message}" in parse_html(verdict).text
        assert role.stroke_color in parse_html(verdict).div["style"]


def test_verdict_card_shows_failing_board():
    verdict = ng.check_exercise("manhattan", lambda board, goal: 0)
    drawn, _caption = read_boards(parse_html(verdict))[0]
    assert str(ng.Board(drawn)) in verdict.message


def read_table_rows(table):
    """Each row as {heading: text}, with a drawn board as its tiles, and whether the row is highlighted."""
    head, *rows = (row for row in table.select("tr") if row.find_parent("table") is table)
    names = [cell.text for cell in head.select("th")]
    for row in rows:
        cells = [
            read_tiles(cell.table) if cell.table else cell.text
            for cell in row.find_all("td", recursive=False)
        ]
        yield dict(zip(names, cells), highlighted="background" in row.td["style"])


@pytest.mark.parametrize("step", range(8))
def test_tables_list_open_and_closed_and_highlight_changes(step):
    steps = trace_textbook_example()
    tables = [table for table in parse_html(ng.show_tables(RUN, step, rows=9)).select("table") if table.th]
    assert len(tables) == 2
    numbered = {number: tiles for table in steps[-1] for number, tiles, _g, _f in table}
    for table, current, previous in zip(tables, steps[step], steps[step - 1] if step else ([], [])):
        rows = list(read_table_rows(table))
        expected = [(f"#{n}", tiles, str(g), str(f - g), str(f)) for n, tiles, g, f in current]
        assert [(row["node"], row["board"], row["g"], row["h"], row["f"]) for row in rows] == expected
        assert [row["highlighted"] for row in rows] == [node not in previous for node in current]
        for row in rows:
            if row["node"] != "#0":
                assert (
                    oracle.get_children(numbered[int(row["parent"].lstrip("#"))], 3)[row["move"]]
                    == row["board"]
                )


def test_truncated_tables_count_omitted_rows():
    document = parse_html(ng.show_tables(RUN, 6, rows=2))
    frontier, closed = trace_textbook_example()[6]
    listed = [
        [row["node"] for row in read_table_rows(table)] for table in document.select("table") if table.th
    ]
    assert listed == [[f"#{node[0]}" for node in part] for part in (frontier[:2], closed[-2:])]
    assert (
        f"and {len(frontier) - 2} more" in document.text and f"and {len(closed) - 2} earlier" in document.text
    )
