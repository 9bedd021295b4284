"""Runs the adapters that users start from."""

import contextlib
import json
import os
import shlex
import socketserver
import subprocess
import sys
import threading

from conftest import ROOT, cli, require

STARTERS = ROOT / "examples" / "starters"


def check_it_follows_its_model_and_no_other(adapter, tmp_path):
    dearer = tmp_path / "dearer.efsm"
    dearer.write_text((STARTERS / "turnstile.efsm").read_text().replace("FARE = 50", "FARE = 51"))
    for model, status in (STARTERS / "turnstile.efsm", 0), (dearer, 1):
        cli("suite", model, "--cover", "pairs", "-o", tmp_path / "tests.json")
        cli("run", model, tmp_path / "tests.json", "--adapter", adapter, "--timeout", "60", "--shrink", "0",
            status=status)


def test_cpp_with_starters(tmp_path):
    subprocess.run([os.environ["CXX"], "-std=c++17", "-Wall", "-Wextra", "-Werror", STARTERS / "adapter.cpp", "-o",
                    tmp_path / "adapter"], check=True)
    check_it_follows_its_model_and_no_other(tmp_path / "adapter", tmp_path)


def test_python_with_starters(tmp_path):
    check_it_follows_its_model_and_no_other(f"{sys.executable} {STARTERS / 'adapter.py'}", tmp_path)


def test_javascript_with_starters(tmp_path):
    require("node")
    check_it_follows_its_model_and_no_other(f"node {STARTERS / 'adapter.mjs'}", tmp_path)


class Turnstile(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        paid = 0
        for words in map(bytes.split, self.rfile):
            if words[0] == b"push":
                answer, paid = (b"show 'Pay first'\n", paid) if paid < 50 else (b"", 0)
            else:
                before, paid = paid, paid + int(words[1])
                answer = b"unlock %d\r\n" % (paid - 50) if before < 50 <= paid else b""
            self.wfile.write(answer + b"OK\n")


class Alarm(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"alarm -3\n")
        self.rfile.read()


@contextlib.contextmanager
def socket_adapter_for(handler):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield [sys.executable, str(STARTERS / "socket_adapter.py"), *map(str, server.server_address)]
        finally:
            server.shutdown()


def test_socket_with_starters(tmp_path):
    with socket_adapter_for(Turnstile) as command:
        check_it_follows_its_model_and_no_other(shlex.join(command), tmp_path)


def test_an_unasked_line_is_told_at_once_with_starters():
    with socket_adapter_for(Alarm) as command, \
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as adapter:
        adapter.stdin.write(b'{"reset": true}\n')
        assert [json.loads(adapter.stdout.readline()) for _ in range(2)] == [{"outputs": []}, {"event": ["alarm", -3]}]
