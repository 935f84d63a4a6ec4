"""Heuristic search for teaching: problems, strategies, views, checks and grading.

The imports are lazy, so that a search does not load pandas, matplotlib or IPython.
"""

lazy from ninegrid.analysis.comparison import compare
lazy from ninegrid.analysis.heuristic_audit import audit
lazy from ninegrid.analysis.ranking import leaderboard
lazy from ninegrid.checks.exercises.registry import check_exercise
lazy from ninegrid.checks.moves import check_moves
lazy from ninegrid.checks.searches import check_search
lazy from ninegrid.checks.trace_check import check_trace
lazy from ninegrid.core.problem import Problem
lazy from ninegrid.course.datasets import classroom_boards, load_romania, stored_comparison
lazy from ninegrid.course.road_map import plot_road_map, road_map
lazy from ninegrid.course.source import show_source
lazy from ninegrid.grading.authoring.worksheets import worksheets
lazy from ninegrid.grading.marking.gradebook import mark
lazy from ninegrid.grading.spreadsheets import save_table
lazy from ninegrid.parsing.files import read_puzzles
lazy from ninegrid.plotting.boards import plot_board, plot_boards
lazy from ninegrid.plotting.charts import plot_audit, plot_depths
lazy from ninegrid.plotting.comparisons import plot_comparison
lazy from ninegrid.plotting.matrices import plot_evaluation, plot_expansion
lazy from ninegrid.plotting.runs.export import save_gif, save_html, save_pdf
lazy from ninegrid.plotting.runs.tables import show_tables
lazy from ninegrid.plotting.runs.tree_figure import plot_tree
lazy from ninegrid.plotting.solutions import plot_solution
lazy from ninegrid.plotting.state_space.figures import plot_state_space
lazy from ninegrid.problems.graph import Graph
lazy from ninegrid.problems.graph_generator import generate_graph
lazy from ninegrid.problems.grid import Grid
lazy from ninegrid.problems.puzzle.board import Board, depth, inversions, solvable
lazy from ninegrid.problems.puzzle.scrambles import random_walk, scramble
lazy from ninegrid.problems.puzzle.tables import all_boards, evaluation_matrix, expansion_matrix
lazy from ninegrid.solver.replaying import replay
lazy from ninegrid.solver.run import Run
lazy from ninegrid.solver.searching import search
lazy from ninegrid.solver.user_heuristic import score
lazy from ninegrid.utils.i18n import set_language
lazy from ninegrid.widgets.dashboard import dashboard
lazy from ninegrid.widgets.explorer import explorer
lazy from ninegrid.widgets.practice import show_practice
lazy from ninegrid.widgets.race import race
lazy from ninegrid.widgets.slider import slider
lazy from ninegrid.widgets.stepper import stepper

__all__ = [
    "Board",
    "Graph",
    "Grid",
    "Problem",
    "Run",
    "all_boards",
    "audit",
    "check_exercise",
    "check_moves",
    "check_search",
    "check_trace",
    "classroom_boards",
    "compare",
    "dashboard",
    "depth",
    "evaluation_matrix",
    "expansion_matrix",
    "explorer",
    "generate_graph",
    "inversions",
    "leaderboard",
    "load_romania",
    "mark",
    "plot_audit",
    "plot_board",
    "plot_boards",
    "plot_comparison",
    "plot_depths",
    "plot_evaluation",
    "plot_expansion",
    "plot_road_map",
    "plot_solution",
    "plot_state_space",
    "plot_tree",
    "race",
    "random_walk",
    "read_puzzles",
    "replay",
    "road_map",
    "save_gif",
    "save_html",
    "save_pdf",
    "save_table",
    "score",
    "scramble",
    "search",
    "set_language",
    "show_practice",
    "show_source",
    "show_tables",
    "slider",
    "solvable",
    "stepper",
    "stored_comparison",
    "worksheets",
]
