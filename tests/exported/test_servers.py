"""The bundled models of servers, against those servers. Each adapter starts and stops its own."""

import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, cli, require

EXAMPLES = ROOT / "examples"
ORDERS, REDIS, MQTT = (ROOT / "models" / f"{name}.efsm" for name in ("orders", "redis", "mqtt-broker"))
BUGS = runpy.run_path(str(EXAMPLES / "orders" / "orders_service.py"))["BUGS"]


def adapter(name, before="", after=""):
    command = f"{before} {sys.executable} -B '{EXAMPLES / name / name}_adapter.py' {after}"
    return "--adapter", command, "--timeout", "60", "--shrink", "0", "--json"


def check(*arguments, fails=False):
    """A failure must be a wrong reply, and not trouble with the adapter."""
    tests = json.loads(cli(*arguments, status=int(fails)))["tests"]
    assert {test["failure"]["kind"] for test in tests if "failure" in test} == ({"outputs"} if fails else set())


def simulated(model, inputs, folder):
    (folder / "simulated.json").write_text(cli("simulate", model, "--inputs", inputs, "--json"))
    return folder / "simulated.json"


@pytest.fixture(scope="module")
def orders_suite(tmp_path_factory):
    tests = tmp_path_factory.mktemp("orders") / "tests.json"
    cli("suite", ORDERS, "-o", tests)
    return tests


@pytest.mark.parametrize("bug", ["", *BUGS])
def test_the_default_suite_fails_only_on_a_bug_with_orders(orders_suite, bug):
    check("run", ORDERS, orders_suite, *adapter("orders", f"ORDERS_BUG={bug}"), fails=bool(bug))


@pytest.mark.parametrize("bug", ["", *BUGS])
def test_exploring_fails_only_on_a_bug_with_orders(bug):
    cli("explore", ORDERS, "--seed", "1", "--steps", "5000" if bug else "1000", "--max-failures", "1",
        *adapter("orders", f"ORDERS_BUG={bug}"), status=int(bool(bug)))


def test_a_real_clock_with_orders(tmp_path):
    tests = simulated(ORDERS, "create(1) create(2) cancel(#1) wait(400) get(#2) page(0)", tmp_path)
    check("run", ORDERS, tests, "--real-time", *adapter("orders"))


def test_the_tutorial_with_orders(tmp_path):
    page = (ROOT / "docs" / "api-tutorial.md").read_text()
    blocks = {}
    for language, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page):
        blocks.setdefault(language, []).append(text)
    (tmp_path / "api.efsm").write_text(blocks[""][0])
    (tmp_path / "api-tests.sh").write_text(blocks["bash"][0])
    path = [Path(os.environ["PATHFRONT_CLI"]).parent, Path(sys.executable).parent, os.environ["PATH"]]

    def shell(script):
        return subprocess.run(["bash", "-ec", script], cwd=tmp_path, capture_output=True, text=True,
                              env={**os.environ, "EXAMPLES": str(EXAMPLES), "PATH": ":".join(map(str, path))})

    done = shell("".join(blocks["sh"]) + "bash api-tests.sh")
    assert done.returncode == 0, done.stdout + done.stderr
    assert blocks["python"][0] in (tmp_path / "http_adapter.py").read_text()
    done = shell(blocks["console"][0].splitlines()[0].removeprefix("$ "))
    assert done.returncode == 1 and "confirmed" in done.stdout
    assert "<failure" in (tmp_path / "results.xml").read_text()


def test_a_suite_and_exploring_pass_in_real_time_with_redis(tmp_path):
    require("redis-server")
    cli("suite", REDIS, "--cover", "transitions", "--margin", "50ms", "-o", tmp_path / "tests.json")
    check("run", REDIS, tmp_path / "tests.json", "--real-time", *adapter("redis"))
    cli("explore", REDIS, "--seed", "1", "--steps", "400", "--real-time", *adapter("redis"))


def test_a_model_whose_keys_live_longer_fails_with_redis(tmp_path):
    require("redis-server")
    model = tmp_path / "redis.efsm"
    model.write_text(REDIS.read_text().replace("now + 200ms", "now + 1h"))
    inputs = " ".join(f"command(0, {{op: Op.{op}, key: 0, value: 1}})" for op in ("set", "expire"))
    tests = simulated(model, inputs + " watch(1, 0) multi(1) wait(300) exec(1)", tmp_path)
    check("run", model, tests, "--real-time", *adapter("redis"), fails=True)


def test_only_a_setting_against_the_standard_fails_with_mqtt(tmp_path):
    require("mosquitto")
    cli("suite", MQTT, "-o", tmp_path / "tests.json")
    for setting in "'queue_qos0_messages true'", "'queue_qos0_messages false'":
        check("run", MQTT, tmp_path / "tests.json", *adapter("mqtt", after=setting))
    report = cli("explore", MQTT, "--seed", "1", "--steps", "3000", "--max-failures", "1",
                 *adapter("mqtt", after="'upgrade_outgoing_qos true'"), status=1)
    assert '"kind": "outputs"' in report
