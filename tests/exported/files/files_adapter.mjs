// BUG is `descriptor`, `order`, `size`, `noise` or empty. STATE is the state to give.

import assert from "node:assert";

const { BUG, STATE } = process.env;

export class Adapter {
  used = new Set();
  orders = 0;

  reset = () => [];
  state = () => STATE;

  onOpen() {
    const fd = BUG === "descriptor" ? 3 : [3, 4, 5].find((each) => !this.used.has(each));
    this.used.add(fd);
    return [["opened", fd]];
  }

  onClose(f) {
    assert.ok(Number.isInteger(f));
    return [this.used.delete(f) ? ["closed"] : ["bad", f]];
  }

  onOrder = () => [["ordered", 4e9 + (BUG === "order" ? 0 : ++this.orders)]];
  onSize = () => [["measured", 2e9 + (BUG === "size"), 2000000000]];
  onIdle = () => (BUG === "noise" ? [["closed"]] : []);
}
