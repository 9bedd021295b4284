#pragma once

#include "core/model/model.h"

// A map is a list of entries {key, value}, in the order of insertion, and no two of them have one key.

namespace pathfront::inline model {

/// The record that a map holds. No user can name it.
bool isEntry(const Type& type);
const TypeRef& keyTypeOf(const Type& map);
const TypeRef& valueTypeOf(const Type& map);
bool holdsMap(const Type& type);

/// An entry as users and files see it.
Value entryValue(Value key, Value value);
/// Whether it has that shape, and is not marked as a user's record.
bool isEntry(const Value& value);

/// Whether it is `m[k]`.
bool isLookup(const Expr& expr);
const Expr& mapOf(const Expr& lookup);

template <typename Lookup>
Lookup& keyOf(Lookup& lookup) {
    return lookup.operands[0].operands[1].operands[0];
}

} // namespace pathfront::inline model
