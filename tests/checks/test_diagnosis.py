"""Each mistake in the lessons' own solutions gets its true cause, or none."""

import ast
import os
import re
from random import Random

import pytest
from skeletons import ASTAR, GLOBAL, PATH_TO, REMOVE_OLD_ENTRY, SOLUTIONS, compile_search

import ninegrid as ng
from ninegrid.checks.puzzle_suite import PuzzleSuite
from ninegrid.execution import monitor

MUTANT_COUNT = int(os.environ.get("NINEGRID_MUTANT_COUNT", "20"))  # for each lesson; 200 covers them all
ALL = tuple(SOLUTIONS)
NEW_LIST = "        new = []\n"
TEST_LINE = r"if child not in g.*:"
MISTAKES = {
    "no duplicate test": (ALL, TEST_LINE, "if True:", ["no duplicate test", "parents has a cycle"]),
    "OPEN only": (
        ["global"],
        TEST_LINE,
        "if child not in OPEN:",
        ["OPEN but not CLOSED", "a cycle"],
    ),
    "OPEN only, ambiguous": (
        ["local", "astar"],
        TEST_LINE,
        "if child not in OPEN:",
        ["CLOSED enter OPEN", "a cycle"],
    ),
    "children never added": (
        ALL,
        r"OPEN = sorted.*",
        "pass",
        ["OPEN should still hold", "Add the new children to OPEN"],
    ),
    "sort in the for": (ALL, r"OPEN = sorted", "    OPEN = sorted", ["a child enters OPEN more than once"]),
    "sort in the if": (ALL, r"OPEN = sorted", "        OPEN = sorted", ["enters OPEN more than once"]),
    "list above the while": (
        ALL,
        rf"(?s)(    while OPEN.*){re.escape(NEW_LIST)}",
        r"    new = []\n\1",
        ["a child enters OPEN more than once"],
    ),
    "no pop": (ALL, r"OPEN.pop\(0\)", "OPEN[0]", ["never removed from OPEN"]),
    "old entry kept": (["astar"], re.escape(REMOVE_OLD_ENTRY), "", ["Remove the old entry, or skip it"]),
    "<=": (["astar"], "<", "<=", ["new g < old g, not <="]),
    "<= and old entry": (["astar"], r"(?s)<( g\[child\]:).*remove\(child\)", r"<=\1", ["not <="]),
    "reverse": (ALL, r"path\[::-1\]", "path.reverse()", ["path.reverse() returns None"]),
}


@pytest.fixture(autouse=True)
def short_timeout(monkeypatch):
    monkeypatch.setattr(monitor, "DEFAULT_TIMEOUT_SECONDS", 0.3)


@pytest.mark.parametrize(
    ("name", "strategy"), [(name, strategy) for name, row in MISTAKES.items() for strategy in row[0]]
)
def test_mistake_in_lesson_solution_gets_its_cause(name, strategy):
    _strategies, pattern, replacement, phrases = MISTAKES[name]
    source = re.sub(pattern, replacement, PATH_TO + SOLUTIONS[strategy])
    verdict = ng.check_search(compile_search(source), strategy)
    assert verdict.status == "wrong" and "path_to" not in verdict.message, verdict.message
    assert all(phrase in verdict.message for phrase in phrases), verdict.message


def test_path_exercise_reports_that_reverse_returns_none():
    namespace = {}
    exec(PATH_TO.replace("path[::-1]", "path.reverse()"), namespace)
    verdict = ng.check_exercise("path", namespace["path_to"])
    assert verdict.status == "wrong" and "returns None" in verdict.message


def test_heap_entries_that_compare_nodes_need_a_tie_breaker():
    search = compile_search(
        GLOBAL,
        ("    OPEN = [start]", "    import heapq\n    OPEN = [(0, {'board': start})]"),
        ("OPEN.pop(0)", "heapq.heappop(OPEN)[1]['board']"),
        ("new.append(child)", "heapq.heappush(OPEN, (f[child], {'board': child}))"),
        ("OPEN = sorted(OPEN + new, key=f.get)", ""),
    )
    message = ng.check_search(search, "global").message
    assert "TypeError" in message and "Add a tie-breaker" in message


def test_error_in_path_to_is_still_quoted():
    message = ng.check_search(compile_search(ASTAR, ("board = parents[board]", "pass"))).message
    assert "while board is not None" in message and "cycle" not in message and "cause" not in message


