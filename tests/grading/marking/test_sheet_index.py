import pandas as pd
import pytest
from classroom import get_verdicts

import ninegrid as ng

pytestmark = pytest.mark.xdist_group("grading")


def test_empty_name_does_not_match_missing_name_in_key(key, key_directory):
    lossy = pd.read_excel(key_directory / "key.xlsx")
    assert get_verdicts(lossy, sheet=[1], name=[None], moves=key["moves"][:1]) == ["right"] + ["missing"] * 10


def test_names_match_despite_case_spaces_and_leading_zeros(key):
    marks = get_verdicts(key, **{"姓名": [" student  a", 7.0], " Moves": list(key["moves"][[0, 8]])})
    assert marks == ["right"] + ["missing"] * 7 + ["right", "missing", "missing"]
    assert ng.mark(key, key.set_index("sheet")[["moves"]])["ok"].all()


@pytest.mark.parametrize("name", ["Jose Garcia", "GARCÍA, José", "jose-garcia", "Jose\u0301 Garci\u0301a"])
def test_names_match_despite_accents_and_word_order(key, name):
    marks = ng.mark(key, pd.DataFrame({"name": [name, "Baker, Tom"], "moves": list(key["moves"][9:])}))
    assert list(marks["ok"][9:]) == [True, True] and "under the name" not in marks["comment"][9]


@pytest.mark.parametrize("number", ["#10", "Sheet 10", "sheet no. 10", "第10号", "010", 10.0, "卷号 １０"])
def test_sheet_number_is_parsed_in_common_formats(key, number):
    assert get_verdicts(key, sheet=[number], moves=[key["moves"][9]])[9:] == ["right", "missing"]


def test_start_state_identifies_sheet(key):
    for identifiers in [{}, {"name": ["张三", "Zhang San"]}, {"sheet": [1, 99]}]:
        marks = get_verdicts(key, **identifiers, trace=list(key["trace"][[6, 5]]))
        assert marks == ["missing"] * 5 + ["right"] * 2 + ["missing"] * 4
