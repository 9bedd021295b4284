"""SCRIPT has the replies to `go`, such as `id:7 last:7|!id:8`. What has a `!` is said unasked, a `~` later."""

import os
import threading


class Adapter:
    def reset(self):
        self.replies = os.environ["SCRIPT"].split("|")
        return []

    def state(self):
        return None

    def on_go(self):
        outputs = []
        for word in self.replies.pop(0).split():
            name, number = word.lstrip("!~").split(":")
            {"!": self.unasked, "~": self.later}.get(word[0], outputs.append)((name, int(number)))
        return outputs

    def later(self, output):
        threading.Timer(0.01, self.unasked, [output]).start()

    def on_idle(self):
        return []
