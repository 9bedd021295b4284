"""Prints the tables of docs/mutants.md: python3 tests/benchmarks/mutants.py build/bin/pathfront-cli"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

MODELS = ["vending", "cashier", "fuel-pump", "transport", "atm", "cruise-control"]
Json = dict[str, Any]


def run(*arguments: str | Path) -> tuple[Json, float]:
    """What a command prints, and its CPU seconds."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([sys.argv[1], *arguments, "--json"], capture_output=True, check=False)
    return json.loads(done.stdout), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def score(model: Path, suite: Json) -> tuple[Json, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tests.json")
        path.write_text(json.dumps(suite))
        return run("mutate", model, path)


def picks(fronts: Json, key: str) -> Json:
    """For each target, the point that is lowest on one objective."""
    targets = dict.fromkeys(test["target"] for test in fronts["tests"])
    tests = [min((t for t in fronts["tests"] if t["target"] == target), key=lambda t: t[key]) for target in targets]
    return fronts | {"tests": tests}


def main() -> None:
    shares, searches = [], []
    for name in MODELS:
        model = Path(__file__).parents[2] / "models" / f"{name}.efsm"
        fronts, _ = run("front", model)
        transitions, _ = run("suite", model, "--cover", "transitions")
        mutants, seconds = run("suite", model, "--cover", "mutants")
        statuses = [goal["status"] for goal in mutants["goals"]]
        catchable = len(statuses) - statuses.count("infeasible")
        cells = []
        for suite in picks(fronts, "f2"), picks(fronts, "f1"), transitions, mutants:
            scored, scoring = score(model, suite)
            inputs = sum(len(test["steps"]) for test in suite["tests"])
            cells.append(f"{scored['caught'] / catchable:.1%} ({inputs})")
        shares.append([name, *cells])
        counts = [len(statuses), statuses.count("infeasible"), statuses.count("unknown"), scored["caught"]]
        counts += [scored["caughtByOutputs"], len(mutants["tests"])]
        searches.append([name, *map(str, counts), f"{seconds:.1f} s", f"{scoring:.2f} s"])
    for row in shares + searches:
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
