#include "core/system/exploring/feature_counts.h"

#include <algorithm>
#include <limits>

namespace pathfront::inline system {
namespace {

constexpr unsigned kBitsOfAPlace = 20;
constexpr std::size_t kPlacesOfAKey = 4;

} // namespace

FeatureCounts::FeatureCounts() : slots_((std::size_t{1} << kBitsOfAPlace) + kPlacesOfAKey) {}

std::size_t FeatureCounts::placeOf(std::uint64_t key) const {
    const std::size_t first = key >> (64U - kBitsOfAPlace);
    for (std::size_t place = first; place < first + kPlacesOfAKey; ++place) {
        if (slots_[place].check == static_cast<std::uint16_t>(key) || slots_[place].count == 0) {
            return place;
        }
    }
    return first;
}

FeatureCounts::Prospect FeatureCounts::prospectOf(std::span<const StepFeature> features) const {
    Prospect prospect;
    for (const StepFeature& feature : features) {
        const Slot& slot = slots_[placeOf(feature.key)];
        const double seen = slot.count;
        prospect.gain += feature.worth / (1 + 4 * seen * seen);
        if (slot.failures > 0) {
            prospect.risk = std::max(prospect.risk, slot.failures / (seen + 1));
        }
    }
    return prospect;
}

bool FeatureCounts::add(const StepFeature& feature) {
    Slot& slot = slots_[placeOf(feature.key)];
    if (slot.count == 0) {
        slot.check = static_cast<std::uint16_t>(feature.key);
    }
    slot.count += slot.count < std::numeric_limits<std::uint32_t>::max() ? 1 : 0;
    return slot.count == 1;
}

void FeatureCounts::blame(std::span<const StepFeature> features) {
    for (const StepFeature& feature : features) {
        Slot& slot = slots_[placeOf(feature.key)];
        slot.failures += slot.failures < std::numeric_limits<std::uint16_t>::max() ? 1 : 0;
    }
}

void FeatureCounts::suppose(std::span<const StepFeature> features) {
    for (const StepFeature& feature : features) {
        const std::size_t place = placeOf(feature.key);
        supposed_.emplace_back(place, slots_[place]);
        add(feature);
    }
}

void FeatureCounts::forgetSupposed() {
    for (; !supposed_.empty(); supposed_.pop_back()) {
        slots_[supposed_.back().first] = supposed_.back().second;
    }
}

} // namespace pathfront::inline system
