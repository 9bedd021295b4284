#pragma once

#include "core/model/model.h"

namespace pathfront::inline analysis {

/// Where a part lies among the cells of its root, if each index on the way is a literal within its array. Most of what
/// lists and maps are written out as is of this kind.
inline std::optional<int> fixedOffsetOf(const Expr& expr) {
    int offset = 0;
    for (const Expr* part = &expr; part->kind == Expr::Kind::Element || part->kind == Expr::Kind::Field;
         part = part->operands.data()) {
        const Type& whole = *part->operands[0].type;
        if (part->kind == Expr::Kind::Field) {
            offset += whole.fields[part->index].offset;
            continue;
        }
        const Expr& index = part->operands[1];
        const auto* at = index.kind == Expr::Kind::Literal ? index.value.as<std::int64_t>() : nullptr;
        if (at == nullptr || *at < 0 || *at >= whole.length) {
            return std::nullopt;
        }
        offset += static_cast<int>(*at) * part->type->cells;
    }
    return offset;
}

} // namespace pathfront::inline analysis
