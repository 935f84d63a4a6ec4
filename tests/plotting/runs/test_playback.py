"""The frames of the HTML player."""

import re

from scenes import get_run
from views import decode_tracks, get_frame_text, get_saved_frame_text

import ninegrid as ng
from ninegrid.plotting.runs.playback import render_stepper_player


def decode_frames(html):
    return {track["name"]: track["frames"] for track in decode_tracks(html)}


def test_html_has_three_modes_and_100_steps_take_under_2_mb(tmp_path):
    run = ng.search(ng.scramble(22, seed=1), max_closed=100)
    path = ng.save_html(run, tmp_path / "a")
    html = path.read_text(encoding="utf-8")
    assert path.stat().st_size < 2e6 and "This page has only" not in html
    assert set(re.findall(r'https?://[^"]*', html)) == {"http://www.w3.org/2000/svg"}
    tracks = decode_frames(html)
    assert {name: len(frames) for name, frames in tracks.items()} == {
        "whole steps": 101,
        "line by line": 402,
        "quiz": 101,
    }
    assert get_saved_frame_text(tracks["whole steps"][40]) == get_frame_text(ng.stepper(run, 40))
    choices = tracks["quiz"][40]["choices"]
    right = [choice["label"] for choice in choices if choice["feedback"].startswith("Correct.")]
    assert right == [f"#{run.trace.closed[40].number}"]


def test_long_run_is_truncated_around_the_step_and_includes_its_end():
    run = get_run("dfs")
    html = render_stepper_player(run, step=5000, max_step_count=4)
    assert f"only steps 4,998 to 5,002 and the last step, {run.steps:,}" in html
    for frames in decode_frames(html).values():
        assert sorted({frame["step"] for frame in frames}) == [*range(4998, 5003), run.steps]
        assert "Stopped: the budget" in get_saved_frame_text(frames[-1])


def test_long_race_includes_its_end():
    frames = decode_frames(ng.race(get_run("dfs"), get_run("direct")).page())[""]
    assert [frame["step"] for frame in frames] == [*range(101), get_run("dfs").steps]


def test_race_and_explorer_players_contain_their_frames():
    race = ng.race(get_run("direct"), ng.search("123/506/478", "bfs")).page()
    jump = int(re.search(r'class="ninegrid-jump" type="button" value="(\d+)"', race)[1])
    assert "The first difference is here" in get_saved_frame_text(decode_frames(race)[""][jump])
    depths = decode_frames(ng.explorer(strategy="hill").page())
    assert list(depths) == [str(depth) for depth in range(32)]
    assert "Optimal solution: 9 moves." in get_saved_frame_text(
        depths["9"][-1]
    ) and "✓" in get_saved_frame_text(depths["1"][0])
