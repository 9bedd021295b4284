"""What only JavaScript has to take care of."""

import json

from conftest import cli
from test_code import bridged, build_node, results

MODEL = """efsm 1
record Odd { __proto__: int, rate: real }
var key: token
input put(function: Odd, n: int in -9223372036854775807..9223372036854775807)
input take(k: token)
output kept(o: Odd, n: int, key: token, counts: map<string, int, 1>)
output taken
state S initial
put: S on put / emit kept(function, n, new key, ["7": 2])
take: S on take [k == key] / emit taken
"""
ADAPTER = """const { KEY, CHANGE } = process.env;
const [key, change] = [eval(KEY), eval(CHANGE ?? "(n) => n")];
export class Adapter {
  reset() { this.timer = setInterval(() => {}, 1000); console.log("noise"); return []; }
  close() { clearInterval(this.timer); }
  onPut(odd, n) { odd.rate *= 1 + 1e-12; return [["kept", odd, change(n), key, { 7: 2 }]]; }
  onTake(k) { return k === key ? [["taken"]] : []; }
}
"""


def test_large_ints_odd_names_and_any_token_with_node(export, tmp_path):
    model = tmp_path / "odd.efsm"
    model.write_text(MODEL)
    (tmp_path / "odd_adapter.mjs").write_text(ADAPTER)
    inputs = "put({__proto__: 5, rate: 2.0}, 9007199254740993) take(#0) take(#1)"
    export(model, json.loads(cli("simulate", model, "--inputs", inputs, "--json")), "node")
    command = build_node(tmp_path)
    assert results(tmp_path, command, KEY="5n") == (1, [])
    [message] = results(tmp_path, command, KEY="5", CHANGE="Number")[1]
    assert "9007199254740993n" in message and "9007199254740992" in message
    for key in ["5n", "2n ** 70n", "Buffer.from('key')", "Symbol()"]:
        assert bridged(tmp_path, model, "js", f'KEY="{key}"', status=0) == ["passed"]
    assert bridged(tmp_path, model, "js", "KEY=5 CHANGE=Number") == ["failed"]
