#pragma once

#include "core/generate/budget/catch_space.h"
#include "core/generate/budget/suite_archive.h"

namespace pathfront::inline generate {

/// A suite that one task is changing, with the count of what it catches, and the task's own copy of the archive.
class SuiteDraft {
public:
    SuiteDraft(const CatchSpace& space, const CatchRules& rules, SuiteArchive archive, std::uint64_t seed,
               std::stop_token stop);

    const CatchSpace& space() const { return space_; }

    const CatchRules& rules() const { return rules_; }

    SuiteArchive& archive() { return archive_; }

    Random& random() { return walker_.random; }

    const std::vector<TestPrefix>& tests() const { return tests_; }

    int inputs() const { return inputs_; }

    int caught() const { return caught_; }

    bool catches(int mutant) const { return catchers_[mutant] > 0; }

    /// The most inputs that one more test may have.
    int room() const { return std::min(rules_.maxLength, rules_.maxInputs - inputs_); }

    void load(std::span<const TestPrefix> tests);
    void add(TestPrefix prefix);
    /// Adds as much of a test as may be one. False if that is nothing.
    bool addLongest(const ScoredTestRef& test);
    TestPrefix take(std::size_t index);
    /// Drops the tests, and the ends of tests, that catch only what others do.
    void dropSpares();

    /// Where a test that is not yet part of the draft has come to.
    struct Progress {
        Lockstep::Position position;
        std::vector<Kill> catches; ///< that the draft lacks
    };

    Progress begin();
    /// Sends more inputs. Until forget(), what they catch counts as caught in trial().
    void advance(Progress& progress, std::span<const Stimulus> inputs);
    void forget(const Progress& progress);
    /// What more inputs would newly catch.
    std::vector<Kill> trial(const Progress& progress, std::span<const Stimulus> inputs);

    /// Replays a test, up to a fault of the model, on all the mutants that are not settled.
    ScoredTestRef score(Inputs inputs);
    TestEnds endsOf(std::span<const Stimulus> test);

    Inputs walk(const Configuration& from, const RandomWalker::WalkOptions& options);
    /// Sends an input to the model alone, and says whether it may be sent there. If so, `at` moves on.
    bool send(Configuration& at, const Stimulus& stimulus);

    /// Of that input; empty if the model ignored it.
    std::span<const int> fired() const { return executor_.fired(); }

    /// Offers the draft to the archive.
    void offer(FoundBy means);
    /// Offers it with each beginning of one more test that has at least so many inputs, up to the prefix's length.
    void offerWith(const TestPrefix& prefix, FoundBy means, int from = 0);

    /// The steps executed so far, with an allowance for choosing them.
    std::int64_t work() const { return lockstep_.evaluations() + work_; }

    void charge(std::int64_t steps) { work_ += steps; }

    bool isStopped() const { return stop_.stop_requested(); }

private:
    void count(std::span<const Kill> catches, int change);

    const CatchSpace& space_;
    const CatchRules& rules_;
    SuiteArchive archive_;
    std::stop_token stop_;
    RandomWalker walker_;
    Lockstep lockstep_;
    Executor executor_;

    std::vector<TestPrefix> tests_;
    int inputs_;
    int caught_;
    std::vector<int> catchers_;     ///< by mutant, how many of the tests catch it; one more if it is settled
    std::vector<Exposure> settled_; ///< this and the next say State for an open mutant, so that only outputs count
    std::vector<Exposure> seen_;
    std::int64_t work_ = 0;
};

/// Calls visit(length, gain) for each beginning of a test that is worth having: the shortest with at least so many
/// inputs, and then each that catches more. `gain` is how many of the catches it has.
template <typename Visit>
void forEachUsefulPrefix(std::span<const Kill> catches, const TestEnds& ends, int least, int most, const Visit& visit) {
    auto next = catches.begin();
    for (int length = ends.from(least); length <= most && length != TestEnds::kNone; length = ends.from(next->inputs)) {
        next = std::find_if(next, catches.end(), [&](const Kill& each) { return each.inputs > length; });
        visit(length, static_cast<int>(next - catches.begin()));
        if (next == catches.end()) {
            break;
        }
    }
}

} // namespace pathfront::inline generate
