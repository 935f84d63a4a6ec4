"""The public names load and are documented. import-linter checks the layers; see pyproject.toml."""

import ast
import doctest
import inspect
import re
import subprocess
import sys

import jedi
import pytest
from doctests import create_doctest_runner
from locations import ROOT

import ninegrid as ng

PUBLIC_FUNCTIONS = [name for name in ng.__all__ if name.islower()]


def find_imported_packages(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Import(names=aliases):
                yield from (alias.name.partition(".")[0] for alias in aliases)
            case ast.ImportFrom(module=module):
                yield module.partition(".")[0]


def test_core_imports_only_the_standard_library():
    paths = (ROOT / "ninegrid" / "core").rglob("*.py")
    packages = {package for path in paths for package in find_imported_packages(path)}
    assert packages - sys.stdlib_module_names == {"ninegrid"}


def test_search_imports_no_table_or_display_library():
    code = "import sys, ninegrid as ng; print(ng.search('023/145/786').length, *sys.modules)"
    length, *modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert length == "4"
    assert not {"pandas", "matplotlib", "IPython", "ipywidgets", "openpyxl"} & set(modules)


def test_editor_completes_the_public_names():
    script = jedi.Script("import ninegrid as ng\nng.", project=jedi.Project(ROOT))
    assert set(ng.__all__) <= {completion.name for completion in script.complete()}


def test_unknown_name_raises_attribute_error():
    with pytest.raises(AttributeError, match="serach"):
        ng.serach  # noqa: B018


@pytest.mark.parametrize("name", ng.__all__)
def test_public_name_loads_and_its_docstring_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    definition = getattr(ng, name)
    assert callable(definition) and definition.__doc__
    runner = create_doctest_runner()
    for examples in doctest.DocTestFinder().find(definition, name, globs={"ng": ng}):
        assert not runner.run(examples).failed


@pytest.mark.parametrize("name", PUBLIC_FUNCTIONS)
def test_public_function_documents_its_arguments_result_and_an_example(name):
    function = getattr(ng, name)
    signature = inspect.signature(function)
    sections = dict(re.findall(r"^(\w+):\n((?: .*\n|\n)+)", inspect.getdoc(function) + "\n", re.MULTILINE))
    assert set(signature.parameters) <= set(re.findall(r"\w+", sections.get("Args", "")))
    assert "Returns" in sections or signature.return_annotation is None
    assert ">>>" in sections.get("Examples", "")
