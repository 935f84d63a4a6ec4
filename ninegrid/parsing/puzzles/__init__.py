"""The implementation of files.read_puzzles.

sections  Groups the boards of a text under their headings, and by JSON object.
pairing   Assigns a goal and a name to each start in those sections.
tabular   Reads CSV files and workbooks.
"""
