"""The strategy registry. One entry defines a strategy: its OPEN, f, h, title and options."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from ninegrid.core.rounding import merge_close_values, round_product

type EvaluationFunction = Callable[[float, float, float], float]  # f, from g, h and the parent's f

EVALUATION_FUNCTIONS: dict[str, EvaluationFunction] = {
    "g+h": lambda g, h, parent_f: g + h,
    "h": lambda g, h, parent_f: h,
    "g": lambda g, h, parent_f: g,
    "cumulative": lambda g, h, parent_f: parent_f + h,
}

IDS_OPTIONS = ("order", "ties", "duplicates", "max_depth", "budget")
IDASTAR_OPTIONS = ("f", "h", "weight", *IDS_OPTIONS)
BIDIRECTIONAL_OPTIONS = ("order", "ties", "max_open", "max_closed", "budget", "check_parity")
BEST_FIRST_OPTIONS = (*IDASTAR_OPTIONS, "reopen", "goal_test", "max_open", "max_closed", "check_parity")
ALL_OPTIONS = (*BEST_FIRST_OPTIONS, "width")


@dataclass(frozen=True)
class Strategy:
    kind: str  # a key of FRONTIERS
    title: str = ""  # the display name
    _: KW_ONLY
    supported_options: tuple[str, ...] = BEST_FIRST_OPTIONS
    synonyms: tuple[str, ...] = ()  # other names, for which an error suggests this strategy
    f: str | Callable[[float, float], float] = "g+h"
    h: str | Callable[..., float] | None = None  # None selects the problem's own heuristic
    weight: float = 1  # multiplies h
    order: str = "ULRD"  # of the blank's moves
    ties: str = "oldest"
    reopen: bool = False  # whether a cheaper path to a reached state enters OPEN
    duplicates: str = "all"  # which repeated states are dropped: one of DUPLICATE_RULES
    goal_test: str = "closed"  # test a node when it is "closed", or when it is "generated"
    width: int | None = None  # of a beam
    max_open: int | None = None
    max_closed: int | None = None
    max_depth: int | None = None
    budget: int | None = 500_000  # nodes generated
    check_parity: bool = True
    count_moves: bool = False  # g counts moves and ignores their costs
    has_float_costs: bool = False  # values of f that differ only by rounding are tied

    def create_evaluation_function(self) -> EvaluationFunction:
        """Return f as a function of g, h and the parent's f, with the weight applied."""
        f, weight = self.f, self.weight
        unweighted = EVALUATION_FUNCTIONS[f] if isinstance(f, str) else lambda g, h, parent_f: f(g, h)

        def apply_weight(g: float, h: float, parent_f: float) -> float:
            return unweighted(g, round_product(weight, h), parent_f)

        weighted = unweighted if weight == 1 else apply_weight
        return merge_close_values(weighted) if self.has_float_costs else weighted


# fmt: off
STRATEGIES = {
    "lab-local":  Strategy("local", "the lab's local best-first search",
                           f="cumulative", h="manhattan+blank", ties="lab", max_closed=99),
    "lab-global": Strategy("global", "the lab's global best-first search",
                           f="cumulative", h="manhattan+blank", ties="lab",
                           max_open=100, max_closed=300),
    "local":      Strategy("local", "local best-first search", f="g+h"),
    "global":     Strategy("global", "global best-first search", f="g+h"),
    "greedy":     Strategy("global", "greedy best-first search", f="h"),
    "bfs":        Strategy("global", "breadth-first search", f="g", h="zero", count_moves=True),
    "dfs":        Strategy("local", "depth-first search", f="g", h="zero", count_moves=True),
    "ucs":        Strategy("global", "uniform-cost search", f="g", h="zero", reopen=True,
                           synonyms=("dijkstra", "branch and bound", "lowest-cost-first")),
    "astar":      Strategy("global", "A* search", f="g+h", ties="deepest", reopen=True),
    "beam":       Strategy("beam", "beam search", f="h", width=10, supported_options=ALL_OPTIONS),
    "hill":       Strategy("hill", "hill climbing", f="h"),
    "idastar":    Strategy("iterative", "IDA* search", f="g+h", budget=50_000_000,
                           supported_options=IDASTAR_OPTIONS),
    "ids":        Strategy("iterative", "iterative deepening search",
                           f="g", h="zero", count_moves=True, budget=50_000_000,
                           supported_options=IDS_OPTIONS, synonyms=("iddfs", "dfid")),
    "bidirectional": Strategy("bidirectional", "bidirectional search", f="g", h="zero", reopen=True,
                           supported_options=BIDIRECTIONAL_OPTIONS),
}
# fmt: on
