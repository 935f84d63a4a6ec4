import pytest

import ninegrid as ng


@pytest.mark.parametrize(
    ("function", "arguments"),
    [(ng.worksheets, ("none.csv", "out")), (ng.mark, ("key.xlsx", "a.csv")), (ng.save_table, (1, "a.csv"))],
)
def test_notebook_displays_only_the_message(function, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError) as caught:
        function(*arguments)
    assert caught.value._render_traceback_() == [f"ValueError: {caught.value}"]
