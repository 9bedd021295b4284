#include "core/engine/cells_table.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline engine {

CellsTable::Id CellsTable::intern() {
    const Cells& value = values_[count_];
    const auto hash = static_cast<std::uint32_t>(value.hash());
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    for (; slots_[at].next != 0; at = (at + 1) & mask) {
        if (slots_[at].hash == hash && values_[slots_[at].next - 1] == value) {
            return slots_[at].next - 1;
        }
    }
    bytes_ += sizeof(Cells) + value.cells.size() * sizeof(Cell);
    for (const std::string& text : value.strings) {
        bytes_ += sizeof(std::string) + text.size();
    }
    slots_[at] = {hash, static_cast<Id>(++count_)};
    if (count_ * 3 > slots_.size()) {
        grow();
    }
    return static_cast<Id>(count_ - 1);
}

void CellsTable::grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
        if (slot.next != 0) {
            std::size_t at = slot.hash & mask;
            while (slots_[at].next != 0) {
                at = (at + 1) & mask;
            }
            slots_[at] = slot;
        }
    }
}

void CellsTable::clear() {
    std::ranges::fill(slots_, Slot());
    count_ = 0;
    bytes_ = 0;
}

} // namespace pathfront::inline engine
