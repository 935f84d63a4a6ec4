"""The implementation of finder.find_boards. Each module imports only those listed before it.

masking     Replaces prose with a mask character, leaving segments that may hold tiles.
match       BoardMatch: a board, or a malformed board, and its position.
candidates  Ranks the runs of cells in a segment that could form a board or a row.
inline      Finds the boards within one line.
grids       Finds the boards that have one row per line.
scanner     Iterates over the lines and chooses between inline boards and grids.
"""
