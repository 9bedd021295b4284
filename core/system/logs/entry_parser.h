#pragma once

#include "core/system/logs/log_arguments.h"
#include "core/system/logs/signal_names.h"

namespace pathfront::inline system {

/// Reads a log's line of JSON. The machine must outlive it.
class EntryParser {
public:
    explicit EntryParser(const Machine& machine);

    /// Fills all but the line's number. Throws InputError.
    void parse(std::string_view json, LogEntry& entry);

private:
    void readInput(JsonView name, std::optional<JsonView> arguments, LogEntry& entry);
    void readOutputs(JsonView outputs, bool isOne, AdapterReply& reply) const;

    const Model& model_;
    SignalNames inputs_;
    SignalNames outputs_;
    std::vector<bool> givesTokens_; ///< for each output
    LogArguments arguments_;
    LineJsonParser json_;
};

} // namespace pathfront::inline system
