import oracle
import pytest

import ninegrid as ng

EXAMPLE, HARDEST, UNSOLVABLE = "023/145/786", "867/254/301", "123/456/870"


@pytest.mark.parametrize("strategy", ["astar", "idastar"])
def test_interrupt_does_not_affect_the_next_search(strategy):
    def raise_interrupt(board, goal):
        if oracle.count_misplaced(board, goal) < 5:
            raise KeyboardInterrupt
        return 0

    with pytest.raises(KeyboardInterrupt, match="interrupted"):
        ng.search(HARDEST, strategy, h=raise_interrupt)
    assert ng.search(HARDEST, strategy).length == 31
