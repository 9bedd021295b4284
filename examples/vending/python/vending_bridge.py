"""Written by Pathfront. The next export replaces this file; your part is in vending_adapter.py.

Lets Pathfront drive your adapter: pathfront-cli run MODEL TESTS --adapter 'python3 vending_bridge.py'
"""

import json
import os
import sys
import traceback


def main() -> None:
    # The protocol gets channels of its own, so that what your system prints goes to standard error.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    from vending_driver import Driver

    for line in requests:
        try:
            request = json.loads(line)
            if request.get("reset"):
                system = Driver()
                reply = system.reset()
            else:
                reply = system.send(request["input"], **request["args"])
            answer = json.dumps({"outputs": reply.outputs, "state": reply.state}, allow_nan=False, default=repr)
        except Exception as error:
            traceback.print_exc()
            answer = json.dumps({"error": f"{type(error).__name__}: {error}"})
        print(answer, file=replies, flush=True)


if __name__ == "__main__":
    main()
