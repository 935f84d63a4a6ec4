"""Atomic writing of a set of files. A failure or a concurrent writer loses no data."""

import os
import shutil
import stat
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from functools import partial
from operator import eq
from pathlib import Path
from uuid import uuid4

lazy from filelock import SoftFileLock

from ninegrid.utils.i18n import _

LOCK_TIMEOUT_SECONDS = 20


class FileConflictError(ValueError):
    """`path` already exists with different content."""

    def __init__(self, path: Path) -> None:
        super().__init__(_("{path} already exists with different content. Choose another path.", path=path))
        self.path = path


def write_files(
    files: Mapping[Path, bytes],
    replace: bool | Callable[[bytes], bool] = False,
    same: Callable[[bytes, bytes], bool] = eq,
    lock_path: Path | None = None,
) -> None:
    """Write all of `files` or none of them, creating their parent directories.

    Args:
        files: The content for each path.
        replace: Whether a file with different content may be replaced, or a predicate on that content.
        same: Compares old and new content. A file for which it returns True is not rewritten.
        lock_path: A lock file, which keeps concurrent writers from each replacing some of the files.

    Raises:
        FileConflictError: A file has different content and may not be replaced.
        ValueError: The operating system reported an error.
    """
    path = lock_path
    try:
        with create_lock(lock_path), ExitStack() as cleanup, ExitStack() as rollback:
            pending_writes = {}
            for path, content in files.items():
                if not path.exists():
                    pending_writes[path] = False
                elif not same(old_content := path.read_bytes(), content):
                    if not (replace(old_content) if callable(replace) else replace):
                        raise FileConflictError(path)
                    pending_writes[path] = True
            # All slow writes precede the first rename, so that a kill is unlikely to separate the renames.
            staging_directories = {}
            for path, exists in pending_writes.items():
                staging_directories[path] = stage_file(files[path], path.resolve(), exists, cleanup)
            for path, exists in pending_writes.items():
                commit_file(staging_directories[path], path.resolve(), exists, rollback)  # keeps a symlink
            rollback.pop_all()
    except OSError as error:
        message = _(
            "Nothing was written: {path} failed with {cause}. Close the file, or choose another directory.",
            path=path,
            cause=error.strerror or error,
        )
        raise ValueError(message) from error


def create_lock(path: Path | None) -> AbstractContextManager[object]:
    """A lock by exclusive creation also works on a network share. A killed writer's lock is reclaimed."""
    return SoftFileLock(path, LOCK_TIMEOUT_SECONDS) if path else nullcontext()


def stage_file(content: bytes, target: Path, exists: bool, cleanup: ExitStack) -> Path:
    """Return a new directory beside `target` that holds the file "new" and, if `target` exists, "old"."""
    directory = target.with_name(f".staging-{uuid4().hex}")
    directory.mkdir(parents=True)  # on Windows, tempfile's permissions are inherited
    cleanup.callback(shutil.rmtree, directory, ignore_errors=True)
    mode = stat.S_IMODE(target.stat().st_mode) if exists else 0o666
    for name, data in ({"new": content, "old": target.read_bytes()} if exists else {"new": content}).items():
        with open(directory / name, "wb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # otherwise a power failure could persist the rename without the content
        if exists:
            with suppress(OSError):  # some network shares refuse chmod; it only restores what umask removed
                (directory / name).chmod(mode)
    return directory


def commit_file(staging_directory: Path, target: Path, exists: bool, rollback: ExitStack) -> None:
    """Rename the staged file to `target`, and push the inverse operation onto `rollback`."""
    if exists:
        (staging_directory / "new").replace(target)
        rollback.callback((staging_directory / "old").replace, target)
        return
    try:
        target.touch(exist_ok=False)  # exclusive creation: only one concurrent writer succeeds
    except FileExistsError:
        raise FileConflictError(target) from None
    rollback.callback(target.unlink)
    (staging_directory / "new").replace(target)
