"""The catalogues translate every message that `pybabel extract` finds."""

import ast
from contextlib import chdir
from string import Formatter

import pytest
from babel.messages import frontend
from catalogs import CATALOG_MAPPINGS, read_messages, read_translations
from locations import ROOT


def extract_message_ids(name, directory):
    template = directory / "messages.pot"
    with chdir(ROOT):
        frontend.CommandLineInterface().run(
            ["pybabel", "-q", "extract", "-F", CATALOG_MAPPINGS[name], "-o", str(template), "."]
        )
    return {message.id for message in read_messages(template)}


def parse_fields(text):
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


@pytest.mark.parametrize("name", ["zh.po", "source.zh.po"])
def test_catalog_has_exactly_the_extracted_messages(name, tmp_path):
    assert set(read_translations(name)) == extract_message_ids(name, tmp_path)


def test_lesson_catalog_has_every_lesson_title(tmp_path):
    """It may have more entries, for the titles in older notebooks."""
    titles = extract_message_ids("lessons.zh.po", tmp_path)
    assert titles and titles <= set(read_translations("lessons.zh.po"))


def test_nested_translation_calls_are_in_the_catalog():
    """Babel can miss a call inside an f-string or inside another translation call."""
    translations = read_translations("zh.po")
    for path in (ROOT / "ninegrid").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(message)]):
                    assert message in translations, path


def test_translations_preserve_format_fields():
    for message, translation in read_translations("zh.po").items():
        assert parse_fields(translation) == parse_fields(message), message
