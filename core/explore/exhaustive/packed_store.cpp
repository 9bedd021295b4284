#include "core/explore/exhaustive/packed_store.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace pathfront::inline explore {

PackedStore::PackedStore(std::vector<Cell> first) : first_(std::move(first)), fields_(first_.size()) {
    add(first_);
}

std::size_t PackedStore::bytes() const {
    return (blocks_.size() << kBlockBits) * words_ * sizeof(Word) + slots_.size() * sizeof(Slot);
}

void PackedStore::unpack(Id id, std::vector<Cell>& row) const {
    const Word* const words = packed(id);
    row = first_;
    for (const std::size_t cell : varying_) {
        Word distance = 0;
        unsigned below = 0;
        for (const Field& field : fields_[cell]) {
            distance |= ((words[field.word] >> field.shift) & field.mask) << below;
            below += field.bits;
        }
        row[cell] = static_cast<Cell>(static_cast<Word>(row[cell]) + ((distance >> 1U) ^ (0 - (distance & 1U))));
    }
}

std::uint32_t PackedStore::hashOf(std::span<const Word> packed) {
    constexpr Word kOdd = 0x9e3779b97f4a7c15;
    Word sum = 0;
    for (std::size_t i = packed.size(); i-- > 0;) {
        sum = (sum + packed[i]) * kOdd;
        sum ^= sum >> 32U;
    }
    return static_cast<std::uint32_t>((sum * kOdd) >> 32U);
}

void PackedStore::prefetch(std::uint32_t hash) const {
    __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
}

std::size_t PackedStore::slotOf(std::span<const Word> packed, std::uint32_t hash) const {
    const auto isSame = [&](const Word* stored) {
        Word difference = 0;
        for (std::size_t i = 0; i < words_; ++i) {
            difference |= stored[i] ^ (i < packed.size() ? packed[i] : 0);
        }
        return difference == 0;
    };
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].next != 0 && (slots_[at].hash != hash || !isSame(this->packed(slots_[at].next - 1)))) {
        at = (at + 1) & mask;
    }
    return at;
}

bool PackedStore::add(std::span<const Word> packed, std::uint32_t hash) {
    Slot& slot = slots_[slotOf(packed, hash)];
    if (slot.next != 0) {
        return false;
    }
    if ((size_ & kBlockMask) == 0) {
        blocks_.emplace_back(words_ << kBlockBits);
    }
    std::ranges::copy(packed, &blocks_.back()[(size_ & kBlockMask) * words_]);
    slot = {hash, ++size_};
    if (std::size_t{size_} * 5 > slots_.size() * 3) {
        growTable();
    }
    return true;
}

bool PackedStore::add(std::span<const Cell> row) {
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
        widen(cell, static_cast<int>(std::bit_width(distanceOf(cell, row[cell]))));
    }
    std::vector<Word> packed(words_);
    for (const std::size_t cell : varying_) {
        set(packed.data(), cell, row[cell]);
    }
    return add(packed, hashOf(packed));
}

int PackedStore::bitsOf(std::size_t cell) const {
    int bits = 0;
    for (const Field& field : fields_[cell]) {
        bits += field.bits;
    }
    return bits;
}

void PackedStore::widen(std::size_t cell, int bits) {
    constexpr int kLeastBits = 3;
    constexpr int kMostBits = 32;
    for (int known = bitsOf(cell); known < bits; known = bitsOf(cell)) {
        const int more = std::min(std::clamp(bits - known, kLeastBits, kMostBits), 64 - known);
        if (bitsInLastWord_ + more > 64) {
            lengthenRows();
        }
        if (known == 0) {
            varying_.push_back(cell);
        }
        fields_[cell].push_back({(Word{1} << static_cast<unsigned>(more)) - 1, static_cast<std::uint32_t>(words_ - 1),
                                 static_cast<std::uint8_t>(bitsInLastWord_), static_cast<std::uint8_t>(more)});
        bitsInLastWord_ += more;
    }
}

void PackedStore::lengthenRows() {
    for (std::vector<Word>& block : blocks_) {
        std::vector<Word> longer((words_ + 1) << kBlockBits);
        for (std::size_t row = 0; row <= kBlockMask; ++row) {
            std::copy_n(&block[row * words_], words_, &longer[row * (words_ + 1)]);
        }
        block = std::move(longer);
    }
    ++words_;
    bitsInLastWord_ = 0;
}

void PackedStore::growTable() {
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

} // namespace pathfront::inline explore
