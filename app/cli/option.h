#pragma once

#include "core/analysis/dependence/control_kind.h"
#include "core/model/name_table.h"

#include <cstdint>
#include <functional>
#include <limits>

namespace pathfront::cli {

/// One option of a command, told without CLI11, which is slow to compile and reads "010" as octal.
struct Option {
    enum class Count { AtMostOnce, Once, Any };

    std::string names;     ///< "--seed", "-o,--output", or "MODEL" for a positional argument
    std::string valueName; ///< for the help; empty for a flag or positional argument
    std::string help;
    std::function<void(const std::string&)> read; ///< throws InputError for a value that will not do
    Count count = Count::AtMostOnce;
};

/// "-o" and "--output"; none for a positional argument.
std::vector<std::string> flagsOf(const Option& option);

/// Both throw InputError, naming the range. A whole number may be written like 1e6.
std::uint64_t readWholeNumber(const std::string& text, std::uint64_t least, std::uint64_t most);
double readNumber(const std::string& text, double least, double most);

/// The ms in `50ms`, `2s` or `50`. Throws InputError.
std::int64_t readDuration(const std::string& text);
/// Throws InputError, with a suggestion, unless the text is one of the choices.
void checkChoice(const std::string& text, const std::vector<std::string>& choices);
std::string withDefault(const std::string& help, const std::string& value);
std::string choicesText(const std::vector<std::string>& choices);

Option flagOption(std::string name, std::string help, bool& field);

/// A `read` that keeps the text as it is.
template <typename Text>
auto storeIn(Text& field) {
    return [&field](const std::string& text) { field = text; };
}

// These take the value that their field holds as the default. If that is out of range, the help must name it.

template <typename Integer>
Option wholeNumberOption(std::string name, const std::string& help, Integer& field, std::uint64_t least,
                         std::uint64_t most = std::numeric_limits<Integer>::max()) {
    return {std::move(name), "N",
            static_cast<std::uint64_t>(field) < least ? help : withDefault(help, std::to_string(field)),
            [&field, least, most](const std::string& text) {
                field = static_cast<Integer>(readWholeNumber(text, least, most));
            }};
}

Option numberOption(std::string name, const std::string& help, double& field, double least, double most);

template <typename Enum, typename Table>
Option choiceOption(std::string name, const std::string& help, Enum& field, const Table& table) {
    return {std::move(name), choicesText(namesIn(table)), withDefault(help, nameIn(table, field)),
            [&field, table](const std::string& text) {
                checkChoice(text, namesIn(table));
                field = *valueIn(table, text);
            }};
}

template <typename Enum, typename Table>
Option choiceArgument(std::string name, std::string help, Enum& field, const Table& table) {
    return {std::move(name), choicesText(namesIn(table)), std::move(help), choiceOption("", "", field, table).read,
            Option::Count::Once};
}

// Options that several commands share.

Option modelArgument(std::string& path);
Option targetOption(const std::string& help, std::vector<std::string>& names);
Option controlOption(ControlKind& kind);
Option seedOption(std::uint64_t& seed);
Option threadsOption(int& threads);
Option timeOption(std::optional<double>& seconds);
/// These two go together, for a command that decides goals; see Effort::of().
Option effortOption(std::optional<int>& effort);
Option searchTimeOption(std::optional<double>& seconds);

} // namespace pathfront::cli
