#include "core/system/logs/case_table.h"

namespace pathfront::inline system {

std::size_t CaseTable::slotOf(std::uint64_t key, std::string_view name) const {
    std::size_t slot = homeOf(key);
    while (slots_[slot].key != 0 && (slots_[slot].key != key || slots_[slot].row->name != name)) {
        slot = after(slot);
    }
    return slot;
}

auto CaseTable::use(std::string_view name) -> Row* {
    if (!running_.empty() && running_.front().name == name) {
        return &running_.front();
    }
    const Slot& found = slots_[slotOf(keyOf(name), name)];
    if (found.key == 0) {
        return nullptr;
    }
    std::list<Row>& rows = found.row->hasEnded ? ended_ : running_;
    rows.splice(rows.begin(), rows, found.row);
    return &rows.front();
}

void CaseTable::insert(const Slot& slot) {
    std::size_t free = homeOf(slot.key);
    while (slots_[free].key != 0) {
        free = after(free);
    }
    slots_[free] = slot;
}

auto CaseTable::add(std::string_view name) -> Row& {
    if (2 * (running_.size() + ended_.size()) >= slots_.size()) {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.key != 0) {
                insert(slot);
            }
        }
    }
    spare_.resize(1);
    running_.splice(running_.begin(), spare_);
    Row& row = running_.front();
    row.name = name;
    row.hasEnded = false;
    insert({keyOf(name), running_.begin()});
    return row;
}

void CaseTable::endLatest() {
    running_.front().hasEnded = true;
    ended_.splice(ended_.begin(), running_, running_.begin());
}

void CaseTable::remove(const Row& row) {
    std::size_t hole = slotOf(keyOf(row.name), row.name);
    spare_.clear();
    spare_.splice(spare_.begin(), row.hasEnded ? ended_ : running_, slots_[hole].row);
    // Those behind it move up, unless that would put them before their home.
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t slot = after(hole); slots_[slot].key != 0; slot = after(slot)) {
        if (((slot - homeOf(slots_[slot].key)) & mask) >= ((slot - hole) & mask)) {
            slots_[std::exchange(hole, slot)] = slots_[slot];
        }
    }
    slots_[hole] = {};
}

// The index may once have been large, and a log may have a reset after every few lines.
void CaseTable::clear() {
    for (std::list<Row>* rows : {&running_, &ended_}) {
        while (!rows->empty()) {
            remove(rows->front());
        }
    }
}

} // namespace pathfront::inline system
