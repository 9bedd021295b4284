"""Several right answers and unasked outputs in each format."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import cli
from test_code import FORMATS, bridged, each_format, results
from test_verdicts import cases_with

CHOICES = Path(__file__).with_name("choices")
MODEL = CHOICES / "choices.efsm"
ADAPTERS = {"python": "choices_adapter.py", "cpp": "choices_adapter.h", "java": "ChoicesAdapter.java",
            "js": "choices_adapter.mjs"}

# Taken in the model's order, the first id would be `a`. Only the later outputs show that it is `b`.
PAIR = "last:7 id:7 id:8 end:8"
MANY = " ".join(f"id:{number}" for number in range(10, 24))
SCRIPTS = {
    f"{PAIR}|last:8|{MANY}": "passed",
    "!end:8 id:7 last:7 id:8||id:1": "skipped",  # what is said unasked may come last
    f"last:7 id:7 id:8 ~end:8|last:8|{MANY}": "passed",
    f"{PAIR}|id:9|id:1": "skipped",
    f"!end:8 !id:8 id:7 last:7|last:8|{MANY}": "failed",  # but it keeps its own order
    f"{PAIR}|id:7|{MANY}": "failed",  # the other reply has a new token
    f"end:8 id:8 last:7 id:7|last:8|{MANY}": "failed",  # the fourth output has a fixed place
    f"{PAIR}|last:8|{MANY.replace('23', '10')}": "failed",  # in none of 14! orders
}


@pytest.fixture
def suite():
    # A long C++ test is checked in another way than a short one.
    short, long = (json.loads(cli("simulate", MODEL, "--inputs", "go go go" + " idle" * n, "--json")) for n in (0, 200))
    return {**short, "tests": [{**short["tests"][0], "name": "brief"}, {**long["tests"][0], "name": "lengthy"}]}


@each_format
def test_another_right_reply_skips_and_a_wrong_one_fails(name, suite, export, tmp_path):
    build, language, _ = FORMATS[name]
    shutil.copy(CHOICES / ADAPTERS[language], tmp_path)
    export(MODEL, suite, name)
    command = build(tmp_path)
    for script, verdict in SCRIPTS.items():
        count, failures = results(tmp_path, command, SCRIPT=script)
        skipped = len(cases_with(tmp_path, "skipped"))
        assert (count, len(failures), skipped) == (2, 2 * (verdict == "failed"), 2 * (verdict == "skipped")), script
    if name != "qttest":  # its bridge is GoogleTest's
        in_order = f"SCRIPT='!id:8 id:7 last:7 end:8|!last:8|{MANY}'"
        assert bridged(tmp_path, MODEL, language, in_order, status=0) == ["passed"] * 2


@pytest.mark.parametrize("name, file", [("gherkin", "choices.feature"), ("csv", "choices-tests.csv"),
                                        ("markdown", "choices-tests.md"), ("html", "choices-report.html")])
def test_choices_are_words_with_documents(name, file, suite, export, tmp_path):
    export(MODEL, suite, name)
    text = (tmp_path / file).read_text(encoding="utf-8")
    for words in ["in step 1)) in any order, end(", "; or else no output", "; or else id(a new token)",
                  ", which ends the test"]:
        assert words in text


def test_a_walk_is_warned_of_another_state_with_documents(export, tmp_path):
    model = tmp_path / "fork.efsm"
    model.write_text("efsm 1\nvar up: bool\ninput go\noutput yes\nstate S initial\nstate T\n"
                     "go: S on go / { either { emit yes } or { up = true } }\nrise: S -> T [up]\n")
    made = export(model, json.loads(cli("simulate", model, "--inputs", "go", "--json")), "altwalker")
    assert "the system may be in 'S' or 'T'" in made.stderr


def test_requirements_reach_the_junit_xml_of_a_run_with_documents(suite, tmp_path):
    (tmp_path / "tests.json").write_text(json.dumps(suite))
    cli("run", MODEL, tmp_path / "tests.json", "--adapter", "false", "--shrink", "0", "--junit", tmp_path / "run.xml",
        status=1)
    case = ElementTree.parse(tmp_path / "run.xml").find(".//testcase")
    assert [part.get("value") for part in case.iterfind(".//property[@name='requirement']")] == ["REQ-1", "REQ-2"]


def test_no_input_is_sent_that_an_unseen_choice_forbids_with_pytest(export, tmp_path):
    model = tmp_path / "box.efsm"
    model.write_text("efsm 1\notherwise unspecified\nvar kept: bool\ninput put\ninput fetch\noutput ok\n"
                     "state S initial\nput: S on put / { emit ok; either { kept = true } or { } }\n"
                     "fetch: S on fetch [kept] / emit ok\n")
    (tmp_path / "box_adapter.py").write_text(
        "class Adapter:\n"
        "    def reset(self): return []\n"
        "    def state(self): return None\n"
        "    def on_put(self): return [('ok',)]\n")
    export(model, json.loads(cli("simulate", model, "--inputs", "put fetch", "--json")), "pytest")
    assert results(tmp_path, FORMATS["pytest"][0](tmp_path)) == (1, [])
    assert cases_with(tmp_path, "skipped") == ["simulation"]
