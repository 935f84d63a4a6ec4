"""The conversion of a run to a practice question: a sequence of prompts for each step."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from ninegrid.core.trace import Node
from ninegrid.plotting.practice.explanations import Explainer
from ninegrid.plotting.practice.heuristics import is_h_given
from ninegrid.plotting.practice.model import Card, Option, Prompt, Question, Table, format_value
from ninegrid.plotting.practice.picture import create_picture_renderer
from ninegrid.plotting.practice.rules import describe_rules, format_title
from ninegrid.plotting.practice.values import (
    create_fields,
    list_given_costs,
    list_given_values,
    uses_heuristic,
)
from ninegrid.plotting.tree.node_text import MOVE_LABELS, format_state_text
from ninegrid.rendering.svg import render_svg
from ninegrid.rendering.text import MIN_FONT_SIZE
from ninegrid.solver.run import Run, validate_run
from ninegrid.solver.summary import describe_outcome
from ninegrid.utils.i18n import _, join_sentences

MAX_STEP_COUNT = 30
MAX_NODE_COUNT = 150


def find_last_step(run: Run, max_step_count: int) -> int:
    """Return the last step that a question covers, or raise ValueError if the run cannot be practised."""
    if run.is_recorded:
        message = _(
            "Practice needs f and the order of OPEN, which a recorded search lacks. Use a named strategy."
        )
        raise ValueError(message)
    if not run.steps:
        raise ValueError(join_sentences(_("This run has no step to practise."), describe_outcome(run)))
    steps = range(1, min(run.steps, max_step_count) + 1)
    if run.timeline.count_nodes(1) > MAX_NODE_COUNT:
        raise ValueError(
            _("Practice shows at most {limit} nodes, and step 1 generates more.", limit=MAX_NODE_COUNT)
        )
    return max(step for step in steps if run.timeline.count_nodes(step) <= MAX_NODE_COUNT)


class QuestionBuilder:
    def __init__(self, run: Run) -> None:
        self.run, self.problem, self.timeline = run, run.problem, run.timeline
        self.renderer = create_picture_renderer(run.problem, show_h=is_h_given(run))
        self.card_indexes: dict[Card, int] = {}

    @cached_property
    def shows_parents(self) -> bool:
        """Whether the rules refer to a node's parent, or several nodes can have the same state."""
        return self.run.settings.kind != "global" or self.run.settings.duplicates != "all"

    def add_card(self, title: str, state: Hashable, lines: Sequence[str]) -> int:
        bounds, tiles = None, self.problem.get_tiles(state)
        if self.renderer:
            x, y, width, height = self.renderer.locate(state)[:4]
            picture_width, picture_height = self.renderer.width, self.renderer.height
            bounds = (x / picture_width, y / picture_height, width / picture_width, height / picture_height)
        card = Card(title, tuple(map(tuple, tiles)) if tiles else None, tuple(lines), bounds)
        return self.card_indexes.setdefault(card, len(self.card_indexes))

    def format_node_title(self, node: Node) -> str:
        if self.problem.get_tiles(node.state):
            return f"#{node.number}"
        return f"{format_state_text(self.run, node.state)} #{node.number}"

    def add_node_card(self, node: Node) -> int:
        """Add the card of a node whose values the student has entered."""
        g, h, f = (f"{name}={format_value(getattr(node, name))}" for name in "ghf")
        lines = [f"{g} {h}" if uses_heuristic(self.run) else g, f]
        if node.parent and self.shows_parents:
            lines.append(_("parent #{n}", n=node.parent.number))
        if self.timeline.is_backward(node.number):
            lines.append(_("from the goal"))
        return self.add_card(self.format_node_title(node), node.state, lines)

    def create_tables(self, nodes: list[Node], closed_step: int, step: int) -> list[Table]:
        """Return OPEN, CLOSED and the discarded nodes. OPEN is sorted by state, which is unrelated to f."""
        closed_at, removed_at = self.timeline.closed_at, self.timeline.removed_at
        closed = sorted(
            (n for n in nodes if closed_at[n.number] <= closed_step), key=lambda n: closed_at[n.number]
        )
        remaining = self.sort_by_state([node for node in nodes if node not in closed])
        open_cards = [self.add_node_card(node) for node in remaining if removed_at[node.number] > step]
        pruned_cards = [self.add_node_card(node) for node in remaining if removed_at[node.number] <= step]
        tables = [
            Table("OPEN", "open", open_cards),
            Table("CLOSED", "closed", list(map(self.add_node_card, closed))),
        ]
        if self.run.settings.kind in ("beam", "hill"):  # the state of a pruned node counts as reached
            tables.append(Table(_("pruned"), "pruned", pruned_cards))
        return [table for table in tables if table.cards]

    def sort_by_state(self, nodes: list[Node]) -> list[Node]:
        return sorted(nodes, key=lambda node: self.problem.format_state(node.state))

    def format_heading(self, step: int) -> str:
        heading = _("Step {step}.", step=step)
        if (bound := self.run.get_bound(self.timeline.get_current(step))) is None:
            return heading
        return _("Step {step}, bound {bound}.", step=step, bound=format_value(bound))

    def create_entry_prompt(self, node: Node, heading: str, tables: list[Table]) -> Prompt:
        fields, title = create_fields(self.run, node), self.format_node_title(node)
        text = _("Enter the values of {node}.", node=title)
        if any(round(field.expected, 2) != round(field.expected, 9) for field in fields):
            text = join_sentences(text, _("You may round to two decimals.") if node.g + node.h >= 1 else "")
        subject = self.add_card(title, node.state, list_given_values(self.run, node))
        parent = self.add_node_card(node.parent) if node.parent else None
        return Prompt("enter", heading, text, tables, parent, subject, fields=fields)

    def create_selection_prompt(self, explainer: Explainer) -> Prompt:
        """Ask for the next node. After the last step, the answer is to stop."""
        step, is_finished = explainer.step, explainer.step == self.run.steps
        open_nodes = self.sort_by_state(
            [n for n in explainer.nodes if self.timeline.removed_at[n.number] > step]
        )
        stop_card = self.card_indexes.setdefault(Card(_("stop"), None), len(self.card_indexes))
        if is_finished:
            text = _("A goal was generated, and the goal test is applied at generation, so the search stops.")
            options = [Option(self.add_node_card(node), False, text, "goal_test") for node in open_nodes]
            options.append(Option(stop_card, True, text))
        else:
            expected = self.timeline.nodes[self.timeline.get_current(step + 1)]
            options = [
                Option(self.add_node_card(node), True, explainer.describe_selected_node(node))
                if node is expected
                else Option(
                    self.add_node_card(node),
                    False,
                    *explainer.describe_selection_error(expected, node, open_nodes),
                )
                for node in open_nodes
            ]
            options.append(
                Option(stop_card, False, explainer.describe_continuation(expected, open_nodes), "goal_test")
            )
        question = _("Click the node that leaves OPEN next, or stop if the search has ended.")
        tables = [table for table in self.create_tables(explainer.nodes, step, step) if table.role != "open"]
        heading = _("Step {step}.", step=step + 1) if is_finished else self.format_heading(step + 1)
        return Prompt(
            "select", heading, join_sentences(explainer.describe_changes(), question), tables, options=options
        )

    def iter_expansion_prompts(self, explainer: Explainer) -> Iterator[Prompt]:
        step = explainer.step + 1
        parent, heading = self.timeline.nodes[self.timeline.get_current(step)], self.format_heading(step)
        children = list(self.timeline.iter_children(step)) if self.run.is_expandable(parent.number) else []
        tables, options = self.create_tables(explainer.nodes, step, explainer.step), []
        for child in children:
            name = _(MOVE_LABELS[child.move]) if child.move else format_state_text(self.run, child.state)
            card = self.add_card(name, child.state, list_given_costs(self.run, parent, child.state))
            quoted_name = _("The child “{move}”", move=name) if child.move else name
            options.append(
                Option(card, child.node is None, *explainer.describe_child(child, quoted_name, parent))
            )
        if options:
            text = _(
                "Mark each child of {node} that is dropped as a duplicate, if any.",
                node=self.format_node_title(parent),
            )
            yield Prompt("mark", heading, text, tables, self.add_node_card(parent), options=options)
        for child in children:
            if child.node is not None:
                yield self.create_entry_prompt(self.timeline.nodes[child.node], heading, tables)

    def iter_prompts(self, first_step: int, last_step: int) -> Iterator[Prompt]:
        if first_step == 0:
            for root in self.timeline.nodes[: self.timeline.count_nodes(0)]:
                yield self.create_entry_prompt(root, _("Step {step}.", step=0), [])
        for step in range(first_step, last_step):
            explainer = Explainer(self.run, step)
            yield self.create_selection_prompt(explainer)
            yield from self.iter_expansion_prompts(explainer)
        is_solved = last_step == self.run.steps and self.run.outcome == "solved"
        if is_solved and self.run.settings.goal_test == "generated":
            yield self.create_selection_prompt(Explainer(self.run, last_step))

    def describe_ending(self, last_step: int) -> str:
        if last_step < self.run.steps:
            return _("This practice ends after step {step}, but the search continues.", step=last_step)
        path = self.run.result.path
        return join_sentences(describe_outcome(self.run), self.problem.describe_path(path) if path else "")


def build_question(run: Run, step: int | None = 0, max_step_count: int = MAX_STEP_COUNT) -> Question:
    """Return the question on the steps after `step`. If none of those can be practised, it starts at 0."""
    last_step = find_last_step(validate_run(run), max_step_count)
    first_step = step if (step := run.validate_step(step)) < last_step else 0
    builder = QuestionBuilder(run)
    prompts = list(builder.iter_prompts(first_step, last_step))
    goal_tiles = run.problem.get_tiles(run.problem.goal)
    limit = _("This practice ends after step {step}.", step=last_step) if last_step < run.steps else ""
    return Question(
        title=format_title(run),
        rules=join_sentences(describe_rules(run), limit),
        goal=Card(_("goal"), goal_tiles) if goal_tiles else None,
        picture=render_svg(builder.renderer.draw()[0], "") if builder.renderer else "",
        picture_width=builder.renderer.width / MIN_FONT_SIZE if builder.renderer else 0,
        cards=list(builder.card_indexes),
        prompts=prompts,
        ending=builder.describe_ending(last_step),
    )
