"""Prints the table of docs/complete.md: python3 tests/benchmarks/complete.py build/bin/pathfront-cli FOLDER [K...]

It takes every .dot and .efsm file in the folder. For each number K of extra states, 0 and 1 unless others are given, it
shows the suite's resets plus inputs, and the CPU seconds of the whole command.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path


def measure(program: str, model: Path, extra_states: str) -> tuple[int, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tests.json")
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [program, "suite", str(model), "--cover", "complete", "--extra-states", extra_states, "-o", str(path)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        if done.returncode != 0:
            sys.exit(f"{model}: {done.stderr}")
        return sum(1 + len(test["steps"]) for test in json.loads(path.read_text())["tests"]), seconds


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    program, folder, *counts = sys.argv[1:]
    counts = counts or ["0", "1"]
    sums = [0] * len(counts)
    for model in sorted(path for path in Path(folder).iterdir() if path.suffix in {".dot", ".efsm"}):
        results = [measure(program, model, count) for count in counts]
        sums = [total + cost for total, (cost, _) in zip(sums, results, strict=True)]
        print("|", model.stem, "|", " | ".join(f"{cost:,} | {seconds:.1f}" for cost, seconds in results), "|")
    print("| sum |", " | ".join(f"{total:,} |" for total in sums), "|")


if __name__ == "__main__":
    main()
