"""Install ninegrid in a clean environment outside the checkout, and run lesson 1 in both languages.

The sdist is built from the working tree, and the wheel from the sdist;
the git+file:// install takes the last commit.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DISTRIBUTED_GLOBS = [
    "ninegrid/**/*.py",
    "ninegrid/locale/*.po",
    "ninegrid/**/*.css",
    "ninegrid/**/*.html",
    "ninegrid/**/*.js",
    "data/*.csv",
    "notebooks/**/*.ipynb",
]
EXCLUDED_DIRECTORIES = {".ipynb_checkpoints", "ninegrid-output", "source"}
SOLUTION_MARKERS = [b"BEGIN SOLUTION", b"Mark scheme:"]


def run_command(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(command, cwd=cwd, env=environment, check=True)


def find_solutions(directory):
    return [
        f"{path.relative_to(directory)} contains the assignment's solutions"
        for path in directory.rglob("*")
        if path.is_file() and any(marker in path.read_bytes() for marker in SOLUTION_MARKERS)
    ]


def check_contents(label, directory):
    """Exit unless `directory` has every distributed file, no excluded directory and no solution."""
    names = [path.relative_to(directory).as_posix() for path in directory.rglob("*")]
    errors = [
        f"{name} must not be distributed" for name in names if EXCLUDED_DIRECTORIES & set(name.split("/"))
    ]
    errors += find_solutions(directory)
    for pattern in DISTRIBUTED_GLOBS:
        files = [
            path.relative_to(ROOT)
            for path in ROOT.glob(pattern)
            if not EXCLUDED_DIRECTORIES & set(path.relative_to(ROOT).parts)
        ]
        expected = ["ninegrid/" + path.as_posix().removeprefix("ninegrid/") for path in files]
        errors += [f"{name} is missing" for name in expected if name not in names]
        if not files:
            errors.append(f"the checkout has no {pattern}")
    if errors:
        sys.exit(f"{label}: " + "; ".join(errors))
    print(f"{label}: complete")


def read_cell_sources(notebooks):
    return {
        path.name: [cell["source"] for cell in json.loads(path.read_bytes())["cells"]] for path in notebooks
    }


def check_lessons(scripts, directory, language, originals):
    run_command(scripts / "ninegrid", directory, "--lang", language, "--copy-only", cwd=directory.parent)
    if read_cell_sources(directory.iterdir()) != read_cell_sources(originals.glob("*.ipynb")):
        sys.exit(f"--lang {language}: the copies are not the notebooks in {originals}")
    (lesson,) = directory.glob("01_*.ipynb")
    run_command(scripts / "jupyter-execute", lesson.name, "--timeout=300", cwd=directory)
    print(f"--lang {language}: {lesson.name} ran")


def check_grading_option(scripts, directory):
    command = [scripts / "ninegrid", directory, "--grading", "--copy-only"]
    try:
        run_command(*command, cwd=directory.parent)
    except subprocess.CalledProcessError:
        run_command(*command, cwd=ROOT)
    else:
        sys.exit("--grading must fail outside a checkout")
    if not find_solutions(directory / "source") or not (directory / "nbgrader_config.py").exists():
        sys.exit("--grading did not copy the solutions and the configuration from the checkout")


def main(work_directory):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    run_command(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", work_directory, cwd=ROOT)
    (sdist,) = work_directory.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        archive.extractall(work_directory / "sdist")
    if errors := find_solutions(work_directory / "sdist"):
        sys.exit("sdist: " + "; ".join(errors))

    run_command(*pip, "wheel", "--no-deps", sdist, cwd=work_directory)
    (wheel,) = work_directory.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(work_directory / "wheel")
    check_contents("wheel", work_directory / "wheel")

    target = work_directory / "from-git"
    run_command(*pip, "install", "--no-deps", "--target", target, f"git+{ROOT.as_uri()}", cwd=work_directory)
    check_contents("git install", target)

    venv.create(work_directory / "venv", with_pip=True)
    scripts = work_directory / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run_command(
        scripts / "python", "-m", "pip", "--quiet", "install", "--no-compile", wheel, cwd=work_directory
    )
    check_lessons(scripts, work_directory / "my lessons 八数码", "en", ROOT / "notebooks")
    check_lessons(scripts, work_directory / "我的 课程", "zh", ROOT / "notebooks" / "zh")
    check_grading_option(scripts, work_directory / "course")
    run_command(
        scripts / "jupyter-nbconvert", "--to=report", "assignment.ipynb", cwd=work_directory / "course"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
