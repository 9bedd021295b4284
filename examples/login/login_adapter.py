"""Connects the tests of models/login.efsm to the login server. It serves both pytest and `pathfront-cli run`."""

import functools
import os

from login_server import AccountLocked, LoginServer, NoChallenge, Unauthorized, WrongSecret

PASSWORDS = {"correct": "plum-orbit-42", "wrong": "plum-orbit-24"}


def request(method):
    """Adds the outputs that the server gives by text message or by turning a request down."""

    @functools.wraps(method)
    def call(self, *arguments):
        self.texts.clear()
        try:
            return (method(self, *arguments) or []) + [("codeSent", code) for code in self.texts]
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
    def reset(self):
        self.now = 0
        self.texts = []
        self.server = LoginServer(PASSWORDS["correct"], self.texts.append, lambda: self.now,
                                  os.environ.get("LOGIN_BUG", ""))
        return []

    def state(self):
        return None

    def on_wait(self, ms):
        self.now += ms
        return []

    @request
    def on_sign_in(self, password):
        self.server.submit_password(PASSWORDS[password])

    @request
    def on_resend_code(self):
        self.server.resend_code()

    @request
    def on_enter_code(self, code):
        return [("welcome", self.server.submit_code(code))]

    @request
    def on_open_page(self, session):
        self.server.get_page(session)
        return [("page",)]

    @request
    def on_sign_out(self):
        return [("goodbye",)] if self.server.sign_out() else []
