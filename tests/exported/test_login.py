"""The login's default suite against the server in examples/login."""

import json
import shutil
import sys

import pytest
from conftest import ROOT, cli
from test_code import build_pytest, results

MODEL = ROOT / "models" / "login.efsm"
BUGS = ["expired", "lock", "replaced", "guesses", "signout"]


def prepare(folder, *options):
    shutil.copytree(ROOT / "examples" / "login", folder, dirs_exist_ok=True)
    cli("suite", MODEL, *options, "-o", folder / "tests.json")
    cli("export", MODEL, folder / "tests.json", "--format", "pytest", "-o", folder)
    return folder


def check(folder, bug):
    count, failures = results(folder, build_pytest(folder), LOGIN_BUG=bug)
    assert count > 0 and bool(failures) == bool(bug), failures
    assert all("AssertionError" in failure for failure in failures)
    report = cli("run", MODEL, folder / "tests.json", "--json", "--adapter",
                 f"LOGIN_BUG={bug} {sys.executable} -B {folder / 'login_bridge.py'}", status=1 if bug else 0)
    assert json.loads(report)["failed"] == len(failures)


@pytest.fixture(scope="module")
def login(tmp_path_factory):
    return prepare(tmp_path_factory.mktemp("login"))


@pytest.mark.parametrize("bug", ["", *BUGS])
def test_only_a_bug_fails_with_login(login, bug):
    check(login, bug)


def test_negative_tests_pass_with_login(tmp_path):
    check(prepare(tmp_path, "--negative", "--cover", "pairs"), "")
