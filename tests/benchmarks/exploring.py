"""Prints the tables that compare `explore` with Hypothesis's stateful testing in docs/benchmarks.md.

    /usr/bin/python3 tests/benchmarks/exploring.py build/bin/pathfront-cli [orders] [vending] [login]

Both tools drive the example's own adapter, and both are judged by its model: Hypothesis asks `pathfront-cli serve`.
A figure is the median over the seeds of the inputs sent until the first failure. Resets and shrinking do not count.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hypothesis import HealthCheck, Phase, seed, settings, strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, multiple, precondition, rule, run_state_machine_as_test

ROOT = Path(__file__).resolve().parents[2]
MOST_INPUTS = 20_000
Json = dict[str, Any]


class Token(NamedTuple):
    """An id as the model gave it, and as the system did."""

    model: Any
    system: Any


class Finished(BaseException):
    """Ends a search at once, which an ordinary exception would not."""


class Process:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def ask(self, request: Json) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return dict(json.loads(self.process.stdout.readline()))


@contextmanager
def started(command: str) -> Iterator[Process]:
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(command, shell=True, stdin=pipe, stdout=pipe, stderr=nowhere, text=True) as process:
        yield Process(process)


def calls_in(reply: Json) -> list[list[Any]]:
    return [[output["name"], *output.get("args", [])] if isinstance(output, dict) else
            [output] if isinstance(output, str) else output for output in reply["outputs"]]


class Pair:
    """Sends each input to the model and to the system, and compares the replies as `run` does."""

    def __init__(self, model: Process, system: Process) -> None:
        self.model, self.system = model, system
        self.inputs = 0
        self.has_failed = False
        self.tokens: dict[str, tuple[str, Any]] = {}  # by the model's value: the output that gave it, and the system's
        self.issued: list[Token] = []
        self.outputs: list[list[Any]] = []  # this and the next are the model's
        self.state = ""

    def reset(self) -> None:
        self.tokens.clear()
        self.state = self.model.ask({"reset": True})["state"]
        self.system.ask({"reset": True})

    def agree(self, expected: Any, actual: Any, output: str) -> bool:
        if isinstance(expected, str) and len(expected) == 36 and expected.count("-") == 4:  # `serve` gives UUIDs
            if expected not in self.tokens:
                if (output, actual) in self.tokens.values():
                    return False
                self.tokens[expected] = output, actual
                self.issued.append(Token(expected, actual))
            return bool(self.tokens[expected][1] == actual)
        if isinstance(expected, list) and isinstance(actual, list):
            return len(expected) == len(actual) and all(self.agree(*both, output) for both in zip(expected, actual))
        if isinstance(expected, dict) and isinstance(actual, dict):
            return expected.keys() == actual.keys() and all(self.agree(expected[k], actual[k], output) for k in actual)
        return bool(expected == actual)

    def send(self, name: str, **args: Any) -> list[Token]:
        """Gives the tokens that the step has issued."""
        self.inputs += 1
        self.issued = []
        expected, actual = (
            side.ask({"input": name, "args": {k: v[i] if isinstance(v, Token) else v for k, v in args.items()}})
            for i, side in enumerate((self.model, self.system)))
        if "error" in expected:
            sys.exit(f"The model refuses {name} {args}: {expected['error']}")
        self.outputs, self.state = calls_in(expected), expected["state"]
        self.has_failed = ("error" in actual or actual.get("state") not in (None, expected["state"])
                           or len(self.outputs) != len(actual["outputs"])
                           or not all(self.agree(a, b, a[0]) for a, b in zip(self.outputs, calls_in(actual))))
        if self.has_failed or self.inputs >= MOST_INPUTS:
            raise Finished
        return self.issued


def waits(*deadlines: int) -> st.SearchStrategy[int]:
    """Whoever writes the test knows the deadlines, so half the waits end on one or just before it."""
    return st.sampled_from([ms - early for ms in deadlines for early in (0, 1)]) | st.integers(1, 2 * max(deadlines))


class Machine(RuleBasedStateMachine):
    def __init__(self, pair: Pair) -> None:
        super().__init__()
        self.pair = pair
        pair.reset()


class Orders(Machine):
    ids = Bundle("ids")  # deleted ones stay, so that old ids are sent too
    live = 0

    @precondition(lambda self: self.live < 4)
    @rule(target=ids, qty=st.integers(1, 10))
    def create(self, qty: int) -> Any:
        issued = self.pair.send("create", qty=qty)
        self.live += len(issued)
        return multiple(*issued)

    @precondition(lambda self: self.live < 4)
    @rule(qty=st.integers(-1, 0) | st.integers(11, 30))
    def create_invalid(self, qty: int) -> None:
        self.pair.send("create", qty=qty)

    @rule(order=ids)
    def get(self, order: Token) -> None:
        self.pair.send("get", id=order)

    @rule(order=ids)
    def cancel(self, order: Token) -> None:
        self.pair.send("cancel", id=order)

    @rule(order=ids)
    def delete(self, order: Token) -> None:
        self.pair.send("delete", id=order)
        self.live -= self.pair.outputs == [["status", 204]]

    @rule(name=st.sampled_from(["get", "cancel", "delete"]))
    def use_unknown_id(self, name: str) -> None:
        self.pair.send(name, id=Token("unknown", 999_999))

    @rule(n=st.integers(0, 2))
    def page(self, n: int) -> None:
        self.pair.send("page", n=n)

    @rule(ms=waits(250))
    def wait(self, ms: int) -> None:
        self.pair.send("wait", ms=ms)


def vending_rule(name: str, states: str, **arguments: st.SearchStrategy[int]) -> Any:
    """An input is sent only in the states that take it, which finds these bugs much sooner."""

    def send(self: "Vending", **args: int) -> None:
        self.pair.send(name, **args)

    send.__name__ = name
    return precondition(lambda self: self.pair.state in states.split())(rule(**arguments)(send))


class Vending(Machine):
    create = vending_rule("create", "Start")
    coin = vending_rule("coin", "Idle Paid Sweet NoLargeCups NoSmallCups")
    setPrice = vending_rule("setPrice", "Idle", p=st.integers(1, 100))
    insertLCups = vending_rule("insertLCups", "Idle NoLargeCups", nl=st.integers(1, 100))
    insertSCups = vending_rule("insertSCups", "Idle NoSmallCups", ns=st.integers(1, 100))
    largeCup = vending_rule("largeCup", "Paid Sweet")
    smallCup = vending_rule("smallCup", "Paid Sweet")
    sugar = vending_rule("sugar", "Paid")
    tea = vending_rule("tea", "Paid Sweet")
    cancel = vending_rule("cancel", "Paid Sweet")
    # `dispose` ends all use of the machine, so it is left out.


class Login(Machine):
    codes = Bundle("codes")
    sessions = Bundle("sessions")

    @rule(target=codes, password=st.sampled_from(["correct", "wrong"]))
    def sign_in(self, password: str) -> Any:
        return multiple(*self.pair.send("signIn", password=password))

    @rule(target=sessions, code=codes)
    def enter_code(self, code: Token) -> Any:
        return multiple(*self.pair.send("enterCode", c=code))

    @rule()
    def enter_wrong_code(self) -> None:
        self.pair.send("enterCode", c=Token("unknown", "wrong!"))

    @rule(target=codes)
    def resend_code(self) -> Any:
        return multiple(*self.pair.send("resendCode"))

    @rule(session=sessions)
    def open_page(self, session: Token) -> None:
        self.pair.send("openPage", s=session)

    @rule()
    def sign_out(self) -> None:
        self.pair.send("signOut")

    @rule(ms=waits(120_000, 900_000, 1_800_000))
    def wait(self, ms: int) -> None:
        self.pair.send("wait", ms=ms)


@dataclass
class Example:
    machine: type[Machine]
    model: Path
    adapter: str  # with {} for the bug
    bugs: str


def examples_in(folder: Path, cli: str) -> dict[str, Example]:
    """The login example gets its bridge from an export."""
    models, python = ROOT / "models", f"{sys.executable} -B"
    login = shutil.copytree(ROOT / "examples/login", folder / "login")
    for command in (["suite", "--cover", "states", "-o", login / "tests.json"],
                    ["export", login / "tests.json", "--format", "pytest", "-o", login]):
        subprocess.run([cli, command[0], models / "login.efsm", *command[1:]], check=True, capture_output=True)
    return {
        "orders": Example(Orders, models / "orders.efsm",
                          f"ORDERS_BUG={{}} {python} '{ROOT}/examples/orders/orders_adapter.py'",
                          "reused-id last-page confirms-cancelled largest-quantity stale-cache short-page late-cancel "
                          "shared-timer reordered deleted-twice"),
        "vending": Example(Vending, models / "vending.efsm",
                           f"TEA_BUG={{}} {python} '{ROOT}/examples/vending/python/vending_bridge.py'",
                           "sugar refund exact credit count jam"),
        "login": Example(Login, models / "login.efsm", f"LOGIN_BUG={{}} {python} '{login}/login_bridge.py'",
                         "expired lock replaced guesses signout"),
    }


def search(example: Example, pair: Pair, number: int) -> int:
    try:
        run_state_machine_as_test(
            seed(number)(lambda: example.machine(pair)),
            settings=settings(max_examples=MOST_INPUTS, phases=[Phase.generate], database=None, deadline=None,
                              suppress_health_check=HealthCheck.all()))
    except Finished:
        pass
    return pair.inputs if pair.has_failed else MOST_INPUTS


def inputs_of_hypothesis(example: Example, cli: str, bug: str, seeds: range) -> list[int]:
    with started(f"'{cli}' serve '{example.model}'") as model, started(example.adapter.format(bug)) as system:
        return [search(example, Pair(model, system), number) for number in seeds]


def inputs_of_explore(example: Example, cli: str, bug: str, seeds: range) -> list[int]:
    command = [cli, "explore", str(example.model), "--adapter", example.adapter.format(bug), "--json",
               "--steps", str(MOST_INPUTS), "--max-failures", "1", "--shrink", "0", "--seed"]
    reports = (subprocess.run([*command, str(number)], capture_output=True, check=False).stdout for number in seeds)
    return [json.loads(report)["steps"] for report in reports]


TOOLS = {"explore": inputs_of_explore, "Hypothesis": inputs_of_hypothesis}


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def compare(example: Example, cli: str, tools: list[str], seeds: range, pool: Executor) -> None:
    jobs = {bug: [pool.submit(TOOLS[tool], example, cli, bug, seeds) for tool in tools] for bug in example.bugs.split()}
    medians = []
    for bug, own in jobs.items():
        counts = [job.result() for job in own]
        medians.append([statistics.median(each) for each in counts])
        row(f"`{bug}`", *(f"{statistics.median(each):,g} ({max(each):,})" for each in counts))
    row("geometric mean", *(f"{statistics.geometric_mean(column):,.1f}" for column in zip(*medians)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cli")
    parser.add_argument("examples", nargs="*", default=["orders", "vending", "login"])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--only", choices=TOOLS)
    parser.add_argument("--jobs", type=int, help="bugs to try at once; one for each core by default")
    options = parser.parse_args()
    tools = [options.only] if options.only else list(TOOLS)
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(options.jobs) as pool:
        examples = examples_in(Path(folder), options.cli)
        for name in options.examples:
            row(name, *(f"{tool}: median (most)" for tool in tools))
            row("---", *("--:" for _ in tools))
            compare(examples[name], options.cli, tools, range(1, options.seeds + 1), pool)


if __name__ == "__main__":
    main()
