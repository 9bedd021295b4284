"""BUG is `descriptor`, `order`, `size`, `noise` or empty. STATE is the state to give."""

import os

BUG = os.environ.get("BUG")


class Adapter:
    def reset(self):
        self.used, self.orders = set(), 0
        return []

    def state(self):
        return os.environ.get("STATE")

    def on_open(self):
        fd = 3 if BUG == "descriptor" else min({3, 4, 5} - self.used)
        self.used.add(fd)
        return [("opened", fd)]

    def on_close(self, f):
        assert isinstance(f, int)
        if f not in self.used:
            return [("bad", f)]
        self.used.remove(f)
        return [("closed",)]

    def on_order(self):
        self.orders += BUG != "order"
        return [("ordered", 4e9 + self.orders)]

    def on_size(self):
        return [("measured", 2e9 + (BUG == "size"), 2000000000)]

    def on_idle(self):
        return [("closed",)] if BUG == "noise" else []
