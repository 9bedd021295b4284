"""A tea machine to try tests on. TEA_BUG in the environment switches on one of its bugs, by name or by number."""

import os
from typing import Optional

COIN = 25
BUGS = [
    "sugar",  # a large tea comes without its sugar
    "refund",  # cancelling a sweet tea keeps the money
    "exact",  # paying exactly the price is not enough
    "credit",  # the last purchase's coins count toward the next
    "count",  # a small cup of sweet tea is not taken off the stock
    "jam",  # a coin jams a machine that has run out of large cups
]
BUG = os.environ.get("TEA_BUG", "")
if BUG.isdigit():
    BUG = ["", *BUGS][int(BUG)]
if BUG and BUG not in BUGS:
    raise SystemExit(f"TEA_BUG must be one of {', '.join(BUGS)}")


class TeaMachine:
    def __init__(self) -> None:
        self.events: list[tuple[object, ...]] = []
        self.on = False
        self.scrapped = False
        self.price = 0
        self.credit = 0
        self.cups = {"small": 0, "large": 0}
        self.ran_out_of: Optional[str] = None
        self.paid = False
        self.size: Optional[str] = None
        self.sweet = False

    @property
    def idle(self) -> bool:
        return self.on and not self.paid and self.ran_out_of is None

    def switch_on(self) -> None:
        self.on = not self.scrapped

    def scrap(self) -> None:
        if self.idle:
            self.on, self.scrapped = False, True

    def set_price(self, price: int) -> None:
        if self.idle:
            self.price = price

    def load_cups(self, size: str, count: int) -> None:
        if self.idle or self.ran_out_of == size:
            self.cups[size] += count
            self.ran_out_of = None

    def insert_coin(self) -> None:
        if BUG == "jam" and self.ran_out_of == "large":
            raise RuntimeError("the coin slot is jammed")
        if self.paid or self.ran_out_of:
            self.events.append(("returnCoin",))
        elif self.idle and self.price > 0:
            self.credit += COIN
            if self.credit > self.price or (self.credit == self.price and BUG != "exact"):
                self.paid, self.size, self.sweet = True, None, False
                if BUG != "credit":
                    self.credit = 0

    def choose(self, size: str) -> None:
        self.size = size

    def add_sugar(self) -> None:
        self.sweet = True

    def cancel(self) -> None:
        if self.paid:
            self.paid = False
            if not (BUG == "refund" and self.sweet):
                self.events.append(("refund",))

    def brew(self) -> None:
        if not self.paid or self.size is None or self.cups[self.size] == 0:
            return
        forgets = BUG == "sugar" and self.size == "large"
        self.events.append(("serve", self.size, self.sweet and not forgets))
        self.paid = False
        if not (BUG == "count" and self.sweet and self.size == "small"):
            self.cups[self.size] -= 1
        if self.cups[self.size] == 0:
            self.ran_out_of = self.size
