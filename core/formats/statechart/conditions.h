#pragma once

#include "core/formats/statechart/hierarchy.h"

namespace pathfront::inline formats {

/// What code can ask for only at run time in its source, but is fixed once a transition has one event.
struct KnownFacts {
    const Hierarchy& hierarchy;
    const std::string* event = nullptr;

    /// Replaces `_event.name` by its value, the data of the machine's own events by variables, and `In(history)` by
    /// `false`.
    std::string inCode(const std::string& code) const;
    /// The same, and gives "true" or "false" if that settles the condition.
    std::string inCondition(const std::string& condition) const;
};

/// A guard that holds when all of these do.
std::string conjunctionOf(const std::vector<std::string>& conditions);

} // namespace pathfront::inline formats
