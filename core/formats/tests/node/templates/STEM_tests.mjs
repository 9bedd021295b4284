// Written by Pathfront. The next export replaces this file; your part is in STEM_adapter.mjs.
// @heading@

import assert from "node:assert";
import test from "node:test";

import { Driver, anyOrder, check, real, reply } from "./STEM_driver.mjs";

function driverFor(t) {
  const system = new Driver();
  t.after(() => system.close());
  return system;
}
// @tests@
