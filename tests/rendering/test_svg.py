"""The SVG backend."""

import subprocess
import sys
from xml.etree import ElementTree

from pictures import MARKUP_TEXT, build_nested_scene

from ninegrid.rendering.svg import render_svg

NAMESPACE = "{http://www.w3.org/2000/svg}"


def test_text_and_tooltips_are_escaped():
    root = ElementTree.fromstring(render_svg(build_nested_scene()))
    assert [text.text for text in root.iter(NAMESPACE + "text")] == ["1123", MARKUP_TEXT]
    assert [title.text for title in root.iter(NAMESPACE + "title")] == [MARKUP_TEXT]


def test_svg_rendering_does_not_import_matplotlib():
    code = "import sys, ninegrid.plotting.tree.full_tree; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
