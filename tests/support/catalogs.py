"""Read the gettext catalogues."""

from babel.messages import pofile
from locations import ROOT

CATALOG_MAPPINGS = {
    "zh.po": "tools/messages.cfg",
    "lessons.zh.po": "tools/lessons.cfg",
    "source.zh.po": "tools/source.cfg",
}


def read_messages(path):
    with path.open("rb") as file:
        return [message for message in pofile.read_po(file) if message.id]


def read_translations(name):
    """Return the translations that gettext uses: those that are neither empty nor fuzzy."""
    messages = read_messages(ROOT / "ninegrid" / "locale" / name)
    return {message.id: message.string for message in messages if message.string and not message.fuzzy}
