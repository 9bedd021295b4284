#pragma once

#include "core/engine/trace.h"
#include "core/io/token_walk.h"

// A token and `_` are written like records, so only a value's type tells them from a user's own.

namespace pathfront::inline formats::exporting {

/// An argument, or a part of one. Its type is Unknown if the model no longer has its place.
struct TypedValue {
    std::string name; ///< of its parameter or field
    const Value* value;
    const Type* type;

    std::optional<std::int64_t> token() const { return tokenIn(*value, *type); }

    bool isAnything() const { return isUncheckedIn(*value, *type); }

    /// Whether an adapter sees it as a record. A map with names for keys is one too.
    bool hasFields() const;

    /// The items or fields; none of a scalar.
    std::vector<TypedValue> parts() const;
};

/// In the order of the model's parameters, which a tests file need not keep.
std::vector<TypedValue> typedArguments(const Step& step, const Model& model);
std::vector<TypedValue> typedArguments(const Output& output, const Model& model);

} // namespace pathfront::inline formats::exporting
