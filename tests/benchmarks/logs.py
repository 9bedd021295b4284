"""Measures `replay` on logs that it writes itself: logs.py PATHFRONT_CLI [LINES]. See docs/benchmarks.md."""

import csv
import datetime
import heapq
import itertools
import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile
import uuid

MODELS = pathlib.Path(__file__).resolve().parents[2] / "models"
MINUTE = 60_000


class Login:
    """One user of a site that does what models/login.efsm says, written apart from it."""

    LIFETIMES = {"code": 2 * MINUTE, "in": 30 * MINUTE, "locked": 15 * MINUTE}

    def __init__(self, dice):
        self.dice = dice
        self.state, self.since, self.failures, self.secret = "out", 0, 0, None

    def new_id(self):
        return str(uuid.UUID(int=self.dice.getrandbits(128)))

    def enter(self, state, now, output=None):
        self.state, self.since = state, now
        self.secret = self.new_id() if output else None
        return {"name": output, "args": [self.secret]}

    def refuse(self, now):
        self.failures += 1
        if self.failures < 3:
            return {"name": "refused", "args": [3 - self.failures]}
        self.enter("locked", now)
        return "locked"

    def step(self, now):
        if now - self.since >= self.LIFETIMES.get(self.state, now + 1):
            self.failures = 0 if self.state == "locked" else self.failures
            self.enter("out", now)
        is_right = self.dice.random() < 0.85
        if self.state == "locked":
            return "signIn", {"password": "correct"}, "locked"
        if self.state == "out":
            password = "correct" if is_right else f"guess {self.dice.randrange(1000)}"
            output = self.enter("code", now, "codeSent") if is_right else self.refuse(now)
            return "signIn", {"password": password}, output
        sent = self.secret if is_right else self.new_id()
        if self.state == "code":
            self.failures = 0 if is_right else self.failures
            return "enterCode", {"c": sent}, self.enter("in", now, "welcome") if is_right else self.refuse(now)
        if self.dice.random() < 0.15:
            self.enter("out", now)
            return "signOut", {}, "goodbye"
        self.since = now if is_right else self.since
        return "openPage", {"s": sent}, "page" if is_right else "unauthorized"


class Orders:
    """One customer of a shop that does what models/orders.efsm says."""

    def __init__(self, dice):
        self.dice = dice
        self.orders, self.due = {}, {}

    def step(self, now):
        for key, time in self.due.items():
            self.orders[key]["status"] = "confirmed" if now >= time else "pending"
        action = self.dice.choice(["create", "get", "get", "cancel", "delete", "page"]) if self.orders else "create"
        if action == "create" and len(self.orders) < 4:
            key, qty = f"ord-{self.dice.getrandbits(60):x}", self.dice.randint(1, 10)
            self.orders[key], self.due[key] = {"id": key, "qty": qty, "status": "pending"}, now + 250
            return action, {"qty": qty}, ["order", self.orders[key]]
        if action in ("create", "page"):
            return "page", {"n": 0}, ["items", list(self.orders.values())[:2], len(self.orders) > 2]
        key = self.dice.choice(list(self.orders))
        if action == "delete":
            del self.orders[key]
            self.due.pop(key, None)
            return action, {"id": key}, ["status", 204]
        if action == "cancel" and self.orders[key]["status"] != "pending":
            return action, {"id": key}, ["status", 409]
        if action == "cancel":
            del self.due[key]
            self.orders[key]["status"] = "cancelled"
        return action, {"id": key}, ["order", self.orders[key]]


def user_lines(kind, users, visit):
    """So many users at once, each of whom is replaced by a new one after about `visit` steps."""
    dice = random.Random(1)
    start = datetime.datetime(2024, 5, 17, tzinfo=datetime.timezone.utc)
    names = itertools.count()
    queue = sorted((dice.randrange(MINUTE), next(names), kind(dice)) for _ in range(users))
    while True:
        now, name, user = queue[0]
        action, arguments, output = user.step(now)
        stamp = (start + datetime.timedelta(milliseconds=now)).isoformat(timespec="milliseconds")
        yield {"time": stamp, "case": f"user-{name}", "input": action, "args": arguments, "outputs": [output]}
        follower = (next(names), kind(dice)) if dice.random() < 1 / visit else (name, user)
        heapq.heapreplace(queue, (now + 1 + int(dice.expovariate(1 / MINUTE)), *follower))


def vending_lines(cli):
    """The default suite's tests, again and again."""
    suite = subprocess.check_output([cli, "suite", MODELS / "vending.efsm", "--json"])
    for test in itertools.cycle(json.loads(suite)["tests"]):
        yield {"reset": True}
        for step in test["steps"]:
            yield {"input": step["input"], "args": step.get("args", {}), "outputs": step.get("outputs", [])}


def write_log(path, lines):
    with open(path, "w", newline="") as file:
        if path.suffix == ".jsonl":
            file.writelines(json.dumps(line) + "\n" for line in lines)
            return
        table = csv.writer(file)
        table.writerow(["time", "case", "input", "args", "outputs"])
        for line in lines:
            output = line["outputs"][0]
            call = output if isinstance(output, str) else f"{output['name']}({output['args'][0]})"
            table.writerow([line["time"], line["case"], line["input"], "".join(line["args"].values()), call])


def measure(title, command, lines):
    """The best of three runs."""
    runs = []
    for _ in range(3):
        process = subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE)
        report = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
        assert (report["outcome"], report["lines"]) == ("passed", lines), report
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    seconds, kilobytes = min(runs)
    print(f"{title:48} {report['cases']:8} cases {lines / seconds:10,.0f} lines/s {kilobytes / 1024:5.0f} MiB")


def main(cli, lines="1000000"):
    with tempfile.TemporaryDirectory() as folder:
        for title, model, name, source, tolerances in (
            ("vending, JSON", "vending", "log.jsonl", vending_lines(cli), [0]),
            ("login, JSON, 1,000 users at once", "login", "log.jsonl", user_lines(Login, 1000, 10_000), [0, 50]),
            ("orders, JSON, 1,000 users at once", "orders", "log.jsonl", user_lines(Orders, 1000, 10_000), [0]),
            ("login, CSV, 1,000 users at once", "login", "log.csv", user_lines(Login, 1000, 10_000), [0]),
            ("login, JSON, a new user each 5 lines", "login", "log.jsonl", user_lines(Login, 1000, 5), [0]),
        ):
            log = pathlib.Path(folder, name)
            write_log(log, itertools.islice(source, int(lines)))
            for tolerance in tolerances:
                command = [cli, "replay", MODELS / f"{model}.efsm", log, "--tolerance", str(tolerance)]
                measure(title + (f", tolerance {tolerance}" if tolerance else ""), command, int(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
