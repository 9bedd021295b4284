#include "core/system/exploring/abstraction.h"

#include "core/engine/encoding.h"
#include "core/system/exploring/feature_counts.h"

#include <cmath>

namespace pathfront::inline system {
namespace {

std::uint64_t abstracted(const Cell* cells, const Type& type, bool isItem);

/// Which kinds of item there are.
std::uint64_t kindsAmong(const Cell* items, const Type& item, Cell count) {
    std::uint64_t kinds = 0;
    for (Cell i = 0; i < count; ++i) {
        kinds |= std::uint64_t{1} << (hashed(0, abstracted(items + i * item.cells, item, true)) % 64U);
    }
    return kinds;
}

std::uint64_t abstracted(const Cell* cells, const Type& type, bool isItem) {
    constexpr Cell kFewItems = 8;
    switch (type.kind) {
    case Type::Kind::Int:
        return type.isToken() ? static_cast<std::int64_t>(*cells > 0)
               : isItem       ? static_cast<std::int64_t>(*cells != 0)
                              : magnitudeOf(static_cast<double>(*cells));
    case Type::Kind::Real: return isItem ? 0 : magnitudeOf(realOf(*cells));
    case Type::Kind::String: return std::max<Cell>(*cells, -1);
    case Type::Kind::Array: return kindsAmong(cells, *type.element, type.length);
    case Type::Kind::Record: break;
    default: return *cells;
    }
    if (type.isList()) {
        const Cell length = cells[type.fields[kListLength].offset];
        const Cell room = type.items().length - length;
        return hashed(kindsAmong(cells + type.fields[kListItems].offset, *type.items().element, length),
                      length <= kFewItems || room <= 1 ? length : -magnitudeOf(static_cast<double>(length)));
    }
    std::uint64_t hash = 0;
    for (const Field& field : type.fields) {
        hash = hashed(hash, abstracted(cells + field.offset, *field.type, isItem));
    }
    return hash;
}

} // namespace

std::int64_t magnitudeOf(double number) {
    constexpr double kSmall = 3;
    constexpr int kLargest = 12;
    const double size = std::abs(number);
    const int magnitude =
        size <= kSmall ? static_cast<int>(std::ceil(size)) : 4 + std::min(std::ilogb(size) / 2, kLargest);
    return number < 0 ? -magnitude : magnitude;
}

std::uint64_t abstractionOf(const Cell* cells, const Type& type) {
    return abstracted(cells, type, false);
}

} // namespace pathfront::inline system
