#pragma once

#include "core/system/oracle.h"

namespace pathfront::inline system {

enum class ReplyMatch {
    Same,
    LacksOutputs, ///< more outputs might make it the same
    OtherOutputs,
    OtherState
};

/// Compares a reply with one step of the model. Tokens that are met for the first time are noted in `news`.
ReplyMatch matchReply(const Step& step, const AdapterReply& reply, const Oracle& oracle, TokenNews& news);

} // namespace pathfront::inline system
