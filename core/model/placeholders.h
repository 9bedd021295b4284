#pragma once

#include "core/model/type.h"

// Values that a test cannot know beforehand. They are the records that a tests file has for them. A user's record of
// the same shape is told from them by its type, or by the mark that shownValue() gives it.

namespace pathfront::inline model {

constexpr std::int64_t kNoToken = -1; ///< `none`
constexpr std::int64_t kNeverIssued = 0;

/// `{token: n}`: the n-th token that the system has issued in this test.
Value tokenValue(std::int64_t number);
std::optional<std::int64_t> tokenOf(const Value& value);

/// `{any: true}`: an output's value that is not checked.
Value uncheckedValue();
bool isUnchecked(const Value& value);
/// Also for a value that was read from a file, and so has no mark.
bool isUncheckedIn(const Value& value, const Type& type);

/// Inside a model a token is an int and a list is a record. This gives the value as users and files see it; admit()
/// leads back.
Value shownValue(Value value, const Type& type);

} // namespace pathfront::inline model
