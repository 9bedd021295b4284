// Connects the tests to your system. Fill it in once: Pathfront never overwrites this file.
//
// Each method gives your system one input, and returns the outputs that this caused, in order: [] for none.
// An output is an array of its name and its arguments, such as ["beep"] or ["show", "Hello", 2].
// Enum members are strings and records are objects. An int is a number, or a BigInt if no number holds it exactly.
// For what your system says of its own accord, call this.unasked(output) at any time.
//
// @outputs@

export class Adapter {
  // Starts your system afresh, before each test.
  async reset() {
    throw new Error("fill in reset in STEM_adapter.mjs");
  }

  // Ends what reset began, after each test. An open server or socket would keep Node running.
  async close() {}

  // The model's name for the state that your system is in, an array for several regions, or null for no check.
  async state() {
    return null;
  }
  // @stubs@
}
