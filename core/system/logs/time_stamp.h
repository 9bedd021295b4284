#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// A time stamp counts in whole ms, rounded down. These give nothing for what is no stamp.

namespace pathfront::inline system {

std::optional<std::int64_t> stampOf(double milliseconds);

/// A number of ms, or a date and time of ISO 8601, which is in UTC unless it names its offset. That gives the ms since
/// 1970. QDateTime would take longer for it than all the rest of a line does.
std::optional<std::int64_t> stampIn(std::string_view text);

} // namespace pathfront::inline system
