#pragma once

#include "core/model/type.h"

#include <span>

namespace pathfront::inline model {

/// Without a domain, a number has 32 bits and a string is short, printable ASCII.
constexpr std::int64_t kDefaultLow = -(std::int64_t{1} << 31U);
constexpr std::int64_t kDefaultHigh = (std::int64_t{1} << 31U) - 1;
constexpr int kDefaultStringLength = 32;
constexpr char kFirstPrintable = ' ';
constexpr char kLastPrintable = '~';

/// A scalar's declared domain, or its type's default: a range for a number, and for a bool or an enum all its values.
/// Only a string without choices has neither.
Domain effectiveDomain(const Type& scalar, const Domain& declared);

/// Whether a string parameter without a domain may take this text.
bool isDefaultString(std::string_view text);

/// The value of a domain that is nearest to its type's default.
Value plainestValue(const Type& type, const Domain& domain);

/// `value` with exactly this type: ints widened and fields in order. Throws InputError, starting with `what`, if it has
/// another type or lies outside the domain. A string without a domain may also be one of `named`.
Value admit(const Value& value, const Type& type, const Domain& domain, const std::string& what,
            std::span<const std::string> named = {});
/// The same for a record's fields or an input's parameters; the values come in the order of `fields`.
Value::List admit(const Value::Record& values, const std::vector<Field>& fields, const std::string& what,
                  std::span<const std::string> named = {});

} // namespace pathfront::inline model
