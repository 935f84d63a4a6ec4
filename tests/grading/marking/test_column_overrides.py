import pytest
from classroom import FORM_VERDICTS

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


@pytest.mark.parametrize(
    "columns",
    [
        {"2. What did you close, in order?": "trace", "Draft": None},
        {"trace": "What did you close, in order", "ignore": ["Draft"]},
        {"did you close": "Trace", "draft": "ignore"},
        {"Draft": False, "trace": "2. What did you close, in order?", "sheet": None},
    ],
    ids=str,
)
def test_heading_and_role_are_accepted_in_either_order(form_key, form_answers, columns):
    answers = form_answers.rename(columns={"trace": "2. What did you close, in order?"}).assign(
        Draft=form_key["trace"][0]
    )
    assert list(ng.mark(form_key, answers, columns)["verdict"]) == FORM_VERDICTS


def test_overrides_swap_or_ignore_recognized_headings(form_key, form_answers):
    swapped = form_answers.rename(columns={"trace": "moves", "moves": "trace"})
    assert ng.mark(form_key, swapped, {"trace": "moves", "moves": "trace"}).equals(
        ng.mark(form_key, form_answers)
    )
    assert "trace" not in ng.mark(form_key, form_answers, {"trace": None})


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"trace": "Q9"}, "no column 'Q9'.*The columns are"),
        ({"a": "b"}, "must be one of"),
        (["trace"], "must be a dict"),
    ],
)
def test_invalid_overrides_raise(form_key, form_answers, columns, message):
    with pytest.raises(ValueError, match=message):
        ng.mark(form_key, form_answers, columns)
