import json

import ipywidgets
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import ninegrid as ng
from ninegrid.course.notebooks import SET_CHINESE_STATEMENT, WIDGET_MIME_TYPE, serialize_notebook
from ninegrid.course.save_hook import strip_widgets
from ninegrid.utils.mime_types import VIEW_MIME_TYPE


@pytest.mark.parametrize(
    ("code", "message"), [("pass", "run the cells"), (SET_CHINESE_STATEMENT, "从头运行")]
)
def test_live_view_is_saved_as_an_image_with_one_notice(code, message):
    view = new_output(
        "display_data", {WIDGET_MIME_TYPE: {"model_id": "1"}, VIEW_MIME_TYPE: {}, "image/png": "AAAA"}
    )
    outputs = [new_output("stream", text="printed"), view]
    notebook = new_notebook(cells=[new_markdown_cell("text"), new_code_cell(code, outputs=outputs)])
    model = {"type": "notebook", "content": json.loads(serialize_notebook(notebook))}
    strip_widgets(model, path="a.ipynb")
    strip_widgets(model, path="a.ipynb")
    nbformat.validate(model["content"])
    stream, notice, image = model["content"]["cells"][1]["outputs"]
    assert stream["text"] == ["printed"] and message in notice["data"]["text/markdown"]
    assert image["data"] == {"image/png": "AAAA"}


def test_other_widgets_are_left_intact():
    widgets = ipywidgets.IntSlider(), ng.stepper(ng.search("123/456/708"))
    slider, stepper = (widget._repr_mimebundle_() for widget in widgets)
    cells = [{"outputs": [{"data": dict(data)}]} for data in (slider, stepper)]
    strip_widgets({"type": "notebook", "content": {"cells": cells}})
    assert WIDGET_MIME_TYPE in slider and cells[0] == {"outputs": [{"data": slider}]}
    assert set(cells[1]["outputs"][-1]["data"]) == {"text/plain", "image/png"}
