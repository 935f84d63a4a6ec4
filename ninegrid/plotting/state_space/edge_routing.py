"""The curve, the arrowhead and the label position of each edge of a graph."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ninegrid.plotting.state_space.positions import FloatArray

SAMPLE_COUNT = 81
T = np.linspace(0, 1, SAMPLE_COUNT)[:, None]
BEZIER_WEIGHTS = np.hstack([(1 - T) ** 3, 3 * T * (1 - T) ** 2, 3 * T**2 * (1 - T), T**3])
BENDS = [0, 1, -1, 2, -2, 3, -3, 4.5, -4.5, 6, -6, 8, -8]  # in em, at the middle of an edge
LOOP_ANGLES = np.radians([-90, 90, 0, 180, -45, -135, 45, 135])
LABEL_FRACTIONS = np.array([0.5, 0.44, 0.56, 0.37, 0.63, 0.3, 0.7, 0.23, 0.77, 0.15, 0.85])
CLEARANCE = 3  # pixels between an edge and a vertex that it passes
CROSSED_LABEL_PENALTY, OFFSET_LABEL_PENALTY, OVERLAP_PENALTY = 5, 3, 1000


class Obstacles(NamedTuple):
    """Rectangles, as rows (x, y) of their centres and of their half sizes."""

    centers: FloatArray
    radii: FloatArray

    def measure_gaps(self, points: FloatArray, radius: FloatArray | float = 0) -> FloatArray:
        """Return the gap between a rectangle at each point and each obstacle; negative if they overlap."""
        gaps = np.abs(points[..., None, :] - self.centers) - self.radii - radius
        return np.asarray(np.maximum(gaps[..., 0], gaps[..., 1]))


class EdgeRouter:
    """Routes edges between rounded vertices, on a canvas with text of size `em`."""

    def __init__(self, vertices: Obstacles, corner_radius: float, canvas: FloatArray, em: float) -> None:
        self.vertices, self.corner_radius, self.canvas, self.em = vertices, corner_radius, canvas, em

    def route_edges(self, edges: Sequence[tuple[int, int]]) -> list[FloatArray]:
        """Return each edge's points. An edge bends to avoid a vertex or the edge in the other direction."""
        curves: dict[tuple[int, int], FloatArray] = {}
        for source, target in sorted(edges, key=lambda edge: edge[0] == edge[1]):
            if source == target:
                candidates, other_curves = self.list_loops(source), list(curves.values())
            else:
                candidates = self.list_arcs(source, target, (target, source) in edges)
                other_curves = [curves[target, source]] if (target, source) in curves else []
            best_penalty = np.inf
            for curve in candidates:
                if (penalty := self.compute_penalty(curve, [source, target], other_curves)) < best_penalty:
                    curves[source, target], best_penalty = curve, penalty
                if not penalty:
                    break
        return [self.clip_curve(curves[edge], *edge) for edge in edges]

    def list_arcs(self, source: int, target: int, is_two_way: bool) -> Iterator[FloatArray]:
        start, end = self.vertices.centers[[source, target]]
        third = (end - start) / 3
        for bend in BENDS[is_two_way:]:
            offset = rotate_left(third) * bend * self.em / 0.75
            yield BEZIER_WEIGHTS @ [start, start + third + offset, end - third + offset, end]

    def list_loops(self, vertex: int) -> Iterator[FloatArray]:
        center, reach = self.vertices.centers[vertex], 1.6 * self.vertices.radii[vertex] + 4 * self.em
        for angle in LOOP_ANGLES:
            controls = [center + reach * [np.cos(a), np.sin(a)] for a in (angle - 0.7, angle + 0.7)]
            yield BEZIER_WEIGHTS @ [center, *controls, center]

    def compute_penalty(self, curve: FloatArray, ends: list[int], other_curves: list[FloatArray]) -> int:
        gaps = self.vertices.measure_gaps(curve)
        visible = curve[gaps[:, ends].min(axis=1) > self.em / 2]
        gaps[:, ends] = np.inf
        margin = self.em * 0.7
        penalty = 10 * (
            (gaps < CLEARANCE).sum() + ((visible < margin) | (visible > self.canvas - margin)).sum()
        )
        for other_curve in other_curves:
            penalty += (np.abs(visible[:, None] - other_curve).max(axis=2).min(axis=1) < self.em / 3).sum()
        return int(penalty)

    def clip_curve(self, curve: FloatArray, source: int, target: int) -> FloatArray:
        """Resample the part of a curve that lies between the outlines of its two vertices."""
        first, last = self.find_exit(curve, source), SAMPLE_COUNT - 1 - self.find_exit(curve[::-1], target)
        indices = np.linspace(first, last, SAMPLE_COUNT)
        return np.transpose([np.interp(indices, np.arange(SAMPLE_COUNT), axis) for axis in curve.T])

    def find_exit(self, curve: FloatArray, vertex: int) -> float:
        """Return the fractional index at which a curve leaves a vertex."""
        offsets = np.abs(curve - self.vertices.centers[vertex]) - self.vertices.radii[vertex]
        offsets += self.corner_radius
        distances = np.linalg.norm(np.maximum(offsets, 0), axis=1) + np.minimum(offsets.max(axis=1), 0)
        outside = max(int((distances > self.corner_radius).argmax()), 1)
        return float(
            np.interp(self.corner_radius, distances[outside - 1 : outside + 1], [outside - 1, outside])
        )

    def create_arrowhead(self, curve: FloatArray) -> FloatArray:
        """Return the three corners of the arrowhead at the end of a curve."""
        tip, length = curve[-1], 0.75 * self.em
        distances = np.linalg.norm(curve[:-1] - tip, axis=1)
        behind = curve[max(np.flatnonzero(distances >= length), default=0)]
        side = rotate_left(tip - behind)
        base = tip + rotate_left(side) * length
        return np.array([tip, base + side * length * 0.42, base - side * length * 0.42])

    def compute_label_centers(
        self, curves: list[FloatArray], radii: FloatArray, arrowheads: list[FloatArray]
    ) -> list[FloatArray | None]:
        """Return the centre of each edge's label, or None where it would overlap another label."""
        heads = np.reshape(arrowheads, (-1, 3, 2)).mean(axis=1)
        fixed = Obstacles(
            np.concatenate([self.vertices.centers, heads]),
            np.concatenate([self.vertices.radii, np.full_like(heads, 0.3 * self.em)]),
        )
        options = [
            self.list_label_options(index, curves, radius, fixed) for index, radius in enumerate(radii)
        ]
        labels = Obstacles(np.full_like(radii, np.inf), radii)
        indices_by_option_count = np.argsort(
            [(p < OVERLAP_PENALTY).sum() for _c, p in options], kind="stable"
        )
        for index in indices_by_option_count:
            candidates, penalties = options[index]
            penalties += OVERLAP_PENALTY * (labels.measure_gaps(candidates, radii[index]) < 1).any(axis=1)
            if penalties.min() < OVERLAP_PENALTY:
                labels.centers[index] = candidates[penalties.argmin()]
        return [center if np.isfinite(center[0]) else None for center in labels.centers]

    def list_label_options(
        self, index: int, curves: list[FloatArray], radius: FloatArray, fixed: Obstacles
    ) -> tuple[FloatArray, FloatArray]:
        """Return positions on an edge and on each side of it, with their penalties."""
        curve = curves[index]
        points, normal = curve[np.rint(LABEL_FRACTIONS * (SAMPLE_COUNT - 1)).astype(int)], np.zeros(2)
        normal += rotate_left(curve[SAMPLE_COUNT // 2 + 1] - curve[SAMPLE_COUNT // 2 - 1])
        offset = normal * (np.abs(normal) @ radius + 1)
        candidates = np.concatenate([points, points + offset, points - offset])
        penalties = np.tile(np.abs(LABEL_FRACTIONS - 0.5), 3)
        penalties[len(points) :] += OFFSET_LABEL_PENALTY
        length = np.linalg.norm(np.diff(curve, axis=0), axis=1).sum()
        if length < 2 * (np.abs(normal[::-1]) @ radius) + self.em / 2:  # the label would hide the edge
            penalties[: len(points)] += 2 * OFFSET_LABEL_PENALTY

        others = np.reshape(curves[:index] + curves[index + 1 :], (-1, 2))
        low, high = candidates.min(axis=0) - radius - CLEARANCE, candidates.max(axis=0) + radius + CLEARANCE
        nearby = others[((others > low) & (others < high)).all(axis=1)]
        is_crossed = Obstacles(nearby, np.zeros(2)).measure_gaps(candidates, radius) < CLEARANCE
        is_outside = ((candidates < radius) | (candidates + radius > self.canvas)).any(axis=1)
        is_blocked = (fixed.measure_gaps(candidates, radius) < 0).any(axis=1) | is_outside
        return candidates, penalties + CROSSED_LABEL_PENALTY * is_crossed.any(
            axis=1
        ) + OVERLAP_PENALTY * is_blocked


def rotate_left(vector: FloatArray) -> FloatArray:
    """Return the unit vector perpendicular to `vector`."""
    return np.asarray(np.array([vector[1], -vector[0]]) / (np.linalg.norm(vector) or 1))
