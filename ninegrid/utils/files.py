"""Read and decode a user's file, and name it in errors."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

lazy import chardet

from ninegrid.utils.i18n import N_, _, join_sentences

MAX_FILE_BYTES = 10 * 2**20
# In short files, chardet confuses cp1250 with cp1252 and cp949 with GBK, so those need `encoding=`.
UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16")
LEGACY_ENCODINGS = ("gb18030", "big5", "cp932", "cp1251", "cp1252", "iso-8859-1")


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(_("The file is too large: over 10 MB. Split it into smaller files."))
    return data


def detect_encoding(data: bytes) -> str | None:
    """Return None for a binary file."""
    return chardet.detect(
        data,
        max_bytes=MAX_FILE_BYTES,
        include_encodings=UNICODE_ENCODINGS + LEGACY_ENCODINGS,
        prefer_superset=True,
        no_match_encoding="gb18030",
    )["encoding"]


def read_file(path: Path, encoding: str | None) -> str | bytes:
    """Return the decoded text of a file, or the bytes of a workbook."""
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        return data
    if encoding is None and (encoding := detect_encoding(data)) is None:
        raise ValueError(_("This is not a text, CSV or xlsx file. Save it in one of these formats."))
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError, LookupError, TypeError:
        message = _(
            "Cannot decode the file with encoding={encoding!r}. Pass its encoding, or save it as UTF-8.",
            encoding=encoding,
        )
        raise ValueError(message) from None


@contextmanager
def prefix_errors(
    path: Path, encoding: str | None = None, has_encoding_parameter: bool = True
) -> Iterator[None]:
    """Convert an OSError or a ValueError to a ValueError that names the file and its detected encoding."""
    try:
        yield
    except OSError as error:
        message = _("Cannot read {path} ({cause}).", path=path.absolute(), cause=error.strerror)
        raise ValueError(message) from None
    except ValueError as error:
        remarks = [] if encoding else describe_detected_encoding(path, has_encoding_parameter)
        raise ValueError(join_sentences(f"{path.name}: {error}", *remarks)) from None


def describe_detected_encoding(path: Path, has_encoding_parameter: bool) -> list[str]:
    """Return a remark if the file is not Unicode, since a wrong detection may have caused an error."""
    if has_encoding_parameter:
        message = N_(
            'The file was decoded as {encoding}. If that is wrong, pass its encoding, as in encoding="gbk".'
        )
    else:
        message = N_("The file was decoded as {encoding}. If that is wrong, save it as UTF-8.")
    with suppress(OSError, ValueError):
        data = read_bytes(path)
        if not data.isascii() and (encoding := detect_encoding(data)) and "utf" not in encoding.lower():
            return [_(message, encoding=encoding)]
    return []
