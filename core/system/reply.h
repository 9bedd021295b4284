#pragma once

#include "core/engine/trace.h"
#include "core/io/json.h"

#include <nlohmann/json.hpp>

// For this folder's own use: it brings in the JSON library.

namespace pathfront::inline system {

/// An adapter's answer to a reset or an input.
struct AdapterReply {
    struct Call {
        std::string name;
        Json::array_t arguments;
    };

    std::vector<Call> outputs;
    std::string state;         ///< empty if not given
    std::vector<Call> events;  ///< what was said unasked during the step; each may come anywhere among the outputs
    bool checksOutputs = true; ///< or else they are not known, as in some logs
};

/// An output may be `{"name": "a", "args": [1]}`, the same with arguments by name or with none, `["a", 1]` or `"a"`.
/// Throws AdapterError for an error reply, and for a line that is no reply.
AdapterReply parseReply(std::string_view line, const Model& model);

/// Whether it is `{"event": OUTPUT}`.
bool isEventLine(std::string_view line);

/// Throws AdapterError.
AdapterReply::Call parseEvent(std::string_view line, const Model& model);

/// The int that a key of an object or an id in quotes spells, in the one way that JSON would; or else null.
Json numberSpeltBy(std::string_view text);

/// The active states of several regions may be given in any order.
std::string inFileOrder(const std::string& state, const Model& model);

/// ", in state Idle", or nothing.
std::string stateInWords(std::string_view state);

/// `serve("large", true), refund`
std::string callsInWords(std::span<const AdapterReply::Call> calls, std::string_view suffix = {});

/// `serve("large", true), in state Idle`
std::string replyInWords(const AdapterReply& reply, const Model& model);

} // namespace pathfront::inline system
