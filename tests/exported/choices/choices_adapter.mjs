// SCRIPT has the replies to `go`, such as `id:7 last:7|!id:8`. What has a `!` is said unasked.

export class Adapter {
  replies = process.env.SCRIPT.split("|");

  reset = () => [];
  onIdle = () => [];

  onGo() {
    const outputs = [];
    for (const [, mark, name, number] of this.replies.shift().matchAll(/(!?)(\w+):(\d+)/g)) {
      mark ? this.unasked([name, Number(number)]) : outputs.push([name, Number(number)]);
    }
    return outputs;
  }
}
