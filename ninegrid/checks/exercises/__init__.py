"""Checks of the single functions that the lessons ask students to write."""
