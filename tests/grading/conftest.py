"""Answer keys shared by the grading tests, which use one xdist group so that puzzle selection runs once."""

import pytest
from classroom import FORM_NAMES, LARGE_CLASS_NAMES, NAMES, SUBMISSION_ORDER

import ninegrid as ng


@pytest.fixture(scope="session")
def key_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("marking")


@pytest.fixture(scope="session")
def key(key_directory):
    return ng.worksheets(NAMES, key_directory, seed=0)


@pytest.fixture(scope="session")
def large_class(tmp_path_factory):
    directory = tmp_path_factory.mktemp("sheets") / "第 1 周" / "class a"
    return ng.worksheets(LARGE_CLASS_NAMES, directory, seed=0), directory


@pytest.fixture(scope="session")
def form_key(tmp_path_factory):
    return ng.worksheets(FORM_NAMES, tmp_path_factory.mktemp("class"), seed=0)


@pytest.fixture
def form_answers(form_key):
    answers = form_key.loc[SUBMISSION_ORDER, ["sheet", "name", "trace", "moves"]]
    answers.loc[1, "trace"] = answers["trace"][1][:-13]
    answers["trace"] = answers["trace"].str.replace(", ", "\n")
    return answers
