"""Validation of arguments. Each failure is a ValueError that names the parameter and its value."""

import math
import os
import re
import sys
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from numbers import Real
from pathlib import Path
from random import Random
from typing import TypeGuard, cast
lazy from difflib import get_close_matches

from ninegrid.utils.i18n import N_, _, join_sentences


def validate_choice(
    parameter: str, value: object, choices: Collection[str], synonyms: Mapping[str, str] = frozendict()
) -> str:
    """Return the choice that `value` names, ignoring case, spaces and hyphens. "A*" matches "astar".

    `synonyms` maps other names to choices. It affects only the suggestion in the error message.
    """
    if isinstance(value, str) and value in choices:
        return value
    choice_by_name = {normalize_name(choice): choice for choice in choices}
    name = normalize_name(value)
    if isinstance(value, str) and name in choice_by_name:
        return choice_by_name[name]
    sentences = [_("Invalid {parameter}: {value!r}.", parameter=parameter, value=value)]
    choice_by_name = {
        normalize_name(synonym): choice for synonym, choice in synonyms.items()
    } | choice_by_name
    for match in get_close_matches(name, choice_by_name, n=1, cutoff=0.5):
        sentences.append(_("Did you mean {name!r}?", name=choice_by_name[match]))
    raise ValueError(join_sentences(*sentences, _("Choose from: {names}.", names=", ".join(choices))))


def normalize_name(name: object) -> str:
    return re.sub(r"[-_\s]", "", str(name).lower()).replace("*", "star")


def validate_path(value: object, parameter: str = "path") -> Path:
    """Return `value` as a Path, with a leading ~ expanded."""
    if not isinstance(value, (str, os.PathLike)):
        message = N_("{parameter} must be a str or a Path; got {type}.")
        raise ValueError(_(message, parameter=parameter, type=type(value).__name__))
    return Path(os.path.expanduser(value))


def validate_integer(parameter: str, value: object, low: int = 0, high: float = math.inf) -> int:
    """Return `value` as an int from `low` to `high` inclusive. 3.0 is accepted; True is not."""
    if is_finite(value) and not isinstance(value, bool) and low <= value == int(value) <= high:
        return int(value)
    if high == math.inf:
        message = N_("{parameter} must be an integer, {low} or more; got {value!r}.")
    else:
        message = N_("{parameter} must be an integer from {low} to {high}; got {value!r}.")
    raise ValueError(_(message, parameter=parameter, low=low, high=high, value=value))


def collect_limited[T](max_count: int, items: Iterable[T], label: str) -> list[T]:
    """Return `items` as a list. Reading stops after `max_count`, so an infinite iterator is rejected too."""
    if not isinstance(items, Iterable):
        raise ValueError(_("Expected a list of {label}; got {type}.", label=label, type=type(items).__name__))
    item_list = list(islice(items, max_count + 1))
    if len(item_list) > max_count:
        raise ValueError(
            _("There are too many {label}. The limit is {limit:,}.", label=label, limit=max_count)
        )
    return item_list


def is_finite(value: object) -> TypeGuard[float]:
    """Return whether `value` is a real number within the range of a float."""
    return isinstance(value, (int, float, Real)) and bool(abs(cast(float, value)) <= sys.float_info.max)


def normalize_number(value: float) -> float:
    """Convert any real number, such as a NumPy scalar, to an int if it is integral, else to a float."""
    return int(value) if value == int(value) else float(value)


def create_rng(seed: int | None) -> Random:
    """Return a new generator, so that the global state of `random` is not modified."""
    return Random(None if seed is None else validate_integer("seed", seed))
