from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ninegrid.course.exporters import ReportExporter
from ninegrid.course.notebooks import SET_CHINESE_STATEMENT


def test_report_shows_errors_and_printed_text_but_no_overwritten_progress():
    outputs = [
        *(new_output("stream", text=text) for text in ["\rprogress 1", "\rprogress 2", "\r<b>done\r\n"]),
        new_output("error", ename="KeyError", evalue="9", traceback=["\x1b[31mKeyError\x1b[0m: 9"]),
    ]
    cells = [new_markdown_cell("# 报告"), new_code_cell(SET_CHINESE_STATEMENT, outputs=outputs)]
    page, resources = ReportExporter().from_notebook_node(new_notebook(cells=cells))
    assert "&lt;b&gt;done" in page and "KeyError: 9" in page and "progress" not in page
    assert '<html lang="zh">' in page and "<title>报告</title>" in page and "index.html" not in page
    assert resources["output_extension"] == ".html"
