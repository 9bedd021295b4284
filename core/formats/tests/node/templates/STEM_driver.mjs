// Written by Pathfront. The next export replaces this file; your part is in STEM_adapter.mjs.

import { AssertionError } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect, isDeepStrictEqual } from "node:util";

import { Adapter } from "./STEM_adapter.mjs";

// For each input, the adapter's method, the names of its arguments, and those among them that hold tokens.
export const INPUTS = new Map([
  // @inputs@
]);

// Outputs that are alike could be paired in very many orders. A right reply is found long before this.
const MOST_DEAD_ENDS = 1000;

const PATIENCE = 250; // ms for which a reply that lacks an output waits for one to be said unasked

const shown = (value) => inspect(value, { depth: null, breakLength: Infinity, compact: true, maxArrayLength: null });
const isNumeric = (value) => typeof value === "number" || typeof value === "bigint";

export function isRecord(value) {
  return value !== null && typeof value === "object" && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

export function eachPart(value, change) {
  if (isRecord(value)) {
    return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, change(part)]));
  }
  return Array.isArray(value) ? value.map((part) => change(part)) : value;
}

// Stands for the token with some number, or without one for any value. A new token has a place.
class Placeholder {
  constructor(tokens, number, place) {
    Object.assign(this, { tokens, number, place });
  }

  accepts(actual) {
    return this.number === undefined || this.tokens.accepts(this.number, this.place, actual);
  }

  [inspect.custom]() {
    if (this.tokens.given.has(this.number)) {
      return `<token ${this.number}: ${shown(this.tokens.given.get(this.number))}>`;
    }
    if (this.place) {
      return `<a new token, which must differ from the earlier ones of ${this.place}>`;
    }
    return this.number === undefined ? "<anything>" : this.number > 0 ? "<a new token>" : "<no token that was given>";
  }
}

class Real {
  constructor(value) {
    this.value = value;
  }

  [inspect.custom]() {
    return String(this.value);
  }
}

// Marks a real that has no fraction, which JavaScript cannot tell from an int.
export const real = (value) => new Real(value);

// Whether `actual` will do where `expected` is. A real may be off by the fraction `rounding`; an int must be exact.
function same(actual, expected, rounding = 0) {
  if (expected instanceof Placeholder) {
    return expected.accepts(actual);
  }
  if (expected instanceof Real || (typeof expected === "number" && !Number.isInteger(expected))) {
    const [a, b] = [isNumeric(actual) ? Number(actual) : NaN, expected.value ?? expected];
    return Number.isFinite(a) && Math.abs(a - b) <= rounding * Math.max(Math.abs(a), Math.abs(b));
  }
  if (isNumeric(expected)) {
    return isNumeric(actual) && actual == expected; // which compares a number with a BigInt exactly
  }
  if (Array.isArray(expected) ? Array.isArray(actual) : isRecord(expected) && actual && typeof actual === "object") {
    const names = Object.keys(expected);
    return (
      names.length === Object.keys(actual).length &&
      names.every((name) => Object.hasOwn(actual, name) && same(actual[name], expected[name], rounding))
    );
  }
  return isDeepStrictEqual(actual, expected);
}

// Another value of the same type and shape.
function lookalike(sample, attempt) {
  if (typeof sample === "string") {
    const text = [...sample];
    let rest = attempt;
    for (let i = text.length - 1; i >= Math.max(text.length >> 1, text.length - 8); i--) {
      for (const kin of ["0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz", "GHIJKLMNOPQRSTUVWXYZ"]) {
        if (kin.includes(text[i])) {
          text[i] = kin[(kin.indexOf(text[i]) + kin.length / 2 + rest) % kin.length];
          rest = Math.floor(rest / kin.length);
        }
      }
    }
    return text.join("") + (rest ? attempt : "");
  }
  const step = 1_000_000 + attempt; // far ahead of where a counter will be
  if (typeof sample === "bigint") {
    return Math.abs(Number(sample)) < step + 1_000_000 ? sample + BigInt(step) : sample ^ BigInt(step);
  }
  if (typeof sample === "number") {
    return Number.isSafeInteger(sample) ? Number(lookalike(BigInt(sample), attempt)) : step + 0.5;
  }
  return eachPart(sample, (part) => lookalike(part, attempt));
}

