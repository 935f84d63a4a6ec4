"""write_files loses no data after a failure or with a concurrent writer."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from ninegrid.utils.atomic_write import FileConflictError, write_files

posix_only = pytest.mark.skipif(os.name != "posix", reason="permissions and links differ on Windows")

WRITER_SCRIPT = """
import sys
from pathlib import Path
from ninegrid.utils.atomic_write import FileConflictError, write_files
for line in sys.stdin:
    try:
        write_files({Path(line.strip()): sys.argv[1].encode() * 10_000})
        print("saved", flush=True)
    except FileConflictError:
        print("refused", flush=True)
"""


def read_directory(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def test_different_content_is_replaced_only_if_replace_allows(tmp_path):
    path = tmp_path / "new" / "a"
    for _attempt in range(2):
        write_files({path: b"first"})
    for replace in (False, lambda old: old == b"ours"):
        with pytest.raises(FileConflictError):
            write_files({tmp_path / "new" / "b": b"extra", path: b"second"}, replace)
    assert read_directory(path.parent) == {"a": b"first"}
    write_files({path: b"second"}, lambda old: old == b"first")
    assert read_directory(path.parent) == {"a": b"second"}


@pytest.mark.parametrize(("owner", "function"), [(os, "fsync"), (Path, "replace")])
@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_failure_rolls_back_all_files_and_a_retry_succeeds(tmp_path, monkeypatch, owner, function, error):
    original, calls = getattr(owner, function), []

    def fail_on_third_call(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise error
        return original(*arguments)

    (tmp_path / "old").write_bytes(b"kept")
    files = {tmp_path / name: b"new" for name in ("old", "created", "last")}
    monkeypatch.setattr(owner, function, fail_on_third_call)
    with pytest.raises(ValueError if isinstance(error, OSError) else KeyboardInterrupt):
        write_files(files, replace=True)
    assert read_directory(tmp_path) == {"old": b"kept"}
    write_files(files, replace=True)
    assert read_directory(tmp_path) == dict.fromkeys(["old", "created", "last"], b"new")


def test_only_one_concurrent_writer_creates_a_path(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([sys.executable, "-c", WRITER_SCRIPT, "a"], **pipes) as first,
        subprocess.Popen([sys.executable, "-c", WRITER_SCRIPT, "b"], **pipes) as second,
    ):
        for n in range(40):
            for writer in (first, second):
                print(tmp_path / str(n), file=writer.stdin, flush=True)
            content_by_result = {
                writer.stdout.readline().strip(): writer.args[-1] for writer in (first, second)
            }
            assert set(content_by_result) == {"saved", "refused"}
            assert (tmp_path / str(n)).read_text() == content_by_result["saved"] * 10_000
    assert len(read_directory(tmp_path)) == 40


def test_file_created_during_the_write_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: (tmp_path / "a").write_bytes(b"theirs"))
    with pytest.raises(FileConflictError):
        write_files({tmp_path / "a": b"ours"})
    assert read_directory(tmp_path) == {"a": b"theirs"}


@posix_only
def test_replaced_file_keeps_its_mode_and_new_file_gets_the_default(tmp_path):
    private, reference, new = tmp_path / "private", tmp_path / "reference", tmp_path / "new"
    reference.touch()
    private.touch(0o600)
    write_files({private: b"marks", new: b"marks"}, replace=True)
    assert stat.S_IMODE(private.stat().st_mode) == 0o600 and new.stat().st_mode == reference.stat().st_mode


@posix_only
@pytest.mark.parametrize("exists", [True, False])
def test_symbolic_link_is_preserved(tmp_path, exists):
    link, target = tmp_path / "link", tmp_path / "target"
    link.symlink_to(target)
    if exists:
        target.write_bytes(b"old")
    write_files({link: b"new"}, replace=True)
    assert link.is_symlink() and target.read_bytes() == b"new"


def test_write_files_rejects_directory_path(tmp_path):
    (tmp_path / "a").mkdir()
    with pytest.raises(ValueError, match="Nothing was written"):
        write_files({tmp_path / "a": b"new"}, replace=True)


@posix_only
def test_file_is_replaced_and_stays_private_where_chmod_is_refused(tmp_path, monkeypatch):
    def refuse_chmod(*arguments, **options):
        raise PermissionError(1, "Operation not permitted")

    (path := tmp_path / "a").touch(0o600)
    monkeypatch.setattr(os, "chmod", refuse_chmod)
    write_files({path: b"new"}, replace=True)
    assert read_directory(tmp_path) == {"a": b"new"} and stat.S_IMODE(path.stat().st_mode) == 0o600


def test_lock_of_killed_writer_does_not_block(tmp_path):
    script = (
        "import os, sys, filelock; lock = filelock.SoftFileLock(sys.argv[1]); lock.acquire(); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "lock"], check=True)
    assert (tmp_path / "lock").exists()
    write_files({tmp_path / "a": b"new"}, lock_path=tmp_path / "lock")
    assert read_directory(tmp_path) == {"a": b"new"}
