"""Generating graphs for a class: equal difficulty, distinct answers, and a trace unique to the strategy."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from ninegrid.grading.other_strategies import count_edits, is_near_other_trace
from ninegrid.grading.search_config import SearchConfig, list_closed_states
from ninegrid.problems.graph import Graph, Vertex
from ninegrid.problems.graph_generator import COMPARED_STRATEGIES, generate_graph
from ninegrid.utils.i18n import _

VERTEX_COUNT = 9
INNER_NAMES = "ABCDEFHJKLMNPQRT"  # More than a graph needs, so that a class has many different paths.
SAMPLE_SIZE = 400  # Graphs from which the difficulty is chosen.
MIN_SAMPLE_COUNT = 4  # Of these, the number that must have the chosen difficulty.
POOL_SIZE = 12  # Graphs that differ in more than the names of their vertices.
MAX_RENAMING_COUNT = 200
DISTINCT_ANSWER_COUNT = 150  # This many consecutive sheets have distinct paths and distinct traces.


class Difficulty(NamedTuple):
    step_count: int
    move_count: int


def generate_graphs(count: int, config: SearchConfig, steps: range, rng: Random) -> list[Graph]:
    """Return `count` graphs on which the search takes equally many steps, and returns equally long paths."""
    difficulty = select_difficulty(config, steps)
    candidates = (
        graph for graph in iter_graphs(rng) if measure_difficulty(graph, config, steps) == difficulty
    )
    pool = deque(islice(candidates, min(count, POOL_SIZE)))
    recent_answers: deque[list[Vertex]] = deque(maxlen=2 * DISTINCT_ANSWER_COUNT)
    graphs: list[Graph] = []
    while len(graphs) < count:
        for _attempt in range(MAX_RENAMING_COUNT):
            graph = rename_vertices(pool[0], rng)  # This changes the order of children, and ties.
            run = config.search(graph, steps[-1])
            answers = [list_closed_states(run), run.path]
            is_new = not any(answer in recent_answers for answer in answers)
            if is_new and measure_difficulty(graph, config, steps) == difficulty:
                graphs.append(graph)
                recent_answers += answers
                break
        else:
            recent_answers.clear()  # The searches have too few distinct answers.
        pool.rotate(-1)
    return graphs


def iter_graphs(rng: Random) -> Iterator[Graph]:
    while True:
        yield rename_vertices(generate_graph(VERTEX_COUNT, rng.getrandbits(64)), rng)


def rename_vertices(graph: Graph, rng: Random) -> Graph:
    inner = [vertex for vertex in graph.vertices if vertex not in (graph.start, graph.goal)]
    names = {graph.start: graph.start, graph.goal: graph.goal} | dict(
        zip(inner, rng.sample(INNER_NAMES, len(inner)))
    )
    return Graph(
        [(names[source], names[target], cost) for source, target, cost in graph.iter_edges()],
        graph.start,
        graph.goal,
        {names[vertex]: h for vertex, h in graph.h_values.items()},
        positions={names[vertex]: point for vertex, point in (graph.positions or {}).items()},
    )


@lru_cache(maxsize=32)
def select_difficulty(config: SearchConfig, steps: range) -> Difficulty:
    """Return the most frequent difficulty in a fixed sample, with a detour if possible."""
    sample = (
        measure_difficulty(graph, config, steps) for graph in islice(iter_graphs(Random(0)), SAMPLE_SIZE)
    )
    counts = Counter(filter(None, sample))
    if not (
        frequent := [difficulty for difficulty, count in counts.most_common() if count >= MIN_SAMPLE_COUNT]
    ):
        message = _(
            "Too few generated graphs suit this search with steps=({low}, {high}). "
            "Change steps or the options, or pass a Graph as problem.",
            low=steps[0],
            high=steps[-1],
        )
        raise ValueError(message)
    return max(frequent, key=lambda difficulty: difficulty.step_count > difficulty.move_count + 1)


def measure_difficulty(graph: Graph, config: SearchConfig, steps: range) -> Difficulty | None:
    """Return None if the graph does not suit a sheet."""
    run = config.search(graph, steps[-1])
    if not run.length or run.steps not in steps:
        return None
    if run.settings.reopen and run.settings.duplicates == "all" and run.settings.kind == "global":
        without_reopening = config.search(graph, run.steps + 2, reopen=False)
        if count_edits(list_closed_states(run), list_closed_states(without_reopening)) <= 1:
            return None
    return (
        None if is_near_other_trace(graph, config, COMPARED_STRATEGIES) else Difficulty(run.steps, run.length)
    )
