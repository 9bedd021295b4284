#include "core/generate/budget/suite_archive.h"

#include <bit>

namespace pathfront::inline generate {

SuiteArchive::Objectives SuiteArchive::objectivesOf(int inputs, int caught) {
    constexpr int kExactBits = 9;
    const int spareBits = std::max(static_cast<int>(std::bit_width(static_cast<unsigned>(inputs))) - kExactBits, 0);
    const int unit = 1 << spareBits;
    return {(inputs + unit - 1) / unit * unit, -caught};
}

bool SuiteArchive::offer(const SuitePointRef& point) {
    return archive_.offer(objectivesOf(point->inputs, point->caught), [&] { return point; });
}

std::vector<SuitePointRef> SuiteArchive::points() const {
    std::vector<SuitePointRef> all;
    all.reserve(archive_.entries().size());
    for (const auto& entry : archive_.entries()) {
        all.push_back(entry.solution);
    }
    std::ranges::sort(all, {}, &SuitePoint::inputs);
    return all;
}

} // namespace pathfront::inline generate
