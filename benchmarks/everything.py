"""Every strategy, heuristic, table and plot, on a small and a large input. python benchmarks/everything.py"""

import argparse
import io
import subprocess
import sys
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
from baseline import compute_manhattan, report_target, run_plain_astar, sample_boards, time_map
from peers import estimate_cost

import ninegrid as ng
from ninegrid.core.strategies import STRATEGIES
from ninegrid.problems.puzzle.heuristics import HEURISTICS

UNINFORMED_SEARCHES = ["bfs", "dfs", "ucs", "astar, zero", "dfs, max_depth 31"]  # timed on 10 boards only


def time_mean_call(function, inputs):
    return time_map(function, inputs)[0] / len(inputs)


def benchmark_searches():
    """Small: 8 moves from the goal. Large: any board. A node is one added to OPEN, or evaluated by IDA*."""
    small, large = [ng.scramble(8) for _ in range(100)], sample_boards(100)
    print(f"{'':30}{'small ms':>10}{'x plain':>10}{'large ms':>10}{'x plain':>10}{'us a node':>11}")
    rows = {name: {"strategy": name} for name in STRATEGIES} | {f"astar, {h}": {"h": h} for h in HEURISTICS}
    rows |= {"astar, a student's manhattan": {"h": estimate_cost}, "astar, weight 2": {"weight": 2}}
    rows |= {"dfs, max_depth 31": {"strategy": "dfs", "max_depth": 31}}
    rows |= {"beam, width 1000": {"strategy": "beam", "width": 1000}}
    rows |= {"lab-global, no limits": {"strategy": "lab-global", "max_open": None, "max_closed": None}}
    ratios = {}
    for name, options in rows.items():
        ng.search(ng.scramble(0), **options)  # builds the tables before timing
        line = f"{name:30}"
        for boards in (small, large):
            boards = boards[:10] if name in UNINFORMED_SEARCHES else boards
            seconds, node_counts = time_map(
                lambda board, options=options: ng.search(board, **options).generated, boards
            )
            ratios[name] = seconds / time_map(run_plain_astar, list(map(tuple, boards)))[0]
            line += f"{1e3 * seconds / len(boards):10.2f}{ratios[name]:10.2f}"
        print(line + f"{1e6 * seconds / sum(node_counts):11.1f}", flush=True)
    return report_target(
        ratios["astar"] <= 1 / 1.5, f"astar takes {ratios['astar']:.2f}x plain A*'s time (0.67x at most)"
    )


def wrap_plot(plot, *arguments):
    def render_plot(subject):
        figure = plot(subject, *arguments).figure
        figure.savefig(io.BytesIO(), format="png")
        plt.close(figure)

    return render_plot


def benchmark_functions(baseline_seconds):
    """Each row is (function, small input factory, large input factory). Only the function is timed."""
    board, large_board = partial(ng.scramble, 8), partial(ng.random_walk, 999, shape=(10, 10))
    goal, small_goal = lambda: sample_boards(1)[0], partial(ng.random_walk, shape=(2, 3))
    runs = [lambda: ng.search(board()), lambda: ng.search(ng.scramble(30), "bfs")]
    deep_run = partial(ng.search, "123/456/870", "dfs", check_parity=False)
    audits = [lambda: ng.audit("misplaced", small_goal()), lambda: ng.audit("manhattan", goal())]
    frames = [lambda: ng.compare("astar", [4, 8], 5, None), ng.stored_comparison]
    rows = {
        "Board": (ng.Board, lambda: str(board()), lambda: str(large_board())),
        "solvable": (ng.solvable, board, large_board),
        "scramble": (ng.scramble, lambda: 2, lambda: 24),
        "random_walk": (ng.random_walk, lambda: 40, lambda: 10_000),
        "expansion_matrix": (ng.expansion_matrix, lambda: (3, 3), lambda: (10, 10)),
        "evaluation_matrix": (ng.evaluation_matrix, lambda: (3, 3), lambda: (10, 10)),
        "all_boards": (ng.all_boards, small_goal, goal),
        "audit, manhattan": (partial(ng.audit, "manhattan"), small_goal, goal),
        "audit, a student's h": (partial(ng.audit, compute_manhattan), small_goal, goal),
        "compare, astar": (lambda n: ng.compare("astar", boards=n, seed=None), lambda: 1, lambda: 100),
        "summary of a run": (lambda run: run._repr_html_(), *runs),
        "open_table, half-way": (lambda run: run.open_table(run.steps // 2), *runs),
        "closed_table": (lambda run: run.closed_table(), *runs),
        "step_table": (lambda run: run.step_table(), *runs),
        "show_tables": (ng.show_tables, *runs),
        "plot_board": (wrap_plot(ng.plot_board), board, large_board),
        "plot_expansion": (wrap_plot(ng.plot_expansion), board, large_board),
        "plot_evaluation": (wrap_plot(ng.plot_evaluation), board, large_board),
        "plot_solution": (wrap_plot(ng.plot_solution), runs[0], lambda: ng.search(ng.scramble(30), "dfs")),
        "plot_tree": (wrap_plot(ng.plot_tree), *runs),
        "plot_tree, dfs": (wrap_plot(ng.plot_tree), lambda: ng.search(board(), "dfs", max_depth=8), deep_run),
        "plot_comparison": (wrap_plot(ng.plot_comparison, "expanded"), *frames),
        "plot_audit": (wrap_plot(ng.plot_audit), *audits),
        "plot_depths": (wrap_plot(lambda board: ng.plot_depths(goal=board)), small_goal, goal),
    }
    print(f"\n{'':30}{'small ms':>10}{'x plain':>10}{'large ms':>10}{'x plain':>10}")
    large = {}
    for name, (function, *input_factories) in rows.items():
        function(input_factories[0]())  # resolves lazy imports
        times = [time_mean_call(function, [make_input() for _ in range(3)]) for make_input in input_factories]
        print(
            f"{name:30}" + "".join(f"{1e3 * t:10.2f}{t / baseline_seconds:10.2f}" for t in times), flush=True
        )
        large[name] = times[1]
    seconds = large["audit, a student's h"]
    return report_target(seconds <= 2, f"audit of a student's h takes {seconds:.2f} s (2 s at most)")


def benchmark_depth_table():
    ng.depth("12/30")  # resolves lazy imports
    print(
        f"Optimal costs of all boards: {1e3 * time_mean_call(ng.depth, [ng.Board('123/456/780')]):.0f} ms\n"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peers",
        default=sys.executable,
        metavar="PYTHON",
        help="interpreter with the other solvers installed",
    )
    peers = parser.parse_args().peers
    plt.switch_backend("Agg")
    benchmark_depth_table()
    results = [benchmark_searches(), benchmark_functions(time_mean_call(run_plain_astar, sample_boards(500)))]
    print(flush=True)
    subprocess.run([peers, Path(__file__).with_name("peers.py")], check=True)
    sys.exit(not all(results))
