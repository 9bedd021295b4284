#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace pathfront::inline system {

/// Remembers a small number for each of the latest 64-bit hashes, in 5 MiB at most. New keys go into one hash table,
/// and when that is full it takes the place of a second, whose keys are forgotten.
class RecentKeys {
public:
    /// At least so many of the latest are known.
    static constexpr std::size_t kRemembered = 200'000;

    void put(std::uint64_t key, std::uint16_t value = 0);
    std::optional<std::uint16_t> find(std::uint64_t key) const;

    void clear() { tables_ = {}; }

private:
    struct Table {
        std::vector<std::uint64_t> keys; ///< 0 in a free slot
        std::vector<std::uint16_t> values;
        std::size_t used = 0;

        std::size_t slotOf(std::uint64_t key) const;
        void put(std::uint64_t key, std::uint16_t value);
    };

    std::array<Table, 2> tables_; ///< the newer first
};

} // namespace pathfront::inline system
