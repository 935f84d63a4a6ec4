"""Parse boards, traces, paths and puzzles from typed text, program output and files.

Entry point                     Implemented with
answers   traces and paths      traces, paths, printouts, f_values, moves, move_tokens (the puzzle);
                                named_answers, named_states, state_index (other problems);
                                labels, step_inference, node_numbers (both)
finder    boards in free text   boards/
files     read_puzzles          puzzles/, headings

The parser of a single board is ninegrid.problems.puzzle.board_parser, and that of a graph is
ninegrid.problems.edge_list. Text, CSV and xlsx files are read by ninegrid.utils.tables.
"""
