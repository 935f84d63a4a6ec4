"""Comparison of strategies, and audits of heuristics."""
