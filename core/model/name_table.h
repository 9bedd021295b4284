#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Look-ups in an array of (enumerator, spelling) pairs, such as kAlgorithmNames.

namespace pathfront::inline model {

template <typename Table, typename Enum>
std::string nameIn(const Table& table, Enum wanted) {
    for (const auto& [value, name] : table) {
        if (value == wanted) {
            return name;
        }
    }
    return {};
}

template <typename Table>
std::optional<typename Table::value_type::first_type> valueIn(const Table& table, std::string_view wanted) {
    for (const auto& [value, name] : table) {
        if (name == wanted) {
            return value;
        }
    }
    return std::nullopt;
}

template <typename Table>
std::vector<std::string> namesIn(const Table& table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& entry : table) {
        names.emplace_back(entry.second);
    }
    return names;
}

} // namespace pathfront::inline model
