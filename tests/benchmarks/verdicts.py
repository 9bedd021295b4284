"""Times `suite` on models and counts its verdicts, for the tables of docs/benchmarks.md."""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import geometric_mean


def timed(command: list[str], folder: str) -> tuple[float, int]:
    """Seconds by the clock, and the most megabytes that any of its processes held."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="the program pathfront-cli")
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--goals", default=".*", help="count only the goals whose whole name matches this pattern")
    parser.add_argument("--options", default="", help="more options for suite, as in --options='--cover boundaries'")
    parser.add_argument("--peer", help="a shell command to time beside each model, whose name it finds in $1")
    arguments = parser.parse_args()
    statuses = ["covered", "infeasible", "blocked", "unknown"]
    total: Counter[str] = Counter()
    ratios = []
    print("| model |", " | ".join(statuses), "| inputs | s | MB |" + (" peer, s |" if arguments.peer else ""))
    for model in arguments.models:
        with tempfile.TemporaryDirectory() as folder:
            command = [str(arguments.cli.resolve()), "suite", str(model.resolve()), "-o", "tests.json"]
            seconds, megabytes = timed(command + arguments.options.split(), folder)
            suite = json.loads(Path(folder, "tests.json").read_text())
            counts = Counter(goal["status"] for goal in suite["goals"] if re.fullmatch(arguments.goals, goal["name"]))
            total += counts
            inputs = sum(len(test["steps"]) for test in suite["tests"])
            cells = [model.stem, *(counts[status] for status in statuses), inputs, f"{seconds:.2f}", megabytes]
            if arguments.peer:
                peer, _ = timed(["sh", "-c", f"({arguments.peer}) || exit 2", "sh", model.stem], folder)
                ratios.append(peer / seconds)
                cells.append(f"{peer:.2f}")
            print("|", " | ".join(map(str, cells)), "|", flush=True)
    print("In all:", ", ".join(f"{total[status]} {status}" for status in statuses))
    if ratios:
        print(f"The peer takes {geometric_mean(ratios):.2f} times as long, as a geometric mean.")


if __name__ == "__main__":
    main()
