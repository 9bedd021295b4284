"""Written by Pathfront. The next export replaces this file; your part is in vending_adapter.py."""

import math
from dataclasses import dataclass
from typing import Optional

from vending_adapter import Adapter

# For each input, the adapter's method and the names of its arguments.
INPUTS: dict[str, tuple[str, list[str]]] = {
    "create": ("on_create", []),
    "coin": ("on_coin", []),
    "setPrice": ("on_set_price", ["p"]),
    "insertLCups": ("on_insert_lcups", ["nl"]),
    "insertSCups": ("on_insert_scups", ["ns"]),
    "largeCup": ("on_large_cup", []),
    "smallCup": ("on_small_cup", []),
    "sugar": ("on_sugar", []),
    "tea": ("on_tea", []),
    "cancel": ("on_cancel", []),
    "dispose": ("on_dispose", []),
}


def same(a: object, b: object) -> bool:
    """Unlike ==, this tells True from 1, and lets reals differ by rounding."""
    if isinstance(a, (list, tuple)) and isinstance(b, (list, tuple)):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, bool) or isinstance(b, bool):
        return a is b
    if isinstance(a, (int, float)) and isinstance(b, (int, float)) and float in (type(a), type(b)):
        return math.isclose(a, b, rel_tol=1e-9)
    return a == b


@dataclass
class Reply:
    """What one step gives. States are compared only if both are known."""

    outputs: list[tuple[object, ...]]
    state: Optional[str] = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Reply):
            return NotImplemented
        return same(self.outputs, other.outputs) and (not self.state or not other.state or self.state == other.state)

    def __repr__(self) -> str:
        return f"Reply({self.outputs!r}, state={self.state!r})" if self.state else f"Reply({self.outputs!r})"


class Driver:
    """Sends inputs to the adapter by the names that they have in the model."""

    def __init__(self) -> None:
        self.adapter = Adapter()

    def __repr__(self) -> str:
        return "system"

    def reset(self) -> Reply:
        return self._call("reset")

    def send(self, name: str, /, **arguments: object) -> Reply:
        if name not in INPUTS:
            raise LookupError(f"the model has no input {name!r}")
        method, parameters = INPUTS[name]
        return self._call(method, *(arguments[parameter] for parameter in parameters))

    def _call(self, method: str, *arguments: object) -> Reply:
        __tracebackhide__ = True  # noqa: F841
        if not hasattr(self.adapter, method):
            raise NotImplementedError(f"add {method} to vending_adapter.py")
        outputs = getattr(self.adapter, method)(*arguments)
        if not isinstance(outputs, list):
            raise TypeError(f"{method} must return a list of outputs, [] for none, but gave {outputs!r}")
        return Reply(list(outputs), self.adapter.state())
