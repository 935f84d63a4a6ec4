"""Regenerate comparison.csv: python data/regenerate.py"""

from pathlib import Path

import ninegrid as ng

STRATEGIES = {
    name: name for name in ["lab-local", "lab-global", "local", "global", "greedy", "bfs", "astar"]
} | {"astar misplaced": {"strategy": "astar", "h": "misplaced"}}
DEPTHS, BOARD_COUNT, SEED = range(1, 32), 20, 0

if __name__ == "__main__":
    results = ng.compare(STRATEGIES, DEPTHS, BOARD_COUNT, SEED).astype({"length": "Int64", "cost": "Int64"})
    path = Path(__file__).with_name("comparison.csv")
    results.to_csv(path, index=False, float_format="%.6f", lineterminator="\n")
    print(f"Wrote {len(results):,} runs to {path}")
