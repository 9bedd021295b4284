#pragma once

#include "core/engine/cells.h"

#include <span>

// The packed store numbers distinct rows of cells in a few bytes each. A cell is kept as its distance from the first
// row, in as many bits as it has needed so far. When it needs more, a further field is appended, in which all earlier
// rows have zeros, so that no row is ever packed again. Rows are found by open addressing and then compared whole.

namespace pathfront::inline explore {

/// Const calls are safe from several threads while nothing is added.
class PackedStore {
public:
    using Id = std::uint32_t;
    using Word = std::uint64_t;

    /// The first row gets the number 0.
    explicit PackedStore(std::vector<Cell> first);

    Id size() const { return size_; }

    /// Of one packed row.
    std::size_t words() const { return words_; }

    std::size_t bytes() const;

    const Word* packed(Id id) const { return &blocks_[id >> kBlockBits][(id & kBlockMask) * words_]; }

    void unpack(Id id, std::vector<Cell>& row) const;

    /// Changes one cell of a packed row. False if the value needs more bits.
    bool set(Word* packed, std::size_t cell, Cell value) const {
        Word rest = distanceOf(cell, value);
        for (const Field& field : fields_[cell]) {
            packed[field.word] =
                (packed[field.word] & ~(field.mask << field.shift)) | ((rest & field.mask) << field.shift);
            rest >>= field.bits;
        }
        return rest == 0;
    }

    /// Words of zeros at the end do not change it.
    static std::uint32_t hashOf(std::span<const Word> packed);

    void prefetch(std::uint32_t hash) const;

    bool contains(std::span<const Word> packed, std::uint32_t hash) const {
        return slots_[slotOf(packed, hash)].next != 0;
    }

    /// These say whether the row is new. A packed one may be from when rows were shorter.
    bool add(std::span<const Word> packed, std::uint32_t hash);
    bool add(std::span<const Cell> row);

private:
    static constexpr unsigned kBlockBits = 12;
    static constexpr Id kBlockMask = (1U << kBlockBits) - 1;

    struct Field {
        Word mask = 0;
        std::uint32_t word = 0;
        std::uint8_t shift = 0;
        std::uint8_t bits = 0;
    };

    struct Slot {
        std::uint32_t hash = 0;
        Id next = 0; ///< the id plus one; 0 in a free slot
    };

    /// Small for values near that of the first row, above it or below.
    Word distanceOf(std::size_t cell, Cell value) const {
        const Word difference = static_cast<Word>(value) - static_cast<Word>(first_[cell]);
        return (difference << 1U) ^ (0 - (difference >> 63U));
    }

    std::size_t slotOf(std::span<const Word> packed, std::uint32_t hash) const;
    int bitsOf(std::size_t cell) const;
    void widen(std::size_t cell, int bits);
    void lengthenRows();
    void growTable();

    std::vector<Cell> first_;
    std::vector<std::vector<Field>> fields_; ///< by cell, the lowest bits first
    std::vector<std::size_t> varying_;       ///< the cells that have a field
    std::size_t words_ = 1;
    int bitsInLastWord_ = 0;
    std::vector<std::vector<Word>> blocks_;
    std::vector<Slot> slots_ = std::vector<Slot>(1024);
    Id size_ = 0;
};

} // namespace pathfront::inline explore
