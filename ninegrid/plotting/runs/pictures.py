"""The picture of a step: the state space, the search tree, or both."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, cast

from ninegrid.plotting.snapshot import SearchSnapshot
from ninegrid.plotting.state_space.base import StateSpaceRenderer
from ninegrid.plotting.state_space.registry import create_renderer
from ninegrid.plotting.tree.legend import NOT_SELECTED
from ninegrid.plotting.tree.node_style import StateLimit
from ninegrid.plotting.tree.node_text import format_choice
from ninegrid.plotting.tree.pane import TreePane
from ninegrid.rendering.scene import Box, Scene, Target
from ninegrid.solver.run import Run
from ninegrid.utils.palette import EDGE, Role

SPACE_SHARE = 0.56  # of the width, when both pictures stand side by side
GAP = 6  # pixels


class PictureDrawing(NamedTuple):
    scene: Scene
    legend_roles: list[Role]
    is_tree_partial: bool  # the picture has a tree that omits some nodes


class StepPicture:
    """Draws the picture `name` of any step at any size. The layout for each size is computed once.

    With `state_limit`, nodes have a fixed size and show that much of their states, as a race requires.
    """

    def __init__(
        self, run: Run, name: str, is_stacked: bool = False, state_limit: StateLimit | None = None
    ) -> None:
        self.run, self.name, self.is_stacked, self.state_limit = run, name, is_stacked, state_limit
        self.panes: dict[tuple[float, float], TreePane] = {}
        self.renderers: dict[tuple[float, float], StateSpaceRenderer] = {}

    def draw(
        self,
        snapshot: SearchSnapshot,
        width: float,
        height: float,
        choices: Sequence[int] = (),
        animate: bool = True,
    ) -> PictureDrawing:
        """Draw `snapshot`, with a Target on each of `choices`. Stacked pictures each have `height`."""
        space_box = tree_box = Box(0, 0, width, height)
        if self.name == "both" and self.is_stacked:
            tree_box = tree_box._replace(y=height + GAP)
        elif self.name == "both":
            space_box = space_box._replace(width=round(SPACE_SHARE * width))
            tree_box = tree_box._replace(x=space_box.width + GAP, width=width - space_box.width - GAP)
        scene, is_tree_partial = Scene(width, tree_box.y + height), False
        roles: list[Role] = []
        if self.name != "tree":
            space, roles = self.draw_space(snapshot, space_box, choices)
            scene.draw_inset(0, 0, space)
        if self.name != "space":
            pane = self.get_pane(tree_box)
            tree, is_tree_partial = pane.draw(snapshot), not pane.shows_whole_tree(snapshot.closed_count)
            tree.scene.add(*self.create_targets(tree.boxes, choices))
            scene.draw_inset(tree_box.x, tree_box.y, tree.scene, tree.slide_offset if animate else (0, 0))
            roles = roles + tree.legend_roles
        if tree_box.x:
            scene.draw_lines([((tree_box.x - GAP / 2, GAP), (tree_box.x - GAP / 2, height - GAP))], EDGE)
        return PictureDrawing(scene, roles, is_tree_partial)

    def get_pane(self, box: Box) -> TreePane:
        if (size := (box.width, box.height)) not in self.panes:
            self.panes[size] = TreePane(self.run, *size, self.state_limit)
        return self.panes[size]

    def draw_space(
        self, snapshot: SearchSnapshot, box: Box, choices: Sequence[int]
    ) -> tuple[Scene, list[Role]]:
        if (size := (box.width, box.height)) not in self.renderers:
            has_h = not self.run.is_recorded and self.run.settings.h != "zero"
            show_h = has_h and self.name == "space"  # otherwise the tree shows h
            renderer = create_renderer(self.run.problem, *size, show_h=show_h)
            self.renderers[size] = cast(StateSpaceRenderer, renderer)
        renderer, nodes = self.renderers[size], self.run.timeline.nodes
        scene, roles = renderer.draw(snapshot)
        if snapshot.alternative_node is not None:
            outline = renderer.locate(nodes[snapshot.alternative_node].state).add_margin(2)
            scene.add(Box(*outline[:4], "none", NOT_SELECTED.stroke_color, frame=3, radius=outline.radius))
            roles = [*roles, NOT_SELECTED]
        counts = Counter(nodes[node].state for node in choices)  # a state with several nodes is ambiguous
        boxes = {node: renderer.locate(state) for node in choices if counts[state := nodes[node].state] == 1}
        scene.add(*self.create_targets(boxes, choices))
        return scene, roles

    def create_targets(self, boxes: dict[int, Box], choices: Sequence[int]) -> list[Target]:
        visible = [node for node in choices if node in boxes]
        return [Target(*boxes[n][:4], str(n), format_choice(self.run, n, choices)) for n in visible]
