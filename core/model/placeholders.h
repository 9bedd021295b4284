#pragma once

#include "core/model/type.h"

// Values that a test cannot know beforehand. They are the records that a tests file has for them.

namespace pathfront {

constexpr std::int64_t kNoToken = -1; ///< `none`
constexpr std::int64_t kNeverIssued = 0;

/// `{token: n}`: the n-th token that the system has issued in this test.
Value tokenValue(std::int64_t number);
std::optional<std::int64_t> tokenOf(const Value& value);

/// `{any: true}`: an output's value that is not checked.
Value uncheckedValue();
bool isUnchecked(const Value& value);

/// Inside a model a token is an int and a list is a record. This gives the value as users and files see it; admit()
/// leads back.
Value shownValue(Value value, const Type& type);

} // namespace pathfront
