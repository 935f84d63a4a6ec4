"""Fitting vertex positions to a canvas, and moving the vertices whose labels would collide."""

from dataclasses import dataclass

import numpy as np

from ninegrid.plotting.state_space.positions import EdgeList, FloatArray, find_crossings

MAX_SCALE_RATIO = 1.6  # the ratio of the horizontal and vertical scales, for positions that a user gave
MAX_PASS_COUNT = 12
CANDIDATE_COUNT = 60
VERTEX_GAP = 4  # pixels
OVERLAP_PENALTY, SHORT_EDGE_PENALTY, OCCLUSION_PENALTY, CROSSING_PENALTY = 200, 3, 10, 4


def fit_to_canvas(points: FloatArray, canvas: FloatArray, margin: FloatArray, is_given: bool) -> FloatArray:
    """Scale and centre `points`, whose y increases upwards, within `margin` of the canvas's edges."""
    extent = np.ptp(points, axis=0)
    extent = np.maximum(extent, extent.max() * 1e-6) if extent.any() else np.ones(2)
    scale = np.maximum(canvas - 2 * margin, 1) / extent
    scale = np.minimum(scale, scale.min() * (MAX_SCALE_RATIO if is_given else 2 * MAX_SCALE_RATIO))
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return np.asarray(canvas / 2 + (points - middle) * scale * [1, -1])


@dataclass
class Placement:
    """A local search over vertex centres. Each array has a row (x, y) for each vertex."""

    centers: FloatArray
    radii: FloatArray  # half of each vertex's width and height
    edge_list: EdgeList
    edge_space: FloatArray  # the width and height that an edge's label and arrowhead need
    canvas: FloatArray
    is_given: bool  # a user's positions are changed only to make space for labels

    def __post_init__(self) -> None:
        self.edges = np.reshape(self.edge_list, (-1, 2)).astype(int)

    def resolve_collisions(self, seed: int) -> None:
        """Move one vertex at a time to the best of some seeded random positions."""
        rng, initial = np.random.default_rng(seed), self.centers.copy()
        spreads = np.geomspace(0.01, 0.1 if self.is_given else 0.5, CANDIDATE_COUNT)[:, None] * self.canvas
        distance_penalty = (30 if self.is_given else 3) / self.canvas.max()
        for _pass in range(MAX_PASS_COUNT):
            previous = self.centers.copy()
            for vertex, radius in enumerate(self.radii):
                center = self.centers[vertex : vertex + 1]
                if self.compute_spacing_penalties(vertex, center)[0] or (
                    not self.is_given and self.compute_edge_penalties(vertex, center)[0]
                ):
                    moved = np.clip(center + rng.normal(0, spreads), radius, self.canvas - radius)
                    candidates = np.concatenate([center, moved])
                    distances = np.linalg.norm(candidates - initial[vertex], axis=1)
                    penalties = distance_penalty * distances + self.compute_spacing_penalties(
                        vertex, candidates
                    )
                    penalties += self.compute_edge_penalties(vertex, candidates)
                    self.centers[vertex] = candidates[penalties.argmin()]
            if (previous == self.centers).all():
                break

    def has_overlap(self) -> bool:
        gaps = np.abs(self.centers[:, None] - self.centers) - self.radii[:, None] - self.radii
        is_outside = (self.centers < self.radii - 0.5) | (self.centers + self.radii > self.canvas + 0.5)
        return bool((gaps.max(axis=2) < 0).sum() > len(self.centers) or is_outside.any())

    def compute_spacing_penalties(self, vertex: int, candidates: FloatArray) -> FloatArray:
        """Penalize the positions of a vertex that overlap another, or leave no space for an edge's label."""
        neighbors = self.edges[(self.edges == vertex).any(axis=1)].sum(axis=1) - vertex
        gaps = np.abs(candidates[:, None] - self.centers) - self.radii - self.radii[vertex]
        gaps[:, vertex] = np.inf
        overlaps = np.maximum(VERTEX_GAP - gaps.max(axis=2), 0)
        shortfalls = np.maximum(-(gaps[:, neighbors] - self.edge_space).max(axis=2), 0)
        penalties: FloatArray = (OVERLAP_PENALTY * np.sign(overlaps) + overlaps).sum(axis=1)
        penalties += (SHORT_EDGE_PENALTY * np.sign(shortfalls) + shortfalls**2 / 4).sum(axis=1)
        return penalties

    def compute_edge_penalties(self, vertex: int, candidates: FloatArray) -> FloatArray:
        """Penalize the positions of a vertex at which edges cross each other or pass through a vertex."""
        is_incident = (self.edges == vertex).any(axis=1)
        neighbors = self.edges[is_incident].sum(axis=1) - vertex
        own = np.stack(np.broadcast_arrays(candidates[:, None], self.centers[neighbors]), axis=2)[:, :, None]
        others = self.centers[self.edges[~is_incident]]
        penalties: FloatArray = CROSSING_PENALTY * find_crossings(own, others).sum(axis=(1, 2)).astype(float)
        occluded = find_occlusions(own, self.centers, self.radii)
        occluded[:, :, vertex] = occluded[:, np.arange(len(neighbors)), neighbors] = False
        penalties += OCCLUSION_PENALTY * occluded.sum(axis=(1, 2))
        penalties += OCCLUSION_PENALTY * find_occlusions(others, candidates[:, None], self.radii[vertex]).sum(
            1
        )
        return penalties


def find_occlusions(segments: FloatArray, centers: FloatArray, radii: FloatArray) -> FloatArray:
    """Test whether segments, of shape (..., 2, 2), pass through the ellipses that enclose the vertices."""
    scale = 1.3 * radii + VERTEX_GAP
    start = (segments[..., 0, :] - centers) / scale
    direction = (segments[..., 1, :] - segments[..., 0, :]) / scale
    (x, y), (dx, dy) = np.moveaxis(start, -1, 0), np.moveaxis(direction, -1, 0)
    nearest = np.clip(-(x * dx + y * dy) / (dx * dx + dy * dy + 1e-12), 0, 1)
    return np.asarray((x + nearest * dx) ** 2 + (y + nearest * dy) ** 2 < 1)
