#include "app/cli/option.h"

#include "app/cli/interrupts.h"
#include "core/model/duration.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/spelling.h"
#include "core/search/effort.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QString>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

namespace pathfront::cli {
namespace {

template <typename Number>
std::optional<Number> numberIn(const std::string& text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && rest == end ? std::optional(number) : std::nullopt;
}

} // namespace

std::vector<std::string> flagsOf(const Option& option) {
    std::vector<std::string> flags;
    std::istringstream names(option.names);
    for (std::string name; std::getline(names, name, ',') && name.starts_with('-');) {
        flags.push_back(name);
    }
    return flags;
}

std::uint64_t readWholeNumber(const std::string& text, std::uint64_t least, std::uint64_t most) {
    constexpr double kExactBelow = 0x1p53;
    std::optional<std::uint64_t> number = numberIn<std::uint64_t>(text);
    const std::optional<double> real = numberIn<double>(text);
    // No point, because "1.000" is a thousand to half the world.
    if (!number && real && text.find('e') != std::string::npos && *real >= 0 && *real < kExactBelow &&
        *real == std::floor(*real)) {
        number = static_cast<std::uint64_t>(*real);
    }
    if (!number || *number < least || *number > most) {
        throw InputError(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
    }
    return *number;
}

double readNumber(const std::string& text, double least, double most) {
    const std::optional<double> number = numberIn<double>(text);
    if (!number || !(*number >= least && *number <= most)) {
        throw InputError(fmt::format("'{}' is not a number from {} to {}", text, least, most));
    }
    return *number;
}

std::int64_t readDuration(const std::string& text) {
    const std::size_t unitAt = text.find_last_of("0123456789") + 1;
    const std::optional<std::int64_t> unit = unitAt == text.size() ? 1 : millisecondsIn(text.substr(unitAt));
    bool isNumber = false;
    const double ms =
        QString::fromStdString(text.substr(0, unitAt)).toDouble(&isNumber) * static_cast<double>(unit.value_or(0));
    if (!unit || !isNumber || ms < 0 || ms > static_cast<double>(limits::kLongestTime) ||
        std::abs(ms - std::round(ms)) > 1e-3) {
        throw InputError(fmt::format("expected a time in whole milliseconds, such as 50ms or 2s, not '{}'", text));
    }
    return std::llround(ms);
}

void checkChoice(const std::string& text, const std::vector<std::string>& choices) {
    if (std::ranges::find(choices, text) == choices.end()) {
        throw InputError(
            fmt::format("'{}' is not one of {}{}", text, fmt::join(choices, ", "), didYouMean(text, choices)));
    }
}

std::string withDefault(const std::string& help, const std::string& value) {
    return fmt::format("{} (default {})", help, value);
}

std::string choicesText(const std::vector<std::string>& choices) {
    return fmt::to_string(fmt::join(choices, "|"));
}

Option flagOption(std::string name, std::string help, bool& field) {
    return {std::move(name), "", std::move(help), [&field](const std::string&) { field = true; }};
}

Option numberOption(std::string name, const std::string& help, double& field, double least, double most) {
    return {std::move(name), "X", withDefault(help, fmt::to_string(field)),
            [&field, least, most](const std::string& text) { field = readNumber(text, least, most); }};
}

Option modelArgument(std::string& path) {
    return {"MODEL", "", "The model's file, in any format that convert reads", storeIn(path), Option::Count::Once};
}

Option targetOption(const std::string& help, std::vector<std::string>& names) {
    return {"--target", "NAME|all", withDefault(help + "; may be repeated", "all"),
            [&names](const std::string& text) { names.push_back(text); }, Option::Count::Any};
}

Option controlOption(ControlKind& kind) {
    return choiceOption("--control", "The kind of control dependence", kind, kControlKindNames);
}

Option seedOption(std::uint64_t& seed) {
    return wholeNumberOption("--seed", "The same seed gives the same result", seed, 0);
}

Option threadsOption(int& threads) {
    constexpr int kMostThreads = 1024;
    return wholeNumberOption("--threads", "Worker threads, or 0 for one on each core", threads, 0, kMostThreads);
}

Option effortOption(std::optional<int>& effort) {
    return {"--effort", "N", "Do N times the default work; the result is still repeatable",
            [&effort](const std::string& text) { effort = static_cast<int>(readWholeNumber(text, 1, Effort::kMost)); }};
}

Option searchTimeOption(std::optional<double>& seconds) {
    Option option = timeOption(seconds);
    option.help = "Go on until all is decided, or for this long; with --effort, only an upper limit";
    return option;
}

Option timeOption(std::optional<double>& seconds) {
    return {"--time", "SECONDS", "Stop after this long and keep what was found", [&seconds](const std::string& text) {
                seconds = readNumber(text, 0.001, 1e9);
                limitTime(*seconds);
            }};
}

} // namespace pathfront::cli
