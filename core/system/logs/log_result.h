#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What judging a log takes and gives, as plain values. docs/logs.md has the rules.

namespace pathfront::inline system {

// docs/limits.md states these.
constexpr std::size_t kLongestLogLine = std::size_t{4} << 20U;
constexpr std::size_t kLongestCaseName = 1000;
constexpr std::size_t kUsualOpenCases = 100'000;
constexpr std::size_t kLongestWay = 200;
constexpr std::size_t kMostListedFirings = 100; ///< of one step, as a long wait may fire very many time-outs
constexpr std::size_t kListedGaps = 20;

struct LogOptions {
    std::int64_t tolerance = 0; ///< the ms by which a stamp may be off
    std::size_t openCases = 0;  ///< the most that are followed at once; with 0 the model's size decides
};

/// A step of a case, in words.
struct LogStep {
    std::int64_t line = 0;
    std::string input;      ///< empty for what came unasked
    std::string outputs;    ///< as logged; `?` if they were not
    std::vector<int> fired; ///< declared transitions
    std::string state;      ///< afterwards
};

/// The first line that the model does not allow.
struct LogFailure {
    std::string caseName;
    LogStep step;            ///< with what the model would have fired, and the state before
    std::vector<int> states; ///< that were active
    std::string allowed;
    std::string actual;
    std::string advice;
    std::vector<LogStep> way; ///< the case's steps before it
    bool isWayWhole = true;   ///< or else only its end
};

/// The line from which on a case was not judged.
struct LogGap {
    std::int64_t line = 0;
    std::string caseName;
    std::string reason;
};

struct BadLogLine {
    std::int64_t line = 0;
    std::string cause;
};

struct LogResult {
    std::int64_t lines = 0;     ///< that were read, without blank ones and headings
    std::int64_t compared = 0;  ///< allowed lines that had an output or a state
    std::int64_t unchecked = 0; ///< steps whose outputs are not in the log
    std::int64_t skipped = 0;   ///< lines of inconclusive cases
    std::int64_t cases = 0;
    std::int64_t inconclusiveCases = 0;
    std::vector<LogGap> gaps;        ///< of the first of those
    std::vector<std::int64_t> fired; ///< how often each declared transition did
    std::optional<LogFailure> failure;
    std::optional<BadLogLine> badLine;
    bool isTimeUnchecked = false; ///< the model has time, and the log neither a stamp nor a wait
    bool isWhole = false;         ///< the log was read to its end
};

enum class LogOutcome {
    Passed,       ///< every line was judged and allowed, and something was compared
    Failed,       ///< a line is not allowed
    Inconclusive, ///< none is, but a case was not judged to its end or nothing was compared
    Incomplete,   ///< stopped before the end
    Unreadable    ///< a line is bad
};

inline constexpr std::array kLogOutcomeNames = {
    std::pair{LogOutcome::Passed, "passed"}, std::pair{LogOutcome::Failed, "failed"},
    std::pair{LogOutcome::Inconclusive, "inconclusive"}, std::pair{LogOutcome::Incomplete, "incomplete"},
    std::pair{LogOutcome::Unreadable, "unreadable"}};

inline LogOutcome outcomeOf(const LogResult& result) {
    const bool isChecked = result.compared > 0 && result.inconclusiveCases == 0;
    return result.failure    ? LogOutcome::Failed
           : result.badLine  ? LogOutcome::Unreadable
           : !result.isWhole ? LogOutcome::Incomplete
           : isChecked       ? LogOutcome::Passed
                             : LogOutcome::Inconclusive;
}

} // namespace pathfront::inline system
