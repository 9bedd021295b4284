// An adapter to start from. Copy it, and put your system in place of the turnstile.
//
//     pathfront-cli run turnstile.efsm tests.json --adapter 'node adapter.mjs'
//
// Standard output belongs to the protocol, so print your logs with console.error.

import { createInterface } from "node:readline";

class System {
  // A new one is made before each test.
  state = "Locked"; // or undefined, to leave states unchecked
  paid = 0;

  // Gives your system one input, and may await it. Returns its outputs, each as a name followed by the arguments.
  async send(name, args) {
    if (name === "coin" && this.state === "Locked") {
      this.paid += args.cents;
      if (this.paid >= 50) {
        this.state = "Open";
        return [["unlock", this.paid - 50]];
      }
    } else if (name === "push" && this.state === "Open") {
      this.state = "Locked";
      this.paid = 0;
    } else if (name === "push") {
      return [["show", "Pay first"]];
    }
    return [];
  }
}

// For what your system says unasked, call tell({ event: ["alarm"] }) at any time.
function tell(message) {
  process.stdout.write(JSON.stringify(message) + "\n");
}

let system;
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  try {
    system = request.reset ? new System() : system;
    const outputs = request.reset ? [] : await system.send(request.input, request.args);
    tell({ outputs, state: system.state });
  } catch (error) {
    console.error(error);
    tell({ error: String(error) });
  }
}
