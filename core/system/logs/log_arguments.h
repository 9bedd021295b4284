#pragma once

#include "core/system/line_json.h"
#include "core/system/logs/log_entry.h"

namespace pathfront::inline system {

/// Turns a line's arguments into cells. They must have their parameters' types, but domains do not count, since those
/// only say what tests send.
class LogArguments {
public:
    explicit LogArguments(const Machine& machine);

    /// Fills the entry's stimulus, ids and excess. Throws InputError.
    void read(int input, std::optional<JsonView> arguments, LogEntry& entry);

private:
    const Machine& machine_;
    std::vector<std::optional<Cells>> blanks_; ///< for each input that has been met, its plainest arguments
};

/// Makes 17 and "17" one id, since the same id is often text in a request and a number in a reply.
void normaliseIds(Json& value, const Type& type);

/// `get("a7", 2)`
std::string inputInWords(const Machine& machine, const LogEntry& entry);

} // namespace pathfront::inline system
