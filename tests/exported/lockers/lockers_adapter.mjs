// KEYS is `text` or `number`. With BUG=echo `opened` has another key, and with BUG=stale any old key opens.

import assert from "node:assert";
import { randomBytes, randomInt } from "node:crypto";

const { KEYS, BUG } = process.env;
const draw = () => (KEYS === "text" ? randomBytes(8).toString("hex") : randomBytes(8).readBigUInt64BE() >> 4n);

export class Adapter {
  keys = [];
  left = 0;

  async reset() {
    return [];
  }

  async onRent() {
    this.keys.push(draw());
    this.left = 900_000;
    return [["rented", { key: this.keys.at(-1), printed: randomInt(2 ** 30) }]];
  }

  async onOpen({ key }) {
    assert.ok(KEYS === "text" ? /^[0-9a-f]{16}$/.test(key) : typeof key !== "string");
    const opens = this.keys.slice(BUG === "stale" ? 0 : -1).includes(key);
    return [opens ? ["opened", BUG === "echo" ? draw() : key] : ["refused", key]];
  }

  async onAudit(claimed) {
    return [["known", [...this.keys], this.keys.includes(claimed[0])]];
  }

  async onWait(ms) {
    this.left -= ms;
    return this.left <= 0 && this.left + ms > 0 ? [["expired"]] : [];
  }
}
