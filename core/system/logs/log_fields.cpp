#include "core/system/logs/log_fields.h"

#include <algorithm>

namespace pathfront::inline system {
namespace {

char inLowerCase(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

} // namespace

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return a.size() == b.size() && std::ranges::equal(a, b, {}, inLowerCase, inLowerCase);
}

std::string_view withoutBlanks(std::string_view text) {
    constexpr std::string_view kNoBreakSpace = "\u00A0";
    const auto isBlank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(kNoBreakSpace))) {
        text.remove_prefix(isBlank(text.front()) ? 1 : kNoBreakSpace.size());
    }
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(kNoBreakSpace))) {
        text.remove_suffix(isBlank(text.back()) ? 1 : kNoBreakSpace.size());
    }
    return text;
}

std::optional<NamedLogField> logFieldNamed(std::string_view name) {
    using Alias = std::pair<std::string_view, LogField>;
    static constexpr std::array kAliases = {Alias{"arguments", LogField::Arguments}, Alias{"output", LogField::Outputs},
                                            Alias{"timestamp", LogField::Time},      Alias{"ts", LogField::Time},
                                            Alias{"@timestamp", LogField::Time},     Alias{"case_id", LogField::Case},
                                            Alias{"case id", LogField::Case},        Alias{"caseid", LogField::Case}};
    for (std::size_t i = 0; i < kLogFieldNames.size(); ++i) {
        if (equalsIgnoringCase(name, kLogFieldNames[i])) {
            return NamedLogField{static_cast<LogField>(i), true};
        }
    }
    for (const auto& [alias, field] : kAliases) {
        if (equalsIgnoringCase(name, alias)) {
            return NamedLogField{field, false};
        }
    }
    return std::nullopt;
}

} // namespace pathfront::inline system
