#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace pathfront::inline system {

/// The keys of a JSON line, and the columns of CSV.
enum class LogField { Input, Arguments, Outputs, Time, Case, State, Reset, Event };

inline constexpr std::array<std::string_view, 8> kLogFieldNames = {"input", "args",  "outputs", "time",
                                                                   "case",  "state", "reset",   "event"};

/// Finds the fields among keys or headings, whatever their letter case. One under its own name counts before one under
/// another, such as `timestamp`.
template <typename Item>
class LogFields {
public:
    /// False if the field has been given already.
    bool offer(std::string_view name, const Item& item);

    const std::optional<Item>& operator[](LogField field) const { return items_[static_cast<int>(field)]; }

private:
    std::array<std::optional<Item>, kLogFieldNames.size()> items_;
    std::array<bool, kLogFieldNames.size()> hasOwnName_{};
};

struct NamedLogField {
    LogField field;
    bool isOwnName;
};

std::optional<NamedLogField> logFieldNamed(std::string_view name);

bool equalsIgnoringCase(std::string_view a, std::string_view b);

std::string_view withoutBlanks(std::string_view text);

template <typename Item>
bool LogFields<Item>::offer(std::string_view name, const Item& item) {
    const std::optional<NamedLogField> named = logFieldNamed(name);
    if (!named) {
        return true;
    }
    const int index = static_cast<int>(named->field);
    if (hasOwnName_[index]) {
        return !named->isOwnName;
    }
    if (named->isOwnName || !items_[index]) {
        items_[index] = item;
        hasOwnName_[index] = named->isOwnName;
    }
    return true;
}

} // namespace pathfront::inline system