# Each operator replaces one match of a pattern in one line.
OPERATORS = [
    (r"\S.*[^:]$", ["pass"]),
    (r"(?<=if ).*(?=:)", ["True", "False", r"not (\g<0>)"]),
    (r"\bnot in\b", ["in"]),
    (r"(?<=in )g\b", ["OPEN", "new", "parents"]),
    (r" < ", [" <= ", " > ", " != "]),
    (r" \+ ", [" - ", " * "]),
    (r" \+ (1|problem\.h\(child\))", [""]),
    (r"g\[child\] \+ ", [""]),
    (r"\b(or|and)\b", ["or", "and"]),
    (r"\b[01]\b", ["-1", "2"]),
    (r"\bboard\b", ["start", "child"]),
    (r"\bchild\b", ["board"]),
    (r"\b[fg](?=[\[.])", ["f", "g"]),
    (r"key=f.get", ["key=f.get, reverse=True", "key=problem.h"]),
    (
        r"sorted\(.*",
        ["new", "OPEN + new", "new + OPEN", "OPEN + sorted(new, key=f.get)", "sorted(new, key=f.get)"],
    ),
    (r"^ {4}", ["", " " * 8, " " * 12]),
]
# For each cause, a pattern of the edits ("old line -> new line") of which it can be true.
DUPLICATE_TEST = r"^if (child|board) not in g"
TRUE_CAUSES = {
    "there is no duplicate test": rf"{DUPLICATE_TEST}.* -> (?!.*if False)",
    "the duplicate test covers OPEN but not": r"-> +if child not in OPEN:",
    "a shorter path is dropped": rf"{DUPLICATE_TEST}.* -> .* < ",
    "the comparison of g treats": rf"{DUPLICATE_TEST}.* -> .* <=? ",
    "a shorter path enters OPEN beside": r"^(if child in g and|OPEN.remove)",
    "the search ends after its first step": rf"{DUPLICATE_TEST}|^new.append|^OPEN = sorted|^return None",
    "the search does not stop at the goal": r"^(if problem.is_goal|return path_to)",
    "the start stays in OPEN": r"-> .*(children\(start|append\(board)",
    "a child enters OPEN more than once": r"^OPEN = sorted.* ->  {12}",
    "the node with the highest f": r"-> .*(pop\(-1|reverse=True|- problem.h)",
    "g is left out of f": r"^g\[child\] =|-> .*(= problem.h|key=problem.h)",
    "h is left out of f": r"^f\[child\] =.* -> (?!.*h\(child)|^OPEN = sorted.* -> (?!.*OPEN \+ new, key=f)",
    "OPEN acts as a queue": r"-> .*(pop\(-1|= OPEN \+)",
    "the new children go to the front": r"-> +OPEN = sorted\(new,",
}


def list_mutants(source):
    """Return {mutated source: edit} for every single edit that gives another valid program."""
    lines, mutants = source.splitlines(), {}
    for index, line in list(enumerate(lines))[2:]:
        for pattern, replacements in OPERATORS:
            for match in re.finditer(pattern, line):
                for replacement in replacements:
                    mutated = line[: match.start()] + match.expand(replacement) + line[match.end() :]
                    try:
                        tree = ast.parse("\n".join([*lines[:index], mutated, *lines[index + 1 :]]))
                        compile(tree, "mutant", "exec")
                    except SyntaxError:
                        continue
                    mutants.setdefault(ast.unparse(tree), f"{line.strip()} -> {mutated}")
    mutants.pop(ast.unparse(ast.parse(source)), None)
    return mutants


@pytest.mark.parametrize("strategy", SOLUTIONS)
def test_no_mutant_gets_a_false_cause(strategy, monkeypatch):
    """The deep boards are skipped: they only confirm the mutants that are equivalent to the solution."""
    monkeypatch.setattr(PuzzleSuite, "list_deep_cases", lambda suite: [])
    mutants, cause_count = list(list_mutants(SOLUTIONS[strategy]).items()), 0
    mutants = Random(strategy).sample(mutants, min(MUTANT_COUNT, len(mutants)))
    for source, edit in mutants:
        message = ng.check_search(compile_search(source), strategy).message
        if cause := message.partition("Likely cause: ")[2]:
            patterns = [pattern for start, pattern in TRUE_CAUSES.items() if cause.startswith(start)]
            assert patterns and re.search(patterns[0], edit), f"{edit}\n{message}"
            cause_count += 1
    assert cause_count > len(mutants) / 10
