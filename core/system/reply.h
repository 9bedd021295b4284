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
    std::string state;        ///< empty if not given
    std::vector<Call> events; ///< what was said unasked during the step; each may come anywhere among the outputs
};

/// An output may be `{"name": "a", "args": [1]}`, the same with arguments by name or with none, `["a", 1]` or `"a"`.
/// Throws AdapterError for an error reply, and for a line that is no reply.
AdapterReply parseReply(std::string_view line, const Model& model);

/// Whether it is `{"event": OUTPUT}`.
bool isEventLine(std::string_view line);

/// Throws AdapterError.
AdapterReply::Call parseEvent(std::string_view line, const Model& model);

} // namespace pathfront::inline system
