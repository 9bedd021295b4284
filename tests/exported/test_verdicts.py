"""What each code format passes, fails and skips."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from conftest import cli
from test_code import FORMATS, each_format, results, run

FILES = Path(__file__).with_name("files")
MODEL = FILES / "files.efsm"
ADAPTERS = {"python": "files_adapter.py", "cpp": "files_adapter.h", "java": "FilesAdapter.java",
            "js": "files_adapter.mjs"}
MAIN_FILES = {"pytest": "test_files.py", "gtest": "files_test.cpp", "qttest": "tst_files.cpp",
              "junit5": "FilesTest.java", "node": "files.test.mjs"}
TESTS = {
    "false": "close(#0)",  # first, so it runs as it would alone
    "stale": "open open close(#1) close(#1) open close(#1) close(#0) close(#3)",
    "orders": "order order",
    "size": "size",
    "silent": "idle",
}


def suite_of(tests):
    made = [json.loads(cli("simulate", MODEL, "--inputs", inputs, "--json"))["tests"][0] for inputs in tests.values()]
    return {"format": "pathfront-tests", "version": 1, "tests": [{**t, "name": n} for n, t in zip(tests, made)]}


def built(name, suite, export, folder, status=0):
    build, language, _ = FORMATS[name]
    shutil.copy(FILES / ADAPTERS[language], folder)
    export(MODEL, suite, name, status)
    return build(folder)


def cases_with(folder, *tags):
    """The names of the tests that have such an element."""
    return [re.sub(r"^test_?|\(\)| @.*", "", case.get("name")).lower() for file in folder.glob("results/*.xml")
            for case in ElementTree.parse(file).iter("testcase") if any(part.tag in tags for part in case)]


@each_format
def test_only_a_wrong_system_fails(name, export, tmp_path):
    command = built(name, suite_of(TESTS), export, tmp_path)
    assert results(tmp_path, command, BUG="") == (len(TESTS), [])
    assert cases_with(tmp_path, "skipped") == ["silent"]
    for bug, test in ("descriptor", "stale"), ("order", "orders"), ("size", "size"), ("noise", "silent"):
        [message] = results(tmp_path, command, BUG=bug)[1]
        assert cases_with(tmp_path, "failure", "error") == [test]
        assert name == "pytest" or bug != "order" or "must differ from the earlier ones of ordered.id" in message
    check_requirements(name, command, tmp_path)


def check_requirements(name, command, folder):
    """Only the test `size` has requirements."""
    assert "Requirements: REQ-4, size(2)" in (folder / MAIN_FILES[name]).read_text()
    if name == "junit5":  # its XML has no place for tags, but they select tests
        assert results(folder, [*command, "--include-tag", "REQ-4 & size_2_"], BUG="") == (1, [])
    elif name != "qttest":
        cases = ElementTree.parse(folder / "results" / "all.xml").iter("testcase")
        [tagged] = [text for case in cases if "REQ-4" in (text := ElementTree.tostring(case, "unicode"))]
        assert ('name="size @REQ-4 @size(2)"' if name == "node" else '"requirements" value="REQ-4 size(2)"') in tagged


@each_format
def test_tests_that_compare_nothing_fail(name, export, tmp_path):
    command = built(name, suite_of({"silent": "idle"}), export, tmp_path)
    [message] = results(tmp_path, command, BUG="")[1]
    assert "nothing was compared" in message
    assert results(tmp_path, command, BUG="", STATE="S") == (1, [])


@each_format
def test_no_tests_fail(name, export, tmp_path):
    [message] = results(tmp_path, built(name, suite_of({}), export, tmp_path, status=1))[1]
    assert "There are no tests" in message


def test_a_false_token_looks_real_when_no_test_gets_one_with_pytest(export, tmp_path):
    assert results(tmp_path, built("pytest", suite_of({"false": "close(#0)"}), export, tmp_path), BUG="") == (1, [])


def test_many_tests_keep_their_order_with_junit5(export, tmp_path):
    suite = suite_of({"one": "size " * 20})
    names = [f"n{number * 37 % 211}" for number in range(211)]
    suite["tests"] = [{**suite["tests"][0], "name": name} for name in names]
    command = built("junit5", suite, export, tmp_path)
    assert (tmp_path / "FilesTest.java").read_text().count("@Nested") > 2
    output = run(tmp_path, *command, "--details", "flat")
    assert re.findall(r"Started: +testN(\d+)\(", output) == [name[1:] for name in names]
