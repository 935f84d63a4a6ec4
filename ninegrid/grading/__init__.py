"""Worksheets for a class: `authoring` writes them, `marking` grades them, and both use the answer key."""
