"""A Jupyter server extension that saves each live view as a static image.

A widget's model is lost when its kernel stops. JupyterLab still prefers the saved widget to the image
in the same output, and then shows "model not found".
"""

from typing import Any

from jupyter_server.serverapp import ServerApp

from ninegrid.course.notebooks import WIDGET_MIME_TYPE, detect_language
from ninegrid.utils.i18n import _, use_language
from ninegrid.utils.mime_types import VIEW_MIME_TYPE


def strip_widgets(model: dict[str, Any], **_context: object) -> None:
    """Remove the widget references of ninegrid's views, and add one notice to each affected cell."""
    if model.get("type") != "notebook" or not model.get("content"):
        return
    cells = model["content"].get("cells", [])
    with use_language(detect_language(cells)):
        message = _("This is a static image. To restore its controls, run the cells from the top.")
    notice = {"output_type": "display_data", "metadata": {}, "data": {"text/markdown": f"*{message}*"}}
    for cell in cells:
        views = [output for output in cell.get("outputs", []) if VIEW_MIME_TYPE in output.get("data", {})]
        for view in views:
            del view["data"][VIEW_MIME_TYPE]
            view["data"].pop(WIDGET_MIME_TYPE, None)
        if views:
            cell["outputs"].insert(cell["outputs"].index(views[0]), notice)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.contents_manager.register_pre_save_hook(strip_widgets)
