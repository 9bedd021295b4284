#include "core/system/recent_keys.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline system {
namespace {

constexpr std::size_t kFewestSlots = 64;
constexpr std::size_t kMostSlots = std::size_t{1} << 18U;

} // namespace

std::size_t RecentKeys::Table::slotOf(std::uint64_t key) const {
    const std::size_t mask = keys.size() - 1;
    std::size_t slot = (key * 0x9e3779b97f4a7c15 >> 40U) & mask;
    while (keys[slot] != key && keys[slot] != 0) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

void RecentKeys::Table::put(std::uint64_t key, std::uint16_t value) {
    const std::size_t slot = slotOf(key);
    used += keys[slot] == 0 ? 1 : 0;
    keys[slot] = key;
    values[slot] = value;
}

void RecentKeys::put(std::uint64_t key, std::uint16_t value) {
    if (tables_[0].used == kRemembered) {
        std::swap(tables_[0], tables_[1]);
        std::ranges::fill(tables_[0].keys, 0);
        tables_[0].used = 0;
    }
    Table& table = tables_[0];
    if (2 * table.used >= table.keys.size() && table.keys.size() < kMostSlots) {
        const std::size_t slots = std::max(kFewestSlots, 4 * table.keys.size());
        const Table old = std::exchange(table, {std::vector<std::uint64_t>(slots), std::vector<std::uint16_t>(slots)});
        for (std::size_t slot = 0; slot < old.keys.size(); ++slot) {
            if (old.keys[slot] != 0) {
                table.put(old.keys[slot], old.values[slot]);
            }
        }
    }
    table.put(std::max<std::uint64_t>(key, 1), value);
}

std::optional<std::uint16_t> RecentKeys::find(std::uint64_t key) const {
    for (const Table& table : tables_) {
        if (table.used > 0) {
            if (const std::size_t slot = table.slotOf(std::max<std::uint64_t>(key, 1)); table.keys[slot] != 0) {
                return table.values[slot];
            }
        }
    }
    return std::nullopt;
}

} // namespace pathfront::inline system
