"""KEYS is `text` or `number`. With BUG=echo `opened` has another key, and with BUG=stale any old key opens."""

import os
import secrets


def draw():
    return secrets.token_hex(8) if os.environ["KEYS"] == "text" else secrets.randbits(60)


class Adapter:
    def reset(self):
        self.keys, self.left = [], 0
        return []

    def state(self):
        return None

    def on_rent(self):
        self.keys.append(draw())
        self.left = 900_000
        return [("rented", {"key": self.keys[-1], "printed": secrets.randbits(30)})]

    def on_open(self, slip):
        key, bug = slip["key"], os.environ.get("BUG")
        assert isinstance(key, type(self.keys[0])) and (not isinstance(key, str) or len(bytes.fromhex(key)) == 8)
        if key in (self.keys if bug == "stale" else self.keys[-1:]):
            return [("opened", draw() if bug == "echo" else key)]
        return [("refused", key)]

    def on_audit(self, claimed):
        return [("known", list(self.keys), claimed[0] in self.keys)]

    def on_wait(self, ms):
        before, self.left = self.left, self.left - ms
        return [("expired",)] if before > 0 >= self.left else []
