"""Tell the steps of a printout from the children that it also prints, by the labels that repeat."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise

from ninegrid.parsing.labels import GOAL_PATTERN, ITERATION_LABEL, PATH_PATTERN, STEP_PATTERN
from ninegrid.problems.base import SearchProblem

MAX_LABEL_COUNT = 10  # Only the most frequent labels are candidates.
LABEL_TOKEN = re.compile(r"[^\W\d_]{2,}|[一-鿿]")


def normalize_label(text: str) -> str:
    """Keep the words, without the numbers and the one-letter names of values that vary between lines."""
    return " ".join(LABEL_TOKEN.findall(ITERATION_LABEL.sub("", text).lower()))


def infer_steps(
    problem: SearchProblem, states: Sequence[Hashable], labels: Sequence[str], is_iterative: bool
) -> list[int]:
    """Return the indexes of the steps, or nothing unless one label clearly marks them.

    Under that label, each state has been printed before, as a child. Every state that first appears
    under another label is a child of the adjacent step.
    """
    first_indexes = {state: index for index, state in reversed(list(enumerate(states)))}
    last_new_index = max(first_indexes.values(), default=0)
    for index in range(last_new_index + 1, len(labels)):
        if re.search(PATH_PATTERN, labels[index]) and not re.search(GOAL_PATTERN, labels[index]):
            states, labels = states[:index], labels[:index]  # The solution follows the search.
            break
    indexes_by_label = defaultdict(list)
    for index, label in enumerate(labels):
        indexes_by_label[label].append(index)
    candidates = []
    for label, count in Counter(labels).most_common(MAX_LABEL_COUNT):
        if re.search(PATH_PATTERN, label) or not (count > 1 or re.search(STEP_PATTERN, label)):
            continue
        steps = add_endpoints(problem, states, labels, indexes_by_label[label])
        later_states = [states[index] for index in steps if states[index] != problem.start]
        if (
            0 < len(later_states) < len(steps)
            and all(labels[first_indexes[state]] != label for state in later_states)
            and all(first != second for first, second in pairwise(later_states))
            and has_interleaved_children(problem, states, steps, sorted(first_indexes.values()))
        ):
            is_echo = not is_iterative and states[steps[0]] == states[steps[1]]
            candidates.append(steps[1:] if is_echo else steps)
    readings = {tuple(states[index] for index in steps) for steps in candidates}
    return candidates[0] if len(readings) == 1 else []


def add_endpoints(
    problem: SearchProblem, states: Sequence[Hashable], labels: Sequence[str], steps: list[int]
) -> list[int]:
    """The first step may be printed as the start, and the last as the goal that was found."""
    if states[steps[0]] != problem.start and problem.start in states[: steps[0]]:
        steps = [states.index(problem.start), *steps]
    if problem.is_goal(states[steps[-1]]):
        return steps
    other_labels = {label for state, label in zip(states, labels) if not problem.is_goal(state)}
    for index in range(steps[-1] + 1, len(states)):
        if labels[index] not in other_labels and states[index] in states[steps[0] : index]:
            return [*steps, index]
    return steps


def has_interleaved_children(
    problem: SearchProblem, states: Sequence[Hashable], steps: list[int], first_indexes: list[int]
) -> bool:
    """Return whether each new state after the first step is a child of a step beside it, or the next step."""
    position = 0
    for index in (new_indexes := [index for index in first_indexes if index > steps[0]]):
        while position + 1 < len(steps) and steps[position + 1] < index:
            position += 1
        parents = [states[step] for step in steps[position : position + 2]]
        if states[index] not in parents and not any(
            not problem.is_goal(parent) and states[index] in problem.children(parent) for parent in parents
        ):
            return False
    return bool(new_indexes)


def has_competing_labels(start: Hashable, states: Sequence[Hashable], labels: Sequence[str]) -> bool:
    """Return whether a state appears under two labels that repeat, so that only one of them marks steps."""
    counts = Counter(labels)
    pairs = {(state, label) for state, label in zip(states, labels) if counts[label] > 1 and state != start}
    return len(pairs) > len({state for state, _label in pairs})


def is_start_echoed(start: Hashable, states: Sequence[Hashable], labels: Sequence[str]) -> bool:
    """Return whether the start is printed once more than it is closed, under a label of its own."""
    return list(states[:2]) == [start, start] and labels[0] not in labels[1:3] and len(set(labels[1:3])) == 1
