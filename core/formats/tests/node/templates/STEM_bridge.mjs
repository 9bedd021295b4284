// Written by Pathfront. The next export replaces this file; your part is in STEM_adapter.mjs.
//
// Lets Pathfront drive your adapter: pathfront-cli run MODEL TESTS --adapter 'node STEM_bridge.mjs'

import { createInterface } from "node:readline";
import { inspect } from "node:util";

// The protocol keeps the channel to itself, so that what your system prints goes to standard error.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);
const { Driver, INPUTS, eachPart, isRecord } = await import("./STEM_driver.mjs");

const originals = new Map(); // what JSON would not give back as it was, such as a token that is a Buffer

function print(value) {
  if (Array.isArray(value)) {
    return `[${value.map(print)}]`;
  }
  if (isRecord(value)) {
    return `{${Object.entries(value).map(([name, part]) => JSON.stringify(name) + ":" + print(part))}}`;
  }
  if (value === undefined || value === null || ["string", "boolean"].includes(typeof value) || Number.isFinite(value)) {
    return JSON.stringify(value ?? null);
  }
  const isInt = typeof value === "bigint" && value >= -(2n ** 63n) && value < 2n ** 64n;
  const hasFields = typeof value === "object" && !ArrayBuffer.isView(value) && Object.keys(value).length > 0;
  const text = isInt ? String(value) : print(hasFields ? { ...value } : inspect(value));
  originals.set(text, value);
  return text;
}

// JSON.parse alone would round the ints beyond 2^53.
function parse(line) {
  const isLarge = (word) => /^-?\d+$/.test(word) && !Number.isSafeInteger(Number(word));
  const marked = line.replace(/"(?:[^"\\]|\\.)*"|[-+.\deE]+/g, (word) => (isLarge(word) ? `{"\\u0000":"${word}"}` : word));
  return JSON.parse(marked, (_, value) => (isRecord(value) && "\0" in value ? BigInt(value["\0"]) : value));
}

function restored(value) {
  return originals.get(print(value)) ?? eachPart(value, restored);
}

let system;

async function replyTo(request) {
  if (request.reset) {
    await system?.close();
    originals.clear();
    system = new Driver((event) => write(print({ event }) + "\n"));
    return system.reset();
  }
  const [, names = [], withTokens = []] = INPUTS.get(request.input) ?? [];
  const values = names.map((name) => (withTokens.includes(name) ? restored(request.args[name]) : request.args[name]));
  return system.send(request.input, ...values);
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    const { outputs, state } = await replyTo(parse(line));
    write(print({ outputs, state }) + "\n");
  } catch (error) {
    console.error(error);
    write(print({ error: String(error) }) + "\n");
  }
}
await system?.close();
write("", () => process.exit());
