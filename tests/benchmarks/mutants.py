"""Prints the table of docs/mutants.md: python3 tests/benchmarks/mutants.py build/bin/pathfront-cli [MODEL...]"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

MODELS = ["vending", "cashier", "fuel-pump", "transport", "atm", "cruise-control"]
Json = dict[str, Any]


def run(*arguments: str | Path) -> tuple[Json, float]:
    """What a command prints, and its seconds."""
    before = time.monotonic()
    done = subprocess.run([sys.argv[1], *arguments, "--json"], capture_output=True, check=False)
    return json.loads(done.stdout), time.monotonic() - before


def caught_by_outputs(model: Path, suite: Json) -> int:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tests.json")
        path.write_text(json.dumps(suite))
        return int(run("mutate", model, path)[0]["caughtByOutputs"])


def main() -> None:
    bundled = [Path(__file__).parents[2] / "models" / f"{name}.efsm" for name in MODELS]
    for model in [Path(name) for name in sys.argv[2:]] or bundled:
        default, seconds = run("suite", model)
        statuses = [mutant["status"] for mutant in default["mutants"]["missed"]]
        catchable = default["mutants"]["caught"] + statuses.count("unknown")
        cells = [model.stem, *(f"{n:,}" for n in (catchable, statuses.count("unseen"), statuses.count("equivalent")))]
        for suite in run("suite", model, "--cover", "transitions")[0], default:
            inputs = sum(len(test["steps"]) for test in suite["tests"])
            cells.append(f"{caught_by_outputs(model, suite) * 1000 // catchable / 10}% ({inputs:,})")
        print("|", " | ".join([*cells, f"{seconds:.1f}"]), "|")


if __name__ == "__main__":
    main()
