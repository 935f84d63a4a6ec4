import pytest

import ninegrid as ng

EXAMPLE, HARDEST, UNSOLVABLE = "023/145/786", "867/254/301", "123/456/870"


def test_duplicate_child_refers_to_the_earlier_node():
    children = list(ng.search(EXAMPLE, "global").timeline.iter_children(2))
    assert [(c.move, c.node, c.earlier_node) for c in children] == [
        ("U", None, 0),
        ("R", 3, None),
        ("D", 4, None),
    ]


@pytest.mark.parametrize("step", [-1, 6, 1.5, "last"])
def test_open_table_rejects_step_out_of_range(step):
    with pytest.raises(ValueError, match="from 0 to 5"):
        ng.search(EXAMPLE).open_table(step)
