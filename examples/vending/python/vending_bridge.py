"""Written by Pathfront. The next export replaces this file; your part is in vending_adapter.py.

Lets Pathfront drive your adapter: pathfront-cli run MODEL TESTS --adapter 'python3 vending_bridge.py'
"""

import json
import os
import sys
import threading
import traceback

ORIGINALS: dict[str, object] = {}  # what JSON would not give back as it was, such as a token that is a UUID


def as_json(value: object) -> object:
    if isinstance(value, dict):
        return {key: as_json(part) for key, part in value.items()}
    if isinstance(value, list):
        return [as_json(part) for part in value]
    if value is None or isinstance(value, (str, float)) or (isinstance(value, int) and -2**63 <= value < 2**64):
        return value
    plain = [as_json(part) for part in value] if isinstance(value, tuple) else repr(value)
    ORIGINALS[json.dumps(plain)] = value
    return plain


def from_json(value: object) -> object:
    if ORIGINALS and json.dumps(value) in ORIGINALS:
        return ORIGINALS[json.dumps(value)]
    if isinstance(value, dict):
        return {key: from_json(part) for key, part in value.items()}
    return [from_json(part) for part in value] if isinstance(value, list) else value


def output_as_json(output: object) -> object:
    return as_json(list(output) if isinstance(output, tuple) else output)


def main() -> None:
    # The protocol gets channels of its own, so that what your system prints goes to standard error.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    from vending_driver import Driver
    one_at_a_time = threading.Lock()

    def write(**message: object) -> None:
        with one_at_a_time:
            print(json.dumps(message, allow_nan=False, default=repr), file=replies, flush=True)

    for line in requests:
        try:
            request = json.loads(line)
            if request.get("reset"):
                ORIGINALS.clear()
                system = Driver(lambda output: write(event=output_as_json(output)))
                reply = system.reset()
            else:
                reply = system.send(request["input"], **{name: from_json(v) for name, v in request["args"].items()})
            write(outputs=list(map(output_as_json, reply.outputs)), state=reply.state)
        except Exception as error:
            traceback.print_exc()
            write(error=f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
