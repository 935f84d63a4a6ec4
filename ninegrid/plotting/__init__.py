"""Figures of boards, runs and comparisons."""
