#pragma once

#include "core/system/reply.h"

#include <simdjson.h>

// Replies and logs come as a line of JSON for each step, so they are read with simdjson. What is read goes into values
// that are used again, which spares most allocations. Mistakes throw InputError.

namespace pathfront::inline system {

using JsonView = simdjson::dom::element;

class LineJsonParser {
public:
    LineJsonParser();

    /// The result lasts until the next call.
    JsonView parse(std::string_view line);

private:
    simdjson::dom::parser parser_;
};

void assignJson(Json& into, JsonView view);

/// As much as a message can carry.
std::string excerptOfJson(JsonView view);

/// An output in any form that parseReply() names.
void readOutput(JsonView output, const Model& model, AdapterReply::Call& into);

/// A name, or a list of them.
void readState(JsonView state, std::string& into);

} // namespace pathfront::inline system
