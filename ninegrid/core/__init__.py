"""The search algorithms. This subpackage imports only the standard library.

Reading order: problem, trace, best_first, frontiers, ties, strategies, iterative_deepening.
"""
