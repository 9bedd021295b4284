#pragma once

#include <string_view>

namespace pathfront::testing {

/// `open` needs two coins first, and `never` cannot fire.
constexpr std::string_view kGateModel = R"(efsm 1
machine "Gate"
var coins: int = 0
input coin
input push
output unlock(paid: int)
state Shut initial
state Open
pay: Shut -> Shut on coin [coins < 2] / coins += 1
open: Shut -> Open on push [coins == 2] / emit unlock(coins)
never: Open -> Shut on push [coins > 5]
)";

} // namespace pathfront::testing