// What the system gave for each token of one test.
class Tokens {
  static sample; // the last one seen in any test
  given = new Map();
  places = new Map();
  released = new Set();
  reissued = new Set(); // their values now stand for later tokens
  avoided = new Set(); // when they are next sent

  accepts(number, place, actual) {
    if (number <= 0) {
      return this.numbersOf(actual).length === 0;
    }
    if (this.given.has(number)) {
      return same(actual, this.given.get(number));
    }
    if (actual === null || actual === undefined || typeof actual === "boolean") {
      return false;
    }
    const equal = this.numbersOf(actual);
    if (place && equal.some((earlier) => !this.released.has(earlier) && this.places.get(earlier) === place)) {
      return false;
    }
    equal.filter((earlier) => this.released.has(earlier)).forEach((earlier) => this.reissued.add(earlier));
    this.places.set(number, place);
    this.given.set(number, (Tokens.sample = actual));
    return true;
  }

  // Forgets the tokens that `matches` has accepted, unless it holds.
  attempt(matches) {
    const before = { given: new Map(this.given), reissued: new Set(this.reissued) };
    if (matches()) {
      return true;
    }
    Object.assign(this, before);
    return false;
  }

  outgoing(value) {
    if (!(value instanceof Placeholder)) {
      return value instanceof Real ? value.value : eachPart(value, (part) => this.outgoing(part));
    }
    if (this.avoided.delete(value.number)) {
      return this.neverIssued();
    }
    if (this.reissued.delete(value.number)) {
      this.given.set(value.number, this.neverIssued()); // the system would rightly take its value for the later token
    }
    return this.given.has(value.number) ? this.given.get(value.number) : this.neverIssued();
  }

  numbersOf(value) {
    return [...this.given.keys()].filter((number) => same(value, this.given.get(number)));
  }

  neverIssued() {
    for (let attempt = 0; attempt < 2 * this.given.size + 2; attempt++) {
      const other = lookalike(Tokens.sample, attempt);
      if (!same(other, Tokens.sample) && this.numbersOf(other).length === 0) {
        return other;
      }
    }
    return "never-issued";
  }
}

class AnyOrder {
  constructor(outputs) {
    this.outputs = outputs;
  }

  [inspect.custom]() {
    return `(${this.outputs.map(shown).join(", ")}) in any order`;
  }
}

export const anyOrder = (...outputs) => new AnyOrder(outputs);

// What one step gives. States are compared only if both are known.
class Reply {
  // The first `told` outputs were said unasked, and `unasked` gets those that come later.
  constructor(state, outputs, told, tokens, unasked) {
    Object.assign(this, { state, outputs, told, tokens, unasked });
  }

  async growsBefore(deadline) {
    while (performance.now() < deadline) {
      await sleep(5);
      if (this.unasked.length > 0) {
        this.outputs.splice(this.told, 0, ...this.unasked);
        this.told += this.unasked.splice(0).length;
        return true;
      }
    }
    return false;
  }

  hasTheStateOf(other) {
    const [a, b] = [this, other].map(({ state }) => state.split("+").sort().join("+"));
    return !a || !b || a === b;
  }

  accepts(actual) {
    if (actual.told > 0) {
      return this.acceptsInSomeOrder(actual);
    }
    return same(actual.outputs, this.outputs, 1e-9) && this.hasTheStateOf(actual);
  }

