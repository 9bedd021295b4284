"""The adapter for models/orders.efsm. It starts the orders service, and turns each input into an HTTP request."""

import json
import os
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Optional
from urllib.parse import quote, urlsplit

Outputs = list[list[object]]


class Orders:
    def __init__(self, url: str) -> None:
        self.connection = HTTPConnection(urlsplit(url).netloc)

    def call(self, method: str, path: str, body: Optional[object] = None) -> tuple[int, Any]:
        self.connection.request(method, path, None if body is None else json.dumps(body).encode())
        response = self.connection.getresponse()
        return response.status, json.loads(response.read() or "null")

    def control(self, path: str, body: Optional[object] = None) -> Outputs:
        status, content = self.call("POST", path, body)
        return [] if status == 204 else [["status", status, content]]

    def send(self, name: str, args: dict[str, Any]) -> Outputs:
        if name == "wait":
            return self.control("/test/clock", args)
        order = "/orders/" + quote(str(args.get("id")), safe="")
        method, path, body, success = {
            "create": ("POST", "/orders", args, 201),
            "get": ("GET", order, None, 200),
            "cancel": ("POST", order + "/cancel", None, 200),
            "delete": ("DELETE", order, None, None),
            "page": ("GET", f"/orders?page={args.get('n')}", None, 200),
        }[name]
        status, content = self.call(method, path, body)
        if status != success:
            return [["status", status]]
        return [["items", content["items"], content["more"]] if name == "page" else ["order", content]]


def main() -> None:
    clock = [] if os.environ.get("PATHFRONT_REAL_TIME") else ["--test-clock"]
    command = [sys.executable, str(Path(__file__).with_name("orders_service.py")), *clock]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as service:
        try:
            assert service.stdout
            orders = Orders(service.stdout.readline().strip() or sys.exit("The orders service did not start."))
            for request in map(json.loads, sys.stdin.buffer):
                is_reset = request.get("reset")
                outputs = orders.control("/test/reset") if is_reset else orders.send(request["input"], request["args"])
                print(json.dumps({"outputs": outputs}), flush=True)
        finally:
            service.terminate()


if __name__ == "__main__":
    main()
