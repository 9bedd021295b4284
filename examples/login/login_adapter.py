"""Connects the tests of models/login.efsm to the login server. It serves both pytest and `pathfront-cli run`."""

import functools
import json
import os
import re
import sys
from typing import Callable, Optional

from login_server import AccountLocked, LoginServer, NoChallenge, Unauthorized, WrongSecret

Outputs = list[tuple[object, ...]]

PASSWORDS = {"correct": "plum-orbit-42", "wrong": "plum-orbit-24"}


def request(method: Callable[..., Optional[Outputs]]) -> Callable[..., Outputs]:
    """Adds the outputs that the server gives by text message or by turning a request down."""

    @functools.wraps(method)
    def call(self: "Adapter", *arguments: str) -> Outputs:
        self.texts.clear()
        try:
            outputs = method(self, *arguments) or []
            return [*outputs, *(("codeSent", code) for code in self.texts)]
        except WrongSecret as refusal:
            return [("refused", refusal.tries_left)]
        except AccountLocked:
            return [("locked",)]
        except NoChallenge:
            return [("noCodePending",)]
        except Unauthorized:
            return [("unauthorized",)]

    return call


class Adapter:
    def reset(self) -> Outputs:
        self.now = 0
        self.texts: list[str] = []
        self.server = LoginServer(PASSWORDS["correct"], self.texts.append, lambda: self.now,
                                  os.environ.get("LOGIN_BUG", ""))
        return []

    def state(self) -> None:
        return None

    def on_wait(self, ms: int) -> Outputs:
        self.now += ms
        return []

    @request
    def on_sign_in(self, password: str) -> None:
        self.server.submit_password(PASSWORDS[password])

    @request
    def on_resend_code(self) -> None:
        self.server.resend_code()

    @request
    def on_enter_code(self, code: str) -> Outputs:
        return [("welcome", self.server.submit_code(code))]

    @request
    def on_open_page(self, session: str) -> Outputs:
        self.server.get_page(session)
        return [("page",)]

    @request
    def on_sign_out(self) -> Outputs:
        return [("goodbye",)] if self.server.sign_out() else []


def main() -> None:
    adapter = Adapter()
    for message in map(json.loads, sys.stdin.buffer):
        method = "reset" if message.get("reset") else "on_" + re.sub("(?=[A-Z])", "_", message["input"]).lower()
        print(json.dumps({"outputs": getattr(adapter, method)(*message.get("args", {}).values())}), flush=True)


if __name__ == "__main__":
    main()
