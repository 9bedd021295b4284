#include "core/system/logs/case_table.h"

namespace pathfront::inline system {

auto CaseTable::use(std::string_view name) -> Row* {
    if (!running_.empty() && running_.front().name == name) {
        return &running_.front();
    }
    const auto found = byName_.find(name);
    if (found == byName_.end()) {
        return nullptr;
    }
    std::list<Row>& rows = found->second->hasEnded ? ended_ : running_;
    rows.splice(rows.begin(), rows, found->second);
    return &rows.front();
}

auto CaseTable::add(std::string name, LogCase logCase) -> Row& {
    running_.push_front({std::move(name), std::move(logCase)});
    byName_.emplace(running_.front().name, running_.begin());
    return running_.front();
}

void CaseTable::endLatest() {
    running_.front().hasEnded = true;
    ended_.splice(ended_.begin(), running_, running_.begin());
}

void CaseTable::remove(const Row& row) {
    const auto found = byName_.find(row.name);
    const std::list<Row>::iterator place = found->second;
    byName_.erase(found);
    (row.hasEnded ? ended_ : running_).erase(place);
}

// Clearing a hash table takes as long as it has ever been large, and a log may have a reset after every few lines.
void CaseTable::clear() {
    for (std::list<Row>* rows : {&running_, &ended_}) {
        while (!rows->empty()) {
            remove(rows->front());
        }
    }
}

} // namespace pathfront::inline system
