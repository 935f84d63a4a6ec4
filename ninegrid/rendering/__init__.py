"""The scene description, its SVG and matplotlib backends, and tree layout. Independent of search."""
