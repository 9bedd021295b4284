#pragma once

#include "core/system/logs/case_judge.h"

#include <list>

namespace pathfront::inline system {

/// The cases that are being followed, by name, with the one whose last line is oldest at the end. Finding one is most
/// of what many cases add to the cost of a line, so the index is one flat hash table.
class CaseTable {
public:
    struct Row {
        std::string name;
        LogCase logCase;
        bool hasEnded = false;
    };

    static std::uint64_t keyOf(std::string_view name) { return std::hash<std::string_view>()(name) | 1U; }

    /// Null if there is none. It becomes the latest.
    Row* use(std::string_view name);

    /// Its case may be one that was removed, whose memory can be used again.
    Row& add(std::string_view name);

    /// The latest has ended. Those that have are in a queue of their own, so that they can be let go first.
    void endLatest();

    std::list<Row>& running() { return running_; }

    std::list<Row>& ended() { return ended_; }

    void remove(const Row& row);
    void clear();

private:
    struct Slot {
        std::uint64_t key = 0; ///< 0 if it is free
        std::list<Row>::iterator row;
    };

    std::size_t homeOf(std::uint64_t key) const { return (key >> 1U) & (slots_.size() - 1); }

    std::size_t after(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }

    std::size_t slotOf(std::uint64_t key, std::string_view name) const;
    void insert(const Slot& slot);

    std::list<Row> running_;
    std::list<Row> ended_;
    std::list<Row> spare_; ///< at most one
    std::vector<Slot> slots_ = std::vector<Slot>(16);
};

} // namespace pathfront::inline system
