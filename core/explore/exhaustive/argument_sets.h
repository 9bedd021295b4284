#pragma once

#include "core/explore/move_rules.h"

// An exhaustive search must send arguments that between them do all that any could. That is every value of a small
// domain. Of a large one, it is one value if the parameter is only emitted or stored where nothing reads it, and the
// values on and next to some constants if it is only compared with those (domain testing: White and Cohen, 1980).

namespace pathfront::inline explore {

struct ArgumentSet {
    std::vector<Cells>
        all;              ///< the plainest first. Its token is never issued, and stands for all that are worth sending
    std::string obstacle; ///< if there is no such set, why, for a person
};

/// For some transitions and watches on one input, of which only the variables marked in `relevant` matter.
ArgumentSet argumentSetOf(const MoveRules& rules, int input, std::span<const int> transitions,
                          std::span<const int> watches, const std::vector<bool>& relevant);

} // namespace pathfront::inline explore
