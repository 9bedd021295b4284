"""SCRIPT has the replies to `go`, such as `id:7 last:7|!id:8`. What has a `!` is said unasked."""

import os


class Adapter:
    def reset(self):
        self.replies = os.environ["SCRIPT"].split("|")
        return []

    def state(self):
        return None

    def on_go(self):
        outputs = []
        for word in self.replies.pop(0).split():
            name, number = word.lstrip("!").split(":")
            (self.unasked if word[0] == "!" else outputs.append)((name, int(number)))
        return outputs

    def on_idle(self):
        return []
