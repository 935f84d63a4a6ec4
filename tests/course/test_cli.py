"""The `ninegrid` command, on a course of two small notebooks."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ninegrid.course import cli, notebooks
from ninegrid.course.notebooks import SET_CHINESE_STATEMENT, read_notebook, serialize_notebook

NAMES = ["01_a.ipynb", "02_b.ipynb"]
CODE = {"en": "import ninegrid as ng", "zh": f"import ninegrid as ng\n\n{SET_CHINESE_STATEMENT}"}


def write_notebook(path, language, text):
    executed_cell = new_code_cell(
        CODE[language], execution_count=1, outputs=[new_output("stream", text="the answer")]
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(serialize_notebook(new_notebook(cells=[new_markdown_cell(text), executed_cell])))


def read_files(directory):
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in directory.rglob("*.*")}


def run_copy_command(directory, *options):
    cli.main([str(directory), "--copy-only", *options])


@pytest.fixture(autouse=True)
def resource_directory(tmp_path, monkeypatch):
    resource_directory = tmp_path / "shipped"
    for language, language_directory in ("en", resource_directory), ("zh", resource_directory / "zh"):
        for name in NAMES:
            write_notebook(language_directory / name, language, f"{name} in {language}")
        write_notebook(language_directory / "source" / "02_b.ipynb", language, f"solutions in {language}")
    write_notebook(resource_directory / ".ipynb_checkpoints" / "01_a-checkpoint.ipynb", "en", "checkpoint")
    monkeypatch.setattr(notebooks, "locate_resource", lambda name: resource_directory)
    monkeypatch.chdir(tmp_path)
    return resource_directory


@pytest.fixture
def directory(tmp_path):
    return tmp_path / "new" / "my 课程"


@pytest.mark.parametrize(("options", "language"), [([], "en"), (["--lang", "zh"], "zh")])
def test_copy_has_no_outputs_or_solutions(directory, options, language):
    run_copy_command(directory, *options)
    assert sorted(read_files(directory)) == NAMES
    text, code = read_notebook(directory / "01_a.ipynb").cells
    assert text.source == f"01_a.ipynb in {language}"
    assert (code.source, code.outputs, code.execution_count) == (CODE[language], [], None)


def test_grading_option_copies_the_nbgrader_source(directory):
    run_copy_command(directory, "--grading", "--lang", "zh")
    assert read_notebook(directory / "source/lab/02_b.ipynb").cells[0].source == "solutions in zh"
    assert "RestoreGradedCells" in (directory / "nbgrader_config.py").read_text(encoding="utf-8")


def test_grading_option_keeps_an_edited_configuration(directory, capsys):
    directory.mkdir(parents=True)
    (directory / "nbgrader_config.py").write_bytes(b"# edited")
    run_copy_command(directory, "--grading")
    assert read_files(directory)["nbgrader_config.py"] == b"# edited"
    assert "Kept your version of nbgrader_config.py" in capsys.readouterr().out


def test_grading_option_of_an_installed_package_needs_a_checkout(directory, resource_directory):
    (resource_directory / "source" / "02_b.ipynb").unlink()
    with pytest.raises(SystemExit, match="Clone the ninegrid repository"):
        run_copy_command(directory, "--grading")
    assert not directory.exists()
    write_notebook(Path("notebooks/source/02_b.ipynb"), "en", "from the checkout")
    run_copy_command(directory, "--grading")
    assert read_notebook(directory / "source/lab/02_b.ipynb").cells[0].source == "from the checkout"


@pytest.mark.parametrize(
    "content", [b"", b"not JSON \xff", b"[1]", b'{"cells": [1]}', serialize_notebook(new_notebook())]
)
def test_copy_keeps_existing_files_and_adds_missing_ones(directory, capsys, content):
    directory.mkdir(parents=True)
    (directory / "01_a.ipynb").write_bytes(content)
    run_copy_command(directory)
    assert sorted(read_files(directory)) == NAMES and read_files(directory)["01_a.ipynb"] == content
    output = capsys.readouterr().out
    assert "Kept your version of 01_a.ipynb" in output and "02_b" not in output and ": 1." in output


def test_executed_notebook_is_reported_for_its_outputs_only(directory, capsys):
    write_notebook(directory / "01_a.ipynb", "en", "01_a.ipynb in en")
    run_copy_command(directory)
    output = capsys.readouterr().out
    assert "Kept" not in output
    assert "saved outputs: 01_a.ipynb." in output and "Clear Outputs of All Cells" in output


@pytest.mark.parametrize(("existing", "requested"), [("zh", "en"), ("en", "zh")])
def test_copy_rejects_directory_in_another_language(directory, existing, requested):
    write_notebook(directory / "01_a.ipynb", existing, "from an older release, and edited")
    before = read_files(directory)
    with pytest.raises(SystemExit, match=f"--lang {existing}"):
        run_copy_command(directory, "--lang", requested)
    assert read_files(directory) == before
    run_copy_command(directory)
    assert read_notebook(directory / "02_b.ipynb").cells[0].source == f"02_b.ipynb in {existing}"


@pytest.mark.parametrize(("name", "message"), [("notes", "is a file"), ("notes/inside", "notes.inside")])
def test_copy_rejects_file_as_directory(name, message):
    Path("notes").write_bytes(b"mine")
    with pytest.raises(SystemExit, match=message):
        run_copy_command(name)
    assert Path("notes").read_bytes() == b"mine"


def test_failed_write_leaves_no_partial_notebook(directory, monkeypatch):
    def raise_disk_full(descriptor):
        raise OSError("No space left")

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space left"):
        patch.setattr(os, "fsync", raise_disk_full)
        run_copy_command(directory)
    assert read_files(directory) == {}


def test_missing_notebooks_are_reported(directory, resource_directory):
    for name in NAMES:
        (resource_directory / name).unlink()
    with pytest.raises(SystemExit, match="no notebooks"):
        run_copy_command(directory)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["my", "lessons"], "Unrecognized argument lessons"),
        (["my", "--copy-only", "--language=zh"], "Unrecognized argument --language"),
        (["my", "--html", "--no-browser"], "Unrecognized argument --no-browser"),
        (["my", "--html", "--grading"], "cannot be used with --html"),
        (["--lang", "zh"], "必须指定 DIR"),
    ],
)
def test_invalid_arguments_exit_before_writing(arguments, message, capsys):
    with pytest.raises(SystemExit):
        cli.main(arguments)
    assert message in capsys.readouterr().err
    assert not Path("my").exists()


def test_help_uses_the_language_given_after_the_help_option(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help", "--lang", "zh"])
    output = capsys.readouterr().out
    assert output.startswith("用法") and "不打开 JupyterLab" in output and "the " not in output


def test_jupyterlab_starts_in_the_directory_with_extra_arguments(directory, monkeypatch):
    launch = {}
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "theirs")
    monkeypatch.setattr(LabApp, "launch_instance", lambda argv: launch.update(cwd=Path.cwd(), argv=argv))
    cli.main([str(directory), "--no-browser"])
    assert launch["cwd"] == directory.resolve() and launch["argv"][-1] == "--no-browser"
    assert "theirs" in os.environ["JUPYTER_CONFIG_PATH"].split(os.pathsep)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_copy_works_in_an_ascii_locale(directory, language):
    script = (
        "from ninegrid.course import cli, notebooks as n; n.locate_resource = lambda _: n.Path('shipped')"
    )
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    arguments = [
        sys.executable,
        "-c",
        f"{script}; cli.main()",
        directory,
        "--lang",
        language,
        "--copy-only",
    ]
    subprocess.run(arguments, env=os.environ | ascii_only, check=True)
    assert read_notebook(directory / "01_a.ipynb").cells[1].source == CODE[language]
