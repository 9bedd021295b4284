#pragma once

#include "core/engine/cells.h"

namespace pathfront::inline engine {

/// Numbers distinct values from 0, so that searches can compare and index them as integers.
class CellsTable {
public:
    using Id = std::uint32_t;

    /// Fill this in, then call intern().
    Cells& draft() {
        if (values_.size() == count_) {
            values_.emplace_back();
        }
        return values_[count_];
    }

    /// The number of the draft's value: a new one if it has not been seen.
    Id intern();

    /// Good until the next draft().
    const Cells& operator[](Id id) const { return values_[id]; }

    std::size_t size() const { return count_; }

    /// Roughly what the values take.
    std::size_t bytes() const { return bytes_; }

    /// Keeps the memory for the values to come.
    void clear();

private:
    struct Slot {
        std::uint32_t hash = 0;
        Id next = 0; ///< the id plus one; 0 in a free slot
    };

    void grow();

    std::vector<Cells> values_;
    std::vector<Slot> slots_ = std::vector<Slot>(64);
    std::size_t count_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace pathfront::inline engine
