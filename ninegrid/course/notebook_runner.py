"""Execute a notebook headlessly, for the static site and for the outputs stored in notebooks/."""

import io
import os
from base64 import b64decode, b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from ninegrid.course.notebooks import WIDGET_MIME_TYPE, get_code_cells, merge_streams
from ninegrid.utils.mime_types import VIEW_MIME_TYPE

CELL_TIMEOUT_SECONDS = 600


def execute_notebook(notebook: NotebookNode, working_directory: Path | None = None) -> None:
    """Execute `notebook` in place, by default in an empty directory. Keep only static outputs."""
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    with TemporaryDirectory() as directory:
        NotebookClient(
            notebook,
            timeout=CELL_TIMEOUT_SECONDS,
            resources={"metadata": {"path": working_directory or directory}},
            kernel_name="python3",
            extra_arguments=["--IPKernelApp.log_level=ERROR"],
            record_timing=False,
            store_widget_state=False,
        ).execute(env=environment)
    notebook.metadata.language_info = {"name": "python"}
    for cell in get_code_cells(notebook):
        cell.outputs = merge_streams(cell.outputs)
        for data in (output.data for output in cell.outputs if "data" in output):
            data.pop(WIDGET_MIME_TYPE, None)
            data.pop(VIEW_MIME_TYPE, None)
            if "image/png" in data:
                data["image/png"] = compress_png(data["image/png"])


def compress_png(base64_png: str) -> str:
    """Quantize a PNG to 256 colours, which reduces it to about a third of its size."""
    image = Image.open(io.BytesIO(b64decode(base64_png))).convert("RGB")
    quantized = image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    quantized.save(buffer := io.BytesIO(), "png", optimize=True)
    return b64encode(buffer.getvalue()).decode()
