"""The sliding puzzle. Reading order: moves, heuristics, problem, board."""
