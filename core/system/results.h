#pragma once

#include "core/generate/test_case.h"

// What running tests against a real system gives, as plain values.

namespace pathfront::inline system {

struct RunFailure {
    enum class Kind {
        Outputs,  ///< the system did not give what the model does
        State,    ///< it gave the outputs, but named another state
        Error,    ///< the adapter replied with an error
        Ended,    ///< it crashed, or left without replying
        Timeout,  ///< it did not reply in time
        Flood,    ///< it wrote an endless line, or more lines than it was asked for
        Nonsense, ///< its line is no reply
        NoProgram ///< the command could not be started
    };

    Kind kind = Kind::Outputs;
    std::size_t step = 0; ///< from 1; 0 is the reset
    std::string expected; ///< this and the next are in words
    std::string actual;
    std::string standardError; ///< the end of what the adapter wrote there during the test
    std::string advice;        ///< see adviceOnSilence()

    /// The adapter did its job, and the system is not like the model.
    bool isMismatch() const { return kind == Kind::Outputs || kind == Kind::State; }
};

inline constexpr std::array kRunFailureNames = {
    std::pair{RunFailure::Kind::Outputs, "outputs"},   std::pair{RunFailure::Kind::State, "state"},
    std::pair{RunFailure::Kind::Error, "error"},       std::pair{RunFailure::Kind::Ended, "crash"},
    std::pair{RunFailure::Kind::Timeout, "timeout"},   std::pair{RunFailure::Kind::Flood, "flood"},
    std::pair{RunFailure::Kind::Nonsense, "nonsense"}, std::pair{RunFailure::Kind::NoProgram, "no-program"}};

/// The shortest failing sequence that was found. It ends with the step that fails.
struct ShrunkFailure {
    Trace trace;
    RunFailure failure;
    int trials = 0;        ///< sequences that were run
    bool cutShort = false; ///< by a stop or a limit, with candidates left to try
};

struct TestResult {
    enum class Verdict {
        NotRun,
        Passed,
        Failed,
        Stale,
        Inconclusive ///< nothing went wrong, but no output and no state was compared
    };

    std::string id;
    std::string name;
    Trace trace;
    Verdict verdict = Verdict::NotRun;
    std::string staleness; ///< where the model no longer agrees with the test, which is then not run
    std::optional<RunFailure> failure;
    std::optional<ShrunkFailure> shrunk;
    bool flaky = false; ///< the same inputs did not always fail alike
    double seconds = 0;
    std::vector<std::string> tags; ///< the test's requirements
    std::string departure;         ///< where the system rightly left the test's plan, so that its goal was not reached
    int cause = 0;                 ///< of a failure, from 1; those with one cause share it
};

inline constexpr std::array kRunVerdictNames = {
    std::pair{TestResult::Verdict::Passed, "passed"}, std::pair{TestResult::Verdict::Failed, "failed"},
    std::pair{TestResult::Verdict::Inconclusive, "inconclusive"}, std::pair{TestResult::Verdict::Stale, "stale"},
    std::pair{TestResult::Verdict::NotRun, "not run"}};

/// What a run comes to. The exit status, each report and the window all go by it.
enum class RunOutcome {
    Passed,      ///< a test passed, and any others were inconclusive
    Failed,      ///< a test failed or was stale
    Incomplete,  ///< none did, but one was not run
    Inconclusive ///< nothing was compared
};

inline constexpr std::array kRunOutcomeNames = {
    std::pair{RunOutcome::Passed, "passed"}, std::pair{RunOutcome::Failed, "failed"},
    std::pair{RunOutcome::Incomplete, "incomplete"}, std::pair{RunOutcome::Inconclusive, "inconclusive"}};

inline constexpr std::string_view kWhyInconclusive =
    "Nothing was compared: the test expects no output, and the adapter gave no state.";

RunOutcome outcomeOf(std::span<const TestResult> results);
std::size_t countOf(std::span<const TestResult> results, TestResult::Verdict verdict);
/// "3 passed, 1 failed; 1 model fault"
std::string summaryOf(std::span<const TestResult> results, std::size_t modelFaults = 0);

/// `step 5, setPrice(14)`, or "the reset"
std::string placeOf(const RunFailure& failure, const Trace& trace);
/// Lines on why a test did not pass, and what it shrinks to; without the adapter's standard error.
std::string explanationOf(const TestResult& result);

/// A failure, shrunk if it could be, as a test of its own. Equal sequences have equal ids.
TestCase shrunkTestOf(const TestResult& result);

} // namespace pathfront::inline system
