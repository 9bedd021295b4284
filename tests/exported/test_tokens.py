"""Tokens, unchecked values, lists and time in each format."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import cli
from test_code import FORMATS, bridged, each_format, results

LOCKERS = Path(__file__).with_name("lockers")
MODEL = LOCKERS / "lockers.efsm"
ADAPTERS = {"python": "lockers_adapter.py", "cpp": "lockers_adapter.h", "java": "LockersAdapter.java",
            "js": "lockers_adapter.mjs"}


@pytest.fixture
def suite():
    def opening(token):
        return f"open({{key: #{token}, printed: 1}})"

    inputs = ["audit([#0]) rent", opening(1), opening(0), "wait(899999) wait(1) rent", opening(1), opening(2),
              "audit([#1, #0]) audit([#0])"]
    return json.loads(cli("simulate", MODEL, "--inputs", " ".join(inputs), "--json"))


@each_format
def test_tokens_are_captured_and_sent_back(name, suite, export, tmp_path):
    build, language, _ = FORMATS[name]
    shutil.copy(LOCKERS / ADAPTERS[language], tmp_path)
    export(MODEL, suite, name)
    command = build(tmp_path)
    assert results(tmp_path, command, KEYS="text") == (1, [])
    assert results(tmp_path, command, KEYS="number") == (1, [])
    [message] = results(tmp_path, command, KEYS="text", BUG="echo")[1]
    assert name == "pytest" or "token 1: " in message
    assert results(tmp_path, command, KEYS="number", BUG="stale")[1]
    if name != "qttest":  # its bridge is GoogleTest's
        assert bridged(tmp_path, MODEL, language, "KEYS=number", status=0) == ["passed"]


@pytest.mark.parametrize("name, file", [("gherkin", "lockers.feature"), ("csv", "lockers-tests.csv"),
                                        ("markdown", "lockers-tests.md"), ("html", "lockers-report.html")])
def test_tokens_and_times_are_words_with_documents(name, file, suite, export, tmp_path):
    export(MODEL, suite, name)
    text = (tmp_path / file).read_text(encoding="utf-8")
    for words in ["rented({key: a new key, printed: anything})", "opened(the key given in step 2)",
                  "refused(the key given in step 2)", "the key given in step 7", "a key that was never given",
                  "wait 14 min 59.999 s", "wait 0.001 s"]:
        assert words in text
    for hidden in ["time passes", "time in state", "tokens issued"]:
        assert hidden not in text


def test_a_walk_waits_in_the_edge_of_a_time_out_with_documents(suite, export, tmp_path):
    export(MODEL, suite, "altwalker")
    edges = [step["name"] for step in json.loads((tmp_path / "lockers-steps.json").read_text())[1::2]]
    assert edges == ["audit", "rent", "open", "open", "after_15min", "rent", "open", "open", "audit", "audit"]


def test_a_record_that_looks_like_a_token_stays_a_record_with_pytest(export, tmp_path):
    model = tmp_path / "plain.efsm"
    model.write_text("efsm 1\nrecord T { token: int }\nrecord A { any: bool }\ninput go(t: T)\noutput out(t: T, a: A)\n"
                     "state S initial\ngo: S on go / emit out(t, {any: true})\n")
    export(model, json.loads(cli("simulate", model, "--inputs", "go({token: 1})", "--json")), "pytest")
    assert 't={"token": 1}) == Reply([("out", {"token": 1}, {"any": True})]' in (tmp_path / "test_plain.py").read_text()


def test_a_wrong_token_with_the_right_ones_value_is_not_sent_with_pytest(export, tmp_path):
    model = tmp_path / "shop.efsm"
    model.write_text("efsm 1\nvar who: token\nvar what: token\ninput buy\ninput cancel(o: token)\n"
                     "output sold(customer: token, order: token)\noutput cancelled\nstate S initial\n"
                     "buy: S on buy / emit sold(new who, new what)\nundo: S on cancel [o == what] / emit cancelled\n")
    (tmp_path / "shop_adapter.py").write_text(
        "import os, uuid\n"
        "ID = eval(os.environ['ID'])\n"
        "class Adapter:\n"
        "    def reset(self): return []\n"
        "    def state(self): return None\n"
        "    def on_buy(self): return [('sold', ID, ID)]\n"
        "    def on_cancel(self, o): return [('cancelled',)] if o == ID else []\n")
    export(model, json.loads(cli("simulate", model, "--inputs", "buy cancel(#1) cancel(#2)", "--json")), "pytest")
    assert results(tmp_path, FORMATS["pytest"][0](tmp_path), ID="1") == (1, [])
    for value in ["1", "uuid.uuid4()", "b'k'", "(1, 2)", "2**70"]:
        assert bridged(tmp_path, model, "python", f'ID="{value}"', status=0) == ["passed"]


def test_a_map_that_an_exported_test_takes_is_taken_by_run_with_pytest(export, tmp_path):
    model = tmp_path / "stock.efsm"
    model.write_text('efsm 1\ninput go\noutput out(named: map<string, int, 2>, numbered: map<int, bool, 2>)\n'
                     'state S initial\ngo: S on go / emit out(["a": 1, "b": 2], [7: true])\n')
    (tmp_path / "stock_adapter.py").write_text(
        "class Adapter:\n"
        "    def reset(self): return []\n"
        "    def state(self): return None\n"
        "    def on_go(self): return [('out', {'b': 2, 'a': 1}, eval(__import__('os').environ['MAP']))]\n")
    export(model, json.loads(cli("simulate", model, "--inputs", "go", "--json")), "pytest")
    for numbered, status in ("[{'key': 7, 'value': True}]", 0), ("{7: True}", 1):
        assert len(results(tmp_path, FORMATS["pytest"][0](tmp_path), MAP=numbered)[1]) == status
        bridged(tmp_path, model, "python", f'MAP="{numbered}"', 0)  # run takes either form
