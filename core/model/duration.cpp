#include "core/model/duration.h"

#include "core/model/name_table.h"

#include <array>

namespace pathfront::inline model {
namespace {

constexpr std::array<std::pair<std::int64_t, const char*>, 4> kTimeUnits = {
    {{3'600'000, "h"}, {60'000, "min"}, {1000, "s"}, {1, "ms"}}};

} // namespace

std::optional<std::int64_t> millisecondsIn(std::string_view unit) {
    return valueIn(kTimeUnits, unit);
}

std::string printDuration(std::int64_t milliseconds) {
    for (const auto& [size, unit] : kTimeUnits) {
        if (milliseconds != 0 && milliseconds % size == 0) {
            return std::to_string(milliseconds / size) + unit;
        }
    }
    return "0s";
}

} // namespace pathfront::inline model
