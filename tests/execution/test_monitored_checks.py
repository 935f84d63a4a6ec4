"""Every check reports user code that raises, loops forever, blocks, exhausts memory or prints."""

import _thread
import time
from queue import Queue

import nbformat
import pytest
from nbclient import NotebookClient
from students import make_heap_search, reconstruct_path

import ninegrid as ng
from ninegrid.analysis import heuristic_audit
from ninegrid.execution import monitor


@pytest.fixture(autouse=True)
def short_timeouts(monkeypatch):
    monkeypatch.setattr(monitor, "DEFAULT_TIMEOUT_SECONDS", 0.3)
    monkeypatch.setattr(heuristic_audit, "HEURISTIC_TIMEOUT_SECONDS", 0.3)


def get_audit_error(h):
    with pytest.raises(ValueError) as caught:
        ng.audit(h)
    assert caught.value.__cause__ is None
    return str(caught.value)


CHECKS = {
    "exercise": lambda function: ng.check_exercise("children", function).message,
    "hurried_f": lambda function: ng.check_exercise("hurried_f", function).message,
    "better_h": lambda function: ng.check_exercise("better_h", function).message,
    "search": lambda function: ng.check_search(function).message,
    "audit": get_audit_error,
}


def print_forever(*args):
    i = 0
    while i < 9:
        try:
            print("still running")
        except Exception:
            continue


def raise_index_error(*args):
    return [][0]


@pytest.mark.parametrize("check", CHECKS)
def test_infinite_loop_is_stopped_and_quoted(check, capsys):
    message = CHECKS[check](print_forever)
    assert "infinite loop" in message and "while i < 9:" in message and "123/45" in message
    assert "still running" not in capsys.readouterr().out


@pytest.mark.parametrize("check", CHECKS)
def test_exception_is_reported_once_with_its_line(check):
    message = CHECKS[check](raise_index_error)
    assert message.count("IndexError") == 1 and "return [][0]" in message and "123/45" in message
    assert "ValueError" not in message and "It works on" not in message


def test_unbounded_allocation_is_stopped(monkeypatch):
    def allocate_blocks(board):
        blocks = []
        while True:
            blocks.append(b"x" * 100_000)

    monkeypatch.setattr(monitor, "DEFAULT_TIMEOUT_SECONDS", 3)
    assert "memory limit" in ng.check_exercise("inversions", allocate_blocks).message


def test_get_on_an_empty_queue_is_stopped_and_quoted():
    def search_breadth_first(problem):
        parents, frontier = {problem.start: None}, Queue()
        frontier.put(problem.start)
        while frontier:
            board = frontier.get()
            if problem.is_goal(board):
                return reconstruct_path(parents, board)
            for child in problem.children(board):
                if child not in parents:
                    parents[child] = board
                    frontier.put(child)

    message = ng.check_search(search_breadth_first, "bfs").message
    assert "board = frontier.get()" in message and "unsolvable" in message


def test_infinite_loop_in_the_h_option_is_stopped():
    assert "while i < 9:" in ng.check_search(make_heap_search(), "global", h=print_forever).message


def test_audit_timeout_applies_to_each_board():
    def return_zero_slowly(board, goal):
        deadline = time.process_time() + 0.06
        while time.process_time() < deadline:
            pass
        return 0

    assert ng.audit(return_zero_slowly, "12/30").admissible


def test_keyboard_interrupt_ends_the_check_with_one_line(monkeypatch):
    def interrupt_and_loop(board):
        _thread.interrupt_main()
        print_forever()

    monkeypatch.setattr(monitor, "DEFAULT_TIMEOUT_SECONDS", 30)
    with pytest.raises(KeyboardInterrupt, match="interrupted") as caught:
        ng.check_exercise("inversions", interrupt_and_loop)
    assert len(caught.value._render_traceback_()) == 1


def test_verdict_shows_only_the_output_for_the_failing_board(capsys):
    message = ng.check_exercise("inversions", lambda board: print("at", board) or 0).message
    assert message.endswith("at 123/450/786") and "123/456/780" not in message
    assert capsys.readouterr().out == ""


def test_notebook_shows_one_short_output_for_each_failure():
    cells = [
        "import ninegrid as ng\nfrom ninegrid.execution import monitor\n"
        "monitor.DEFAULT_TIMEOUT_SECONDS = 0.5",
        "def f(board):\n    i = 0\n    while i < 9:\n        display(board)\n"
        "ng.check_exercise('inversions', f)",
        "def h(board):\n    return board[9]\nng.audit(h)",
        "ng.check_exercise('inversions', lambda board: input())",
        "monitor.LimitMonitor(capture_output=False).run(lambda: display('visible'))",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, allow_errors=True).execute()
    (loop_verdict,), (error,), (input_verdict,), (displayed,) = (cell.outputs for cell in notebook.cells[1:])
    assert "Line 3, in f:\n    while i < 9:" in loop_verdict.data["text/plain"]
    assert error.ename == "ValueError" and len(error.traceback) == 1
    assert "Line 2, in h:\n    return board[9]" in error.traceback[0]
    assert "blocking call" in input_verdict.data["text/plain"]
    assert displayed.data["text/plain"] == "'visible'"
