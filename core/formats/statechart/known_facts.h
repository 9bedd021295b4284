#pragma once

#include "core/formats/statechart/hierarchy.h"

#include <set>

namespace pathfront::inline formats {

/// The active states and the event. The original chart can ask for them only at run time, but they are fixed for a flat
/// transition.
struct KnownFacts {
    const Hierarchy& hierarchy;
    const std::set<int>& active;
    const std::string* event = nullptr;

    /// Replaces `In(state)` and `_event.name` by their values, and the data of the machine's own events by variables.
    std::string inCode(const std::string& code) const;
    /// The same, and gives "true" or "false" if that settles the condition.
    std::string inCondition(const std::string& condition) const;
};

/// A guard that holds when all of these do.
std::string conjunctionOf(const std::vector<std::string>& conditions);

} // namespace pathfront::inline formats
