#pragma once

#include "core/io/token_tracker.h"

namespace pathfront::inline formats::exporting {

struct AllowedReply {
    Step step;
    TokenChanges news;
};

/// For the start and then each step: the test's own reply, followed by the others that the model allows there.
std::vector<std::vector<AllowedReply>> allowedRepliesOf(const MachineRef& machine, const Trace& trace);

/// Cuts outputs into runs that come one after another. Within a run they may come in any order.
std::vector<std::span<const Output>> runsOf(std::span<const Output> outputs);

} // namespace pathfront::inline formats::exporting
