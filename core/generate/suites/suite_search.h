#pragma once

#include "core/generate/faults/invariants.h"
#include "core/generate/suites/goal_set.h"
#include "core/generate/test_case.h"

#include <chrono>

// The suite search makes a small set of tests for some criteria, with a verdict on every goal. It runs passes (see
// suite_pass.h) in threads of its own: one, or ever longer ones while there is time. See docs/suites.md.

namespace pathfront::inline generate {

struct SuiteOptions {
    Criterion criterion = Criterion::Transitions;
    std::optional<int> maxLength; ///< of each new test
    std::vector<Inputs> existing; ///< tests that are there already; only what they miss is added
    std::uint64_t seed = 1;
    int threads = 0;               ///< 0 uses all cores
    std::optional<double> seconds; ///< an upper limit; time spent paused does not count
    std::optional<int> effort;     ///< see Effort::of()
    bool negative = false;         ///< also sends the inputs that each state must ignore
    std::vector<Criterion> joined; ///< to be covered as well
    std::optional<int> endIn;      ///< a state in which every new test must end
    int extraStates = 0;           ///< that a system may have, for the criterion `complete`
    std::int64_t margin = 0;       ///< ms that every input keeps from each deadline

    /// Verdicts on goals that need no further search, each with its criterion.
    std::vector<Goal> settled;

    /// The criterion and those joined to it, each once.
    std::vector<Criterion> criteria() const;
};

struct SuiteProgress {
    int goals = 0; ///< 0 until they have been counted
    int covered = 0;
    int infeasible = 0;
    double progress = 0; ///< from 0 to 1
    double seconds = 0;
    bool finished = false;
    bool cutShort = false; ///< by stop() or the time limit
    std::string failure;   ///< why the search could not go on, such as too many goals
};

struct SuiteResult : SuiteProgress {
    std::vector<Goal> verdicts;
    std::vector<ElementId> elements; ///< for each verdict, the state or transition to show
    std::vector<TestCase> tests;     ///< the new ones
    std::vector<FaultReport> faults;
    std::vector<InvariantStatus> invariants; ///< one for each of the model's
    std::int64_t evaluations = 0;
    /// Of the new and the existing tests. None if the model is too large to score tests that are not made for mutants.
    std::optional<MutantTally> mutants;
    /// On the goals that the default suite tried without promising them, and did not meet.
    std::vector<Goal> otherVerdicts;
    std::string guarantee; ///< of the new and the existing tests, if they are complete
    GuaranteeBasis guaranteeBasis;
};

/// The search runs in its own threads from construction on. No call blocks but the waits and the destructor, which
/// stops it first. Unless it is cut short, the result does not depend on the number of threads. To learn what some
/// tests cover without a search, see coverage.h.
class SuiteSearch {
public:
    SuiteSearch(MachineRef machine, SuiteOptions options);
    ~SuiteSearch();

    void setPaused(bool paused);
    /// Keeps what was found so far.
    void stop();
    /// Cheap enough to poll.
    SuiteProgress snapshot() const;
    /// True once it has finished.
    bool waitFor(std::chrono::milliseconds time) const;
    SuiteResult wait() const;
    /// The same without a copy of the tests, which may be large. It leaves the search without them.
    SuiteResult takeResult();

private:
    struct Shared;
    std::unique_ptr<Shared> shared_;
};

/// A result with the options that make it again, as a tests file holds it.
TestSuite suiteOf(const Machine& machine, std::string modelFile, const SuiteOptions& options,
                  const SuiteResult& result);

} // namespace pathfront::inline generate
