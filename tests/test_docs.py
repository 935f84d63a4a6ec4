"""The documentation's examples run, its tables match the code, and its links resolve."""

import ast
import doctest
import inspect
import re
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pytest
from doctests import create_doctest_runner

import ninegrid as ng
from ninegrid.checks.exercises.registry import EXERCISES
from ninegrid.core.strategies import ALL_OPTIONS, STRATEGIES, Strategy
from ninegrid.problems.puzzle.heuristics import HEURISTICS

ROOT = Path(__file__).parent.parent
PAGES = [
    path.relative_to(ROOT).as_posix() for path in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
]
FENCE_PATTERN = re.compile(
    r"^```(\w*) ?(\S*)\n(.*?)^```$", re.DOTALL | re.MULTILINE
)  # language, file name, content


def read_page(page):
    return (ROOT / page).read_text(encoding="utf-8")


def read_prose(page):
    return FENCE_PATTERN.sub("", read_page(page))


def read_table(page, heading):
    """The rows of the first table under a heading, as lists of cells."""
    table = re.search(
        r"^\|-.*\n((?:\|.*\n)+)", read_prose(page).partition(f"## {heading}\n")[2], re.MULTILINE
    )[1]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]


def find_anchors(page):
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if re.search("```(python|pycon)", read_page(page))])
def test_examples_run(page, tmp_path, monkeypatch):
    """A page's examples share a namespace. A fence labelled "text NAME" is written to the file NAME."""
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"Name": ["Student A", "Student B"]}).to_excel("roster.xlsx", index=False)
    Path("answers.csv").write_text("sheet,moves\n1,UL\n")
    Path("exam.txt").write_text("start: 283/104/765\ngoal: 123/804/765\n")
    text, names = read_page(page), {}
    for language, file, content in FENCE_PATTERN.findall(text):
        if file and language == "text":
            Path(file).write_text(content, encoding="utf-8")
    runner = create_doctest_runner()
    for fence in FENCE_PATTERN.finditer(text):
        line = text.count("\n", 0, fence.start(3))
        if fence[3].startswith(">>>"):
            examples = doctest.DocTestParser().get_doctest(fence[3], names, page, page, line)
            assert not runner.run(examples, clear_globs=False).failed
            names = examples.globs
        elif fence[1] == "python":
            exec(compile("\n" * line + fence[3], ROOT / page, "exec"), names)


@pytest.mark.parametrize("name", sorted(set(ng.__all__) - {"Run"}))  # only search makes a Run
def test_reference_documents_the_signature(name):
    documented = re.search(rf"`{name}\((.*?)\)`", read_prose("docs/reference.md"))
    assert documented, f"add {name} to docs/reference.md"
    parameters = inspect.signature(getattr(ng, name)).parameters.values()
    unannotated = inspect.Signature(
        [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    )
    assert f"({ast.unparse(ast.parse(f'def f({documented[1]}): ...').body[0].args)})" == str(unannotated)


def test_reference_lists_existing_members_and_all_options_and_exercises():
    page = "docs/reference.md"
    owners = {
        "Boards": ng.Board("12/30"),
        "`Run`": ng.search("12/30"),
        "Auditing a heuristic": ng.audit("zero"),
    }
    for heading, owner in owners.items():
        members = {name for row in read_table(page, heading) for name in re.findall(r"`\.(\w+)", row[0])}
        assert members and members <= set(dir(owner))
    assert {name for row in read_table(page, "Searching") for name in re.findall(r"\w+", row[0])} == set(
        ALL_OPTIONS
    )
    exercises = {
        name
        for row in read_table("docs/checking.md", "Check an exercise")
        for name in re.findall(r"\w+", row[0])
    }
    assert exercises == set(EXERCISES)


def test_strategy_table_matches_the_registry():
    documented = {}
    for name, order, f, h, other_options in read_table("docs/conventions.md", "Strategies"):
        name = name.strip("`")
        options = {key: ast.literal_eval(value) for key, value in re.findall(r"`(\w+)=(.+?)`", other_options)}
        options["count_moves"] = "counts moves" in other_options
        kind = order.lower() if order in ("Local", "Global") else STRATEGIES[name].kind
        entry = STRATEGIES[name]
        options |= {"f": f.strip("`"), "h": h.strip("`"), "supported_options": entry.supported_options}
        options["synonyms"] = entry.synonyms
        documented[name] = Strategy(kind, entry.title, **options)
    assert documented == {name: ng.search("12/30", name).settings for name in STRATEGIES}


def test_heuristic_table_matches_audit_results():
    documented = {row[0].strip("`"): row[2:4] for row in read_table("docs/conventions.md", "Heuristics")}
    assert set(documented) == set(HEURISTICS)
    for h, claims in documented.items():
        audit = ng.audit(h)
        assert [claim == "Yes" for claim in claims] == [audit.admissible, audit.consistent], h


def test_lesson_plans_name_existing_sections():
    plans = [row[1:3] for row in read_table("docs/teaching.md", "One period")]
    assert plans
    for notebook, sections in plans:
        text = read_page(f"lessons/{notebook.strip('`')}.md")
        for section in sections.split("; "):
            assert f"\n## {section}\n" in text


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_resolve(page):
    text = re.sub(r"`[^`\n]*`", "", read_prose(page))
    for link in re.findall(r'(?:\]\(|src="|href=")(?![a-z]+:)([^)"\s]+)', text):
        file, _, anchor = unquote(link).partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), link
        if anchor and target.suffix == ".md":
            assert anchor in find_anchors(target), link


@pytest.mark.parametrize("page", ["README.md", "README.zh.md"])
def test_readme_contains_the_ci_test_command(page):
    (command,) = re.findall(r"^\((.+)\)$", read_page(".ci/run"), re.MULTILINE)
    assert command in read_page(page)
