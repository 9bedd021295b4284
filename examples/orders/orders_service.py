"""An orders service over HTTP and JSON, by the contract in README.md."""

import argparse
import heapq
import json
import os
import re
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Optional
from urllib.parse import parse_qs, urlsplit

BUGS = ("reused-id", "last-page", "confirms-cancelled", "largest-quantity", "stale-cache", "short-page", "late-cancel",
        "shared-timer", "reordered", "deleted-twice")
MOST_ITEMS = 10
PAGE_SIZE = 2
GRACE_MS = 250

Json = dict[str, Any]


class Refusal(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


@dataclass
class Row:
    id: int
    qty: int
    revision: int
    status: str = "pending"
    deleted: bool = False

    def as_json(self) -> Json:
        return {"id": self.id, "qty": self.qty, "status": self.status}


class Shop:
    """Deleted rows stay in the table, single orders are cached, and a queue of jobs confirms them."""

    def __init__(self, bug: str) -> None:
        self.bug = bug
        self.rows: dict[int, Row] = {}
        self.cache: dict[int, Json] = {}
        self.jobs: list[tuple[float, int]] = []  # when to confirm which order
        self.revision = 0

    def create(self, qty: object, now: float) -> Json:
        limit = MOST_ITEMS if self.bug == "largest-quantity" else MOST_ITEMS + 1
        if type(qty) is not int or qty not in range(1, limit):
            raise Refusal(422, f"qty must be a whole number from 1 to {MOST_ITEMS}")
        taken = [row.id for row in self._live()] if self.bug == "reused-id" else self.rows
        row = Row(max(taken, default=1000) + 1, qty, self._next_revision())
        self.rows[row.id] = row
        if self.bug == "shared-timer":
            self.jobs = sorted((now + GRACE_MS, waiting) for _, waiting in self.jobs)
        heapq.heappush(self.jobs, (now + GRACE_MS, row.id))
        return row.as_json()

    def read(self, order: int) -> Json:
        if order not in self.cache:
            self.cache[order] = self._find(order).as_json()
        return self.cache[order]

    def cancel(self, order: int) -> Json:
        row = self._find(order)
        if row.status != "pending":
            raise Refusal(409, f"the order is {row.status}")
        row.status, row.revision = "cancelled", self._next_revision()
        if self.bug != "stale-cache":
            self.cache.pop(order, None)
        return row.as_json()

    def delete(self, order: int) -> None:
        row = self.rows[order] if self.bug == "deleted-twice" and order in self.rows else self._find(order)
        row.deleted = True
        self.cache.pop(order, None)

    def page(self, number: int) -> Json:
        rows = list(self.rows.values()) if self.bug == "short-page" else self._live()
        rows.sort(key=lambda row: row.revision if self.bug == "reordered" else row.id)
        end = (number + 1) * PAGE_SIZE
        items = [row.as_json() for row in rows[end - PAGE_SIZE:end] if not row.deleted]
        more = len(items) == PAGE_SIZE if self.bug == "last-page" else any(not row.deleted for row in rows[end:])
        return {"items": items, "more": more}

    def run_jobs(self, now: float) -> None:
        while self.jobs and self.jobs[0][0] <= now:
            row = self.rows[heapq.heappop(self.jobs)[1]]
            if row.status == "pending" or self.bug == "confirms-cancelled":
                row.status = "confirmed"
                self.cache.pop(row.id, None)

    def _find(self, order: int) -> Row:
        if order not in self.rows or self.rows[order].deleted:
            raise Refusal(404, "there is no such order")
        return self.rows[order]

    def _live(self) -> list[Row]:
        return [row for row in self.rows.values() if not row.deleted]

    def _next_revision(self) -> int:
        self.revision += 1
        return self.revision


class Service(ThreadingHTTPServer):
    def __init__(self, port: int, bug: str, test_clock: bool) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.shop = Shop(bug)
        self.test_time: Optional[int] = 0 if test_clock else None
        self.lock = threading.Lock()

    def answer(self, method: str, target: str, body: Json) -> tuple[int, Optional[Json]]:
        url = urlsplit(target)
        now = time.monotonic() * 1000 if self.test_time is None else self.test_time
        if not (self.shop.bug == "late-cancel" and url.path.endswith("/cancel")):
            self.shop.run_jobs(now)
        named = re.fullmatch(r"/orders/([0-9]{1,18})(/cancel)?", url.path)
        order = int(named[1]) if named else 0
        route = method, f"/orders/ID{named[2] or ''}" if named else url.path
        if route == ("POST", "/orders"):
            return 201, self.shop.create(body.get("qty"), now)
        if route == ("GET", "/orders"):
            return 200, self.shop.page(count(parse_qs(url.query).get("page", ["0"])[0], "page"))
        if route == ("GET", "/orders/ID"):
            return 200, self.shop.read(order)
        if route == ("POST", "/orders/ID/cancel"):
            return 200, self.shop.cancel(order)
        if route == ("DELETE", "/orders/ID"):
            self.shop.delete(order)
        elif route == ("POST", "/test/reset"):
            self.shop = Shop(self.shop.bug)
        elif route == ("POST", "/test/clock") and self.test_time is not None:
            self.test_time += count(body.get("ms"), "ms")
        else:
            raise Refusal(404, "there is no such resource")
        return 204, None


def count(value: object, name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", str(value)):
        raise Refusal(422, f"{name} must be a whole number, and not negative")
    return int(str(value))


class Handler(BaseHTTPRequestHandler):
    server: Service
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1  # so that a response leaves in one piece

    def respond(self) -> None:
        try:
            body = self.read_body()
            with self.server.lock:
                status, content = self.server.answer(self.command, self.path, body)
        except Refusal as refusal:
            status, content = refusal.status, {"error": refusal.reason}
        data = b"" if content is None else json.dumps(content).encode()
        self.send_response_only(status)
        if data:
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_DELETE = respond

    def read_body(self) -> Json:
        try:
            body = json.loads(self.rfile.read(count(self.headers.get("Content-Length", 0), "the length")) or "{}")
        except ValueError:
            body = None
        if not isinstance(body, dict):
            raise Refusal(400, "the body must be a JSON object")
        return body


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1; a free one by default")
    parser.add_argument("--test-clock", action="store_true", help="let time pass only by POST /test/clock")
    options = parser.parse_args()
    bug = os.environ.get("ORDERS_BUG", "")
    if bug and bug not in BUGS:
        parser.error(f"there is no bug {bug!r}; choose from {', '.join(BUGS)}")
    with Service(options.port, bug, options.test_clock) as service:
        print(f"http://127.0.0.1:{service.server_port}", flush=True)
        try:
            service.serve_forever()
        except KeyboardInterrupt:
            pass


if __name__ == "__main__":
    main()
