"""An adapter to start from. Copy it, and put your system in place of the turnstile.

    pathfront-cli run turnstile.efsm tests.json --adapter 'python3 adapter.py'

Standard output belongs to the protocol, so print your logs to standard error.
"""

import json
import sys
import traceback
from typing import Any, Optional


class System:
    def __init__(self) -> None:
        """Called before each test."""
        self.state: Optional[str] = "Locked"  # or None, to leave states unchecked
        self.paid = 0

    def send(self, name: str, args: dict[str, Any]) -> list[tuple[object, ...]]:
        """Gives your system one input. Returns its outputs, each as a name followed by the arguments."""
        if name == "coin" and self.state == "Locked":
            self.paid += args["cents"]
            if self.paid >= 50:
                self.state = "Open"
                return [("unlock", self.paid - 50)]
        elif name == "push" and self.state == "Open":
            self.state, self.paid = "Locked", 0
        elif name == "push":
            return [("show", "Pay first")]
        return []


for line in sys.stdin.buffer:
    outputs: list[tuple[object, ...]]
    reply: dict[str, object]
    request = json.loads(line)
    try:
        if request.get("reset"):
            system, outputs = System(), []
        else:
            outputs = system.send(request["input"], request["args"])
        reply = {"outputs": outputs, "state": system.state}
    except Exception as error:
        traceback.print_exc()
        reply = {"error": repr(error)}
    print(json.dumps(reply), flush=True)
