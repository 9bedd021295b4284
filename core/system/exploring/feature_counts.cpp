#include "core/system/exploring/feature_counts.h"

#include <algorithm>
#include <limits>

namespace pathfront::inline system {

FeatureCounts::FeatureCounts() : slots_(std::size_t{1} << kBits) {}

FeatureCounts::Prospect FeatureCounts::prospectOf(std::span<const StepFeature> features) const {
    Prospect prospect;
    for (const StepFeature& feature : features) {
        const Slot& slot = slots_[placeOf(feature.key)];
        if (slot.check != static_cast<std::uint16_t>(feature.key)) {
            prospect.gain += feature.worth;
            continue;
        }
        const double seen = slot.count;
        prospect.gain += feature.worth / (1 + 4 * seen * seen);
        if (slot.failures > 0) {
            prospect.risk = std::max(prospect.risk, slot.failures / (std::max<double>(seen, slot.failures) + 1));
        }
    }
    return prospect;
}

bool FeatureCounts::add(const StepFeature& feature) {
    Slot& slot = slots_[placeOf(feature.key)];
    const auto check = static_cast<std::uint16_t>(feature.key);
    if (slot.check == check) {
        slot.count += slot.count < std::numeric_limits<std::uint32_t>::max() ? 1 : 0;
        return slot.count == 1;
    }
    // Two features with one place share its count from here on, so that neither looks new for ever.
    const bool isFree = slot.count == 0;
    slot = {.count = slot.count + 1, .check = check};
    return isFree;
}

void FeatureCounts::blame(std::span<const StepFeature> features) {
    for (const StepFeature& feature : features) {
        Slot& slot = slots_[placeOf(feature.key)];
        slot.failures += slot.failures < std::numeric_limits<std::uint16_t>::max() ? 1 : 0;
    }
}

void FeatureCounts::suppose(std::span<const StepFeature> features) {
    for (const StepFeature& feature : features) {
        supposed_.emplace_back(placeOf(feature.key), slots_[placeOf(feature.key)]);
        add(feature);
    }
}

void FeatureCounts::forgetSupposed() {
    for (; !supposed_.empty(); supposed_.pop_back()) {
        slots_[supposed_.back().first] = supposed_.back().second;
    }
}

} // namespace pathfront::inline system
