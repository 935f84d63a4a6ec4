"""Translation of messages. `_` is gettext over the catalogue `locale/zh.po`."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Never
lazy import gettext

lazy from babel.messages.mofile import write_mo
lazy from babel.messages.pofile import read_po
lazy from tqdm import tqdm

_language = "en"


def set_language(language: str) -> None:
    """Set the language of all later messages, tables and figures.

    Args:
        language: "en" for English or "zh" for Simplified Chinese. A locale such as "zh_CN" is accepted.

    Raises:
        ValueError: `language` is neither English nor Chinese.

    Examples:
        >>> ng.set_language("zh")
        >>> ng.set_language("en")
    """
    global _language
    code = str(language).lower().replace("_", "-").partition("-")[0]
    if code not in ("en", "zh"):
        raise ValueError(_('language must be "en" or "zh"; got {value!r}.', value=language))
    _language = code


def get_language() -> str:
    return _language


@contextmanager
def use_language(language: str) -> Iterator[None]:
    previous_language = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(previous_language)


@cache
def load_catalog(code: str, prefix: str = "") -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (Path(__file__).parents[1] / "locale" / f"{prefix}{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(message: str, /, **values: object) -> str:
    """Translate `message` and substitute `values` for its {fields}."""
    return load_catalog(_language).gettext(message).format(**values)


def translate_title(text: str) -> str:
    """Translate a lesson's figure title. A separate catalogue keeps users' titles from matching messages."""
    return load_catalog(_language, "lessons.").gettext(text) if text else ""


def N_(message: str) -> str:
    """Mark `message` for extraction into the catalogue, and return it untranslated."""
    return message


def join_sentences(*sentences: str) -> str:
    """Join the non-empty sentences: with spaces in English, without in Chinese."""
    return ("" if _language == "zh" else " ").join(filter(None, sentences))


def format_move_count(count: int) -> str:
    return _("1 move") if count == 1 else _("{n:,} moves", n=count)


def format_step_count(count: int) -> str:
    return _("1 step") if count == 1 else _("{n:,} steps", n=count)


def create_progress_bar(label: str, total: int | None = None, **tqdm_options: Any) -> tqdm[Never]:
    """Return a progress bar that is displayed only after one second has elapsed."""
    return tqdm(desc=label, total=total, file=sys.stdout, delay=1, leave=False, **tqdm_options)
