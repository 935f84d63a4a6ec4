"""Text measurement and wrapping."""

from hypothesis import given
from hypothesis import strategies as st

from ninegrid.rendering.text import measure_text, truncate_to_width, wrap_lines, wrap_text

texts = st.text("ab W=。搜索（）", max_size=80)


@given(texts, st.integers(30, 200))
def test_wrapped_lines_fit_and_keep_every_character(text, width):
    lines = wrap_text(text, width, 13)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(measure_text(line, 13) <= width + 1e-6 for line in lines)


@given(texts, st.integers(30, 200))
def test_truncated_text_fits_and_is_a_prefix(text, width):
    truncated = truncate_to_width(text, width, 13)
    assert measure_text(truncated, 13) <= width + 1e-6
    assert truncated == text or (truncated.endswith("…") and text.startswith(truncated[:-1]))


def test_line_breaks_are_kept_unless_they_exceed_max_lines():
    assert wrap_lines("a\nb\nc", 200, 13, max_lines=3) == ["a", "b", "c"]
    assert wrap_lines("a\nb\nc", 200, 13, max_lines=2) == ["a b c"]
