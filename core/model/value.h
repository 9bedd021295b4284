#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace pathfront::inline model {

struct NamedValue;

/// A value as users and files see it, with no tie to a model: an enum's member is its name.
struct Value {
    using List = std::vector<Value>;
    using Record = std::vector<NamedValue>;

    /// A token and `_` are written as records, which a user's own may look like. See placeholders.h.
    enum class Meaning : std::uint8_t { ByShape, OwnRecord, Unchecked };

    std::variant<bool, std::int64_t, double, std::string, List, Record> data;
    Meaning meaning = Meaning::ByShape; ///< not compared, since a tests file does not hold it

    template <typename T>
    const T* as() const {
        return std::get_if<T>(&data);
    }

    bool operator==(const Value& other) const;
};

struct NamedValue {
    std::string name;
    Value value;
    bool operator==(const NamedValue&) const = default;
};

} // namespace pathfront::inline model
