#pragma once

#include "core/engine/machine.h"
#include "core/system/reply.h"

namespace pathfront::inline system {

/// What one line of a log says.
struct LogEntry {
    enum class Kind {
        Start, ///< nothing but a reset
        Input,
        Wait,
        Event ///< outputs or a state, with no input
    };

    /// A real id among the arguments.
    struct Id {
        int cell = 0;
        Json value;
    };

    std::int64_t line = 0;
    std::string_view json; ///< the line as JSON, from which all the rest can be read again
    Kind kind = Kind::Input;
    bool resets = false;  ///< before all else
    std::string caseName; ///< empty if it names none
    std::optional<std::int64_t> time;
    std::int64_t waited = 0; ///< the ms of a Wait
    Stimulus stimulus;       ///< of an Input; the cells of its ids are yet to be filled
    std::vector<Id> ids;
    std::string excess; ///< why the arguments are more than the model can hold, if they are
    AdapterReply reply;
};

} // namespace pathfront::inline system
