"""The HTML player for frames rendered in Python, and the shell that gives a view its presentation mode.

`templates/player.js` serves both live views, which fetch their frames, and saved pages, which embed them.
"""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypedDict

from jinja2 import Environment, PackageLoader

from ninegrid.rendering.line_codec import LineEncoder, compress_json
from ninegrid.rendering.scene import Scene
from ninegrid.rendering.svg import render_svg
from ninegrid.utils.i18n import _, get_language

TEMPLATES = Environment(loader=PackageLoader("ninegrid.rendering"), autoescape=True, trim_blocks=True)


class Choice(TypedDict):
    """An answer to the question that a frame shows."""

    key: str  # of the frame's Target marks that select this answer
    label: str
    feedback: str


class Frame(NamedTuple):
    html: str
    label: str = ""  # shown beside the slider
    layouts: Mapping[str, str] = {}  # replacements for `html`, under "phone" and "presentation"
    step: int | None = None  # selecting another track goes to its frame with the same step
    choices: Sequence[Choice] = ()


class Track(NamedTuple):
    """A sequence of frames. The slider is hidden if every track has one frame."""

    name: str
    frames: Iterable[Frame]
    start_index: int = 0  # -1 for the last frame
    variant: str = ""  # a second menu selects among the tracks that have the same name


def encode_frame(frame: Frame, encoder: LineEncoder) -> dict[str, object]:
    layouts = {
        name: encoder.encode_html(html) for name, html in {"notebook": frame.html, **frame.layouts}.items()
    }
    return {"layouts": layouts, "label": frame.label, "step": frame.step, "choices": frame.choices}


def render_player(
    tracks: Sequence[Track],
    slider_label: str = "",
    selector_label: str = "",
    selected_index: int = 0,
    use_selector_slider: bool = False,
    jump: tuple[str, int] | None = None,
    note: str = "",
) -> str:
    """Return a self-contained HTML fragment. A page can hold several.

    Args:
        tracks: The tracks. If they have several names, the player has a track selector.
        slider_label: The label of the slider that selects a frame.
        selector_label: The label of the track selector.
        selected_index: The index of the initial track.
        use_selector_slider: Whether the track selector is a slider instead of a menu.
        jump: The label of an extra button, and the index of the frame that it shows.
        note: A line of text under the frame.
    """
    encoder, encoded_tracks, frame_counts, steps = LineEncoder(), [], set(), set[int | None]()
    for track_index, track in enumerate(tracks):
        frames = list(track.frames)
        start_index = track.start_index % len(frames)
        encoded_frames = [encode_frame(frame, encoder) for frame in frames]
        encoded_tracks.append(
            {
                "name": track.name,
                "variant": track.variant,
                "startIndex": start_index,
                "frames": encoded_frames,
            }
        )
        frame_counts.add(len(frames))
        steps.update(frame.step for frame in frames)
        if track_index == selected_index:
            initial_html = frames[start_index].html  # visible without scripts
    data = {**encoder.export_lines(), "tracks": encoded_tracks, "selectedIndex": selected_index}
    body = render_controls(
        "player.html",
        data=compress_json(data),
        initial_html=initial_html,
        track_names=list(dict.fromkeys(track.name for track in tracks)),
        variants=list(dict.fromkeys(track.variant for track in tracks)),
        is_static=frame_counts == {1},
        has_steps=None not in steps,
        slider_label=slider_label,
        selector_label=selector_label,
        use_selector_slider=use_selector_slider,
        jump=jump,
        note=note,
    )
    return render_shell(body)


def render_shell(body: str) -> str:
    """Return the HTML fragment `body` with a presentation button and key handling."""
    return render_controls("shell.html", body=body)


def render_controls(template_name: str, **values: object) -> str:
    """Render a template that uses the translated `labels` of the controls."""
    labels = {
        "back": _("back"),
        "forward": _("forward"),
        "play": _("play"),
        "pause": _("pause"),
        "stop": _("stop and go to the start"),
        "step_field": _("go to step"),
        "picture": _("picture"),
        "present": _("present"),
        "exit": _("exit"),
        "untrusted": _('The controls need JavaScript. In JupyterLab, click "Trust HTML" above this page.'),
    }
    return render_template(template_name, labels=labels, **values)


def render_scene_frame(scene: Scene, control_row_count: int) -> str:
    """Return SVG that player.css fits into the window, beside `control_row_count` rows of controls."""
    return render_svg(scene, f"--height:{scene.height:g}px;--rows:{control_row_count}")


def render_page(title: str, body: str) -> str:
    return render_template("page.html", title=title, body=body, language=get_language())


def render_png_html(png: bytes) -> str:
    return f'<img alt="" src="data:image/png;base64,{b64encode(png).decode()}">'


def render_template(template_name: str, **values: object) -> str:
    return TEMPLATES.get_template(template_name).render(values)
