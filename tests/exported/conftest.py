import copy
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HOSTILE = Path(__file__).with_name("hostile.efsm")
NAMES = ["a b", "a_b", "A-B", "a b", "", "class", "1", "=1+1", " @x", "中😀", "x_data", "DISABLED_x", "init",
         '*/ """ \\u000a ??/', "</summary><script>x</script>\n# [a](b) |", "ends in \\"]


def finished(*arguments, status=0):
    done = subprocess.run([os.environ["PATHFRONT_CLI"], *arguments], capture_output=True, text=True)
    assert done.returncode == status, done.stderr + done.stdout[-4000:]
    return done


def cli(*arguments, status=0):
    return finished(*arguments, status=status).stdout


def require(program):
    """Skips the test for a user who lacks the program. CI must have it."""
    if not shutil.which(program) and not shutil.which(program, path="/usr/sbin"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {program}")


@pytest.fixture
def export(tmp_path):
    def write(model, suite, name, status=0):
        (tmp_path / "tests.json").write_text(json.dumps(suite))
        return finished("export", model, tmp_path / "tests.json", "--format", name, "-o", tmp_path, status=status)
    return write


@pytest.fixture
def vending():
    model = ROOT / "models" / "vending.efsm"
    return model, json.loads(cli("suite", model, "--cover", "transitions", "--json"))


@pytest.fixture
def hostile():
    """The model, and tests of every input under hostile names. Only the last one sends `unfilled`."""
    def simulate(inputs):
        return json.loads(cli("simulate", HOSTILE, "--inputs", inputs, "--json"))

    source = HOSTILE.read_text(encoding="utf-8")
    texts = json.loads("[" + re.search(r"input echo\(text: string in \{(.*)\}\)", source)[1] + "]")
    suite = simulate(" ".join([
        *(f"echo({json.dumps(text)})" for text in texts),
        "values(0.1, {size: größer, class: [-1, 2]}, true, -9223372036854775807)",
        "values(1e-300, {size: small, class: [0, 0]}, false, 9007199254740993)",
        *re.findall(r"(?m)^p\d: On -> On on (.*) / emit", source),
        r'say("</td>\"|\\")']))
    short = simulate("setPrice")["tests"][0]
    for name in NAMES:
        suite["tests"].append({**copy.deepcopy(short), "name": name, "goal": name, "note": f"{name}\r\n{name} ",
                               "target": name, "f1": 1.0, "f2": 1.0})
    suite["tests"].append({**simulate("unfilled")["tests"][0], "name": "needs more"})
    suite["goals"] = [{"name": name, "status": "unknown", "reason": name} for name in NAMES]
    return HOSTILE, suite
