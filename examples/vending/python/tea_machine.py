"""A tea machine to try exported tests on. With TEA_BUG=1 in the environment, it forgets the sugar in a large cup."""

import os
from typing import Optional

COIN = 25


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
        if self.paid or self.ran_out_of:
            self.events.append(("returnCoin",))
        elif self.idle and self.price > 0:
            self.credit += COIN
            if self.credit >= self.price:
                self.paid, self.credit, self.size, self.sweet = True, 0, None, False

    def choose(self, size: str) -> None:
        self.size = size

    def add_sugar(self) -> None:
        self.sweet = True

    def cancel(self) -> None:
        if self.paid:
            self.paid = False
            self.events.append(("refund",))

    def brew(self) -> None:
        if not self.paid or self.size is None or self.cups[self.size] == 0:
            return
        forgets = os.environ.get("TEA_BUG") == "1" and self.size == "large"
        self.events.append(("serve", self.size, self.sweet and not forgets))
        self.paid = False
        self.cups[self.size] -= 1
        if self.cups[self.size] == 0:
            self.ran_out_of = self.size
