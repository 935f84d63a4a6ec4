"""Closes a view when no notebook cell displays it any longer.

ipywidgets keeps every widget until it is closed, and IPython keeps every output. Without this module,
each re-run of a cell would leave the previous view and its run in memory.
"""

from functools import cache
from typing import Any

from IPython import get_ipython
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets import Widget

cell_ids_by_view: dict[Widget, set[str]] = {}  # the cells that created or displayed each view


def register_view(view: Widget) -> None:
    """Keep `view` open until the running cell is re-run or deleted."""
    if cell_id := get_running_cell_id():
        install_hook(get_ipython())
        cell_ids_by_view.setdefault(view, set()).add(cell_id)


def unregister_view(view: Widget) -> None:
    """Stop tracking a nested view, which its parent view closes."""
    cell_ids_by_view.pop(view, None)


def get_request_field(section: str, name: str) -> Any:
    """Return a field of the JSON message that the kernel is handling, or None outside a kernel."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return request.get(section, {}).get(name)


def get_running_cell_id() -> str | None:
    """Return the id of the running cell, or its source if the front end sends no id."""
    cell_id: str | None = get_request_field("metadata", "cellId") or get_request_field("content", "code")
    return cell_id


@cache
def install_hook(shell: InteractiveShell) -> None:
    shell.events.register("pre_run_cell", close_unused_views)


def close_unused_views(_event: object = None) -> None:
    cleared_ids = {get_running_cell_id(), *(get_request_field("metadata", "deletedCells") or [])}
    for view, cell_ids in list(cell_ids_by_view.items()):
        cell_ids -= cleared_ids
        if not cell_ids:
            unregister_view(view)
            view.close()
