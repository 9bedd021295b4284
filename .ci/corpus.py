"""Imports every model of a corpus of real files, and makes a suite for each.

Usage: corpus.py PATHFRONT_CLI CORPUS_FOLDER. The folder's MANIFEST.tsv lists each file with its size.
"""

import csv
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

LEAST_SHARE = 0.95

# What the manifest notes of a model whose size rightly changes on import.
NOT_FLAT = re.compile(
    "compound|composite|parallel|history|choice|clusters|several models|blocked|multi-event|wildcard|HTML labels",
    re.IGNORECASE,
)


@dataclass
class Outcome:
    gives_suite: bool = False
    sized: bool = False
    refusal: str = ""
    fault: str = ""


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60, check=False)


def size_fault(path: Path, row: dict[str, str], size: dict[str, int]) -> str:
    """A start or end mark counts as a state in some formats and not in others, and so does its arrow."""
    marks = max(1, path.read_bytes().count(b"[*]"))
    for part in ("states", "transitions"):
        if row[part] and abs(size[part] - int(row[part])) > marks:
            return f"has {size[part]} {part}, but the manifest says {row[part]}"
    return ""


def examine(cli: str, path: Path, row: dict[str, str]) -> Outcome:
    checked = run(cli, "check", str(path), "--json")
    if checked.returncode == 2:
        _, _, cause = checked.stderr.strip().partition(f"{path}:")
        has_line = re.match(r"[1-9]\d*: ", cause)
        return Outcome(refusal=f"line {cause}") if has_line else Outcome(fault=f"is refused without a line:{cause}")
    if checked.returncode == 1:
        errors = [p["message"] for p in json.loads(checked.stdout)["problems"] if p["severity"] == "error"]
        return Outcome(fault=f"gives a model with errors: {errors[0]}")
    if checked.returncode != 0:
        return Outcome(fault=f"ends check with status {checked.returncode}")

    size = json.loads(checked.stdout)
    suite = run(cli, "suite", str(path), "--json", "--threads", "1", "--time", "2")
    if suite.returncode not in (0, 1) or not suite.stdout:
        return Outcome(fault=f"ends suite with status {suite.returncode}")
    covers = any(goal["status"] == "covered" for goal in json.loads(suite.stdout).get("goals", []))
    if size["transitions"] > 0 and not covers:
        return Outcome(refusal="its suite covers nothing")
    is_flat = not NOT_FLAT.search(row["notes"])
    return Outcome(gives_suite=True, sized=is_flat, fault=size_fault(path, row, size) if is_flat else "")


def main(cli: str, corpus: Path) -> int:
    with open(corpus / "MANIFEST.tsv", encoding="utf-8", newline="") as manifest:
        listed = csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        rows = [row for row in listed if not row["notes"].startswith("expected results")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda row: examine(cli, corpus / row["file"], row), rows))

    for row, outcome in zip(rows, outcomes):
        if outcome.fault or outcome.refusal:
            print(f"{'FAULT' if outcome.fault else 'no suite'}: {row['file']}: {outcome.fault or outcome.refusal}")
    good = sum(outcome.gives_suite for outcome in outcomes)
    sized = sum(outcome.sized for outcome in outcomes)
    print(f"{good} of {len(rows)} models ({good / len(rows):.1%}) give a suite; {sized} flat ones were measured")
    return int(good < LEAST_SHARE * len(rows) or any(outcome.fault for outcome in outcomes))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
