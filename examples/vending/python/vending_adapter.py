"""The adapter for models/vending.efsm, filled in for tea_machine.py."""

from typing import Optional

from tea_machine import TeaMachine

Outputs = list[tuple[object, ...]]


class Adapter:
    def reset(self) -> Outputs:
        self.machine = TeaMachine()
        return self.outputs()

    def state(self) -> Optional[str]:
        machine = self.machine
        if not machine.on:
            return "Exit" if machine.scrapped else "Start"
        if machine.ran_out_of:
            return "NoLargeCups" if machine.ran_out_of == "large" else "NoSmallCups"
        if machine.paid:
            return "Sweet" if machine.sweet else "Paid"
        return "Idle"

    def outputs(self) -> Outputs:
        events, self.machine.events = self.machine.events, []
        return events

    def on_create(self) -> Outputs:
        self.machine.switch_on()
        return self.outputs()

    def on_coin(self) -> Outputs:
        self.machine.insert_coin()
        return self.outputs()

    def on_set_price(self, p: int) -> Outputs:
        self.machine.set_price(p)
        return self.outputs()

    def on_insert_lcups(self, nl: int) -> Outputs:
        self.machine.load_cups("large", nl)
        return self.outputs()

    def on_insert_scups(self, ns: int) -> Outputs:
        self.machine.load_cups("small", ns)
        return self.outputs()

    def on_large_cup(self) -> Outputs:
        self.machine.choose("large")
        return self.outputs()

    def on_small_cup(self) -> Outputs:
        self.machine.choose("small")
        return self.outputs()

    def on_sugar(self) -> Outputs:
        self.machine.add_sugar()
        return self.outputs()

    def on_tea(self) -> Outputs:
        self.machine.brew()
        return self.outputs()

    def on_cancel(self) -> Outputs:
        self.machine.cancel()
        return self.outputs()

    def on_dispose(self) -> Outputs:
        self.machine.scrap()
        return self.outputs()
