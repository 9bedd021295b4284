"""Written by Pathfront. The next export replaces this file; your part is in vending_adapter.py."""

import math
import time
from dataclasses import dataclass, field
from typing import Callable, Iterable, Optional, Union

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

# Outputs that are alike could be paired in very many orders. A right reply is found long before this.
MOST_DEAD_ENDS = 1000

PATIENCE = 0.25  # seconds for which a reply that lacks an output waits for one to be said unasked


@dataclass(eq=False)
class Placeholder:
    """Stands for the token with some number, or without one for any value."""

    tokens: "Tokens"
    number: Optional[int] = None
    place: Optional[str] = None  # of a new token

    def __eq__(self, actual: object) -> bool:
        return self.number is None or self.tokens.accepts(self.number, self.place, actual)

    def __repr__(self) -> str:
        if self.number in self.tokens.given:
            return f"<token {self.number}: {self.tokens.given[self.number]!r}>"
        if self.place:
            return f"<a new token, which must differ from the earlier ones of {self.place}>"
        return "<anything>" if self.number is None else "<a new token>" if self.number else "<no token that was given>"


def lookalike(sample: object, attempt: int) -> object:
    """Another value of the same type and shape."""
    if isinstance(sample, str):
        text, rest = list(sample), attempt
        for i in reversed(range(max(len(text) // 2, len(text) - 8), len(text))):
            for kin in ("0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz", "GHIJKLMNOPQRSTUVWXYZ"):
                if text[i] in kin:
                    text[i] = kin[(kin.index(text[i]) + len(kin) // 2 + rest) % len(kin)]
                    rest //= len(kin)
        return "".join(text) + (str(attempt) if rest else "")
    step = 1_000_000 + attempt  # far ahead of where a counter will be
    if type(sample) is int:
        return sample + step if abs(sample) < step + 1_000_000 else sample ^ step
    if isinstance(sample, float):
        return step + 0.5
    return each_part(sample, lambda part: lookalike(part, attempt))


def each_part(value: object, change: Callable[[object], object]) -> object:
    if isinstance(value, (list, tuple)) and type(value) in (list, tuple):
        return type(value)(map(change, value))
    return {key: change(part) for key, part in value.items()} if isinstance(value, dict) else value


class Tokens:
    """What the system gave for each token of one test."""

    sample: object = None  # the last one seen in any test

    def __init__(self) -> None:
        self.given: dict[int, object] = {}
        self.places: dict[int, Optional[str]] = {}
        self.released: set[int] = set()
        self.reissued: set[int] = set()  # their values now stand for later tokens
        self.avoided: set[int] = set()  # when they are next sent

    def accepts(self, number: int, place: Optional[str], actual: object) -> bool:
        if number <= 0:
            return actual not in self.given.values()
        if number in self.given:
            return self.given[number] == actual
        if actual is None or isinstance(actual, bool):
            return False
        equal = {earlier for earlier, value in self.given.items() if value == actual}
        if place and any(self.places[earlier] == place for earlier in equal - self.released):
            return False
        self.reissued |= equal & self.released
        self.places[number] = place
        self.given[number] = Tokens.sample = actual
        return True

    def outgoing(self, value: object) -> object:
        if not isinstance(value, Placeholder):
            return each_part(value, self.outgoing)
        if value.number in self.avoided:
            self.avoided.remove(value.number)
            return self.never_issued()
        if value.number in self.reissued:  # the system would rightly take its value for the later token
            self.reissued.remove(value.number)
            self.given[value.number] = self.never_issued()
        return self.given[value.number] if value.number in self.given else self.never_issued()

    def never_issued(self) -> object:
        others = (lookalike(self.sample, attempt) for attempt in range(2 * len(self.given) + 2))
        return next((other for other in others if other not in (self.sample, *self.given.values())), "never-issued")


def same(a: object, b: object) -> bool:
    """Whether `a` will do where `b` is expected. Unlike ==, this tells True from 1, and lets a real be rounded."""
    if isinstance(a, Placeholder) or isinstance(b, Placeholder):
        return a == b if isinstance(a, Placeholder) else b == a
    if isinstance(a, (list, tuple)) and isinstance(b, (list, tuple)):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, bool) or isinstance(b, bool):
        return a is b
    if isinstance(a, (int, float)) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-9)
    return a == b


def state_text(state: Union[str, Iterable[str], None]) -> Optional[str]:
    """The active states of several regions may be given one by one."""
    return state if state is None or isinstance(state, str) else "+".join(state)


class AnyOrder(tuple[object, ...]):
    def __repr__(self) -> str:
        return super().__repr__() + " in any order"


@dataclass(eq=False)
class Reply:
    """What one step gives. States are compared only if both are known. The expected one is on the right."""

    outputs: list[tuple[object, ...]]
    state: Optional[str] = None
    told: int = 0  # how many of the first outputs were said unasked
    tokens: Tokens = field(default_factory=Tokens)
    late: Callable[[], list[tuple[object, ...]]] = field(default=list)  # waits for more of those

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Reply):
            return NotImplemented
        while len(self.outputs) < len(other.outputs) and self.grows():
            pass
        if self.told:
            return other.accepts_in_some_order(self)
        return same(self.outputs, other.outputs) and self.has_the_state_of(other)

    def grows(self) -> bool:
        late = self.late()
        self.outputs[self.told:self.told] = late
        self.told += len(late)
        return bool(late)

    def has_the_state_of(self, other: "Reply") -> bool:
        states = [sorted(reply.state.split("+")) for reply in (self, other) if reply.state]
        return len(states) < 2 or states[0] == states[1]

    def accepts_in_some_order(self, actual: "Reply") -> bool:
        """As ==, where AnyOrder may be among the outputs, and what was said unasked may fall between the others.

        A pairing may bind a token, so a wrong one has to be taken back."""
        wanted: list[tuple[object, int]] = []  # each output, and where its group ends
        for each in self.outputs:
            group = each if isinstance(each, AnyOrder) else [each]
            wanted += [(output, len(wanted) + len(group)) for output in group]
        tokens, told, dead_ends = actual.tokens, actual.told, 0

        def pairs_up(taken: list[int]) -> bool:
            nonlocal dead_ends
            if len(taken) == len(wanted):
                return True
            output, end = wanted[len(taken)]
            for place in [*range(min(end, told)), *range(told, min(told + end, len(wanted)))]:
                now = [*taken, place]
                leaves_a_gap = len(now) == end and any(i not in (0, told) and i - 1 not in now for i in now)
                if place not in taken and not leaves_a_gap and dead_ends < MOST_DEAD_ENDS:
                    before = dict(tokens.given), set(tokens.reissued)
                    if same(actual.outputs[place], output) and pairs_up(now):
                        return True
                    tokens.given, tokens.reissued = before
            dead_ends += 1
            return False

        return len(wanted) == len(actual.outputs) and self.has_the_state_of(actual) and pairs_up([])

    def __repr__(self) -> str:
        return f"Reply({self.outputs!r}, state={self.state!r})" if self.state else f"Reply({self.outputs!r})"


@dataclass(eq=False)
class Allowed:
    """Equals any of some replies, and tells the driver whether that was the first."""

    driver: "Driver"
    replies: tuple[Reply, ...]

    def __eq__(self, actual: object) -> bool:
        for number, reply in enumerate(self.replies):
            if isinstance(actual, Reply) and reply.accepts_in_some_order(actual):
                self.driver.follows_the_plan = number == 0
                return True
        return isinstance(actual, Reply) and actual.grows() and self == actual

    def __repr__(self) -> str:
        return " or ".join(map(repr, self.replies))


class Driver:
    """Sends inputs to the adapter by the names that they have in the model."""

    def __init__(self, tell: Optional[Callable[[tuple[object, ...]], None]] = None) -> None:
        """What the adapter says unasked counts toward the next reply, unless `tell` takes it."""
        self.tell = tell
        self._begin()

    def __repr__(self) -> str:
        return "system"

    def reset(self) -> Reply:
        return self._call("reset")

    def send(self, name: str, /, **arguments: object) -> Reply:
        if name not in INPUTS:
            raise LookupError(f"the model has no input {name!r}")
        method, parameters = INPUTS[name]
        return self._call(method, *(self.tokens.outgoing(arguments[parameter]) for parameter in parameters))

    def token(self, number: int, place: Optional[str] = None) -> Placeholder:
        """A value that the system chooses. Where a test first expects it, it is remembered, and must differ from the
        earlier ones of its place. Later it is compared, or sent back. Number 0 is one that was never issued."""
        return Placeholder(self.tokens, number, place)

    def release(self, *numbers: int) -> None:
        """From the next step on, the system may give the values of these tokens again."""
        self.tokens.released.update(numbers)

    def avoid(self, wrong: int, other: int) -> None:
        """The next step sends a wrong token. If that has the other's value, one never issued goes in its place."""
        if self.tokens.given[wrong] == self.tokens.given[other]:
            self.tokens.avoided.add(wrong)

    def has_seen_a_token(self) -> bool:
        return Tokens.sample is not None

    def start_over(self) -> None:
        """Takes a new adapter, as each test does."""
        del self.adapter
        self._begin()

    def anything(self) -> Placeholder:
        return Placeholder(self.tokens)

    def allowed(self, *replies: Reply) -> Allowed:
        """The replies that the model allows. The test can go on only after the first."""
        return Allowed(self, replies)

    def any_order(self, *outputs: tuple[object, ...]) -> AnyOrder:
        return AnyOrder(outputs)

    def _begin(self) -> None:
        self.adapter: Adapter = Adapter()
        self.tokens = Tokens()
        self.gave_state = False
        self.follows_the_plan = True
        self.unasked: list[tuple[object, ...]] = []
        if hasattr(self.adapter, "__dict__") and not hasattr(self.adapter, "unasked"):
            setattr(self.adapter, "unasked", self.tell or self.unasked.append)

    def _take_unasked(self) -> list[tuple[object, ...]]:
        return [self.unasked.pop(0) for _ in range(len(self.unasked))]  # another thread may add to it meanwhile

    def _await_unasked(self, deadline: float) -> list[tuple[object, ...]]:
        while time.monotonic() < deadline:
            time.sleep(0.005)
            if self.unasked:
                return self._take_unasked()
        return []

    def _call(self, method: str, *arguments: object) -> Reply:
        __tracebackhide__ = True  # noqa: F841
        if not hasattr(self.adapter, method):
            raise NotImplementedError(f"add {method} to vending_adapter.py")
        outputs = getattr(self.adapter, method)(*arguments)
        if not isinstance(outputs, list):
            raise TypeError(f"{method} must return a list of outputs, [] for none, but gave {outputs!r}")
        told, deadline = self._take_unasked(), time.monotonic() + PATIENCE
        reply = Reply(told + outputs, state_text(self.adapter.state()), len(told), self.tokens,
                      lambda: self._await_unasked(deadline))
        self.gave_state = self.gave_state or bool(reply.state)
        return reply
