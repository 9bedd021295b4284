"""Compiles and runs each code format."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import cli, require

EXAMPLES = Path(__file__).parents[2] / "examples" / "vending"


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, (done.stdout + done.stderr)[:4000]
    return done.stdout


def compile_cpp(folder, *packages):
    flags = run(folder, "pkg-config", "--cflags", "--libs", *packages).split()
    run(folder, os.environ["CXX"], "-std=c++17", "-fPIC", "-Wall", "-Wextra", "-Werror", *folder.glob("*.cpp"),
        *flags, "-o", "tests")


def build_pytest(folder):
    return [sys.executable, "-B", "-m", "pytest", "--assert=plain", "--tb=line", "--junitxml=results/all.xml"]


def build_gtest(folder):
    compile_cpp(folder, "gtest_main")
    return ["./tests", "--gtest_output=xml:results/all.xml"]


def build_qttest(folder):
    source = next(folder.glob("tst_*.cpp"))
    run(folder, os.environ["MOC"], source, "-o", source.with_suffix(".moc"))
    compile_cpp(folder, "Qt6Test")
    return ["./tests", "-o", "results/all.xml,junitxml"]


def build_junit5(folder):
    patterns = ["junit-jupiter-*", "junit-platform-*", "opentest4j*", "apiguardian-api*", "picocli", "univocity-*"]
    jars = {str(jar.resolve()) for pattern in patterns for jar in Path("/usr/share/java").glob(pattern + ".jar")}
    path = ":".join([".", *sorted(jars)])
    run(folder, "javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "ascii", "-cp", path,
        *folder.glob("*.java"))
    return ["java", "-XX:TieredStopAtLevel=1", "-cp", path, "org.junit.platform.console.ConsoleLauncher",
            "--scan-classpath", ".", "--reports-dir", "results"]


def build_node(folder):
    require("node")
    return ["node", "--test-reporter=junit", "--test-reporter-destination=results/all.xml", *folder.glob("*.test.mjs")]


def bridged(folder, model, language, switch="", status=None):
    """The status of each test when `run` drives the adapter that the exported tests use."""
    bridge = next(folder.glob("*[bB]ridge.[pcjm][ypaj]*"))
    if language == "cpp" and not (folder / "bridge").exists():
        run(folder, os.environ["CXX"], "-std=c++17", "-Wall", "-Wextra", "-Werror", "-DPATHFRONT_BRIDGE", bridge,
            "-o", "bridge")
    command = {"python": f"{sys.executable} -B {bridge.name}", "cpp": "./bridge", "java": f"java {bridge.stem}",
               "js": f"node {bridge.name}"}
    report = cli("run", model, folder / "tests.json", "--adapter", f"cd {folder} && {switch} {command[language]}",
                 "--json", "--shrink", "0", "--timeout", "60", status=int(bool(switch)) if status is None else status)
    return [test["status"] for test in json.loads(report)["tests"]]


def results(folder, command, **environment):
    """How many tests ran, and the messages of those that failed."""
    (folder / "results").mkdir(exist_ok=True)
    done = subprocess.run(command, cwd=folder, capture_output=True, env={**os.environ, **environment}, timeout=120)
    cases = [case for file in folder.glob("results/*.xml") for case in ElementTree.parse(file).iter("testcase")
             if case.get("name") not in ("initTestCase", "cleanupTestCase")]
    failures = [ElementTree.tostring(part, "unicode") for case in cases for part in case
                if part.tag in ("failure", "error")]
    assert (done.returncode != 0) == bool(failures), done.stdout + done.stderr
    return len(cases), failures


# Bodies for the hostile model's adapter. Lengths are counted here, so that a string which was escaped wrongly fails.
PYTHON = {
    "reset": 'return [("ready",)]',
    "echo": 'return [("echoed", text, len(text))]',
    "values": 'return [("same", {0} * (1 + 1e-12), {1}, {2}, {3})]',
    "say": 'return [(name,), ("ready",)]',
    "pick": 'return [("picked", {0})]',
}
CPP = {
    "reset": 'return {{output("ready")}};',
    "echo": 'return {{output("echoed", text, '
            'std::count_if(text.begin(), text.end(), [](char c) {{ return (c & 0xc0) != 0x80; }}))}};',
    "values": 'return {{output("same", {0} * (1 + 1e-12), {1}, {2}, {3})}};',
    "say": 'return {{output(name), output("ready")}};',
    "pick": 'return {{output("picked", {0})}};',
}
JAVA = {
    "reset": 'return List.of(output("ready"));',
    "echo": 'return List.of(output("echoed", text, text.codePointCount(0, text.length())));',
    "values": 'return List.of(output("same", {0} * (1 + 1e-12), {1}, {2}, {3}));',
    "say": 'return List.of(output(name), output("ready"));',
    "pick": 'return List.of(output("picked", {0}));',
}
JS = {
    "reset": 'return [["ready"]];',
    "echo": 'return [["echoed", text, [...text].length]];',
    "values": 'return [["same", {0} * (1 + 1e-12), {1}, {2}, {3}]];',
    "say": 'return [[name], ["ready"]];',
    "pick": 'return [["picked", {0}]];',
}
FORMATS = {"pytest": (build_pytest, "python", PYTHON), "gtest": (build_gtest, "cpp", CPP),
           "qttest": (build_qttest, "cpp", CPP), "junit5": (build_junit5, "java", JAVA),
           "node": (build_node, "js", JS)}
each_format = pytest.mark.parametrize("name", FORMATS, ids=[f"with_{name}" for name in FORMATS])


def fill_in(adapter, bodies):
    text = adapter.read_text(encoding="utf-8")
    declaration = re.search(r"on_?[vV]alues\((?:self, )?(.*)\)", text)[1]
    parameters = re.findall(r"(\w+): " if adapter.suffix == ".py" else r"(\w+)(?:,|$)", declaration)
    fillings = iter([bodies["reset"].format(), bodies["echo"].format(), bodies["values"].format(*parameters),
                     bodies["say"].format(), None, *map(bodies["pick"].format, range(8))])
    text = re.sub(r'return (None|null|"")', 'return "On"', text)
    adapter.write_text(re.sub(r"(raise|throw) .*fill in.*", lambda stub: next(fillings) or stub[0], text), "utf-8")


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "node"], ids="with_{}".format)
def test_example_passes_until_its_bug_is_switched_on(name, vending, export, tmp_path):
    build, language, _ = FORMATS[name]
    model, suite = vending
    shutil.copytree(EXAMPLES / language, tmp_path, dirs_exist_ok=True)
    export(model, suite, name)
    command = build(tmp_path)
    assert results(tmp_path, command) == (len(suite["tests"]), [])
    assert results(tmp_path, command, TEA_BUG="1")[1]
    assert set(bridged(tmp_path, model, language)) == {"passed"}
    assert "failed" in bridged(tmp_path, model, language, "TEA_BUG=1")


@each_format
def test_hostile_and_long_tests_run(name, hostile, export, tmp_path):
    build, language, bodies = FORMATS[name]
    model, suite = hostile
    short = suite["tests"][1]
    step = short["steps"][0]
    wrong = {**step, "outputs": [{"name": "picked", "args": [424242]}]}
    # The two C++ formats split a long test with the same code, so one of them is enough at full length.
    steps = [step] * (300 if name == "qttest" else 10_000)
    suite["tests"].append({**short, "name": "long", "steps": steps + [wrong]})
    suite["tests"].append({**short, "name": "elsewhere", "steps": [{**step, "state": "Off"}]})
    suite["tests"][0]["steps"][-1]["state"] = "On"  # the only state that the adapter gives
    export(model, suite, name, status=1)
    fill_in(next(tmp_path.glob("*[aA]dapter.*")), bodies)
    count, failures = results(tmp_path, build(tmp_path))
    assert count == len(suite["tests"])
    assert len(failures) == 3, failures  # the long test at its last step, the wrong state, the unfilled method
    assert sum(bool(re.search(r"fill in on_?[uU]nfilled in [hH]ostile_?[aA]dapter", text)) for text in failures) == 1
    assert name == "pytest" or any("424242" in text for text in failures)
    # Only the adapter's outputs are to be trusted here, as it always names one state.
    statuses = bridged(tmp_path, model, language, "env")
    assert statuses[1:] == ["passed"] * (count - 4) + ["failed", "stale", "stale"]
