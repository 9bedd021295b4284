#pragma once

#include <string>

namespace pathfront::testing {

/// Has a function, a list, tokens, bits, deadlines, an [else] and an invariant.
inline const std::string kSessionModel = R"(efsm 1
const LIMIT = 2
var ticket: token
var tries: int = 0
var rights: int = 0
var queue: list<int, 2>
fun spent(n: int): bool = n >= LIMIT
input signIn(good: bool)
input grant(mask: int in 0..7)
input put(t: token, job: int in 0..9)
input take
output welcome(t: token, stamp: int)
output denied
output locked
output size(n: int)
output expired
invariant few: tries <= LIMIT
state Login initial
state Home
state Locked
ok: Login -> Home on signIn [good] / tries = 0; emit welcome(new ticket, _)
lock: Login -> Locked on signIn [!good && spent(tries)] / emit locked
no: Login -> Login on signIn [else] / tries += 1; emit denied
more: Home on grant / rights = rights | mask
add: Home on put [t == ticket && (rights & 2) != 0 && len(queue) < 2] / push(queue, job); emit size(len(queue))
work: Home -> Home on take [len(queue) > 0] / pop(queue); emit size(len(queue))
idle: Home -> Login after 15min / emit expired
)";

} // namespace pathfront::testing
