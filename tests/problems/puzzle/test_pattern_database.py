import os
import subprocess
import sys
import zlib
from collections import deque
from unittest.mock import Mock, patch

import oracle
import pytest
from hypothesis import given, settings

import ninegrid as ng
from ninegrid.problems.puzzle import pattern_database

TABLE, FILE_NAME = bytes(range(256)), "pattern1-3-3-0-1-2.zlib"


def load_table(build_table=lambda *_arguments: TABLE):
    """Load a 256-entry table through the disk cache only, with `build_table` as its builder."""
    with patch.object(pattern_database, "build_table", build_table):
        return pattern_database.load_or_build_table.__wrapped__((3, 3), 0, (1, 2))


@pytest.fixture
def cache_directory(tmp_path, monkeypatch):
    monkeypatch.setattr(pattern_database, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "ninegrid"


@pytest.mark.parametrize(
    ("shape", "blank", "group"),
    [((3, 3), 0, (1, 2, 4, 5)), ((3, 3), 4, (3, 6, 7, 8)), ((4, 4), 5, (13, 14, 15))],
)
def test_pattern_table_holds_the_minimum_move_counts(shape, blank, group):
    goal = tuple(0 if cell == blank else cell if cell in group else -1 for cell in range(shape[0] * shape[1]))
    queue, seen, min_costs = deque([(goal, 0)]), set(), {}
    while queue:  # breadth-first, with the other tiles (-1) moving for free
        tiles, cost = queue.popleft()
        if tiles not in seen:
            seen.add(tiles)
            min_costs.setdefault(sum(tiles.index(tile) * 16**i for i, tile in enumerate(group)), cost)
            for child in oracle.get_children(tiles, shape[1]).values():
                if child[tiles.index(0)] < 0:
                    queue.appendleft((child, cost))
                else:
                    queue.append((child, cost + 1))
    assert {
        i: cost for i, cost in enumerate(pattern_database.build_table(shape, blank, group)) if cost < 255
    } == min_costs


@pytest.mark.parametrize("blank", range(9))
def test_pattern_is_admissible_and_dominates_manhattan_for_any_blank_position(blank):
    goal = [4, 7, 1, 8, 2, 6, 3, 5]
    goal.insert(blank, 0)
    audit = ng.audit("pattern", goal)
    assert audit.admissible
    assert (audit.values >= ng.audit("manhattan", goal).values).all()
    assert audit.tightness > 0.8


@pytest.mark.xdist_group("fifteen")
@settings(max_examples=40)
@given(oracle.puzzles([(4, 4)], walk=26))
def test_fifteen_puzzles_are_solved_optimally_for_any_goal(puzzle):
    start, goal, _ = puzzle
    optimal_length = ng.search(start, goal=goal).length
    assert ng.score(start, goal=goal) <= ng.score(start, "pattern", goal) <= optimal_length
    assert ng.search(start, "idastar", goal, h="pattern").length == optimal_length


@pytest.mark.xdist_group("fifteen")
def test_idastar_solves_a_55_move_fifteen_puzzle():
    start = (13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6)  # Korf (1985), number 2
    run = ng.search(start, "idastar", range(16), h="pattern")
    assert (run.length, oracle.apply_moves(start, 4, run.moves)[-1]) == (55, tuple(range(16)))


def test_cached_table_is_not_rebuilt(cache_directory):
    assert load_table() == TABLE
    assert load_table(Mock(side_effect=AssertionError)) == TABLE
    assert [path.name for path in cache_directory.iterdir()] == [FILE_NAME]


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:],
        lambda data: zlib.compress(b"short"),
    ],
    ids=["empty", "truncated", "flipped bit", "wrong size"],
)
def test_corrupt_table_is_rebuilt(cache_directory, corrupt):
    load_table()
    (cache_directory / FILE_NAME).write_bytes(corrupt((cache_directory / FILE_NAME).read_bytes()))
    assert load_table() == TABLE
    assert load_table(Mock(side_effect=AssertionError)) == TABLE


def test_table_is_built_when_the_cache_directory_cannot_be_created(cache_directory):
    cache_directory.write_bytes(b"a file, not a directory")
    assert load_table() == TABLE


def test_failed_cache_write_leaves_no_temporary_file(cache_directory):
    (cache_directory / FILE_NAME).mkdir(parents=True)
    assert load_table() == TABLE
    assert [path.name for path in cache_directory.iterdir()] == [FILE_NAME]


CONCURRENT_BUILD_SCRIPT = """
import sys
from ninegrid.problems.puzzle import pattern_database

def build_table(*arguments):
    print("building", flush=True)
    input()
    return bytes(range(256)) * 16**4

pattern_database.build_table = build_table
table = pattern_database.load_or_build_table((4, 4), 0, (1, 2, 3, 4, 5, 6))
sys.exit(table != bytes(range(256)) * 16**4)
"""


def test_two_processes_can_build_the_same_table_concurrently(tmp_path):
    env = os.environ | dict.fromkeys(["XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(tmp_path))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": env}
    command = [sys.executable, "-c", CONCURRENT_BUILD_SCRIPT]
    with subprocess.Popen(command, **pipes) as first, subprocess.Popen(command, **pipes) as second:
        assert first.stdout.readline() == second.stdout.readline() == "building\n"
        for process in (first, second):
            print(file=process.stdin, flush=True)
        assert first.wait() == second.wait() == 0
    (stored,) = tmp_path.rglob("pattern*")
    assert zlib.decompress(stored.read_bytes()) == TABLE * 16**4
