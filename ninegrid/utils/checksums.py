"""Checksums embedded in exported files, so that only an unmodified export is ever overwritten."""

import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ninegrid.utils.atomic_write import write_files
from ninegrid.utils.i18n import N_, _

CHECKSUM_PLACEHOLDER = "ninegrid-sha256:" + "0" * 64
CHECKSUM_PATTERN = re.compile(rb"ninegrid-sha256:[0-9a-f]{64}")


def embed_checksum(content: bytes) -> bytes:
    """Replace each placeholder or checksum with the SHA-256 of the content with placeholders."""
    digest = sha256(CHECKSUM_PATTERN.sub(CHECKSUM_PLACEHOLDER.encode(), content)).hexdigest()
    return CHECKSUM_PATTERN.sub(b"ninegrid-sha256:" + digest.encode(), content)


def has_valid_checksum(content: bytes) -> bool:
    return bool(CHECKSUM_PATTERN.search(content)) and embed_checksum(content) == content


def check_replaceable(path: Path) -> None:
    """Raise ValueError if `write_with_checksum` would refuse `path`. Call it before a slow export."""
    with suppress(OSError):  # reported by the write
        if path.is_dir() or (path.is_file() and not has_valid_checksum(path.read_bytes())):
            message = N_("{path} exists and is not an unmodified ninegrid export. Choose another name.")
            raise ValueError(_(message, path=path))


def write_with_checksum(path: Path, content: bytes) -> Path:
    write_files({path: embed_checksum(content)}, replace=has_valid_checksum)
    return path
