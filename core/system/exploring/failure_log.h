#pragma once

#include "core/system/causes.h"
#include "core/system/shrinker.h"

#include <functional>
#include <map>

namespace pathfront::inline system {

/// Keeps one failure for each cause that an exploration meets, and counts the others. Shrinking tells causes apart,
/// but it is costly, so the more often a symptom has been seen, the fewer of its failures are shrunk.
class FailureLog {
public:
    FailureLog(MachineRef machine, RealSystem& system, int shrinkTrials, std::stop_token stop);

    /// `steps` is how many inputs had been sent with the one that failed.
    void add(TestResult result, std::int64_t steps, const std::function<void()>& beforeShrinking);

    const std::vector<TestResult>& results() const { return results_; }

    /// In the same order.
    const std::vector<Cause>& causes() const { return causes_; }

private:
    struct Symptom {
        std::int64_t seen = 0;
        int shrunk = 0;
        std::size_t cause = 0; ///< the index of the one that it last had
    };

    std::optional<std::size_t> likelyCauseOf(const TestResult& result) const;
    void shrink(TestResult& result);

    MachineRef machine_;
    RealSystem& system_;
    int shrinkTrials_;
    std::stop_token stop_;
    std::optional<FailureShrinker> shrinker_;
    std::map<std::string, Symptom> symptoms_;
    std::vector<TestResult> results_;
    std::vector<Cause> causes_;
};

} // namespace pathfront::inline system
