#include "core/system/logs/time_stamp.h"

#include <charconv>
#include <chrono>
#include <cmath>

namespace pathfront::inline system {
namespace {

/// Once something is not as expected, isRight stays false.
struct StampScanner {
    std::string_view rest;
    bool isRight = true;

    bool isAtDigit() const { return !rest.empty() && rest.front() >= '0' && rest.front() <= '9'; }

    bool accept(char wanted) {
        const bool isThere = rest.starts_with(wanted);
        rest.remove_prefix(isThere ? 1 : 0);
        return isThere;
    }

    int digit() {
        if (!isAtDigit()) {
            isRight = false;
            return 0;
        }
        const int value = rest.front() - '0';
        rest.remove_prefix(1);
        return value;
    }

    int twoDigits(int most = 99) {
        const int tens = digit();
        const int value = 10 * tens + digit();
        isRight = isRight && value <= most;
        return value;
    }

    std::chrono::sys_days date() {
        const int century = twoDigits();
        const std::chrono::year year(100 * century + twoDigits());
        accept('-');
        const std::chrono::month month(twoDigits());
        accept('-');
        const std::chrono::year_month_day day(year, month, std::chrono::day(twoDigits()));
        isRight = isRight && day.ok();
        return isRight ? std::chrono::sys_days(day) : std::chrono::sys_days();
    }

    std::chrono::milliseconds timeOfDay() {
        std::chrono::milliseconds time = std::chrono::hours(twoDigits(24));
        accept(':');
        time += std::chrono::minutes(twoDigits(59));
        if (accept(':') || isAtDigit()) {
            time += std::chrono::seconds(twoDigits(60));
            if (accept('.') || accept(',')) {
                int worth = 100;
                do {
                    time += std::chrono::milliseconds(worth * digit());
                    worth /= 10;
                } while (isAtDigit());
            }
        }
        return time;
    }

    std::chrono::minutes offset() {
        accept(' ');
        if (rest.empty() || rest == "Z" || rest == "z" || rest == "UTC") {
            rest = {};
            return {};
        }
        const bool isBehind = accept('-');
        isRight = isRight && (isBehind || accept('+'));
        std::chrono::minutes ahead = std::chrono::hours(twoDigits(23));
        if (accept(':') || isAtDigit()) {
            ahead += std::chrono::minutes(twoDigits(59));
        }
        return isBehind ? -ahead : ahead;
    }
};

} // namespace

std::optional<std::int64_t> stampOf(double milliseconds) {
    constexpr double kFarthest = 1e15; // a double still holds each ms, and a stamp in ns or µs since 1970 is refused
    return std::abs(milliseconds) <= kFarthest ? std::optional(static_cast<std::int64_t>(std::floor(milliseconds)))
                                               : std::nullopt;
}

std::optional<std::int64_t> stampIn(std::string_view text) {
    StampScanner scanner{text};
    const std::chrono::sys_days day = scanner.date();
    if (scanner.isRight && (scanner.accept('T') || scanner.accept(' ') || scanner.accept('t'))) {
        const std::chrono::milliseconds time = scanner.timeOfDay();
        const std::chrono::milliseconds stamp = day.time_since_epoch() + time - scanner.offset();
        return scanner.isRight && scanner.rest.empty() ? std::optional(stamp.count()) : std::nullopt;
    }
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? stampOf(number) : std::nullopt;
}

} // namespace pathfront::inline system
