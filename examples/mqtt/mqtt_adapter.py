"""The adapter for models/mqtt-broker.efsm. It starts Mosquitto on a Unix socket, with a publisher and a subscriber.

Each argument is a further line for mosquitto.conf, such as 'queue_qos0_messages true'.
"""

import json
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, Optional

CONNECT, CONNACK, PUBLISH, PUBACK = 1, 2, 3, 4
SUBSCRIBE, SUBACK, UNSUBSCRIBE, UNSUBACK, PINGREQ, PINGRESP, DISCONNECT = range(8, 15)
PACKET_ID = b"\0\1"  # one is enough, as each request is acknowledged before the next
TOPICS = 2


def text(value: str) -> bytes:
    return len(value).to_bytes(2, "big") + value.encode()


class Client:
    """As much of MQTT 3.1.1 as the model needs. No packet here is long enough to need a second byte for its length."""

    def __init__(self, path: str, name: str, clean: bool) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(path)
        self.pings = 0  # that are still to be answered
        self.send(CONNECT, 0, text("MQTT") + bytes([4, 2 * clean, 0, 0]) + text(name))

    def fileno(self) -> int:
        return self.socket.fileno()

    def send(self, kind: int, flags: int = 0, body: bytes = b"") -> None:
        self.pings += kind == PINGREQ
        self.socket.sendall(bytes([kind << 4 | flags, len(body)]) + body)

    def publish(self, topic: int, payload: int, qos: int, retain: bool) -> None:
        content = str(payload).encode() if payload else b""
        self.send(PUBLISH, qos << 1 | retain, text(f"t/{topic}") + (PACKET_ID if qos else b"") + content)

    def receive(self) -> Optional[list[object]]:
        """Reads one packet, and gives the model's output for it."""
        header = self.socket.recv(2, socket.MSG_WAITALL)
        if len(header) < 2:
            raise ConnectionError("the broker closed the connection")
        kind, body = header[0] >> 4, self.socket.recv(header[1], socket.MSG_WAITALL) if header[1] else b""
        if kind == PINGRESP:
            self.pings -= 1
            return None
        if kind == CONNACK:
            return ["connack", bool(body[0])] if body[1] == 0 else ["refused", body[1]]
        if kind == SUBACK:
            return ["suback", body[2]]
        if kind != PUBLISH:
            return [{PUBACK: "puback", UNSUBACK: "unsuback"}.get(kind, f"packet {kind}")]
        qos, end = header[0] >> 1 & 3, 2 + body[1]
        if qos:
            self.send(PUBACK, 0, body[end:end + 2])
        payload = body[end + 2 if qos else end:]
        return ["message", int(body[2:end].removeprefix(b"t/")), int(payload or 0), qos, bool(header[0] & 1)]

    def disconnect(self) -> None:
        self.send(DISCONNECT)
        while self.socket.recv(4096):  # the broker closes its end once it has taken note
            pass
        self.socket.close()


class Session:
    def __init__(self, path: str) -> None:
        self.path = path
        self.publisher = Client(path, "publisher", clean=True)
        self.subscriber: Optional[Client] = None

    def reset(self) -> None:
        if self.subscriber:
            self.send("disconnect", {})
        self.send("connect", {"clean": True})
        for topic in range(TOPICS):
            self.publisher.publish(topic, 0, 0, retain=True)
        self.listen(lambda output: None)
        self.send("disconnect", {})

    def send(self, name: str, args: dict[str, Any]) -> None:
        if name == "publish":
            self.publisher.publish(**args["m"], retain=args["retain"])
        elif name == "connect":
            self.subscriber = Client(self.path, "subscriber", args["clean"])
        elif self.subscriber is None:
            raise ConnectionError("the subscriber is not connected")
        elif name == "subscribe":
            self.subscriber.send(SUBSCRIBE, 2, PACKET_ID + text("t/#") + bytes([args["qos"]]))
        elif name == "unsubscribe":
            self.subscriber.send(UNSUBSCRIBE, 2, PACKET_ID + text("t/#"))
        else:
            self.subscriber.disconnect()
            self.subscriber = None

    def listen(self, tell: Callable[[list[object]], None]) -> None:
        """Tells packets as they arrive, until the broker has no more.

        Mosquitto serves a connection in order. So once it has answered the publisher's ping, and then the
        subscriber's, all that the last input caused is here, however slow the machine is.
        """
        clients = [self.publisher, self.subscriber] if self.subscriber else [self.publisher]
        for pinging in clients:
            pinging.send(PINGREQ)
            while pinging.pings:
                for client in select.select(clients, [], [])[0]:
                    if output := client.receive():
                        tell(output)


def first_session(path: str, server: "subprocess.Popen[bytes]") -> Session:
    while server.poll() is None:
        try:
            return Session(path)
        except OSError:
            time.sleep(0.01)
    sys.exit("mosquitto did not start.")


def serve(session: Session) -> None:
    for request in map(json.loads, sys.stdin.buffer):
        if request.get("reset"):
            session.reset()
        else:
            session.send(request["input"], request["args"])
            session.listen(lambda output: print(json.dumps({"event": output}), flush=True))
        print(json.dumps({"outputs": []}), flush=True)


def main() -> None:
    program = shutil.which("mosquitto") or shutil.which("/usr/sbin/mosquitto")
    if not program:
        sys.exit("There is no mosquitto. Install the package of that name.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the folder is removed
    with tempfile.TemporaryDirectory() as folder:
        path, settings = f"{folder}/socket", Path(folder, "mosquitto.conf")
        # Started by root, it would become another user, who cannot enter the folder.
        user = ["user root"] if os.geteuid() == 0 else []
        lines = [f"listener 0 {path}", "allow_anonymous true", "log_type error", *user, *sys.argv[1:]]
        settings.write_text("".join(line + "\n" for line in lines))
        with subprocess.Popen([program, "-c", settings], stdin=subprocess.DEVNULL, stdout=sys.stderr) as server:
            try:
                serve(first_session(path, server))
            finally:
                server.kill()


if __name__ == "__main__":
    main()
