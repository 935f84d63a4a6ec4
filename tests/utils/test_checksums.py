"""Only an unmodified export is overwritten."""

import pytest

from ninegrid.utils.checksums import (
    CHECKSUM_PLACEHOLDER,
    check_replaceable,
    embed_checksum,
    write_with_checksum,
)

EXPORT = b"first " + CHECKSUM_PLACEHOLDER.encode()


def test_unmodified_export_is_replaced(tmp_path):
    path = write_with_checksum(tmp_path / "run.gif", EXPORT)
    check_replaceable(path)
    write_with_checksum(path, EXPORT.replace(b"first", b"second"))
    assert path.read_bytes().startswith(b"second")


@pytest.mark.parametrize("content", [b"", b"GIF89a;", EXPORT, embed_checksum(EXPORT) + b" edited"])
def test_file_without_valid_checksum_is_preserved(tmp_path, content):
    path = tmp_path / "run.gif"
    path.write_bytes(content)
    with pytest.raises(ValueError, match="not an unmodified ninegrid export"):
        check_replaceable(path)
    with pytest.raises(ValueError, match=r"run\.gif"):
        write_with_checksum(path, EXPORT)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == content


def test_directory_is_not_replaceable(tmp_path):
    with pytest.raises(ValueError, match="exists"):
        check_replaceable(tmp_path)
