"""Runs the adapters that users start from."""

import os
import subprocess
import sys

from conftest import ROOT, cli

STARTERS = ROOT / "examples" / "starters"


def test_with_starters_both_follow_their_model_and_no_other(tmp_path):
    subprocess.run([os.environ["CXX"], "-std=c++17", "-Wall", "-Wextra", "-Werror", STARTERS / "adapter.cpp", "-o",
                    tmp_path / "adapter"], check=True)
    dearer = tmp_path / "dearer.efsm"
    dearer.write_text((STARTERS / "turnstile.efsm").read_text().replace("FARE = 50", "FARE = 51"))
    for model, status in (STARTERS / "turnstile.efsm", 0), (dearer, 1):
        cli("suite", model, "--cover", "pairs", "-o", tmp_path / "tests.json")
        for adapter in tmp_path / "adapter", f"{sys.executable} {STARTERS / 'adapter.py'}":
            cli("run", model, tmp_path / "tests.json", "--adapter", adapter, "--timeout", "60", status=status)
