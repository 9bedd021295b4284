"""An adapter to start from, for an API over HTTP and JSON. Copy it, and put your own requests in ROUTES.

    pathfront-cli run model.efsm tests.json --adapter 'python3 http_adapter.py http://127.0.0.1:8080'

As it is, it speaks to the service in examples/orders. Print your logs to standard error.
"""

import json
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

BASE_URL = sys.argv[1] if len(sys.argv) == 2 else sys.exit("usage: http_adapter.py BASE_URL")
HEADERS = {"Content-Type": "application/json"}

# For each input: the method, the path, and the fields of the answer that the output `ok` has. An argument goes where
# the path names it, or else into the body. With None for the fields, a success gives no output.
RESET = "POST", "/test/reset", None
ROUTES = {
    "create": ("POST", "/orders", ["id", "status"]),
    "get": ("GET", "/orders/{id}", ["id", "status"]),
    "cancel": ("POST", "/orders/{id}/cancel", ["id", "status"]),
    "wait": ("POST", "/test/clock", None),  # not needed with --real-time
}


def call(method: str, path: str, fields: Any, args: dict[str, Any]) -> list[list[object]]:
    """Gives the outputs, each as a name followed by the arguments."""
    url = BASE_URL + path.format_map({name: quote(str(value), safe="") for name, value in args.items()})
    body = {name: value for name, value in args.items() if f"{{{name}}}" not in path}
    try:
        with urlopen(Request(url, json.dumps(body).encode() if body else None, HEADERS, method=method)) as response:
            answer = json.load(response) if fields else {}
    except HTTPError as refusal:
        return [["refused", refusal.code]]
    return [] if fields is None else [["ok", *(answer[field] for field in fields)]]


for request in map(json.loads, sys.stdin.buffer):
    try:
        route = RESET if request.get("reset") else ROUTES[request["input"]]
        print(json.dumps({"outputs": call(*route, request.get("args", {}))}), flush=True)
    except (OSError, ValueError, LookupError) as error:
        print(json.dumps({"error": repr(error)}), flush=True)
