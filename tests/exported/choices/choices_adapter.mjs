// SCRIPT has the replies to `go`, such as `id:7 last:7|!id:8`. What has a `!` is said unasked, a `~` later.

export class Adapter {
  replies = process.env.SCRIPT.split("|");

  reset = () => [];
  onIdle = () => [];

  onGo() {
    const outputs = [];
    for (const [, mark, name, number] of this.replies.shift().matchAll(/([!~]?)(\w+):(\d+)/g)) {
      const output = [name, Number(number)];
      mark === "~" ? setTimeout(this.unasked, 10, output) : mark ? this.unasked(output) : outputs.push(output);
    }
    return outputs;
  }
}
