import pytest

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def test_strategy_name_is_normalized(tmp_path):
    assert ng.check_trace("123/456/708", ["123/456/708", "123/456/780"], "A*").ok
    assert ng.worksheets(["A"], tmp_path, strategy="A*", steps=4)["strategy"].tolist() == ["astar"]
