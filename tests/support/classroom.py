"""Sample classes and file helpers for the tests of ninegrid.grading."""

import csv
import io

import openpyxl
import pandas as pd
from bs4 import BeautifulSoup

import ninegrid as ng

NAMES = ["Student A", "Student B", "Student C", "Student D", "Student E", "张三", "张三", "NA", "007"]
NAMES += ["José García", "Tom Baker"]
UNUSUAL_NAMES = [
    "张三",
    "张三",
    "=1+1",
    "<script>alert(1)</script> & O'Neil",
    "{{ 7 * 7 }}",
    "../../x",
    "007",
    "#N/A",
]
LARGE_CLASS_NAMES = UNUSUAL_NAMES + [f"Student {i}" for i in range(52)]
FORM_NAMES = ["José García", "Tom Baker", "张三", "李四", "Lu Du", "Ann O'Neil"]
SUBMISSION_ORDER = [3, 0, 5, 1, 2]  # Indexes into FORM_NAMES.
FORM_VERDICTS = ["right", "unfinished", "right", "right", "missing", "right"]
OUTPUT_FILES = ["answer_key.html", "key.xlsx", "worksheets.html"]
START, RING_GOAL = "283/164/705", "123/804/765"
FIFTEEN_PUZZLE = "1 2 3 4/5 6 7 8/9 0 15 11/13 10 14 12"


def get_verdicts(key, **columns):
    return list(ng.mark(key, pd.DataFrame(columns))["verdict"])


def read_pages(path):
    return BeautifulSoup(path.read_bytes(), "html.parser").select("section")


def read_directory(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def write_rows(path, rows, encoding="utf-8", delimiter=","):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(rows)
        path.write_bytes(text.getvalue().encode(encoding))
    return path
