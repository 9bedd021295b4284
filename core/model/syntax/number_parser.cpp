#include "core/model/syntax/number_parser.h"

#include "core/model/duration.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace pathfront::inline model {
namespace {

constexpr std::string_view kIntLimit = "an int, which has 64 bits";

template <typename Number, typename... Base>
Number readNumber(const std::string& text, std::string_view written, Span span, std::string_view limit, Base... base) {
    Number number{};
    const char* const last = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), last, number, base...);
    if (stop != last || text.empty()) {
        const bool likeTime = stop != last && std::string_view("smhd").find(*stop) != std::string_view::npos;
        throw SyntaxError{span, fmt::format("'{}' is not a number{}", written,
                                            likeTime ? "; the units of time are ms, s, min and h" : "")};
    }
    if (error != std::errc()) {
        throw SyntaxError{span, fmt::format("this number does not fit in {}", limit)};
    }
    return number + 0; // makes -0.0 the one zero that the language has
}

std::int64_t wholeMilliseconds(double exact, Span span) {
    if (std::abs(exact) > static_cast<double>(limits::kLongestTime)) {
        throw SyntaxError{span, fmt::format("a time may be at most {} ms", limits::kLongestTime)};
    }
    if (std::abs(exact - std::round(exact)) > 1e-3) {
        throw SyntaxError{span, "a time is a whole number of milliseconds"};
    }
    return std::llround(exact);
}

} // namespace

Value parseNumber(std::string_view digits, bool negative, Span span) {
    const std::string sign = negative ? "-" : "";
    const std::string text = sign + std::string(digits);
    if (isHexadecimal(digits)) {
        return {readNumber<std::int64_t>(sign + std::string(digits.substr(2)), text, span, kIntLimit, 16)};
    }
    const std::size_t unitAt = text.find_last_of("0123456789") + 1;
    if (const auto unit = millisecondsIn(std::string_view(text).substr(unitAt))) {
        const auto count = readNumber<double>(text.substr(0, unitAt), text, span, "a real");
        return {wholeMilliseconds(count * static_cast<double>(*unit), span)};
    }
    if (text.find_first_of(".eE") == std::string::npos) {
        return {readNumber<std::int64_t>(text, text, span, kIntLimit)};
    }
    return {readNumber<double>(text, text, span, "a real")};
}

} // namespace pathfront::inline model
