"""An adapter to start from, for a server that speaks in lines. Copy it, and change the first three functions.

    pathfront-cli run turnstile.efsm tests.json --adapter 'python3 socket_adapter.py 127.0.0.1 7000'

As it is, each test gets a connection of its own. The input coin(20) is sent as the line `coin 20`, and the server ends
its answer with the line `OK`. Any other line, such as `unlock 5`, is an output, whether or not it was asked for.
"""

import json
import os
import select
import shlex
import socket
import sys
from typing import Any, Optional

ADDRESS = (sys.argv[1], int(sys.argv[2])) if len(sys.argv) == 3 else sys.exit("usage: socket_adapter.py HOST PORT")


def line_for(name: str, args: dict[str, Any]) -> str:
    return shlex.join([name, *map(str, args.values())])


def ends_an_answer(line: str) -> bool:
    return line == "OK"


def output_for(line: str) -> list[object]:
    """A name, followed by the arguments."""
    return [int(word) if word.removeprefix("-").isdecimal() else word for word in shlex.split(line)]


def tell(**message: object) -> None:
    print(json.dumps(message), flush=True)


server: Optional[socket.socket] = None
from_tester = from_server = b""  # the beginnings of lines
is_asked = False
while True:
    if select.select([0, server] if server else [0], [], [])[0] == [0]:
        *lines, from_tester = (from_tester + (os.read(0, 65536) or sys.exit())).split(b"\n")
        for request in map(json.loads, lines):
            if request.get("reset"):
                if server:
                    server.close()
                server, from_server = socket.create_connection(ADDRESS), b""
                tell(outputs=[])
            elif server:
                server.sendall(line_for(request["input"], request["args"]).encode() + b"\n")
                is_asked = True
            else:
                tell(error="the server has hung up")
    elif server:
        if not (received := server.recv(65536)):
            server.close()
            server = None
            if is_asked:
                is_asked = False
                tell(error="the server hung up without answering")
        *lines, from_server = (from_server + received).split(b"\n")
        for line in (each.decode().rstrip("\r") for each in lines):
            if ends_an_answer(line):
                is_asked = False
                tell(outputs=[])
            else:
                tell(event=output_for(line))
