"""Validation of the options of a search, and their application to a strategy's registry entry."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, TypedDict

from ninegrid.core.duplicates import DUPLICATE_RULES
from ninegrid.core.frontiers import LAB_FRONTIERS
from ninegrid.core.problem import Problem
from ninegrid.core.strategies import ALL_OPTIONS, EVALUATION_FUNCTIONS, STRATEGIES, Strategy
from ninegrid.core.ties import TIE_RULES
from ninegrid.problems.puzzle.heuristics import HEURISTICS
from ninegrid.utils.formatting import get_name
from ninegrid.utils.i18n import _, get_language
from ninegrid.utils.validation import is_finite, normalize_number, validate_choice, validate_integer

type SearchFunction = Callable[[Problem], object]  # returns the states from start to goal, or None
type StrategyLike = str | SearchFunction
type HeuristicLike = str | Callable[..., float]  # a name, h(state), or h(board, goal)


class SearchOptions(TypedDict, total=False, closed=True):
    """The keyword options of `search`, which documents them."""

    h: HeuristicLike | None
    f: str | Callable[[float, float], float] | None
    weight: float | None
    order: Iterable[str] | None
    ties: str | None
    reopen: bool | None
    duplicates: str | None
    goal_test: str | None
    width: int | None
    max_open: int | None
    max_closed: int | None
    max_depth: int | None
    budget: int | None
    check_parity: bool | None


LIMIT_OPTIONS = ("max_open", "max_closed", "max_depth", "budget")  # None removes these limits
OPTION_CHOICES: dict[str, Collection[str]] = {
    "ties": [*TIE_RULES, "lab"],
    "duplicates": DUPLICATE_RULES,
    "goal_test": ["closed", "generated"],
}
NON_ITERATIVE_VALUES = {
    "f": ("h", "cumulative"),  # f must grow with g, or no path would exceed the bound
    "ties": ("newest", "deepest", "deepest-newest"),
    "duplicates": ("closed",),
}
RECORDED_STRATEGY = Strategy(  # the entry for a user's function or a printout
    "recorded", supported_options=("h", "order", "max_closed", "budget", "check_parity")
)


def get_strategy_title(name: str) -> str:
    """Return the translated display name of a strategy, or `name` if it has none."""
    return _(STRATEGIES[name].title) if name in STRATEGIES and STRATEGIES[name].title else name


def format_strategy_label(name: str) -> str:
    """Return the name that users type. In Chinese, the strategy's title follows it."""
    title = get_strategy_title(name)
    return name if get_language() == "en" or title == name else f"{name} {title}"


def validate_strategy(strategy: object) -> StrategyLike:
    if callable(strategy):
        return strategy
    if str(strategy) not in STRATEGIES and sum(map(str.isdigit, str(strategy))) > 2:
        raise ValueError(_("{name!r} is not a strategy. If it is the goal, pass it as goal=.", name=strategy))
    if isinstance(strategy, str) and strategy in STRATEGIES:
        return strategy
    synonyms = {
        synonym: name
        for name, entry in STRATEGIES.items()
        for synonym in (entry.title, entry.title.removesuffix(" search"), *entry.synonyms)
    }
    return validate_choice("strategy", strategy, STRATEGIES, synonyms)


def parse_order(value: object) -> str:
    """Extract four letters from text such as "l, u, r, d", or from a list."""
    parts = islice(value, 100) if isinstance(value, Iterable) else []
    order = "".join(filter(str.isalpha, "".join(map(str, parts)).upper()))
    if sorted(order) != sorted("ULRD"):
        raise ValueError(_("order must contain each of U, L, R and D once; got {value!r}.", value=value))
    return order


def validate_option(name: str, value: object) -> object:
    match name:
        case "h" if isinstance(value, Mapping):
            return value.__getitem__
        case "f" | "h":
            choices = EVALUATION_FUNCTIONS if name == "f" else HEURISTICS
            return value if callable(value) else validate_choice(name, value, choices)
        case "ties" | "duplicates" | "goal_test":
            return validate_choice(name, value, OPTION_CHOICES[name])
        case "order":
            return parse_order(value)
        case "weight":
            if not is_finite(value) or value < 0:
                raise ValueError(_("weight must be a number, 0 or more; got {value!r}.", value=value))
            return normalize_number(value)
        case "reopen" | "check_parity":
            if value not in (True, False):
                raise ValueError(_("{name} must be True or False; got {value!r}.", name=name, value=value))
            return bool(value)
    return None if value is None else validate_integer(name, value, 0 if name == "max_depth" else 1)


def validate_options(options: Mapping[str, object]) -> dict[str, Any]:
    """Normalize names and values. None keeps the default, except that it removes a limit."""
    validated = {}
    for key, value in options.items():
        name = validate_choice("option", key.replace("heuristic", "h"), ALL_OPTIONS)
        if value is not None or name in LIMIT_OPTIONS:
            validated[name] = validate_option(name, value)
    return validated


def resolve_options(strategy: StrategyLike, options: Mapping[str, object]) -> Strategy:
    """Return the strategy's registry entry with `options` applied."""
    entry = RECORDED_STRATEGY if callable(strategy) else STRATEGIES[strategy]
    if not options:
        return entry
    overrides = validate_options(options)
    for name, value in overrides.items():
        if value != getattr(entry, name) and not supports_option(entry, name, value):
            message = _(
                "Option {name}={value!r} is not supported by strategy {strategy!r}.",
                name=name,
                value=value,
                strategy=get_name(strategy),
            )
            raise ValueError(message)
    if overrides.get("max_depth") is not None and "reopen" in entry.supported_options:
        overrides.setdefault("reopen", True)  # or a state first reached at the limit would hide its subtree
    return replace(entry, **overrides)


def supports_option(entry: Strategy, name: str, value: object) -> bool:
    if (name, value) == ("ties", "lab"):
        return entry.kind in LAB_FRONTIERS
    if entry.kind == "iterative" and value in NON_ITERATIVE_VALUES.get(name, ()):
        return False
    return name in entry.supported_options
