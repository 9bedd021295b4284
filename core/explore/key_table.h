#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace pathfront::inline explore {

/// Numbers by key, in one flat array: a search adds millions, and std::unordered_map would allocate for each.
class KeyTable {
public:
    /// The key's number, which is good until the next call, and whether it has just been given `number` (0 or more).
    std::pair<int&, bool> insert(std::uint64_t key, int number = 0) {
        if (2 * count_ >= slots_.size()) {
            grow();
        }
        Slot& slot = slotOf(key);
        const bool isNew = slot.number == kFree;
        if (isNew) {
            slot = {key, number};
            ++count_;
        }
        return {slot.number, isNew};
    }

private:
    static constexpr int kFree = -1;

    struct Slot {
        std::uint64_t key = 0;
        int number = kFree;
    };

    Slot& slotOf(std::uint64_t key) {
        constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = ((key * kGoldenRatio) >> 32U) & mask;
        while (slots_[at].number != kFree && slots_[at].key != key) {
            at = (at + 1) & mask;
        }
        return slots_[at];
    }

    void grow() {
        constexpr std::size_t kFirstSize = 64;
        const std::size_t size = slots_.empty() ? kFirstSize : 4 * slots_.size();
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
            if (slot.number != kFree) {
                slotOf(slot.key) = slot;
            }
        }
    }

    std::vector<Slot> slots_;
    std::size_t count_ = 0;
};

} // namespace pathfront::inline explore
