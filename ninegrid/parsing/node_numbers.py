"""Read a trace that names nodes by number, as the lessons and the step table do: "#0(4) #2(4)"."""

import re

from ninegrid.core.best_first import Search, expand
from ninegrid.core.duplicates import SkipClosed, apply_duplicate_rule
from ninegrid.core.strategies import Strategy
from ninegrid.core.trace import Trace
from ninegrid.parsing.f_values import find_labelled_values
from ninegrid.parsing.labels import LABEL_WORD
from ninegrid.parsing.lines import NUMBER_PATTERN, TraceEntry, normalize_answer
from ninegrid.problems.base import SearchProblem
from ninegrid.utils.i18n import _

NODE = re.compile(rf"#(\d{{1,7}})(?: ?\( *(?:({NUMBER_PATTERN})|([fgh] *=[^()]*)) *\))?")


class UnknownNodeError(ValueError):
    """A step names a node that has not been generated. `entries` are the steps before it."""

    def __init__(self, message: str, entries: list[TraceEntry]) -> None:
        super().__init__(message)
        self.entries = entries


def is_numbered_trace(answer: object) -> bool:
    """Return whether `answer` is text with nothing but nodes, separators and labels."""
    if not isinstance(answer, str) or not re.search("[#＃]", answer):
        return False
    remainder, node_count = NODE.subn("", normalize_answer(answer))
    return node_count > 0 and not re.search(
        r"\w", LABEL_WORD.sub("", re.sub(r"(?i)step *\d+|\d+[.):]", "", remainder))
    )


def find_numbered_nodes(answer: str) -> list[tuple[int, float | None]]:
    """Return the number of each node, with its f if the answer gives one."""
    return [
        (int(number), float(f) if f else next(iter(find_labelled_values(labelled_values)), None))
        for number, f, labelled_values in NODE.findall(normalize_answer(answer))
    ]


def parse_numbered_trace(problem: SearchProblem, answer: str, settings: Strategy | None) -> list[TraceEntry]:
    """Expand each node in turn with the search's own `expand`, which numbers the children."""
    if settings is None or settings.kind not in ("local", "global"):
        raise ValueError(_("Node numbers such as #2 cannot be resolved here. Write the states instead."))
    trace: Trace = Trace()
    filtered_problem, frontier = apply_duplicate_rule(problem, settings, trace)
    search = Search(filtered_problem, settings, trace)
    entries: list[TraceEntry] = []
    for number, f in find_numbered_nodes(answer):
        if number >= len(trace.nodes):
            message = _(
                "Step {step} is wrong: node #{number} has not been generated. The last node is #{last}.",
                step=len(entries) + 1,
                number=number,
                last=len(trace.nodes) - 1,
            )
            raise UnknownNodeError(message, entries)
        node = trace.nodes[number]
        entries.append(TraceEntry(node.state, f))
        if isinstance(frontier, SkipClosed):
            frontier.closed_states.add(node.state)
        if not problem.is_goal(node.state):
            expand(node, search)
    return entries