  // Here anyOrder may be among the outputs, and what was said unasked may fall between the others. A pairing may bind
  // a token, so a wrong one has to be taken back.
  acceptsInSomeOrder(actual) {
    const { outputs, told, tokens } = actual;
    const wanted = []; // each output, and where its group ends
    for (const each of this.outputs) {
      const group = each instanceof AnyOrder ? each.outputs : [each];
      wanted.push(...group.map((output) => ({ output, end: wanted.length + group.length })));
    }
    let deadEnds = 0;
    const pairsUp = (taken) => {
      if (taken.length === wanted.length) {
        return true;
      }
      const { output, end } = wanted[taken.length];
      const found = outputs.some((given, place) => {
        const now = [...taken, place];
        const isFree = !taken.includes(place) && (place < told ? place : place - told) < end;
        const leavesAGap = () => now.length === end && now.some((i) => i !== 0 && i !== told && !now.includes(i - 1));
        const fits = () => same(given, output, 1e-9) && pairsUp(now);
        return isFree && !leavesAGap() && deadEnds < MOST_DEAD_ENDS && tokens.attempt(fits);
      });
      deadEnds += found ? 0 : 1;
      return found;
    };
    return wanted.length === outputs.length && this.hasTheStateOf(actual) && pairsUp([]);
  }

  toString() {
    return (this.outputs.map(shown).join(", ") || "no output") + (this.state && `, in state ${this.state}`);
  }
}

export const reply = (state, ...outputs) => new Reply(state, outputs);

export async function check(pending, expected, advice) {
  const actual = await pending;
  const deadline = performance.now() + PATIENCE;
  while (!expected.accepts(actual)) {
    if (actual.outputs.length >= expected.outputs?.length || !(await actual.growsBefore(deadline))) {
      const message = `expected ${expected}; got ${actual}` + (advice ? ` (${advice})` : "");
      throw new AssertionError({ message });
    }
  }
}

// Sends inputs to the adapter by the names that they have in the model.
export class Driver {
  // What the adapter says unasked counts toward the next reply, unless `tell` takes it.
  constructor(tell) {
    this.tell = tell ?? ((output) => this.unasked.push(output));
    this.startOver();
  }

  // Takes a new adapter, as each test does.
  startOver() {
    Object.assign(this, { adapter: new Adapter(), tokens: new Tokens(), unasked: [] });
    this.adapter.unasked ??= this.tell;
    this.gaveState = false;
    this.followsThePlan = true;
  }

  reset() {
    return this.#call("reset", []);
  }

  async close() {
    await this.adapter.close?.();
  }

  send(name, ...values) {
    if (!INPUTS.has(name)) {
      throw new Error(`the model has no input ${shown(name)}`);
    }
    return this.#call(INPUTS.get(name)[0], this.tokens.outgoing(values));
  }

  // A value that the system chooses. Where a test first expects it, it is remembered, and must differ from the
  // earlier ones of its place. Later it is compared, or sent back. Number 0 is one that was never issued.
  token(number, place) {
    return new Placeholder(this.tokens, number, place);
  }

  anything() {
    return new Placeholder(this.tokens);
  }

  // The replies that the model allows. The test can go on only after the first.
  allowed(...replies) {
    const accepts = (actual) => {
      const found = replies.findIndex((each) => each.acceptsInSomeOrder(actual));
      this.followsThePlan = found <= 0;
      return found >= 0;
    };
    return { accepts, toString: () => replies.join("; or ") };
  }

  // From the next step on, the system may give the values of these tokens again.
  release(...numbers) {
    numbers.forEach((number) => this.tokens.released.add(number));
  }

  // The next step sends a wrong token. If that has the other's value, one never issued goes in its place.
  avoid(wrong, other) {
    if (same(this.tokens.given.get(wrong), this.tokens.given.get(other))) {
      this.tokens.avoided.add(wrong);
    }
  }

  hasSeenAToken() {
    return Tokens.sample !== undefined;
  }

  async #call(method, values) {
    if (typeof this.adapter[method] !== "function") {
      throw new Error(`add ${method} to STEM_adapter.mjs`);
    }
    const outputs = await this.adapter[method](...values);
    if (!Array.isArray(outputs) || !outputs.every(Array.isArray)) {
      throw new TypeError(`${method} must return an array of outputs, [] for none, but gave ${shown(outputs)}`);
    }
    const state = [(await this.adapter.state?.()) ?? []].flat().join("+");
    this.gaveState ||= state !== "";
    const told = this.unasked.splice(0);
    return new Reply(state, [...told, ...outputs], told.length, this.tokens, this.unasked);
  }
}
