#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pathfront::inline model {

/// The milliseconds in `ms`, `s`, `min` or `h`.
std::optional<std::int64_t> millisecondsIn(std::string_view unit);
/// In the largest unit that leaves a whole number: `15min`, `899999ms`.
std::string printDuration(std::int64_t milliseconds);

} // namespace pathfront::inline model
