#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pathfront::inline system {

/// One hash of several numbers, in their order.
template <typename... Numbers>
constexpr std::uint64_t hashed(std::uint64_t hash, Numbers... numbers) {
    constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
    ((hash = (hash * kOdd + static_cast<std::uint64_t>(numbers) + 1) * kOdd, hash ^= hash >> 29U), ...);
    return hash;
}

/// Something that a step shows, such as a pair of transitions or one side of a boundary.
struct StepFeature {
    enum class Kind : std::uint8_t { Other, Pair, Branch, Configuration };

    std::uint64_t key = 0;
    float worth = 0; ///< the first time
    Kind kind = Kind::Other;
};

/// How often each feature has been seen, and how often in a step that failed. The table has a fixed size, so once it is
/// full, new features share the counts of others.
class FeatureCounts {
public:
    struct Prospect {
        double gain = 0; ///< falls with each time that the features have been seen
        double risk = 0; ///< the highest share of failures among them, which stays below 1
    };

    FeatureCounts();

    Prospect prospectOf(std::span<const StepFeature> features) const;

    /// Says whether it is the first time.
    bool add(const StepFeature& feature);
    /// For features that have been added.
    void blame(std::span<const StepFeature> features);

    /// Counts them until forgetSupposed().
    void suppose(std::span<const StepFeature> features);
    void forgetSupposed();

private:
    struct Slot {
        std::uint32_t count = 0;
        std::uint16_t check = 0; ///< more bits of the key
        std::uint16_t failures = 0;
    };

    /// The feature's own slot, or a free one, or one to share.
    std::size_t placeOf(std::uint64_t key) const;

    std::vector<Slot> slots_;
    std::vector<std::pair<std::size_t, Slot>> supposed_; ///< as they were
};

} // namespace pathfront::inline system
