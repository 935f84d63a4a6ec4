"""Saving a run as a GIF, a PDF or an HTML page."""

import shutil
import subprocess

import matplotlib
import pytest
from PIL import Image
from scenes import get_run

import ninegrid as ng
from ninegrid.plotting.runs import export
from ninegrid.rendering.style import find_cjk_font

SAVE_FUNCTIONS = {"a.gif": ng.save_gif, "a.pdf": ng.save_pdf, "a.html": ng.save_html}


def test_gif_has_a_frame_for_each_step(tmp_path):
    settings = dict(matplotlib.rcParams)
    with Image.open(ng.save_gif(get_run("textbook"), tmp_path / "new" / "a", seconds=2)) as gif:
        assert (gif.n_frames, gif.size, gif.info["duration"]) == (8, (896, 504), 2000)
    assert dict(matplotlib.rcParams) == settings


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
@pytest.mark.parametrize(
    ("language", "heading", "notice"),
    [("en", "step 2 of 55", "This file ends at step 2."), ("zh", "第2轮，共55轮", "本文件到第2轮为止。")],
)
def test_pdf_has_extractable_text_and_a_truncation_notice(tmp_path, language, heading, notice):
    if language == "zh" and not find_cjk_font(False):
        pytest.skip("needs a Chinese font")
    ng.set_language(language)
    path = ng.save_pdf(get_run("detour"), tmp_path / "a", steps=range(3))
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, encoding="utf-8").stdout
    pages = text.replace(" ", "").split("\f")[:-1]
    assert [notice.replace(" ", "") in page for page in pages] == [False, False, True]
    assert heading.replace(" ", "") in pages[2] and "123/506/478" in pages[2]


@pytest.mark.parametrize(
    ("maximum", "expected"), [(3, [0, 1, 55]), (55, [*range(54), 55]), (56, [*range(56)])]
)
def test_default_steps_include_the_last_step(monkeypatch, maximum, expected):
    monkeypatch.setattr(export, "MAX_SLIDE_COUNT", maximum)
    assert export.resolve_steps(get_run("detour"), None) == expected


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
def test_shortened_pdf_announces_the_gap_and_ends_at_the_last_step(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MAX_SLIDE_COUNT", 3)
    path = ng.save_pdf(get_run("detour"), tmp_path / "a")
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, encoding="utf-8").stdout
    pages = text.split("\f")[:-1]
    assert ["skips from step 1 to the last step, 55" in page for page in pages] == [False, True, False]
    assert "step 55 of 55" in pages[2]


def test_html_escapes_state_text(tmp_path):
    run = ng.search(ng.Problem("</title><script>", "b", lambda state: ["b"]))
    html = ng.save_html(run, tmp_path / "a").read_text(encoding="utf-8")
    assert "</title><script>" not in html and "&lt;script&gt;" in html


@pytest.mark.parametrize("name", SAVE_FUNCTIONS)
def test_save_replaces_only_an_unmodified_export(name, tmp_path):
    path, save = tmp_path / name, SAVE_FUNCTIONS[name]
    first = save(get_run("at the goal"), path).read_bytes()
    second = save(get_run("unsolvable"), path).read_bytes()
    assert first != second
    middle = len(second) // 2
    for edited in [second + b"% a note", second[:middle] + b"note" + second[middle + 4 :], b"", b"mine"]:
        path.write_bytes(edited)
        with pytest.raises(ValueError, match="Choose another name"):
            save(get_run("at the goal"), path)
        assert path.read_bytes() == edited


@pytest.mark.parametrize("name", SAVE_FUNCTIONS)
def test_failed_save_keeps_old_file_and_can_be_retried(name, tmp_path, monkeypatch):
    path, save = tmp_path / name, SAVE_FUNCTIONS[name]
    old = save(get_run("at the goal"), path).read_bytes()

    def raise_disk_full(_descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(ValueError, match="No space left"):
        patch.setattr("os.fsync", raise_disk_full)
        save(get_run("unsolvable"), path)
    assert path.read_bytes() == old and list(tmp_path.iterdir()) == [path]
    assert save(get_run("unsolvable"), path).read_bytes() != old


@pytest.mark.parametrize("name", SAVE_FUNCTIONS)
def test_picture_selects_what_a_graph_export_shows(name, tmp_path):
    run, save = ng.search(ng.Graph("S G 2", "S", "G")), SAVE_FUNCTIONS[name]
    default, space, tree = (
        save(run, tmp_path / name, picture=p).read_bytes() for p in (None, "space", "tree")
    )
    assert space != tree and len(default) == len(space)
    with pytest.raises(ValueError, match=r"picture.*'map'"):
        save(run, tmp_path / name, picture="map")


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler's pdftoppm")
def test_pdf_slide_that_reuses_words_equals_a_fresh_one(tmp_path):
    images = []
    for steps in ([7], [5, 6, 7]):
        path = ng.save_pdf(get_run("textbook"), tmp_path / "a", steps)
        command = ["pdftoppm", "-r", "60", "-f", str(len(steps)), path]
        images.append(subprocess.run(command, capture_output=True, check=True).stdout)
    assert images[0] == images[1]
