"""The adapter for models/redis.efsm. It starts redis-server on a Unix socket, and speaks for two clients."""

import json
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from typing import Any

LIFE_MS = 200  # as in the model
TEXT = -1  # the model's value for one that is not a number
ERRORS = ("wrong number of arguments", "nested", "without MULTI", "inside MULTI", "EXECABORT", "not an integer")

Outputs = list[list[object]]


class Client:
    def __init__(self, path: str) -> None:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(path)
            self.stream = connection.makefile("rwb")

    def command(self, *words: object) -> Outputs:
        self.stream.write(" ".join(map(str, words)).encode() + b"\r\n")
        self.stream.flush()
        return self.read()

    def read(self) -> Outputs:
        """One reply. An array is told as its length, followed by its items."""
        line = self.stream.readline().decode().rstrip()
        kind, rest = line[:1], line[1:]
        if kind == "+":
            return [[rest.lower()]]
        if kind == "-":
            return [["error", next((words for words in ERRORS if words in rest), rest)]]
        if kind == ":":
            return [["integer", int(rest)]]
        if kind in ("$", "*") and rest == "-1":
            return [["nil"]]
        if kind == "$":
            value = self.stream.read(int(rest) + 2)[:-2]
            return [["bulk", TEXT if value == b"text" else int(value)]]
        if kind == "*":
            return [["array", int(rest)], *(output for _ in range(int(rest)) for output in self.read())]
        raise ConnectionError(f"redis-server answered {line!r}")


def words_for(name: str, args: dict[str, Any]) -> list[object]:
    if name == "command":
        op, key, value = (args["m"][field] for field in ("op", "key", "value"))
        return {"set": ["SET", key, "text" if value == TEXT else value],
                "expire": ["PEXPIRE", key, LIFE_MS]}.get(op, [op, key])
    if name == "malformed":
        return ["GET"]
    return [name, args["key"]] if name == "watch" else [name]


def first_client(path: str, server: "subprocess.Popen[bytes]") -> Client:
    while server.poll() is None:
        try:
            return Client(path)
        except OSError:
            time.sleep(0.01)
    sys.exit("redis-server did not start.")


def serve(clients: list[Client]) -> None:
    for request in map(json.loads, sys.stdin.buffer):
        outputs: Outputs = []
        if request.get("reset"):
            for client in clients:
                client.command("RESET")
            clients[0].command("FLUSHALL")
        elif request["input"] == "wait":
            print(json.dumps({"error": "Redis has no test clock, so run these tests in real time"}), flush=True)
            continue
        else:
            outputs = clients[request["args"]["c"]].command(*words_for(request["input"], request["args"]))
        print(json.dumps({"outputs": outputs}), flush=True)


def main() -> None:
    program = shutil.which("redis-server") or sys.exit("There is no redis-server. Install the package of that name.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the folder is removed
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/socket"
        command = [program, "--port", "0", "--unixsocket", path, "--save", "", "--loglevel", "warning"]
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=sys.stderr) as server:
            try:
                serve([first_client(path, server), Client(path)])
            finally:
                server.kill()


if __name__ == "__main__":
    main()
